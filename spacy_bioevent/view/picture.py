"""Events drawn over their sentences, as SVG."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from ..events import Document
from ..interactions.text import as_document, printable
from .diagram import Diagram, find_diagrams
from .layout import TEXT_SIZE, Layout, Run, Segment, lay_out, text_width

if TYPE_CHECKING:
    from spacy.tokens import Doc

WIDTH = 760
_LEVEL, _TAG_HEIGHT, _TEXT_HEIGHT, _LINE_GAP, _CORNER = 15, 17, 22, 10, 5


@dataclass(frozen=True, slots=True, repr=False)
class Picture:
    """Shows itself in a notebook."""

    svg: str

    def save(self, path: Path | str) -> None:
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


def draw(doc: Doc | Document, *, width: int = WIDTH) -> Picture:
    """Draw each sentence that holds an event, wrapped at `width` pixels."""
    document = as_document(doc)
    if not (diagrams := find_diagrams(document)):
        document = Document(document.id, "No events.")
        diagrams = [Diagram(0, len(document.text))]
    style = f"<style>{read_static('picture.css')}</style>"
    return Picture(to_svg(drawable(document.text), diagrams, width, style))


def read_static(name: str) -> str:
    return files(__package__).joinpath(f"static/{name}").read_text(encoding="utf-8")


def drawable(text: str) -> str:
    """The text at the same offsets, with nothing in it but plain spaces and visible characters."""
    return printable(re.sub(r"[^\S ]", " ", text))


def to_svg(text: str, diagrams: Sequence[Diagram], width: int = WIDTH, style: str = "") -> str:
    """`text` comes from `drawable`. Without `style`, the page around it brings picture.css."""
    parts: list[str] = []
    widest, y = 0.0, 0
    for diagram in diagrams:
        layout = lay_out(text, diagram, width)
        widest = max(widest, layout.width)
        y = _draw_lines(text, layout, y + _LINE_GAP, parts)
    size = f'width="{widest:.0f}" height="{y}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="bioevent" {size} '
        f'viewBox="0 0 {widest:.0f} {y}">{style}<rect class="paper" {size}/>{"".join(parts)}</svg>'
    )


def _draw_lines(text: str, layout: Layout, y: int, parts: list[str]) -> int:
    """Add the layout's shapes to `parts` from `y` down, and return where they end."""
    for line in layout.lines:
        y += max((segment.level for segment in line.segments), default=0) * _LEVEL
        parts += [_draw_arc(segment, y) for segment in line.segments]
        parts += [_draw_role(segment, y) for segment in line.segments]
        tagged = any(run.tags for run in line.runs)
        parts += [_draw_run(text, run, layout, y, y + tagged * _TAG_HEIGHT) for run in line.runs]
        y += tagged * _TAG_HEIGHT + _TEXT_HEIGHT + _LINE_GAP
    return y


def _draw_run(text: str, run: Run, layout: Layout, tag_top: int, top: int) -> str:
    shapes = []
    for tag in run.tags:
        box = layout.boxes[tag]
        left = run.left + text_width(text[run.start_char : tag.start_char], TEXT_SIZE)
        width = text_width(text[tag.start_char : tag.end_char], TEXT_SIZE)
        shapes.append(
            f'<g class="{tag.kind}"><rect class="tag" x="{box.left:.0f}" y="{tag_top}" '
            f'width="{box.width:.0f}" height="{_TAG_HEIGHT - 1}" rx="3"/>'
            f'<text x="{box.centre:.0f}" y="{tag_top + 12}">{_xml(tag.label)}</text>'
            f'<path d="M{left:.0f} {top + _TEXT_HEIGHT - 2}h{width:.0f}"/></g>'
        )
    # textLength holds the words to their marks in whatever font the reader has.
    return (
        f'{"".join(shapes)}<text x="{run.left:.0f}" y="{top + 16}" textLength="{run.width:.0f}">'
        f"{_xml(text[run.start_char : run.end_char])}</text>"
    )


def _draw_arc(segment: Segment, bottom: int) -> str:
    top, left, right = bottom - segment.level * _LEVEL, segment.left, segment.right
    feet = segment.head_x, segment.dependent_x
    r = int(min(_CORNER, (right - left) / 2))
    path = f"M{left:.0f} {bottom}V{top + r}q0-{r} {r}-{r}" if left in feet else f"M{left:.0f} {top}"
    path += f"H{right - r:.0f}q{r} 0 {r} {r}V{bottom}" if right in feet else f"H{right:.0f}"
    if segment.dependent_x is not None:
        path += f"M{segment.dependent_x - 3:.0f} {bottom - 6}l3 5 3-5"
    return f'<path class="{"arc cause" if segment.arc.is_cause else "arc"}" d="{path}"/>'


def _draw_role(segment: Segment, bottom: int) -> str:
    kind = "role cause" if segment.arc.is_cause else "role"
    y = bottom - segment.level * _LEVEL + 3
    return f'<text class="{kind}" x="{segment.label_x:.0f}" y="{y}">{_xml(segment.label)}</text>'


@lru_cache(maxsize=1 << 12)
def _xml(text: str) -> str:
    return escape(printable(text), quote=False)
