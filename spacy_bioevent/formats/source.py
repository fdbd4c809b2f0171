"""One input as a stream: decompressed, within limits, and cut into records."""

import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import IO, Any, TypeVar

from ..errors import BioeventError, InputError
from ..events import Document
from ..limits import MAX_EXPANSION, MAX_FAULTS_IN_A_ROW, MAX_RECORD_BYTES
from .files import TOO_LARGE, check_characters, check_text

_COMPRESSIONS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".xz": lzma.open}
_HEAD_BYTES = 2**16
_T = TypeVar("_T")

#: What a reader yields. After a bad record it goes on; after a fault of the file it raises.
Results = Iterator[Document | InputError]


def unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path


def require(module: str, what: str) -> Any:
    """Imports a library of the `formats` extra."""
    try:
        return import_module(module)
    except ImportError:
        problem = f'reading {what} needs more libraries: pip install "spacy-bioevent[formats]"'
        raise BioeventError(problem) from None


class Source(io.RawIOBase):
    """The bytes of an open file, decompressed as the suffix of `path` says."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        self.path = path
        self.stem = unpacked_name(path).stem
        #: Bytes taken so far from the file as it is stored.
        self.bytes_taken = 0
        self._file = file
        unpack = _COMPRESSIONS.get(path.suffix.lower())
        self._stream: Any = unpack(file) if unpack else file
        self.records_read = 0
        self._bytes_given = self._record_start = 0
        self._unread = b""
        while len(self._unread) < _HEAD_BYTES and (chunk := self._take(_HEAD_BYTES)):
            self._unread += chunk
        #: How the text begins, to tell its format by.
        self.head = self._unread.decode("utf-8-sig", "replace")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._unread:
            chunk, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        else:
            chunk = self._take(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def _take(self, size: int) -> bytes:
        try:
            chunk: bytes = self._stream.read1(size)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"the file is cut short or damaged ({error})", self.path) from None
        self._bytes_given += len(chunk)
        self.bytes_taken = self._bytes_given if self._stream is self._file else self._file.tell()
        # The allowance keeps a small file of repeated text readable.
        if self._bytes_given > MAX_RECORD_BYTES // 4 + MAX_EXPANSION * self.bytes_taken:
            problem = (
                f"it expands more than {MAX_EXPANSION} times; if you trust it, unpack it first"
            )
            raise InputError(problem, self.path)
        if self._bytes_given - self._record_start > MAX_RECORD_BYTES:
            raise InputError(f"{TOO_LARGE}. The rest of the file was not read", self.path)
        return chunk

    def lines(self) -> io.TextIOWrapper:
        """Bytes that are not UTF-8 are let through, for `check_characters` to refuse one record."""
        buffered = io.BufferedReader(self, 2**16)
        return io.TextIOWrapper(buffered, "utf-8-sig", "surrogateescape", newline="")

    def blocks(self, starts_block: Callable[[str], object]) -> Iterator[tuple[int, str]]:
        """Runs of lines that are not blank, each with the number of its first line."""
        first, block = 0, io.StringIO()
        for number, line in enumerate(self.lines(), 1):
            if first and starts_block(line):
                yield first, block.getvalue()
                first, block = 0, io.StringIO()
            if first or not line.isspace():
                first = first or number
                block.write(line.rstrip("\r\n") + "\n")
        if first:
            yield first, block.getvalue()

    def documents(
        self,
        records: Iterable[tuple[int | None, _T]],
        parse: Callable[[_T, Any], Document],
    ) -> Results:
        """Calls `parse(record, line)` on each (line, record). A fault costs only its record."""
        last_good = 0
        for line, record in records:
            if self.records_read - last_good >= MAX_FAULTS_IN_A_ROW:
                problem = (
                    f"{MAX_FAULTS_IN_A_ROW} records in a row were bad, so the rest was not read"
                )
                raise InputError(f"{problem}; is this its format?", self.path, line)
            self._record_start = self._bytes_given
            self.records_read += 1
            try:
                document = parse(record, line)
                check_text(document.text)
                check_characters(document.id)
            except InputError as fault:
                yield fault
            except BioeventError as error:
                yield InputError(str(error), self.path, line)
            else:
                last_good = self.records_read
                yield document
