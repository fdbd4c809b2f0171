"""Finding files, and reading their bytes within limits."""

import gzip
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError
from ..limits import MAX_DOCUMENT_CHARS, MAX_EXPANSION, MAX_RECORD_BYTES

COMPRESSIONS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}
_PAPERWORK = {"readme", "license", "licence", "copying", "notice", "changelog"}


def walk(folder: Path) -> Iterator[Path]:
    """Every file at any depth, in sorted order. Hidden files and folders are passed over."""

    def refuse(error: OSError) -> None:
        raise InputError(error.strerror or str(error), error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        base = Path(parent)
        yield from (base / name for name in sorted(names) if not name.startswith("."))


def is_paperwork(path: Path) -> bool:
    return path.name.split(".")[0].lower() in _PAPERWORK


def read_text(path: Path) -> str:
    """The file as it stands, line ends and byte order mark included, since offsets count them."""
    try:
        with path.open("rb") as file:
            return decode(read_whole(file, path), path)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None


def read_whole(stream: BinaryIO, path: Path | str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**16):
        chunks.append(chunk)
        size += len(chunk)
        if size > MAX_RECORD_BYTES:
            raise too_large(path)
    return b"".join(chunks)


def too_large(path: Path | str, line: int | None = None) -> InputError:
    problem = f"one document takes more than {MAX_RECORD_BYTES >> 20} MB; split it"
    return InputError(problem, path, line)


def decode(data: bytes, path: Path | str, first_line: int = 1) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = first_line + data.count(b"\n", 0, error.start)
        raise InputError("this is not UTF-8; save the file as UTF-8", path, line) from None


def check_text(text: str, path: Path | str, line: int | None = None) -> None:
    """Refuses what is too long for a document, or is no text."""
    if len(text) > MAX_DOCUMENT_CHARS:
        problem = f"a text of {len(text):,} characters is past the limit of {MAX_DOCUMENT_CHARS:,}"
        raise InputError(f"{problem}; split it", path, line)
    if (at := text.find("\0")) >= 0:
        problem = f"the text holds a NUL byte at character {at}: it is damaged, or not UTF-8"
        raise InputError(problem, path, line)


class Unpacked(io.RawIOBase):
    """A file's bytes, decompressed as its suffix says. Every failure is an `InputError`."""

    def __init__(self, file: BinaryIO, path: Path | str) -> None:
        self._file, self._path = file, path
        unpack = COMPRESSIONS.get(Path(path).suffix.lower())
        self._stream = unpack(file) if unpack else file
        self._given = 0
        #: Bytes taken so far from the file as it is stored.
        self.taken = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size = self._stream.readinto1(buffer)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"the file is cut short or damaged ({error})", self._path) from None
        self._given += size
        self.taken = self._given if self._stream is self._file else self._file.tell()
        if self._given > MAX_RECORD_BYTES + MAX_EXPANSION * self.taken:
            problem = f"it expands more than {MAX_EXPANSION} times; unpack it first if you trust it"
            raise InputError(problem, self._path)
        return int(size)
