"""Fits a model's calibration on documents that it was not trained on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..analysis.analyser import EntityMode
from ..evaluation.measure import evaluate, judge
from ..events import Document, Event, Mention, innermost_first
from ..model.calibration import Calibration
from ..model.extractor import Extractor
from ..sparse.arrays import Bools, Floats

_BOOSTS = (0.0, 1.0, 2.0)
# With fewer events than this, a fitted model would be worse than none.
_MIN_EVENTS = 100
_PENALTY = 1.0


class HeldBack(NamedTuple):
    """Documents of one corpus, and the names that it annotates."""

    documents: Sequence[Document]
    annotated: frozenset[str]


def f1_on(extractor: Extractor, held_back: Sequence[HeldBack]) -> float:
    """F1 with all arguments and given entities, over several corpora at once."""
    totals = [
        evaluate(gold, extractor.extract(gold, entities="given"), task=2).total
        for gold, _ in held_back
    ]
    return sum(totals[1:], totals[0]).f1


def calibrate(extractor: Extractor, held_back: Sequence[HeldBack]) -> tuple[Calibration, float]:
    """The calibration that gives the best F1, with that F1."""
    best = Calibration(), f1_on(replace(extractor, calibration=Calibration()), held_back)
    fitted = []
    for boost in _BOOSTS:
        modes: tuple[EntityMode, ...] = ("given", "predict")
        judged = [_judged(extractor, part, mode, boost) for part in held_back for mode in modes]
        rows = [row for own in judged for row in own]
        if len(rows) < _MIN_EVENTS * len(modes):
            return best
        measures, right = map(np.array, zip(*rows, strict=True))
        calibration = Calibration(fit_logistic(measures, right).tolist(), 0.0, boost)
        # For a calibrated model the best threshold is about half the F1 (Lipton et al. 2014).
        calibration.threshold = round(best[1] / 200, 2)
        fitted.append((calibration, f1_on(replace(extractor, calibration=calibration), held_back)))
    return max(fitted, key=lambda entry: entry[1])


def _judged(
    extractor: Extractor, part: HeldBack, mode: EntityMode, boost: float
) -> list[tuple[Floats, bool]]:
    """The measures of each event found that the corpus can judge, and whether it is right."""
    extractor = replace(extractor, calibration=Calibration(boost=boost))
    answers, analysis = extractor.read(part.documents, mode)
    measures = {
        id(event): own
        for problem in extractor.problems(answers, analysis)
        for event, own in extractor.finish(answers, problem, extractor.scorer.predict(problem), 0)
    }
    return [(measures[id(event)], right) for event, right in verdicts(part, answers, task=2)]


def verdicts(part: HeldBack, answers: Sequence[Document], task: int) -> list[tuple[Event, bool]]:
    """Whether each event is right, of those whose types and labels the corpus annotates."""
    known = part.annotated.union(m.label for d in part.documents for m in d.entities or ())
    return [
        (event, right)
        for gold, answer in zip(part.documents, answers, strict=True)
        for event, right in zip(answer.events, judge(gold, answer, task=task), strict=True)
        if _names(event) <= known
    ]


def _names(event: Event) -> set[str]:
    events = innermost_first([event])
    labels = {a.value.label for e in events for a in e.args if isinstance(a.value, Mention)}
    return labels | {e.type for e in events}


def fit_logistic(measures: Floats, right: Bools) -> Floats:
    """Ridge logistic regression by Newton's method."""
    weights = np.zeros(measures.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-measures @ weights))
        slope = measures.T @ (chance - right) + _PENALTY * weights
        curvature = (measures.T * chance * (1 - chance)) @ measures + _PENALTY * np.eye(
            len(weights)
        )
        weights -= np.linalg.solve(curvature, slope)
    return weights
