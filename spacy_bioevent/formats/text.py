"""Plain text: one document a file."""

import io

from ..events import Document
from .files import read_whole
from .source import Results, Source


def read(source: Source) -> Results:
    text = read_whole(io.BufferedReader(source), source.path)
    return source.documents([(None, text)], lambda text, _: Document(source.stem, text))
