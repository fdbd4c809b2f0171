"""A document's text as evidence: the sentence around a place, and words fit for any file."""

from __future__ import annotations

import re
from bisect import bisect_right
from operator import itemgetter
from typing import TYPE_CHECKING

from ..events import Document

if TYPE_CHECKING:
    from spacy.tokens import Doc

# What XML or UTF-8 cannot hold, and what a terminal would obey.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def as_document(source: Doc | Document) -> Document:
    if isinstance(source, Document):
        return source
    from ..pipeline.store import to_document  # Loads spaCy, which records do not need.

    return to_document(source)


def sentence_around(document: Document, start: int, end: int) -> tuple[int, int]:
    """The sentences that hold text[start:end]; its lines, where no model has marked sentences."""
    if sentences := document.sentences:
        first = max(bisect_right(sentences, start, key=itemgetter(0)) - 1, 0)
        last = max(bisect_right(sentences, end - 1, key=itemgetter(0)) - 1, 0)
        return min(start, sentences[first][0]), max(end, sentences[last][1])
    line_end = document.text.find("\n", end)
    return document.text.rfind("\n", 0, start) + 1, len(document.text) if line_end < 0 else line_end


def one_line(text: str) -> str:
    return " ".join(text.split())


def printable(text: str) -> str:
    """The text with U+FFFD in place of each control character, so that offsets hold."""
    return _UNPRINTABLE.sub("\ufffd", text)
