"""Training for models that label each item on its own."""

import numpy as np

from .arrays import Floats, Ints
from .updates import Updater, softmax_gradient
from .weights import Bag, new_table, score

_BATCH = 32


def train_classifier(
    keys: Ints, answers: Ints, width: int, *, bits: int, epochs: int, dropout: float = 0.1
) -> Floats:
    """Averaged logistic regression from rows of feature keys to labels below `width`."""
    random = np.random.default_rng(0)
    updater = Updater(new_table(bits))
    one_hot = np.eye(width, dtype=bool)
    for _ in range(epochs):
        order = random.permutation(len(keys))
        for start in range(0, len(keys), _BATCH):
            items = order[start : start + _BATCH]
            kept = random.random(keys.shape[1]) >= dropout
            bags = [Bag.of(keys[items].compress(kept, axis=1))]
            scores = score(updater.weights, bags, len(items), width)
            updater.adagrad([(bags, softmax_gradient(scores, one_hot[answers[items]]))], 0.1)
    return updater.average() * np.float32(1 - dropout)
