"""The words that may be triggers or details, with how reliably they are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..analysis.lexemes import Column, Kind, symbol
from ..analysis.tokens import Tokens
from ..sparse.arrays import Floats, Ints, positions

# A word seen less often than this as a trigger gives no hint: in training it would never be wrong.
_HINT_COUNT = 3
# Details are many and matter less, so they need this many times the reliability.
_DETAIL_FACTOR = 4


class Sighting(NamedTuple):
    """Tokens, the names that their corpus annotates, and each (token, name) annotated."""

    tokens: Tokens
    annotated: frozenset[str]
    marks: set[tuple[int, str]]


@dataclass
class Lexicon:
    #: Event types, then detail labels: the columns of `reliability`.
    names: list[str]
    n_types: int
    #: Sorted.
    roots: Ints
    #: The share of a root's occurrences that bear a name. A last row of zeros serves other words.
    reliability: Floats
    #: Whether a root is a candidate trigger, whether a candidate detail, and its hint.
    uses: Ints

    @classmethod
    def learn(
        cls, sightings: Iterable[Sighting], types: list[str], details: list[str], floor: float
    ) -> "Lexicon":
        """Keep the roots that bear some name in at least `floor` of their occurrences."""
        names = types + details
        marked: Counter[tuple[int, str]] = Counter()
        texts: dict[frozenset[str], list[Ints]] = {}
        in_entities = set()
        for tokens, annotated, marks in sightings:
            texts.setdefault(annotated, []).append(tokens[Column.root])
            for token, name in marks:
                root, kind = tokens.table[token, [Column.root, Column.kind]].tolist()
                if kind <= Kind.ENTITY and name in names:
                    marked[root, name] += 1
                    if kind == Kind.ENTITY:
                        in_entities.add(root)
        roots = np.array(sorted({root for root, _ in marked}), np.int32)
        counts, seen = np.zeros((2, len(roots), len(names)), np.float32)
        for (root, name), count in marked.items():
            counts[roots.searchsorted(root), names.index(name)] = count
        for annotated, parts in texts.items():
            found = np.bincount(positions(roots, np.concatenate(parts)) + 1, None, len(roots) + 1)
            seen += np.outer(found[1:], [name in annotated for name in names])
        reliability = counts / np.maximum(seen, 1)
        reliability[np.isin(roots, list(in_entities)) & (counts.sum(axis=1) < _HINT_COUNT)] = 0
        triggers = reliability[:, : len(types)].sum(axis=1) >= floor
        are_details = reliability[:, len(types) :].sum(axis=1) >= floor * _DETAIL_FACTOR
        hints = np.array([symbol(name) for name in types])[reliability[:, : len(types)].argmax(1)]
        hints[~triggers | (counts[:, : len(types)].sum(axis=1) < _HINT_COUNT)] = 0
        uses = np.array((triggers, are_details, hints), np.int32).T
        kept = triggers | are_details
        return cls(names, len(types), roots[kept], _padded(reliability[kept]), _padded(uses[kept]))

    def extended(self, other: "Lexicon") -> "Lexicon":
        """With the other lexicon's triggers that this one lacks, as far as it knows their types."""
        shared = [name for name in self.names[: self.n_types] if name in other.names]
        reliability = np.zeros((len(other.roots), len(self.names)), np.float32)
        reliability[:, self._columns(shared)] = other.reliability[:-1, other._columns(shared)]
        known = np.isin(other.uses[:-1, 2], [symbol(name) for name in shared])
        new = known & (positions(self.roots, other.roots) < 0)
        roots = np.concatenate((self.roots, other.roots[new]))
        order = roots.argsort()
        return Lexicon(
            self.names,
            self.n_types,
            roots[order],
            _padded(np.concatenate((self.reliability[:-1], reliability[new]))[order]),
            _padded(
                np.concatenate(
                    (self.uses[:-1], other.uses[:-1][new] * np.array([1, 0, 1], np.int32))
                )[order]
            ),
        )

    def entries(self, tokens: Tokens) -> Ints:
        """Each token's row here, or -1."""
        return positions(self.roots, tokens[Column.root])

    def reliability_for(self, entries: Ints, names: Sequence[str]) -> Floats:
        return self.reliability[entries][:, self._columns(names)]

    def _columns(self, names: Sequence[str]) -> list[int]:
        return [self.names.index(name) for name in names]


def _padded(table: Floats) -> Floats:
    return np.concatenate((table, np.zeros((1, table.shape[1]), table.dtype)))
