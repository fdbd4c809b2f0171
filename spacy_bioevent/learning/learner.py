"""Online large-margin training with averaging, for every model and decoder."""

import numpy as np

from ..decoding.decoder import Scores, total
from ..graph.candidates import Labelling
from ..model.extractor import Extractor
from ..model.scorer import set_weights, weights_of
from ..sparse.arrays import Floats, Ints
from ..sparse.updates import Updater
from .examples import Example
from .informed_em import InformedEM


class Learner:
    def __init__(self, extractor: Extractor) -> None:
        self.extractor, self.settings = extractor, extractor.settings
        self.updater = Updater(weights_of(extractor.scorer).copy())
        self.em = InformedEM(self.settings, extractor.labels)

    def average(self) -> None:
        """Give the scorer the averaged weights. The next `learn` goes on from the raw ones."""
        set_weights(self.extractor.scorer, self.updater.average())

    def learn(self, examples: list[Example]) -> float:
        """One update for each example. Returns the sum of their hinge losses."""
        set_weights(self.extractor.scorer, self.updater.weights)
        return sum(self._step(example) for example in examples)

    def _step(self, example: Example) -> float:
        problem, decode = example.problem, self.extractor.decode
        scores, backprop = self.extractor.scorer.begin_update(problem)
        scores.nodes[example.undecided] = -np.inf
        passive = self.settings.update == "passive-aggressive"
        example.visits += 1
        revise = self.settings.em_after is not None and example.visits > self.settings.em_after
        if passive or revise:
            guess, _ = decode(problem, scores)
            if revise:
                self.em.revise(example, scores, guess)
        costs = self._costs(example.gold, scores)
        if not passive:
            # The graph that is most wrong for its score, not merely the best one.
            guess, _ = decode(problem, Scores(*(s + c for s, c in zip(scores, costs, strict=True))))
        wrong = [
            (part != gold).nonzero()[0] for part, gold in zip(guess, example.gold, strict=True)
        ]
        if not any(map(len, wrong)):
            self.updater.steps += 1
            return 0.0
        loss = (
            total(scores, guess)
            + total(costs, guess)
            - total(scores, example.gold)
            - total(costs, example.gold)
        )
        gradients = backprop(
            Scores(
                _difference(scores.nodes, wrong[0], guess.nodes, example.gold.nodes),
                _difference(scores.edges, wrong[1], guess.edges, example.gold.edges),
                (guess.bonds - example.gold.bonds).astype(np.float32),
            )
        )
        if passive:
            self.updater.passive_aggressive(gradients, loss)
        else:
            self.updater.adagrad(gradients, self.settings.rate)
        return loss

    def _costs(self, gold: Labelling, scores: Scores) -> Scores:
        """A false alarm costs 1, and a miss or a wrong label `miss_cost`; all less none's cost."""
        miss = np.float32(self.settings.miss_cost)
        tables = []
        for labels, table in zip(gold[:2], scores[:2], strict=True):
            costs = np.zeros_like(table)
            costs[labels == 0, 1:] = 1
            marked = labels.nonzero()[0]
            costs[marked, labels[marked]] = -miss
            tables.append(costs)
        return Scores(tables[0], tables[1], np.where(gold.bonds, -miss, np.float32(1)))


def _difference(scores: Floats, wrong: Ints, guess: Ints, gold: Ints) -> Floats:
    gradient = np.zeros_like(scores)
    gradient[wrong, guess[wrong]], gradient[wrong, gold[wrong]] = 1, -1
    return gradient
