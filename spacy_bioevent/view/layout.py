"""Places a diagram's words, tags and arcs on wrapped lines. Lengths are in pixels.

displaCy draws arcs on a single line and only between tokens. A sentence of a paper needs wrapping,
and its triggers lie inside words.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from .diagram import Arc, Diagram, Tag

# These sizes are also in static/picture.css.
TEXT_SIZE, TAG_SIZE, ROLE_SIZE = 15, 11, 10
MARGIN = 16
_TAG_PADDING, _TAG_GAP = 10, 4
_CELL = 4
_NAME_CHARS = 16
_WORD = re.compile(r"\S{1,40}")

# Helvetica's and Arial's advances, in thousandths of the font size.
_ADVANCES = {
    char: advance
    for advance, chars in {
        222: "ijl'",
        278: " !,./:;I[]ft",
        333: "()-r",
        500: "Jcksvxyz",
        556: "0123456789?Labdeghnopqu",
        611: "FTZ",
        667: "ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm%",
        944: "W",
    }.items()
    for char in chars
}


@lru_cache(maxsize=1 << 14)
def text_width(text: str, size: int) -> float:
    return sum(_ADVANCES.get(char, 580 if char < "\u2e80" else 1000) for char in text) * size / 1000


class Box(NamedTuple):
    """Where a tag lies."""

    line: int
    left: float
    width: float

    @property
    def centre(self) -> float:
        return self.left + self.width / 2


@dataclass(slots=True)
class Run:
    """Words set together: plain ones, or those under a group of overlapping tags."""

    start_char: int
    end_char: int
    left: float
    width: float
    tags: list[Tag]


@dataclass(slots=True)
class Segment:
    """The part of an arc on one line. An end that is None runs on to another line."""

    arc: Arc
    label: str
    head_x: float | None
    dependent_x: float | None
    left: float
    right: float
    level: int = 0
    label_x: float = 0


@dataclass(slots=True)
class Line:
    runs: list[Run] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)


@dataclass(slots=True)
class Layout:
    width: float
    lines: list[Line]
    boxes: dict[Tag, Box]


def lay_out(text: str, diagram: Diagram, width: int) -> Layout:
    """Wrap at `width`, which only a tagged span longer than that can widen."""
    layout = _set_words(text, diagram, width)
    _route_arcs(text, sorted(diagram.arcs), layout)
    for line in layout.lines:
        _stack(line.segments, layout.width)
    return layout


def _set_words(text: str, diagram: Diagram, width: int) -> Layout:
    layout = Layout(0, [Line()], {})
    x: float = MARGIN
    space = text_width(" ", TEXT_SIZE)
    for start, end, tags in _pieces(text, diagram):
        runs = layout.lines[-1].runs
        words = text_width(text[start:end], TEXT_SIZE)
        widths = [text_width(tag.label, TAG_SIZE) + _TAG_PADDING for tag in tags] if tags else []
        row = sum(widths) + _TAG_GAP * len(tags)
        room = max(words, row)
        if runs and runs[-1].end_char < start:
            x += space
        # Punctuation may hang into the margin rather than open a line.
        if runs and x + room > width - MARGIN and (tags or end - start > 1 or x > width - MARGIN):
            layout.lines.append(Line())
            runs, x = layout.lines[-1].runs, MARGIN
        if runs and not tags and not runs[-1].tags:
            runs[-1].end_char, runs[-1].width = end, x + words - runs[-1].left
        else:
            runs.append(Run(start, end, x + (room - words) / 2, words, tags))
        left = x + (room - row + _TAG_GAP) / 2
        for tag, tag_width in zip(tags, widths, strict=True):
            layout.boxes[tag] = Box(len(layout.lines) - 1, left, tag_width)
            left += tag_width + _TAG_GAP
        x += room
        layout.width = max(layout.width, x + MARGIN)
    return layout


def _pieces(text: str, diagram: Diagram) -> list[tuple[int, int, list[Tag]]]:
    """The stretches between which a line may break: plain words, and whole tagged spans."""
    groups: list[tuple[int, int, list[Tag]]] = []
    for tag in sorted(diagram.tags):
        if groups and tag.start_char < groups[-1][1]:
            start, end, tags = groups.pop()
            groups.append((start, max(end, tag.end_char), [*tags, tag]))
        else:
            groups.append((tag.start_char, tag.end_char, [tag]))
    pieces: list[tuple[int, int, list[Tag]]] = []
    done = diagram.start_char
    for group in groups:
        pieces += [(*match.span(), []) for match in _WORD.finditer(text, done, group[0])]
        pieces.append(group)
        done = group[1]
    return pieces + [(*match.span(), []) for match in _WORD.finditer(text, done, diagram.end_char)]


def _route_arcs(text: str, arcs: list[Arc], layout: Layout) -> None:
    ports = _ports(arcs, layout.boxes)
    for number, arc in enumerate(arcs):
        head = layout.boxes[arc.head].line, ports[number, True]
        dependent = layout.boxes[arc.dependent].line, ports[number, False]
        first, last = sorted((head, dependent))
        for line in range(first[0], last[0] + 1):
            # A wrapped arc names its far end, since the eye cannot follow it round.
            label = arc.role
            if line != dependent[0]:
                label += f": {_name(text, arc.dependent)}"
            elif line != head[0]:
                label += f" of {_name(text, arc.head)}"
            layout.lines[line].segments.append(
                Segment(
                    arc,
                    label,
                    head_x=head[1] if line == head[0] else None,
                    dependent_x=dependent[1] if line == dependent[0] else None,
                    left=first[1] if line == first[0] else 0,
                    right=last[1] if line == last[0] else layout.width,
                )
            )


def _name(text: str, tag: Tag) -> str:
    words = text[tag.start_char : tag.end_char]
    return words if len(words) <= _NAME_CHARS else f"{words[: _NAME_CHARS - 1]}…"


def _ports(arcs: list[Arc], boxes: dict[Tag, Box]) -> dict[tuple[int, bool], float]:
    """The x at which each (arc, is its head) end meets its tag, ordered so that arcs nest."""
    ends = defaultdict(list)
    for number, arc in enumerate(arcs):
        for tag, other, is_head in (
            (arc.head, arc.dependent, True),
            (arc.dependent, arc.head, False),
        ):
            far = boxes[other]
            ends[tag].append((far > boxes[tag], -far.line, -far.left, number, is_head))
    ports = {}
    for tag, found in ends.items():
        box = boxes[tag]
        for place, (*_, number, is_head) in enumerate(sorted(found), start=1):
            ports[number, is_head] = box.left + box.width * place / (len(found) + 1)
    return ports


def _stack(segments: list[Segment], width: float) -> None:
    """Give each segment the lowest level above the shorter ones that it overlaps."""
    skyline = [0] * (int(width) // _CELL + 2)
    for segment in sorted(segments, key=lambda segment: segment.right - segment.left):
        half = text_width(segment.label, ROLE_SIZE) / 2
        segment.label_x = max(min((segment.left + segment.right) / 2, width - half), half)
        first = int(min(segment.left, segment.label_x - half)) // _CELL
        last = int(max(segment.right, segment.label_x + half)) // _CELL + 1
        segment.level = max(skyline[first:last]) + 1
        skyline[first:last] = [segment.level] * (last - first)
