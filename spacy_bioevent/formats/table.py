"""CSV and TSV with a header: one document a row."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..errors import BioeventError
from ..events import Document
from ..limits import MAX_RECORD_BYTES
from .files import check_characters
from .sections import join_passages
from .source import Results, Source

_TEXT_NAMES = ("text", "abstract", "sentence")
_ID_NAMES = ("id", "pmid", "pmcid", "doc_id", "document", "doi")
#: Spreadsheets often have a title or a note above the header.
_HEADER_SEARCH_LINES = 10


@dataclass(frozen=True)
class Columns:
    """The names of the columns to read, in any letter case. By default they are recognised."""

    text: str | None = None
    id: str | None = None


@dataclass
class Header:
    line: int
    delimiter: str
    names: list[str]
    text: str


def find_header(head: str, columns: Columns) -> Header | None:
    wanted = [_plain(columns.text)] if columns.text else _TEXT_NAMES
    lines = islice(io.StringIO(head.replace("\0", "?"), newline=""), _HEADER_SEARCH_LINES)
    for number, line in enumerate(lines, 1):
        for delimiter in sorted(",\t;", key=line.count, reverse=True):
            names = [_plain(name) for name in next(csv.reader([line], delimiter=delimiter))]
            if text := next((name for name in wanted if name in names), None):
                return Header(number, delimiter, names, text)
    return None


def read(source: Source, columns: Columns, delimiter: str) -> Results:
    """`delimiter` is for a header of one column; any other shows its own."""
    header = find_header(source.head, columns)
    if header is None:
        check_characters(source.head)
        wanted = repr(columns.text) if columns.text else " or ".join(map(repr, _TEXT_NAMES))
        raise BioeventError(f"no header names a column {wanted}; rename the one with the text")
    if len(header.names) == 1:
        header.delimiter = delimiter
    id_name = _plain(columns.id or next((n for n in _ID_NAMES if n in header.names), ""))
    if id_name and id_name not in header.names:
        raise BioeventError(f"the header has no column {columns.id!r}")
    for name in filter(None, (header.text, id_name)):
        if header.names.count(name) > 1:
            raise BioeventError(f"two columns are named {name!r}; rename one")

    def parse(row: list[str] | csv.Error, line: int) -> Document:
        cells = _cells(row, header)
        name = (cells[id_name].strip() if id_name else "") or f"{source.stem}-{line}"
        if header.text == "abstract":
            return join_passages(name, [(key, cells.get(key, "")) for key in ("title", "abstract")])
        return Document(name, cells[header.text])

    return source.documents(_rows(source, header), parse)


def _rows(source: Source, header: Header) -> Iterator[tuple[int, list[str] | csv.Error]]:
    # The module's own limit, which only a global setting lifts, would refuse a full paper.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines = islice(source.lines(), header.line, None)
    reader = csv.reader(lines, delimiter=header.delimiter, strict=True)
    while True:
        line = header.line + reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield line, error
        else:
            if any(map(str.strip, row)):
                yield line, row


def _cells(row: list[str] | csv.Error, header: Header) -> dict[str, str]:
    if isinstance(row, csv.Error):
        raise BioeventError(f"this row is badly quoted ({row}); double a quote inside quotes")
    width = len(header.names)
    if any(row[width:]) or len(row) <= header.names.index(header.text):
        advice = f"put quotes round a cell that holds {header.delimiter!r} or a line end"
        raise BioeventError(f"this row has {len(row)} cells and the header {width}; {advice}")
    return dict(zip(header.names, row + [""] * width, strict=False))


def _plain(name: str) -> str:
    return name.strip().casefold()
