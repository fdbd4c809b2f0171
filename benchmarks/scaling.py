"""Whether time grows in step with the input, at ten times the usual size and on hostile text."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy_bioevent.evaluation.measure import evaluate
from spacy_bioevent.events import Document
from spacy_bioevent.formats.standoff import read_corpus
from spacy_bioevent.model.storage import load_model
from spacy_bioevent.workflow.conversion import task_folder

from .timing import bioevent, table


def texts(abstracts: list[str]) -> Iterator[str]:
    extractor = load_model()
    kinds: dict[str, Callable[[int], str]] = {
        "a book (300 abstracts)": lambda n: "\n\n".join(
            (abstracts * (1 + 3000 // len(abstracts)))[: 300 * n]
        ),
        "a list of 1,000 genes": lambda n: (
            "IL-4 induces " + ", ".join(f"STAT{i}" for i in range(1000 * n))
        ),
        "a chain of 1,000 regulations": lambda n: "inhibition of " * 1000 * n + "STAT1",
        "500 genes binding 500": lambda n: " binds ".join(
            [", ".join(f"CD{i}" for i in range(20))] * 50 * n
        ),
        "a sequence of 100,000 bases": lambda n: "ACGT" * 25_000 * n,
        "100,000 spaces": lambda n: " " * 100_000 * n,
    }
    extractor.extract([Document("", abstracts[0])])
    yield table("one document", "seconds", "at ten times the size", "ratio")
    for name, write in kinds.items():
        times = []
        for factor in (1, 10):
            document, start = Document(name, write(factor)), time.perf_counter()
            extractor.extract([document])
            times.append(time.perf_counter() - start)
        yield f"| {name} | {times[0]:.3f} | {times[1]:.3f} | {times[1] / times[0]:.1f} |"


def training(raw: Path, scratch: Path) -> Iterator[str]:
    """`bioevent train` with no options on each corpus, then its devel score with gold entities."""
    yield table(
        "corpus",
        "seconds",
        "peak MB",
        "task 1 F1",
        "all arguments",
        "`check` (s)",
        "`evaluate` (s)",
    )
    for task in ("2009", "2011-epi", "2011-id", "2013-cg"):
        train, devel = (task_folder(raw, task, split) for split in ("train", "devel"))
        run = bioevent("train", train, "-o", scratch / task)
        gold = read_corpus(devel)
        answers = load_model(scratch / task).extract(gold)
        scores = (f"{evaluate(gold, answers, task=n).total.f1:.1f}" for n in (1, 2))
        others = bioevent("check", train), bioevent("evaluate", devel, devel)
        cells = (
            task,
            f"{run.seconds:.0f}",
            f"{run.megabytes:.0f}",
            *scores,
            *(f"{r.seconds:.1f}" for r in others),
        )
        yield f"| {' | '.join(cells)} |"
