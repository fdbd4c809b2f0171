"""The plain records that every layer exchanges. Offsets count Python characters."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

NEGATION = "Negation"
SPECULATION = "Speculation"


@dataclass(slots=True, unsafe_hash=True)
class Mention:
    """A labelled stretch of text: an entity, a site or a trigger."""

    text: str
    label: str
    start_char: int
    end_char: int
    kb_id: str = ""
    #: The (start, end) parts of a discontinuous mention; empty for a continuous one.
    fragments: tuple[tuple[int, int], ...] = ()
    #: The id that its file gave it, such as "T3", which answers must refer to.
    id: str = field(default="", compare=False, repr=False)
    #: The spaCy tokens that cover it, where it was read from a Doc.
    span: Any = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        # spaCy refuses to pickle a Span.
        place = self.start_char, self.end_char
        return Mention, (self.text, self.label, *place, self.kb_id, self.fragments, self.id)


@dataclass(slots=True, unsafe_hash=True)
class Argument:
    role: str
    value: Mention | Event
    #: Ties a site to its participant, as standoff ties Site2 to Theme2.
    number: int = field(default=1, repr=False)


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Event:
    type: str
    trigger: Mention
    args: tuple[Argument, ...] = ()
    #: The probability that the event is right; 1 for an annotation.
    score: float = 1.0
    #: Sorted (name, value) pairs. A flag such as Negation has the value "".
    attributes: tuple[tuple[str, str], ...] = ()

    @property
    def negated(self) -> bool:
        return (NEGATION, "") in self.attributes

    @property
    def speculated(self) -> bool:
        return (SPECULATION, "") in self.attributes

    def __repr__(self) -> str:
        parts = [self.trigger.text, *(f"{arg.role}={arg.value}" for arg in self.args)]
        shown = {NEGATION: "negated", SPECULATION: "speculated"}
        parts += [f"{n}={v}" if v else shown.get(n, n) for n, v in self.attributes]
        return f"{self.type}({', '.join(parts)})"


@dataclass(slots=True, frozen=True)
class Section:
    label: str
    start_char: int
    end_char: int


@dataclass(slots=True, frozen=True)
class EntityFile:
    """What an `.a2` must know of the `.a1` that it refers to."""

    #: The highest number among its ids, so that new ids do not clash.
    last_number: int
    #: How its offsets depart from Python's (see `formats.offsets`).
    counting: tuple[str, ...] = ()


@dataclass(slots=True)
class Document:
    """A text and what is known of it."""

    id: str
    text: str
    #: The mentions that events are about. None where none were given; an empty `.a1` gives [].
    #: Mentions that come with the events (the sites of an `.a2`) are only argument values.
    entities: list[Mention] | None = None
    #: In text order, nested ones included. A nested event is the same object wherever it occurs.
    events: list[Event] = field(default_factory=list)
    #: Groups of mentions that stand for each other (standoff's Equiv).
    equivalents: list[tuple[Mention, ...]] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    #: The (start, end) of each sentence, once the text has been through a model.
    sentences: list[tuple[int, int]] = field(default_factory=list)
    #: Whether a model found `entities`.
    entities_predicted: bool = False
    #: One message for each place that was past a limit.
    notices: list[str] = field(default_factory=list)
    #: Set where `entities` were read from an `.a1`.
    entity_file: EntityFile | None = field(default=None, compare=False)


def innermost_first(events: Iterable[Event]) -> list[Event]:
    """Each of the events and of those nested in them, once, arguments before their parents."""
    ordered: dict[int, Event] = {}
    for event in events:
        _visit(event, ordered)
    return list(ordered.values())


def _visit(event: Event, ordered: dict[int, Event]) -> None:
    # Not a closure: one that calls itself is a reference cycle, and work for the garbage collector.
    if id(event) not in ordered:
        for arg in event.args:
            if isinstance(arg.value, Event):
                _visit(arg.value, ordered)
        ordered[id(event)] = event
