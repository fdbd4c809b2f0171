"""Teachers' labels for unlabelled text, kept apart from any one set of candidates.

A teacher considers every content word, and its labels then decide which words the student
considers. So only what it finds is stored, by place and by name.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..analysis.lexemes import Column
from ..analysis.tokens import Tokens
from ..formats.files import written_whole
from ..graph.candidates import REACH, Candidates
from ..graph.labels import FIRST_ENTITY
from ..model.encoder import node_inputs
from ..sparse.arrays import Floats, Ints, positions

_NOTHING_ABOVE = 0.995


class Marks(NamedTuple):
    """For nodes, or for edges: sorted keys, their chances, and the names of the columns."""

    keys: Ints
    chances: Floats
    names: Ints

    @classmethod
    def of(cls, keys: Ints, chances: Floats, names: list[str]) -> "Marks":
        found = (chances[:, 0] < _NOTHING_ABOVE).nonzero()[0]
        found = found[keys[found].argsort(kind="stable")]
        return cls(keys[found], chances[found].astype(np.float16), np.array(names))

    def targets(self, keys: Ints, names: list[str]) -> Floats:
        rows = positions(self.keys, keys)
        targets = np.zeros((len(keys), len(names)), np.float16)
        for column, name in enumerate(self.names.tolist()):
            if name in names:
                targets[rows >= 0, names.index(name)] = self.chances[rows[rows >= 0], column]
        targets[rows < 0, 0] = 1
        return targets


def keys_of(tokens: Tokens, graph: Candidates) -> tuple[Ints, Ints]:
    """A number for each node and for each edge that depends only on its place in the text."""
    kinds = node_inputs(graph)[:, 1]
    nodes = tokens[Column.end][graph.tokens].astype(np.int64) * (FIRST_ENTITY + 1) + kinds
    steps = graph.tokens[graph.targets] - graph.tokens[graph.sources] + REACH
    edges = (nodes[graph.sources] * (2 * REACH + 1) + steps) * (FIRST_ENTITY + 1) + kinds[
        graph.targets
    ]
    return nodes, edges


def save_marks(path: Path, marks: Sequence[Marks]) -> None:
    with written_whole(path) as partial, partial.open("wb") as file:
        np.savez(file, *marks[0], *marks[1])


def load_marks(path: Path) -> tuple[Marks, Marks]:
    with np.load(path) as file:
        arrays = list(file.values())
    return Marks(*arrays[:3]), Marks(*arrays[3:])
