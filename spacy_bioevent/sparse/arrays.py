"""Names for the arrays that layers exchange, and the ragged-array steps that they all take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[Any]


def bounds_of(sizes: Ints) -> Ints:
    """Where each of several runs starts, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=bounds[1:])
    return bounds


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The members of every `range(start, end)`, each with the number of its range."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owners)) + (ends - sizes.cumsum())[owners], owners


def positions(keys: Ints, wanted: Ints) -> Ints:
    """The place of each wanted value among the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    found = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1)


def columns(*values: Ints) -> Ints:
    """Arrays of one length side by side, in the integer type that kernels are compiled for."""
    table = np.empty((len(values[0]), len(values)), np.int32)
    for index, column in enumerate(values):
        table[:, index] = column
    return table
