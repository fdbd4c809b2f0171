"""A model's scores on the development sets."""

from collections.abc import Iterator
from pathlib import Path

from ..evaluation.measure import Counts, evaluate, evaluate_entities
from ..formats.standoff import read_corpus
from ..model.extractor import Extractor
from .conversion import task_folder
from .genes import NLM_GENE_LABELS
from .harmonise import restrict
from .recipe import NLM_GENE_HELD_BACK
from .sources import read_nlm_gene


def score(extractor: Extractor, raw: Path) -> Iterator[str]:
    """The lines of a Markdown table."""
    yield "| set | measure | precision | recall | F1 |\n|---|---|---|---|---|"
    ge, epi = (read_corpus(task_folder(raw, task, "devel")) for task in ("2011-ge", "2011-epi"))
    given, found = extractor.extract(ge), extractor.extract(ge, entities="predict")
    for task in (1, 2, 3):
        yield _row(
            "GE11 devel", f"task {task}, gold entities", evaluate(ge, given, task=task).total
        )
    for name, prefix in (("abstracts", "PMID"), ("full papers", "PMC")):
        gold, answers = ([d for d in part if d.id.startswith(prefix)] for part in (ge, given))
        yield _row(f"its {name}", "task 1, gold entities", evaluate(gold, answers).total)
    yield _row("GE11 devel", "task 1, raw text", evaluate(ge, found).total)
    yield _row("GE11 devel", "Protein spans", evaluate_entities(ge, found).total)
    answers = extractor.extract(epi)
    for task in (1, 2):
        yield _row(
            "EPI devel", f"task {task}, gold entities", evaluate(epi, answers, task=task).total
        )
    genes = [
        restrict(d, [], NLM_GENE_LABELS)
        for d in read_nlm_gene(raw / "nlm-gene")[-NLM_GENE_HELD_BACK:]
    ]
    report = evaluate_entities(genes, extractor.extract(genes, entities="predict"))
    for label, counts in sorted(report.types.items()):
        yield _row("NLM-Gene, held back", f"{label} spans", counts)


def _row(name: str, measure: str, counts: Counts) -> str:
    return (
        f"| {name} | {measure} | {counts.precision:.1f} | {counts.recall:.1f} | {counts.f1:.1f} |"
    )
