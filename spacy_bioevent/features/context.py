"""What several groups of features need to know of a batch, each worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..analysis.lexemes import COLUMNS, Column, Kind
from ..analysis.tokens import Tokens
from ..graph.candidates import Candidates, Labelling
from ..graph.labels import FIRST_ENTITY
from ..graph.lexicon import Lexicon
from ..sparse.arrays import Ints, bounds_of, ranges
from ..sparse.templates import Templates
from ..sparse.weights import Bag
from .paths import Paths, trace

_BUCKETS = np.array([0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 10])


def bucket(distances: Ints) -> Ints:
    """Signed distances, exact when short and coarse when long."""
    return np.sign(distances) * _BUCKETS.take(np.abs(distances), mode="clip")


def around(name: str) -> str:
    """Slot names for `Context.surroundings`: two tokens each way, then governor and its governor."""
    return f"{name}ll {name}l {name} {name}r {name}rr {name}h {name}g"


def templates(name: str, text: str, slots: str, extras: str = "") -> Templates:
    return Templates(name, text, columns=COLUMNS, slots=slots, extras=extras)


@dataclass
class Context:
    tokens: Tokens
    graph: Candidates
    lexicon: Lexicon
    #: Another model's answer, for stacking.
    opinion: Labelling | None = None

    def bag(
        self,
        templates: Templates,
        slots: Ints,
        extras: Ints | None = None,
        owners: Ints | None = None,
    ) -> Bag:
        return Bag.of(templates.keys(self.tokens.table, slots, extras), owners)

    @cached_property
    def governors(self) -> Ints:
        """Each token's governor; -1 for a root, and for the padding."""
        heads = self.tokens.table[:, Column.head]
        return np.where(heads == 0, -1, heads + np.arange(len(heads)))

    @cached_property
    def surroundings(self) -> Ints:
        """For each node, the slots that `around` names."""
        slots = np.empty((len(self.graph.tokens), 7), np.int32)
        slots[:, :5] = self.tokens.window(self.graph.tokens, 2)
        slots[:, 5] = self.governors[self.graph.tokens]
        slots[:, 6] = self.governors[slots[:, 5]]
        return slots

    @cached_property
    def words(self) -> Ints:
        """The nodes that take a label."""
        return (self.graph.kinds < FIRST_ENTITY).nonzero()[0]

    @cached_property
    def ends(self) -> Ints:
        """For each edge, its source's surroundings and then its target's."""
        sides = self.graph.sources, self.graph.targets
        return np.concatenate([self.surroundings.take(side, axis=0) for side in sides], axis=1)

    @cached_property
    def paths(self) -> Paths:
        places = self.graph.tokens
        return trace(self.tokens, places[self.graph.sources], places[self.graph.targets])

    @cached_property
    def _tallies(self) -> Ints:
        kinds = self.tokens[Column.kind]
        counted = kinds == Kind.ENTITY, self.tokens[Column.hint] != 0, kinds == Kind.MARK
        return np.array([bounds_of(column) for column in counted]).T

    def between(self, first: Ints, second: Ints) -> Ints:
        """How many entities, likely triggers and marks lie between two tokens, up to three each."""
        left, right = np.minimum(first, second), np.maximum(first, second)
        return np.minimum(self._tallies[right] - self._tallies[left + 1], 3)

    @cached_property
    def _families(self) -> tuple[Ints, Ints]:
        children = (self.tokens[Column.kind] <= Kind.ENTITY).nonzero()[0]
        children = children[self.governors[children].argsort(kind="stable")]
        return children, self.governors[children]

    def dependents(self, heads: Ints) -> tuple[Ints, Ints]:
        """The words that depend on each of some tokens, with the index of that token."""
        children, parents = self._families
        starts = parents.searchsorted(heads)
        found, owners = ranges(
            starts, np.where(heads < 0, starts, parents.searchsorted(heads, "right"))
        )
        return children[found], owners
