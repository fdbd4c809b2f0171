"""BioNLP Shared Task (`.a1`, `.a2`) and brat (`.ann`) standoff.

Three layers: a document's files as they stand (`read_files`, `write_files`), their lines as records
(`parse_records`), and the `Document`, which has no place for relations and notes.
"""

from .brat_config import BratConfig
from .corpus import (
    find_faults,
    list_corpus,
    read_corpus,
    read_corpus_leniently,
    read_document,
    read_files,
    write_files,
)
from .reading import parse_document, parse_leniently
from .records import parse_records
from .writing import format_a2, format_brat

__all__ = [
    "BratConfig",
    "find_faults",
    "format_a2",
    "format_brat",
    "list_corpus",
    "parse_document",
    "parse_leniently",
    "parse_records",
    "read_corpus",
    "read_corpus_leniently",
    "read_document",
    "read_files",
    "write_files",
]
