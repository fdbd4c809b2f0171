"""Finding files, and telling text from what is not."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from ..errors import BioeventError, InputError
from ..limits import MAX_DOCUMENT_CHARS, MAX_RECORD_BYTES

TOO_LARGE = f"one document takes more than {MAX_RECORD_BYTES >> 20} MB; split it"
NOT_UTF8 = "this is not UTF-8; save the file as UTF-8"
_PAPERWORK = {"readme", "license", "licence", "copying", "notice", "changelog"}


@contextmanager
def faults_in(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Gives this place to failures that name none."""
    try:
        yield
    except InputError:
        raise
    except BioeventError as error:
        raise InputError(str(error), path, line) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), path, line) from None


def walk(folder: Path) -> Iterator[Path]:
    """Every file at any depth, in sorted order. Hidden files and folders are passed over."""
    with faults_in(folder), os.scandir(folder) as found:
        entries = sorted((entry.name, entry) for entry in found if not entry.name.startswith("."))
    for name, entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from walk(folder / name)
        else:
            yield folder / name


def is_paperwork(path: Path) -> bool:
    return path.name.split(".")[0].lower() in _PAPERWORK


def read_text(path: Path) -> str:
    if path.is_fifo():
        raise InputError("this is a pipe, not a file", path)
    with faults_in(path), path.open("rb") as file:
        return read_whole(file, path)


def read_whole(stream: IO[bytes], path: Path | str) -> str:
    """The text as it stands, line ends and byte order mark included, since offsets count them."""
    data = bytearray()
    while chunk := stream.read(2**16):
        data += chunk
        if len(data) > MAX_RECORD_BYTES:
            raise InputError(TOO_LARGE, path)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise InputError(NOT_UTF8, path, 1 + data.count(b"\n", 0, error.start)) from None


def check_text(text: str) -> None:
    """Refuses what is too long for a document, or is no text."""
    if len(text) > MAX_DOCUMENT_CHARS:
        raise BioeventError(
            f"{len(text):,} characters are past the limit of {MAX_DOCUMENT_CHARS:,} "
            "for one document; split it"
        )
    check_characters(text)


def check_characters(text: str) -> None:
    if (at := text.find("\0")) >= 0:
        raise BioeventError(f"character {at} is a NUL byte: the file is damaged, or is not UTF-8")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BioeventError(NOT_UTF8) from None


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a file to write, which takes the name `path` once the block has ended well."""
    partial = path.with_name(f"{path.name}.partial")
    yield partial
    partial.replace(path)
