"""PubMed's tagged text, saved as "PubMed format" (.txt) or for citation managers (.nbib)."""

import re

from ..errors import BioeventError
from ..events import Document
from .sections import join_passages
from .source import Results, Source

FIRST_LINE = re.compile(r"PMID- *\d")
_FIELD = re.compile(r"^(PMID|TI|BTI|AB) *-(.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)


def read(source: Source) -> Results:
    return source.documents(source.blocks(FIRST_LINE.match), lambda block, _: _parse(block))


def _parse(block: str) -> Document:
    words: dict[str, list[str]] = {}
    for tag, value in _FIELD.findall(block):
        words.setdefault(tag, []).extend(value.split())
    fields = {tag: " ".join(value) for tag, value in words.items()}
    if "PMID" not in fields:
        raise BioeventError("a MEDLINE record should begin with a line like 'PMID- 12345'")
    title = fields.get("TI") or fields.get("BTI", "")
    return join_passages(fields["PMID"], [("title", title), ("abstract", fields.get("AB", ""))])
