"""Files and folders of any supported format to one stream of documents."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from ..errors import BioeventError, InputError
from ..events import Document
from . import bioc, jats, jsonl, medline, pubmed, pubtator, table, text
from .detection import SUFFIXES, TEXT_SUFFIXES, detect_format
from .files import faults_in, is_paperwork, walk
from .source import Results, Source, unpacked_name
from .standoff.corpus import Paths, companions, group_by_stem, read_document
from .standoff.reading import ANNOTATION_SUFFIXES

STDIN = Path("-")
_READERS: dict[str, Callable[[Source], Results]] = {
    "text": text.read,
    "jsonl": jsonl.read,
    "pubmed": pubmed.read,
    "medline": medline.read,
    "jats": jats.read,
    "bioc-xml": bioc.read_xml,
    "bioc-json": bioc.read_json,
    "pubtator": pubtator.read,
}
_DELIMITERS = {"csv": ",", "tsv": "\t"}
FORMATS = (*_READERS, *_DELIMITERS, "standoff")
_NEVER_DOCUMENTS = (".conf", *ANNOTATION_SUFFIXES)
_ALIASES = {"txt": "text", "brat": "standoff", "bionlp": "standoff", "a2": "standoff"}


@dataclass(slots=True, frozen=True)
class Skipped:
    """A file in a folder that holds no document."""

    path: Path
    reason: str


@dataclass(slots=True)
class _File:
    path: Path
    size: int
    #: Whether the user named it, rather than its folder.
    named: bool
    standoff: Paths | None = None


class Inputs(Iterator[Document | InputError | Skipped]):
    """What `read_inputs` gives: an iterator that knows how far it has come."""

    def __init__(self, files: list[_File], format: str | None, columns: table.Columns) -> None:
        self._format, self._columns = format, columns
        #: The size of the files as stored; None where one is a pipe.
        self.total_bytes = None if any(f.size < 0 for f in files) else sum(f.size for f in files)
        self._bytes_finished = 0
        self._source: Source | None = None
        self._items = self._read_all(files)

    @property
    def bytes_read(self) -> int:
        return self._bytes_finished + (self._source.bytes_taken if self._source else 0)

    def __next__(self) -> Document | InputError | Skipped:
        return next(self._items)

    def _read_all(self, files: list[_File]) -> Iterator[Document | InputError | Skipped]:
        for file in files:
            try:
                with faults_in(file.path):
                    yield from self._read(file)
            except InputError as fault:
                yield fault
            self._bytes_finished += max(file.size, 0)
            self._source = None

    def _read(self, file: _File) -> Iterator[Document | InputError | Skipped]:
        path = file.path
        suffix = unpacked_name(path).suffix.lower()
        if file.standoff:
            yield read_document(file.standoff)
        elif not file.named and (is_paperwork(path) or not self._may_hold_documents(path, suffix)):
            yield Skipped(path, "not a file of documents")
        else:
            with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream:
                self._source = Source(stream, Path("stdin") if path == STDIN else path)
                yield from self._read_source(self._source, suffix, named=file.named)

    def _may_hold_documents(self, path: Path, suffix: str) -> bool:
        if self._format in ("text", "standoff"):
            known = suffix in (*TEXT_SUFFIXES, ".md")
        else:
            known = suffix not in _NEVER_DOCUMENTS if self._format else suffix in SUFFIXES
        # Opening a pipe would wait for ever; a broken link should be reported.
        return known and (path.is_file() or not path.exists())

    def _read_source(
        self, source: Source, suffix: str, *, named: bool
    ) -> Iterator[Document | InputError | Skipped]:
        format = self._format or detect_format(suffix, source.head)
        if format in _DELIMITERS:
            if named or self._format or table.find_header(source.head, self._columns):
                yield from table.read(source, self._columns, _DELIMITERS[format])
            else:
                yield Skipped(source.path, "a table with no text column")
        elif format:
            # Standoff gets here as a text that has no annotation file.
            yield from _READERS.get(format, text.read)(source)
        elif named:
            raise BioeventError(f"its format is not known; --from takes {', '.join(FORMATS)}")
        else:
            yield Skipped(source.path, "not in a known format")


def read_inputs(
    paths: Sequence[Path],
    format: str | None = None,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
) -> Inputs:
    """Documents one at a time, in the order given, with a folder's files sorted by path.

    A bad record or file is yielded as an `InputError`, and reading goes on. A missing path raises
    here, before anything is read. The path "-" is standard input.
    """
    if format is not None:
        format = _ALIASES.get(format.lower(), format.lower())
        if format not in FORMATS:
            raise BioeventError(f"{format!r} is not one of the formats {', '.join(FORMATS)}")
    files = _list_files(paths, annotated=format in (None, "standoff"))
    return Inputs(list(files), format, table.Columns(text_column, id_column))


def _list_files(paths: Sequence[Path], *, annotated: bool) -> Iterator[_File]:
    """With `annotated`, a text and its annotation files count as one, however many were named."""
    taken: set[Path] = set()
    for given in map(Path, paths):
        if given != STDIN and not given.exists():
            raise InputError("no such file or folder", given)
        named = given == STDIN or not given.is_dir()
        found = [given] if named else list(walk(given))
        groups = group_by_stem(companions(given) if named else found) if annotated else {}
        group_of = {p: g for g in groups.values() if list(g) != [".txt"] for p in g.values()}
        for path in found:
            if path not in group_of:
                yield _File(path, _size(path, named), named)
            elif path not in taken:
                members = group_of[path].values()
                taken.update(members)
                yield _File(path, sum(_size(p, False) for p in members), named, group_of[path])


def _size(path: Path, named: bool) -> int:
    if path != STDIN and path.is_file():
        return path.stat().st_size
    return -1 if named else 0


def read_all(paths: Sequence[Path]) -> list[Document]:
    """Every document at once. Raises on the first fault."""
    documents = []
    for item in read_inputs(paths):
        if isinstance(item, InputError):
            raise item
        if isinstance(item, Document):
            documents.append(item)
    return documents
