"""Where sentences end."""

from itertools import pairwise

import numpy as np

from ..limits import MAX_SENTENCE_PIECES
from ..sparse.arrays import Ints
from .lexemes import Column, Kind, symbol


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ABBREVIATIONS = _words(
    "al approx ca cf co corp dr eq eqs etc fig figs inc ltd mr mrs no nos prof ref refs resp sp "
    "spp ssp st subsp suppl tab var viz vol vs"
)
_OPENERS = _words("The This These We In It Our Here However Thus Although To Both When Moreover")
_UNFINISHED = _words(
    ", ; ( - / a an and as at between by for from in into is are was were of on or than that the "
    "to via with"
)
_CONJUNCTIONS = [symbol(word) for word in ("and", "or", "to")]
_CLOSERS = ")]\"'\u2019\u201d"
# A text with a line this long was not wrapped, so its line ends mean something.
_WIDEST_WRAP = 200


def mend_wrapped_words(table: Ints) -> None:
    """Join "IL-" and "2" where a line ended between them."""
    after = table[1:-1, Column.newlines].nonzero()[0] + 1
    for piece in after[table[after - 1, Column.kind] == Kind.HYPHEN].tolist():
        row = table[piece]
        hanging = row[Column.lower] in _CONJUNCTIONS
        if row[Column.newlines] == 1 and not table[piece - 1, Column.space] and not hanging:
            row[Column.newlines] = row[Column.space] = 0


class SentenceFinder:
    """Reads the pieces `first` to `last` of the table, which are those of `text`."""

    def __init__(self, text: str, offset: int, table: Ints, first: int, last: int) -> None:
        self.text, self.offset, self.table = text, offset, table
        self.first, self.last = first, last
        self.width = max(map(len, text.splitlines()))

    def starts(self, stops: list[int], line_starts: list[int]) -> set[int]:
        found = {self.first, *filter(self._starts_at_line, line_starts)}
        return found.union(filter(None, map(self._start_after_stop, stops)))

    def _word(self, piece: int) -> str:
        if not self.first <= piece < self.last:
            return ""
        start, end = self.table.item(piece, Column.start), self.table.item(piece, Column.end)
        return self.text[start - self.offset : end - self.offset]

    def _spaced(self, piece: int) -> bool:
        return self.table.item(piece, Column.space)

    def _start_after_stop(self, stop: int) -> int | None:
        start = stop + 1
        while (after := self._word(start)) and after in _CLOSERS and not self._spaced(start):
            start += 1
        if not after or after in ",;:.)]":
            return None
        if after in _OPENERS:
            return start
        if not self._spaced(start):
            return None
        before = self._word(stop - 1)
        dotted = len(before) == 1 and self._word(stop - 2) == "." and not self._spaced(stop - 1)
        # Capitals are names here (NO, CA), and only "FIG" an abbreviation.
        listed = before.lower() in _ABBREVIATIONS and (not before.isupper() or before == "FIG")
        if listed or (dotted and before.isalpha()):
            return None
        # "E. coli" goes on, while "p53" and "c-Jun" open sentences.
        plain = after.isalpha() and after.islower() and self._word(start + 1) != "-"
        return None if plain and (len(before) == 1 or before.istitle()) else start

    def _starts_at_line(self, piece: int) -> bool:
        if self.table.item(piece, Column.newlines) > 1:
            return True
        word = self._word(piece)
        if self._word(piece - 1) in _UNFINISHED or (word.isalpha() and word.islower()):
            return False
        if self.width > _WIDEST_WRAP:
            return True
        # In wrapped text a title shows by ending where the next word would still have fitted.
        start = self.table.item(piece, Column.start) - self.offset
        line = self.text[max(start - self.width - 2, 0) : start].rstrip().splitlines() or [""]
        following = self.text[start : start + self.width].split(" ")[0].splitlines()[0]
        fits = len(line[-1]) + 1 + len(following) <= self.width
        return word in _OPENERS or (fits and word.isalpha() and word.istitle())


def cut_long_sentences(bounds: Ints, table: Ints) -> list[int]:
    """Further starts that bring every sentence within the limit, at marks where there are any."""
    cuts = []
    if len(bounds) > 1 and (bounds[1:] - bounds[:-1]).max() > MAX_SENTENCE_PIECES:
        for start, end in pairwise(bounds.tolist()):
            while end - start > MAX_SENTENCE_PIECES:
                earliest, latest = start + MAX_SENTENCE_PIECES // 2, start + MAX_SENTENCE_PIECES
                marks = np.flatnonzero(table[earliest:latest, Column.kind] >= Kind.STOP)
                start = earliest + int(marks[-1]) + 1 if len(marks) else latest
                cuts.append(start)
    return cuts
