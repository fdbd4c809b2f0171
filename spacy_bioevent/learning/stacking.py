"""FAUST-style stacking (Riedel et al. 2011): another model's answers as features.

A reconstruction: FAUST stacks the Stanford event parser, and this any model or any answers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..events import Document
from ..model.extractor import Extractor
from .examples import Passage


@dataclass
class Remembered:
    """An advisor that repeats the answers that passages were given in training."""

    passages: Sequence[Passage]
    otherwise: Callable[[Sequence[Document]], Sequence[Document]]

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        known = {p.document.text: p.advice for p in self.passages}
        return [known.get(d.text) or self.otherwise([d])[0] for d in documents]


def advise_out_of_fold(
    passages: Sequence[Passage], train: Callable[[Sequence[Passage]], Extractor], folds: int
) -> Extractor:
    """Give each passage the answer of a model that has not seen it. Returns one that has seen all.

    Answers on a model's own training data would be nearly perfect, and trusted far too much.
    """
    answers: dict[Passage, Document] = {}
    for fold in range(folds):
        unseen = passages[fold::folds]
        model = train([passage for n, passage in enumerate(passages) if n % folds != fold])
        answers.update(zip(unseen, model([passage.document for passage in unseen]), strict=True))
    advisor = train(passages)
    for passage, answer in answers.items():
        passage.advice = answer
    return advisor
