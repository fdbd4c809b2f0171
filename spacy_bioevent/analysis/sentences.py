"""Texts to sentences of pieces: runs of letters and digits, and single marks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..sparse.arrays import Ints, bounds_of, ranges
from .breaks import SentenceFinder, cut_long_sentences, mend_wrapped_words
from .lexemes import LONGEST_WORD, PIECE, Column, Kind, describe, describe_cached
from .tokens import Tokens

Spans = Sequence[tuple[int, int]]


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence."""
    return split([text], [()])[0].sentence_spans()[0]


def split(texts: Sequence[str], entities: Sequence[Spans]) -> tuple[Tokens, list[int]]:
    """The texts' pieces, and the pieces at which an over-long sentence was cut.

    An entity's edges split pieces, and no sentence ends inside one.
    """
    offsets = bounds_of(np.array([len(text) for text in texts], np.int64))
    table = _tabulate(texts, entities)
    firsts = table[:-1, Column.start].searchsorted(offsets)
    table[firsts, Column.space], table[firsts, Column.newlines] = 1, 0
    table[-1] = 0
    mend_wrapped_words(table)
    tokens = Tokens(table, firsts, firsts, offsets)
    opens = _sentence_starts(texts, tokens)
    if any(entities):
        spans = [np.reshape(own, (-1, 2)) + at for own, at in zip(entities, offsets, strict=False)]
        starts, ends = tokens.covering(np.concatenate(spans))
        opens[ranges(np.minimum(starts + 1, ends), ends)[0]] = False
    cuts = cut_long_sentences(opens.nonzero()[0], table)
    opens[cuts] = True
    bounds = opens.nonzero()[0]
    return Tokens(table, bounds, firsts.searchsorted(bounds[:-1], "right") - 1, offsets), cuts


def _tabulate(texts: Sequence[str], entities: Sequence[Spans]) -> Ints:
    pieces: list[str] = []
    for text, spans in zip(texts, entities, strict=True):
        for start, end in pairwise(sorted({0, len(text)}.union(*spans))):
            pieces += PIECE.findall(text, start, end)
    pieces.append("")
    if max(map(len, pieces)) <= LONGEST_WORD:
        rows = list(map(describe_cached, pieces))
    else:
        rows = [(describe_cached if len(p) <= LONGEST_WORD else describe)(p) for p in pieces]
    table = np.frombuffer(b"".join(rows), np.int32).reshape(len(rows), -1)
    sizes = table[:, Column.size]
    ends, lines = (table[:, Column.gap] + sizes).cumsum(), table[:, Column.newlines].cumsum()
    # White space at the end of a text or before an entity is a piece of no size.
    kept = np.append(sizes.nonzero()[0], -1)
    table, ends, lines = table.take(kept, axis=0), ends[kept], lines[kept]
    table[:, Column.end] = ends
    table[:, Column.start] = starts = ends - table[:, Column.size]
    table[1:, Column.space] = starts[1:] > ends[:-1]
    table[1:, Column.newlines] = lines[1:] - lines[:-1]
    return table


def _sentence_starts(texts: Sequence[str], documents: Tokens) -> Ints:
    stops = (documents[Column.kind] == Kind.STOP).nonzero()[0]
    lines = documents[Column.newlines].nonzero()[0]
    firsts = documents.bounds
    marks = np.array((firsts, stops.searchsorted(firsts), lines.searchsorted(firsts))).T.tolist()
    starts = [len(documents)]
    for text, offset, (here, there) in zip(
        texts, documents.offsets.tolist(), pairwise(marks), strict=False
    ):
        if here[0] < there[0]:
            starts += SentenceFinder(text, offset, documents.table, here[0], there[0]).starts(
                stops[here[1] : there[1]].tolist(), lines[here[2] : there[2]].tolist()
            )
    opens = np.zeros(len(documents) + 1, bool)
    opens[starts] = True
    return opens
