"""Labelled passages to one text."""

from collections.abc import Iterable

from ..events import Document, Section


def join_passages(name: str, passages: Iterable[tuple[str, str]], gap: str = "\n\n") -> Document:
    """A document with a section for each (label, text) that is not empty."""
    texts, sections, start = [], [], 0
    for label, text in passages:
        if text:
            texts.append(text)
            sections.append(Section(label, start, start + len(text)))
            start += len(text) + len(gap)
    return Document(name, gap.join(texts), sections=sections)
