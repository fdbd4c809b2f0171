"""Weight tables and scoring.

A table is one flat array. A feature's key points into it, and the weights of that feature for all
labels lie side by side from there. So a table's size does not depend on the number of labels, a
feature costs one or two cache lines, and labels can be added to a trained table.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .compiler import kernel, subroutine

#: The most labels that one table scores: the room past the last key.
MAX_WIDTH = 2048


class Bag(NamedTuple):
    """Rows of feature keys. A row adds its features, times its value, to the item that owns it."""

    keys: Ints
    owners: Ints
    values: Floats

    @classmethod
    def of(cls, keys: Ints, owners: Ints | None = None) -> "Bag":
        owners = np.arange(len(keys)) if owners is None else owners
        return cls(keys, owners, np.ones(len(keys), np.float32))


def new_table(bits: int) -> Floats:
    return np.zeros(2**bits + MAX_WIDTH, np.float32)


def score(weights: Floats, bags: Iterable[Bag], n_items: int, width: int) -> Floats:
    """The (n_items, width) sums of the weights of each item's features."""
    scores = np.zeros((n_items, -(-width // 4) * 4), np.float32)
    for bag in bags:
        _score_rows(weights, *bag, scores)
    return scores[:, :width]


def compact(weights: Floats, keep: int) -> Floats:
    """The largest `keep` weights, rounded to five significant bits so that they compress well."""
    sizes = np.abs(weights)
    floor = np.partition(sizes, -keep)[-keep] if keep < len(sizes) else 0
    mantissas, exponents = np.frexp(np.where(sizes >= floor, weights, 0))
    return np.ldexp(np.round(mantissas * 32) / 32, exponents).astype(np.float32)


@subroutine
def add_scores(weights: Floats, keys: Ints, value: np.float32, scores: Floats) -> None:
    mask = np.uint64(len(weights) - MAX_WIDTH - 1)
    # Four labels at a time stay in registers.
    for label in range(0, len(scores), 4):
        first = second = third = fourth = np.float32(0)
        for index in range(len(keys)):
            at = (keys[index] & mask) + np.uint64(label)
            first += weights[at]
            second += weights[at + np.uint64(1)]
            third += weights[at + np.uint64(2)]
            fourth += weights[at + np.uint64(3)]
        scores[label] += first * value
        scores[label + 1] += second * value
        scores[label + 2] += third * value
        scores[label + 3] += fourth * value


@kernel
def _score_rows(weights: Floats, keys: Ints, owners: Ints, values: Floats, scores: Floats) -> None:
    for row in range(len(keys)):
        add_scores(weights, keys[row], values[row], scores[owners[row]])
