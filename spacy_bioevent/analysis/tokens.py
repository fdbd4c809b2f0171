"""A batch of sentences as one table, with a row for each token."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..sparse.arrays import Ints, bounds_of, ranges
from .lexemes import Column


@dataclass
class Tokens:
    #: A row a token, then a row of zeros for slots that point past a sentence.
    table: Ints
    #: The first token of each sentence, and the number of tokens.
    bounds: Ints
    #: The document of each sentence.
    documents: Ints
    #: Where each document starts. Character offsets run on through the batch.
    offsets: Ints

    def __len__(self) -> int:
        return len(self.table) - 1

    def __getitem__(self, column: Column) -> Ints:
        return self.table[:-1, column]

    @cached_property
    def sentences(self) -> Ints:
        """The sentence of each token."""
        return np.arange(len(self.documents)).repeat(self.bounds[1:] - self.bounds[:-1])

    def window(self, centres: Ints, reach: int) -> Ints:
        """The tokens from `reach` before each centre to `reach` after it; -1 past its sentence."""
        slots = centres[:, None] + np.arange(-reach, reach + 1)
        sentences = self.sentences[centres, None]
        slots[(slots < self.bounds[sentences]) | (slots >= self.bounds[sentences + 1])] = -1
        return slots.astype(np.int32)

    def rows(self, kept: Ints) -> "Tokens":
        """The same sentences with only some of their tokens."""
        table = self.table.take(np.append(kept, -1), axis=0)
        return Tokens(table, kept.searchsorted(self.bounds), self.documents, self.offsets)

    def select(self, sentences: Ints) -> tuple["Tokens", Ints]:
        """Some of the sentences, and the rows that their tokens had here."""
        starts, ends = self.bounds[sentences], self.bounds[sentences + 1]
        kept, _ = ranges(starts, ends)
        table = self.table.take(np.append(kept, -1), axis=0)
        bounds = bounds_of(ends - starts)
        return Tokens(table, bounds, self.documents[sentences], self.offsets), kept

    def covering(self, spans: Ints) -> tuple[Ints, Ints]:
        """The range of tokens that overlaps each (start, end) of characters."""
        return (
            self[Column.end].searchsorted(spans[:, 0], "right"),
            self[Column.start].searchsorted(spans[:, 1]),
        )

    def sentence_spans(self) -> list[list[tuple[int, int]]]:
        """For each document, the characters of its sentences."""
        offsets = self.offsets[self.documents]
        starts = self.table[self.bounds[:-1], Column.start] - offsets
        ends = self.table[self.bounds[1:] - 1, Column.end] - offsets
        spans: list[list[tuple[int, int]]] = [[] for _ in self.offsets[1:]]
        for document, start, end in np.array((self.documents, starts, ends)).T.tolist():
            spans[document].append((start, end))
        return spans
