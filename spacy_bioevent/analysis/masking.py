"""Turns pieces into the tokens that later stages read, with each entity as one token."""

from dataclasses import dataclass

import numpy as np

from ..events import Mention
from ..sparse.arrays import Ints, positions, ranges
from .lexemes import Column, Kind, describe, symbol
from .tokens import Tokens

# No piece is spelt like this, and its shape is a gene symbol's.
_PLACEHOLDER = np.frombuffer(describe("ENT1ty0"), np.int32)
_SPELLING = np.array([Column.word, Column.lower, *range(Column.prefix, Column.ordinary)])
_INSIDE_ENTITY = symbol("inside an entity")
_NO_ROOT = symbol("")


@dataclass
class Analysis:
    tokens: Tokens
    mentions: list[Mention]
    #: The model's label for each mention, which may differ from the user's.
    mention_labels: list[str]
    #: The token of each mention, in ascending order. Nested mentions share one.
    mention_tokens: Ints

    def select(self, sentences: Ints) -> "Analysis":
        tokens, rows = self.tokens.select(sentences)
        moved = positions(rows, self.mention_tokens)
        kept = (moved >= 0).nonzero()[0].tolist()
        mentions, labels = [self.mentions[i] for i in kept], [self.mention_labels[i] for i in kept]
        return Analysis(tokens, mentions, labels, moved[kept])


def mask(pieces: Tokens, starts: Ints, ends: Ints, labels: list[str]) -> tuple[Tokens, Ints]:
    """Merge each range of pieces into a token that shows its label and hides its name.

    Ranges are sorted by start, the longer first. Returns the tokens and each range's token.
    """
    absorbed = np.zeros(len(pieces) + 1, bool)
    absorbed[ranges(starts, ends - 1)[0]] = True
    absorbed[pieces.bounds - 1] = False
    kept = (~absorbed[:-1]).nonzero()[0]
    tokens = pieces.rows(kept)
    table, owners = tokens.table, kept.searchsorted(ends - 1)
    firsts = np.append(0, kept + 1)[owners]
    for column in (Column.start, Column.space):
        table[owners, column] = pieces.table[firsts, column]
    table[owners[:, None], _SPELLING] = _PLACEHOLDER[_SPELLING]
    table[owners, Column.kind] = Kind.ENTITY
    table[owners, Column.root] = table[owners, Column.ordinary] ^ _INSIDE_ENTITY
    # Assigned backwards, so that the outermost of nested mentions names the token.
    table[owners[::-1], Column.stem] = [symbol(f"<{label}>") for label in reversed(labels)]
    _join_prefixes(table)
    return tokens, owners


def _join_prefixes(table: Ints) -> None:
    """Give the last piece of "down-regulated" the stem of "downregulated"."""
    bare = ((table[:-3, Column.prefix] != 0) & (table[:-3, Column.root] == _NO_ROOT)).nonzero()[0]
    if len(bare):
        joined = (table[bare + 1, Column.kind] == Kind.HYPHEN) & (
            table[bare + 2, Column.space] == 0
        )
        bare = bare[joined & (table[bare + 2, Column.kind] == Kind.WORD)]
        table[bare + 2, Column.prefix] = table[bare, Column.prefix]
        table[bare + 2, Column.stem] = table[bare + 2, Column.root] ^ table[bare, Column.prefix]
