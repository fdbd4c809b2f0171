"""Each output format, as a part that workers make of a document and a way to join the parts."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO

from ..events import Document
from ..formats import jsonl
from ..formats.standoff import BratConfig, format_a2, format_brat, write_files
from ..interactions import Interaction, build_network, find_interactions, tsv, write_graphml
from ..view.page import Sentence, draw_sentences, to_page
from .stems import Stems

_row_values = attrgetter(*tsv.COLUMNS)


@dataclass(frozen=True, slots=True)
class FileOutput:
    render: Callable[[Document], str]
    join: Callable[[Iterable[bytes], BinaryIO], None]


@dataclass(frozen=True, slots=True)
class FolderOutput:
    render: Callable[[Document], str]
    join: Callable[[Iterable[bytes], Path], None]


def _join_lines(parts: Iterable[bytes], file: BinaryIO) -> None:
    file.writelines(parts)


def _render_table(document: Document) -> str:
    return tsv.to_lines(find_interactions(document))


def _join_table(parts: Iterable[bytes], file: BinaryIO) -> None:
    file.write(tsv.HEADER.encode())
    file.writelines(parts)


def _render_network(document: Document) -> str:
    return "".join(_pack(_row_values(row)) for row in find_interactions(document))


def _join_network(parts: Iterable[bytes], file: BinaryIO) -> None:
    write_graphml(build_network(Interaction(*values) for values in _unpack(parts)), file)


def _render_page(document: Document) -> str:
    return _pack(
        [
            (one.document, one.text, one.svg, one.score, [_row_values(row) for row in one.rows])
            for one in draw_sentences(document)
        ]
    )


def _join_page(parts: Iterable[bytes], file: BinaryIO) -> None:
    documents = (
        [
            Sentence(id, text, svg, score, [Interaction(*values) for values in rows])
            for id, text, svg, score, rows in sentences
        ]
        for sentences in _unpack(parts)
    )
    file.write(to_page(documents).encode())


def _render_a2(document: Document) -> str:
    return _pack((document.id, format_a2(document)))


def _join_a2(parts: Iterable[bytes], folder: Path) -> None:
    stems = Stems()
    for id, files in _unpack(parts):
        write_files(folder, stems.claim(id), files)


def _render_brat(document: Document) -> str:
    config = BratConfig()
    config.add(document)
    types = {kind: sorted(found) for kind, found in vars(config).items()}
    return _pack((document.id, format_brat(document), types))


def _join_brat(parts: Iterable[bytes], folder: Path) -> None:
    stems, config = Stems(), BratConfig()
    for id, files, types in _unpack(parts):
        write_files(folder, stems.claim(id), files)
        for kind, found in types.items():
            getattr(config, kind).update(tuple(x) if isinstance(x, list) else x for x in found)
    write_files(folder, "annotation", {".conf": str(config)})


def _pack(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def _unpack(parts: Iterable[bytes]) -> Iterator[Any]:
    return (json.loads(line) for part in parts for line in part.splitlines())


OUTPUTS: dict[str, FileOutput | FolderOutput] = {
    "jsonl": FileOutput(jsonl.to_line, _join_lines),
    "a2": FolderOutput(_render_a2, _join_a2),
    "brat": FolderOutput(_render_brat, _join_brat),
    "tsv": FileOutput(_render_table, _join_table),
    "graphml": FileOutput(_render_network, _join_network),
    "html": FileOutput(_render_page, _join_page),
}
