"""Online updates, made in place, with averaging."""

from collections.abc import Sequence

import numpy as np

from .arrays import Bools, Floats, Ints
from .compiler import kernel
from .weights import MAX_WIDTH, Bag, score

#: Features of some items, with the loss's gradient for those items' scores.
Gradient = tuple[Sequence[Bag], Floats]

# Skipping gradients this small keeps tables sparse and training quick.
_NEGLIGIBLE = 0.01


class Updater:
    """Trains `weights` in place and keeps what their average over all steps needs."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self.steps = 0
        self._squares = np.full_like(weights, 1e-2)
        # Each change times the step that made it: the average then needs no pass per step.
        self._dated = np.zeros_like(weights)
        self._direction = np.zeros_like(weights)

    def average(self) -> Floats:
        return self.weights - self._dated / np.float32(max(self.steps, 1))

    def adagrad(self, gradients: Sequence[Gradient], rate: float) -> None:
        for bags, gradient in gradients:
            gradient = np.ascontiguousarray(gradient, np.float32)
            for bag in bags:
                _adagrad(self.weights, self._squares, self._dated, *bag, gradient, rate, self.steps)
        self.steps += 1

    def passive_aggressive(self, gradients: Sequence[Gradient], loss: float) -> None:
        """The smallest change along the gradient that brings the hinge `loss` to zero."""
        if loss > 0:
            _add_all(self._direction, gradients, 1.0)
            squared_norm = sum(
                float((score(self._direction, bags, *gradient.shape) * gradient).sum())
                for bags, gradient in gradients
            )
            _add_all(self._direction, gradients, -1.0)
            if squared_norm > _NEGLIGIBLE:
                _add_all(self.weights, gradients, -loss / squared_norm)
                _add_all(self._dated, gradients, -loss / squared_norm * self.steps)
        self.steps += 1


def softmax(scores: Floats) -> Floats:
    exponentials = np.exp(scores - scores.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def softmax_gradient(scores: Floats, right: Bools) -> Floats:
    """The gradient of the log loss where any label marked `right` would do."""
    return softmax(scores) - softmax(np.where(right, scores, -np.inf))


def _add_all(table: Floats, gradients: Sequence[Gradient], factor: float) -> None:
    for bags, gradient in gradients:
        change = np.ascontiguousarray(gradient * factor, np.float32)
        for bag in bags:
            _add(table, *bag, change)


@kernel
def _add(table: Floats, keys: Ints, owners: Ints, values: Floats, change: Floats) -> None:
    mask = len(table) - MAX_WIDTH - 1
    for row in range(len(keys)):
        for label in range(change.shape[1]):
            amount = change[owners[row], label] * values[row]
            if amount != 0:
                for index in range(keys.shape[1]):
                    table[(keys[row, index] & mask) + label] += amount


@kernel
def _adagrad(
    weights: Floats,
    squares: Floats,
    dated: Floats,
    keys: Ints,
    owners: Ints,
    values: Floats,
    gradient: Floats,
    rate: float,
    step: int,
) -> None:
    mask = len(weights) - MAX_WIDTH - 1
    for row in range(len(keys)):
        for label in range(gradient.shape[1]):
            slope = gradient[owners[row], label] * values[row]
            if abs(slope) > _NEGLIGIBLE:
                for index in range(keys.shape[1]):
                    at = (keys[row, index] & mask) + label
                    squares[at] += slope * slope
                    change = rate * slope / np.sqrt(squares[at])
                    weights[at] -= change
                    dated[at] -= change * step
