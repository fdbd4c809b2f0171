"""Trains every shipped system on GE09 train and scores it on GE09 devel."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean, stdev

from ..analysis.analyser import Analyser
from ..evaluation.measure import evaluate
from ..events import Document
from ..learning.corpora import TrainingData
from ..learning.trainer import Trainer
from ..model.extractor import Extractor
from ..pipeline.configs import read_config

logger = logging.getLogger("spacy_bioevent")

#: Each shipped config, with the published F1 that comes nearest to it.
PUBLISHED = {
    "riedel-1": "",
    "riedel-2": "",
    "riedel-3": "54.8 (GE11 devel)",
    "baek-park-single": "54.6, best 55.1",
    "baek-park-multi": "55.0, best 55.7",
    "informed-em": "",
    "pure-em": "",
    "stacked": "55.9 (GE11 devel)",
    "default": "",
}
_HEADER = (
    "config",
    "published F1",
    "F1",
    "precision",
    "recall",
    "training (s)",
    "sentences/s",
    "converged",
)


def reproduce(
    train: Sequence[Document], devel: Sequence[Document], analyser: Analyser, seeds: int
) -> Iterator[str]:
    """The lines of a Markdown report."""
    data = TrainingData([train], analyser, aliases={})
    moves: Counter[tuple[str, str, str]] = Counter()
    yield _row(*_HEADER)
    yield _row(*["---"] * len(_HEADER))
    for name, published in PUBLISHED.items():
        runs = []
        for seed in range(seeds):
            settings = replace(read_config(name)[0], seed=seed, train_tagger=False)
            start = time.process_time()
            extractor, learner = Trainer(data, settings).train()
            trained = time.process_time() - start
            if name == "informed-em" and seed == 0:
                moves = learner.em.report()
            converged = _converged(extractor, devel)
            start = time.process_time()
            answers = extractor.extract(devel)
            rate = sum(len(answer.sentences) for answer in answers) / (time.process_time() - start)
            total = evaluate(devel, answers).total
            runs.append((total.f1, total.precision, total.recall, trained, rate, converged))
        f1, precision, recall, trained, rate, converged = map(mean, zip(*runs, strict=True))
        spread = stdev(run[0] for run in runs) if seeds > 1 else 0
        yield _row(
            *(
                f"`{name}`",
                published,
                f"{f1:.1f} ± {spread:.1f}",
                f"{precision:.1f}",
                f"{recall:.1f}",
            ),
            *(f"{trained:.0f}", f"{round(rate, -2):,.0f}", f"{converged:.1%}"),
        )
    yield f"\nAnchors that Informed EM moved, with the first seed: {moves.total()}.\n"
    for (label, before, after), count in moves.most_common(8):
        yield f'- {label}: "{before}" to "{after}" ({count})'


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _converged(extractor: Extractor, documents: Sequence[Document]) -> float:
    """The share of decoded sentences whose graph is proved optimal."""
    problems = extractor.problems(*extractor.read(documents, "given"))
    return mean(
        int(done) for p in problems for done in extractor.decode(p, extractor.scorer.predict(p))[1]
    )
