"""One HTML file, needing no network, in which to read the results of many documents."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from ..events import Document
from ..interactions import Interaction, build_network, find_interactions
from ..interactions.text import as_document, one_line, printable
from .diagram import find_diagrams
from .picture import drawable, read_static, to_svg

if TYPE_CHECKING:
    from spacy.tokens import Doc

_ROW_FIELDS = (
    *("source", "target", "source_id", "target_id", "source_alias", "target_alias"),
    *("mechanism", "sign", "site", "negated", "speculated", "score", "section"),
)


@dataclass(frozen=True, slots=True)
class Sentence:
    document: str
    text: str
    svg: str
    #: That of its best event.
    score: float
    rows: list[Interaction]


def write_page(docs: Iterable[Doc | Document], path: Path | str) -> None:
    page = to_page(draw_sentences(as_document(doc)) for doc in docs)
    Path(path).write_text(page, encoding="utf-8")


def draw_sentences(document: Document) -> list[Sentence]:
    """A document's share of the page, which a worker can make on its own."""
    text, diagrams = drawable(document.text), find_diagrams(document)
    sentences = [
        Sentence(
            document.id,
            one_line(text[diagram.start_char : diagram.end_char]),
            to_svg(text, [diagram]),
            diagram.score,
            [],
        )
        for diagram in diagrams
    ]
    starts = [diagram.start_char for diagram in diagrams]
    for row in find_interactions(document):
        sentences[bisect_right(starts, row.start_char) - 1].rows.append(row)
    return sentences


def to_page(documents: Iterable[list[Sentence]]) -> str:
    # With no "<" in it, no text can close the script element that holds the data.
    data = json.dumps(_page_data(list(documents)), ensure_ascii=False).replace("<", "\\u003c")
    return Template(read_static("page.html")).substitute(
        style=read_static("picture.css") + read_static("page.css"),
        script=read_static("network.js") + read_static("page.js"),
        data=printable(data),
    )


def _page_data(documents: list[list[Sentence]]) -> dict[str, Any]:
    sentences = [sentence for document in documents for sentence in document]
    rows = [(place, row) for place, sentence in enumerate(sentences) for row in sentence.rows]
    numbers = {id(row): number for number, (_, row) in enumerate(rows)}
    network = build_network(row for _, row in rows)
    return {
        "documents": len(documents),
        "sentences": [
            {"document": s.document, "text": s.text, "svg": s.svg, "score": s.score}
            for s in sentences
        ],
        "rows": [
            {"sentence": place, **{name: getattr(row, name) for name in _ROW_FIELDS}}
            for place, row in rows
        ],
        "nodes": list(network.nodes(data="label")),
        "edges": [
            {
                "source": source,
                "target": target,
                **{name: edge[name] for name in ("mechanism", "sign", "directed")},
                "evidence": [numbers[id(row)] for row in edge["evidence"]],
                "against": [numbers[id(row)] for row in edge["counter_evidence"]],
            }
            for source, target, edge in network.edges(data=True)
        ],
    }
