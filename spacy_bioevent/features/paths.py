"""Shortest dependency paths between pairs of tokens."""

from typing import NamedTuple

import numpy as np

from ..analysis.lexemes import Column, symbol
from ..analysis.parser import SLASH
from ..analysis.tokens import Tokens
from ..sparse.arrays import Ints
from ..sparse.compiler import kernel

#: Longer paths are all alike.
LONGEST = 8
#: The columns of `Paths.summaries`. `path` is the labels of the steps; `core` leaves out all
#: coordination; `worded` and `hinted` add the words passed, or the types that they hint at.
SUMMARY = "path core worded hinted length first final full"
#: The columns of `Paths.steps`: the tokens that a step joins, then its label, the label before
#: it, the path so far, and the pair that it belongs to.
STEP = "label previous prefix"

_LENGTH = SUMMARY.split().index("length")
_HEAD, _DEP, _RELATION = int(Column.head), int(Column.dep), int(Column.relation)
_STEM, _HINT = int(Column.stem), int(Column.hint)
_CONJ, _APPOS = symbol("conj"), symbol("appos")
_MIX = 1_000_003


class Paths(NamedTuple):
    summaries: Ints
    steps: Ints

    @property
    def lengths(self) -> Ints:
        return self.summaries[:, _LENGTH]


def trace(tokens: Tokens, sources: Ints, targets: Ints) -> Paths:
    """A step down to a conjunct or an apposition is left out: the second shares the first's role."""
    summaries = np.zeros((len(sources), len(SUMMARY.split())), np.int32)
    steps = np.empty((LONGEST * len(sources), 6), np.int32)
    route = np.empty(LONGEST, np.int64)
    return Paths(
        summaries, steps[: _trace(tokens.table, sources, targets, route, summaries, steps)]
    )


@kernel
def _trace(
    table: Ints, sources: Ints, targets: Ints, route: Ints, summaries: Ints, steps: Ints
) -> int:
    n_steps = 0
    for pair in range(len(sources)):
        lead = 0
        for side in range(2):
            token = targets[pair] if side else sources[pair]
            while table[token, _HEAD] != 0:
                token += table[token, _HEAD]
                lead += 1 - 2 * side
        # The way up fills `route` from its start, and the way down from its end.
        source, target, ups, downs = sources[pair], targets[pair], 0, 0
        while source != target and ups + downs < LONGEST:
            if lead >= 0:
                route[ups] = source
                source, ups, lead = source + table[source, _HEAD], ups + 1, lead - 1
            else:
                route[LONGEST - 1 - downs] = target
                target, downs, lead = target + table[target, _HEAD], downs + 1, lead + 1
        if source != target:
            summaries[pair, _LENGTH] = LONGEST + 1
            continue
        path = core = worded = hinted = length = first = label = full = 0
        for index in range(ups + downs):
            rising = index < ups
            child = route[index if rising else LONGEST - downs + index - ups]
            parent, relation = child + table[child, _HEAD], table[child, _RELATION]
            here, there = (child, parent) if rising else (parent, child)
            step = table[child, _DEP] + rising
            full = full * _MIX + step
            if relation != _CONJ and relation != _APPOS and relation != SLASH:
                core = core * _MIX + step
            elif index and not rising:
                continue
            path = path * _MIX + step
            worded = (worded * _MIX + (table[here, _STEM] if length else 0)) * _MIX + step
            hinted = (hinted * _MIX + (table[here, _HINT] if length else 0)) * _MIX + step
            steps[n_steps, 0], steps[n_steps, 1], steps[n_steps, 2] = here, there, step
            steps[n_steps, 3], steps[n_steps, 4], steps[n_steps, 5] = label, path, pair
            first = first if length else step
            label, length, n_steps = step, length + 1, n_steps + 1
        row = summaries[pair]
        row[0], row[1], row[2], row[3] = path, core, worded, hinted
        row[4], row[5], row[6], row[7] = length, first, label, full
    return n_steps
