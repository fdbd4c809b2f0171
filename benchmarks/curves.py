"""Whether scores mean what they say: reliability, and precision against recall, on GE11 devel."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_bioevent.evaluation.measure import evaluate
from spacy_bioevent.formats.standoff import read_corpus
from spacy_bioevent.learning.examples import annotated_names
from spacy_bioevent.learning.tuning import HeldBack, verdicts
from spacy_bioevent.model.extractor import Extractor
from spacy_bioevent.workflow.conversion import task_folder

from .timing import table


def report(extractor: Extractor, raw: Path, picture: Path | None) -> Iterator[str]:
    gold = read_corpus(task_folder(raw, "2011-ge", "devel"))
    corpus = HeldBack(gold, annotated_names(gold, extractor.labels.schema))
    curves = {}
    yield table("GE11 devel", "calibration error, ten bins", "precision at 0.8", "recall at 0.8")
    for name, mode in (("gold entities", "given"), ("raw text", "predict")):
        answers = extractor.extract(gold, entities=mode, min_score=0)
        scores, right = np.array([(e.score, ok) for e, ok in verdicts(corpus, answers, task=1)]).T
        bins = np.minimum(scores * 10, 9).astype(int)
        sizes, said, were = (np.bincount(bins, weights, 10) for weights in (None, scores, right))
        cuts = [
            evaluate(
                gold,
                [replace(a, events=[e for e in a.events if e.score >= n / 20]) for a in answers],
            ).total
            for n in range(19)
        ]
        curves[name] = said[sizes > 0] / sizes[sizes > 0], were[sizes > 0] / sizes[sizes > 0], cuts
        error = np.abs(said - were).sum() / len(scores)
        yield f"| {name} | {error:.3f} | {cuts[16].precision:.1f} | {cuts[16].recall:.1f} |"
    if picture:
        _draw(curves, picture)


def _draw(curves: dict, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    right.plot([0, 1], [0, 1], ":", color="grey")
    for name, (said, were, cuts) in curves.items():
        left.plot([c.recall for c in cuts], [c.precision for c in cuts], ".-", label=name)
        right.plot(said, were, "o-")
    left.set(xlabel="recall", ylabel="precision", title="As --min-score rises")
    right.set(xlabel="score", ylabel="share of events that are right", title="Reliability")
    left.legend()
    figure.savefig(path, dpi=100)
