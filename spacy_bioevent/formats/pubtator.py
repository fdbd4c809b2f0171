"""PubTator's text format: a title, an abstract and a line for each mention.

`bioc.pubtator` is not used: it prints to standard output, takes a mention with no identifier for
a relation, and cannot go on after a bad record.
"""

import re
from functools import partial
from pathlib import Path

from ..errors import BioeventError, InputError
from ..events import Document, Mention
from .files import check_characters
from .mentions import identifier, make_mention
from .sections import join_passages
from .source import Results, Source

FIRST_LINE = re.compile(r"[^|\t\r\n]{1,200}\|t\|")
_PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_OFFSET = re.compile(r"\d{1,12}")


def read(source: Source) -> Results:
    return source.documents(source.blocks(FIRST_LINE.match), partial(_parse, source.path))


def _parse(path: Path, block: str, first_line: int) -> Document:
    lines = block.split("\n")
    title, abstract = _PASSAGE.match(lines[0]), _PASSAGE.match(lines[1])
    if not title or title[2] != "t":
        raise BioeventError("a PubTator record should begin with a line like '12345|t|The title'")
    name = title[1].strip()
    passages = [("title", title[3]), ("abstract", abstract[3] if abstract else "")]
    document = join_passages(name, passages, gap="\n")
    if abstract and not title[3]:
        # Offsets count the gap after a title even where that is empty.
        document = join_passages(name, [("title", " "), passages[1]], gap="")
    mentions = []
    for number, line in enumerate(lines, first_line):
        try:
            check_characters(line)
            if number > first_line + bool(abstract) and line.strip():
                mentions += _mentions(line.split("\t"), document)
        except BioeventError as error:
            raise InputError(f"document {name}: {error}", path, number) from None
    document.entities = mentions or None
    return document


def _mentions(cells: list[str], document: Document) -> list[Mention]:
    """The line's mention, or nothing where it states a relation."""
    if cells[0].strip() != document.id or len(cells) < 4:
        raise BioeventError(f"{cells[0][:40]!r} begins no mention or relation of this document")
    if not _OFFSET.fullmatch(cells[1]):
        return []
    if len(cells) < 5 or not _OFFSET.fullmatch(cells[2]):
        raise BioeventError("a mention should have an id, a start, an end, its words and a type")
    _, start, end, words, label, kb_id, *_ = *cells, ""
    spans = [(int(start), int(end))]
    return [
        make_mention(
            document.text, label, spans, listed=words, respelled=True, kb_id=identifier(kb_id)
        )
    ]
