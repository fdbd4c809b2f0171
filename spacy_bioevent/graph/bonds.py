"""Model 3's extra variables: whether two entities are partners in one event, as in a Binding."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..sparse.arrays import Bools, Ints
from .candidates import Candidates
from .labels import FIRST_ENTITY, LabelSet
from .lexicon import Lexicon

# Partners lie at most this many entities apart, which keeps a gene list from costing its cube.
_REACH = 12


class Bonds(NamedTuple):
    #: The two entity nodes of each pair, and the first pair of each sentence.
    pairs: Ints
    bounds: Ints
    #: Each way to bind a pair, as a trigger and its edges to the two; and each pair's first way.
    ways: Ints
    way_bounds: Ints
    #: The role that repeats, and the labels in which it does.
    role: int
    binders: Bools


def find_bonds(candidates: Candidates, lexicon: Lexicon, labels: LabelSet) -> Bonds:
    frames = labels.schema.frames
    repeating = {
        role: [name for name, frame in frames.items() if (role, role) in frame.pairs]
        for role in labels.roles[1:]
    }
    role, types = next(((role, types) for role, types in repeating.items() if types), ("", []))
    possible = lexicon.reliability_for(candidates.entries, types).sum(axis=1)
    ways = []
    for node in possible.nonzero()[0].tolist():
        edges = np.arange(*candidates.edge_bounds[node : node + 2])
        edges = edges[candidates.kinds[candidates.targets[edges]] >= FIRST_ENTITY].tolist()
        ways += [
            (node, edges[first], edges[second])
            for first, second in combinations(range(len(edges)), 2)
            if second - first <= _REACH
        ]
    table = np.array(ways, np.int64).reshape(-1, 3)
    pairs, owners = np.unique(candidates.targets[table[:, 1:]], axis=0, return_inverse=True)
    owners = owners.reshape(-1)
    return Bonds(
        pairs,
        pairs[:, 0].searchsorted(candidates.bounds),
        table[owners.argsort(kind="stable")],
        np.sort(owners).searchsorted(np.arange(len(pairs) + 1)),
        labels.roles.index(role),
        np.array([any(name in types for name in label.types) for label in labels.labels]),
    )
