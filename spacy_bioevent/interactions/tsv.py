"""Interactions as a table that pandas, R and spreadsheets read alike."""

import csv
import io
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path

from .rows import Interaction
from .text import one_line, printable

COLUMNS = tuple(field.name for field in fields(Interaction))
HEADER = "\t".join(COLUMNS) + "\n"


def write_tsv(rows: Iterable[Interaction], path: Path | str) -> None:
    Path(path).write_text(HEADER + to_lines(rows), encoding="utf-8", newline="")


def to_lines(rows: Iterable[Interaction]) -> str:
    """One line a row, with no header."""
    lines = io.StringIO()
    writer = csv.writer(lines, delimiter="\t", lineterminator="\n")
    writer.writerows([to_cell(getattr(row, column)) for column in COLUMNS] for row in rows)
    return lines.getvalue()


def to_cell(value: str | float) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    text = printable(one_line(value))
    # A spreadsheet runs a cell that opens so, unless an apostrophe comes first.
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
