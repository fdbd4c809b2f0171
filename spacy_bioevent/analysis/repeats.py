"""Spreads what the tagger found in one place of a document to its other places."""

from collections import Counter, defaultdict

import numpy as np

from ..sparse.arrays import Ints, positions, ranges
from .lexemes import Column, Kind, symbol
from .tokens import Tokens

_OPEN, _CLOSE = symbol("("), symbol(")")
_PLAIN_SHAPES = symbol("x"), symbol("Xx")

#: A document and the words of a mention.
Name = tuple[int, ...]


def harmonise(found: Ints, pieces: Tokens) -> Ints:
    """Add the abbreviations and repeats of (start, end, label) mentions; give a name one label."""
    documents = pieces.documents[pieces.sentences]
    words = pieces[Column.word].tolist()
    taken = np.zeros(len(pieces) + 1, bool)
    taken[ranges(found[:, 0], found[:, 1])[0]] = True
    votes: dict[Name, Counter[int]] = defaultdict(Counter)
    places = []
    for start, end, label in found.tolist():
        if end - start > 1:
            end = _balanced_end(start, end, words)
        name = (documents.item(start), *words[start:end])
        places.append((start, end, name))
        votes[name][label] += 1
        if short := _abbreviation_after(end, words, pieces):
            votes[(name[0], *short)][label] += 1
    places += _repeats(list(votes), words, documents, taken, pieces)
    labels = {name: max(counts, key=counts.__getitem__) for name, counts in votes.items()}
    return np.array(sorted((start, end, labels[name]) for start, end, name in places))


def _balanced_end(start: int, end: int, words: list[int]) -> int:
    """Close a bracket that is left open, or stop short of one that has no partner."""
    inside = words[start:end]
    unclosed = inside.count(_OPEN) - inside.count(_CLOSE)
    if not unclosed or (unclosed == 1 and words[end : end + 1] == [_CLOSE]):
        return end + unclosed
    return start + inside.index(_OPEN if unclosed > 0 else _CLOSE)


def _abbreviation_after(end: int, words: list[int], pieces: Tokens) -> list[int]:
    """The words of a short form in brackets, as in "tumour necrosis factor (TNF)"."""
    if words[end : end + 1] != [_OPEN] or _CLOSE not in words[end + 2 : end + 5]:
        return []
    close = words.index(_CLOSE, end + 2)
    rows = pieces.table[end + 1 : close]
    symbolic = rows[0, Column.kind] == Kind.WORD and rows[0, Column.brief] not in _PLAIN_SHAPES
    spelt_out = pieces.table[end - 2 : end, Column.ordinary].any()
    one_word = pieces.table[end, Column.space] and not rows[:, Column.space].any()
    return words[end + 1 : close] if symbolic and spelt_out and one_word else []


def _repeats(
    names: list[Name], words: list[int], documents: Ints, taken: Ints, pieces: Tokens
) -> list[tuple[int, int, Name]]:
    lengths: dict[int, set[int]] = defaultdict(set)
    for name in names:
        lengths[name[0] << 32 | name[1]].add(len(name) - 1)
    keys = documents << 32 | pieces[Column.word]
    possible = (positions(np.array(sorted(lengths)), keys) >= 0) & ~taken[:-1]
    known, table, found = set(names), pieces.table, []
    for start in possible.nonzero()[0].tolist():
        sentence_end = pieces.bounds.item(pieces.sentences.item(start) + 1)
        for length in sorted(lengths[keys.item(start)], reverse=True):
            end = start + length
            name = (documents.item(start), *words[start:end])
            if end > sentence_end or name not in known or taken[start:end].any():
                continue
            if table[start:end, Column.size].sum() > 2:  # A letter or two may be anything.
                taken[start:end] = True
                found.append((start, end, name))
    return found
