"""What a picture shows of each sentence: labelled spans and the arcs between them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..events import Document, Event, Mention, innermost_first
from ..interactions.meanings import CAUSE_ROLES, MEANINGS, Meaning
from ..interactions.text import sentence_around

_KINDS = {1: "positive", -1: "negative", 0: "regulation", None: "process"}


class Tag(NamedTuple):
    """A label on a span. Events that share a trigger, a type and flags share a tag."""

    start_char: int
    end_char: int
    label: str
    #: The classes of the style sheet that colour it.
    kind: str


class Arc(NamedTuple):
    head: Tag
    dependent: Tag
    role: str

    @property
    def is_cause(self) -> bool:
        return self.role in CAUSE_ROLES


@dataclass(slots=True)
class Diagram:
    """A sentence, or several where an event reaches across them."""

    start_char: int
    end_char: int
    score: float = 0.0
    tags: set[Tag] = field(default_factory=set)
    arcs: set[Arc] = field(default_factory=set)


def find_diagrams(document: Document) -> list[Diagram]:
    """One diagram for each sentence that holds an event, in text order."""
    placed = []
    for event in innermost_first(document.events):
        head = _tag(event)
        arcs = [Arc(head, _tag(arg.value), arg.role) for arg in event.args]
        tags = [head, *(arc.dependent for arc in arcs)]
        reach = min(tag.start_char for tag in tags), max(tag.end_char for tag in tags)
        place = sentence_around(document, *reach)
        placed.append(Diagram(*place, event.score, set(tags), set(arcs)))
    diagrams: list[Diagram] = []
    for one in sorted(placed, key=lambda diagram: diagram.start_char):
        if diagrams and one.start_char < (last := diagrams[-1]).end_char:
            last.end_char, last.score = max(last.end_char, one.end_char), max(last.score, one.score)
            last.tags |= one.tags
            last.arcs |= one.arcs
        else:
            diagrams.append(one)
    return diagrams


def _tag(value: Mention | Event) -> Tag:
    if isinstance(value, Mention):
        return Tag(value.start_char, value.end_char, value.label.replace("_", " "), "entity")
    label = value.type.replace("_", " ")
    kind = _KINDS[MEANINGS.get(value.type, Meaning()).regulates]
    if value.negated:
        label, kind = f"NOT {label}", f"{kind} negated"
    if value.speculated:
        label, kind = f"{label}?", f"{kind} speculated"
    return Tag(value.trigger.start_char, value.trigger.end_char, label, kind)
