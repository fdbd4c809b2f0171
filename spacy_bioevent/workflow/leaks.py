"""Finds training documents that are also in an evaluation set."""

import re
from collections.abc import Iterable

from ..events import Document

_ARTICLE = re.compile(r"(PMC)-?(\d+)|(?:PMID-)?(\d+)$")
_SENTENCE_END = re.compile(r"[.?!]\s|\n")
_NOT_SPELLING = re.compile(r"[\W_]+")
# Shorter sentences, such as a methods section's stock phrases, recur by chance.
_TELLING_LENGTH = 80


def _marks(document: Document) -> set[str]:
    """What would give the document away: its article's id, and its long sentences."""
    sentences = (_NOT_SPELLING.sub("", s).lower() for s in _SENTENCE_END.split(document.text))
    marks = {sentence for sentence in sentences if len(sentence) >= _TELLING_LENGTH}
    if article := _ARTICLE.match(document.id):
        marks.add("".join(filter(None, article.groups())))
    return marks


class EvaluationSets:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._marks = set().union(*map(_marks, documents))

    def __contains__(self, document: Document) -> bool:
        return not self._marks.isdisjoint(_marks(document))
