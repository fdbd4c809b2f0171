"""What a node can be labelled, and which edges each label permits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import Literal, NamedTuple

import numpy as np

from ..analysis.lexemes import symbol
from ..errors import BioeventError
from ..events import Document, Event
from ..schema import Schema
from ..sparse.weights import MAX_WIDTH

#: A node's kind, as an index of `Schema.kinds`. Entities follow, by label.
TRIGGER, DETAIL_NODE, FIRST_ENTITY = range(3)

LabelMode = Literal["single", "composite", "multi"]

_MIN_COMPOSITE = 3
_MAX_TYPE_SETS = 512


class Label(NamedTuple):
    """The types of the events on one word, or the label of a detail.

    With a `link`, the second type's events fill that role of the first's, as when
    "overexpression" is a regulation of its own expression.
    """

    types: tuple[str, ...]
    link: str = ""

    @property
    def name(self) -> str:
        return (f" {self.link}=" if self.link else "+").join(self.types)

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Label":
        """The label for events that share a word."""
        for event in events:
            for arg in event.args:
                if isinstance(arg.value, Event) and any(arg.value is other for other in events):
                    return cls((event.type, arg.value.type), arg.role)
        return cls(tuple(sorted({event.type for event in events})))


def learn_composites(
    documents: Iterable[Document], schema: Schema, mode: LabelMode
) -> dict[Label, tuple[int, ...]]:
    """Labels of several types, each with those of its parts that an incoming edge refers to."""
    counts: Counter[Label] = Counter()
    referred: Counter[tuple[Label, str]] = Counter()
    for document in documents:
        arguments = {id(arg.value) for event in document.events for arg in event.args}
        by_trigger: dict[tuple[int, int], list[Event]] = {}
        for event in document.events:
            by_trigger.setdefault((event.trigger.start_char, event.trigger.end_char), []).append(
                event
            )
        for events in by_trigger.values():
            label = Label.of(events)
            inner = {id(arg.value) for event in events for arg in event.args}
            counts[label] += 1
            referred.update({(label, e.type) for e in events if id(e) in arguments - inner})
    if mode == "single":
        return {}
    if mode == "multi":
        seen = {Label(tuple(sorted(set(label.types)))) for label in counts}
        labels = sorted(seen.union(_type_sets(list(schema.frames))))
        return {label: tuple(range(len(label.types))) for label in labels if len(label.types) > 1}
    return {
        label: ((0,) if referred[label, label.types[0]] else (1,))
        if label.link
        else tuple(range(len(label.types)))
        for label, count in sorted(counts.items())
        if len(label.types) > 1 and count >= _MIN_COMPOSITE
    }


def _type_sets(types: list[str]) -> Iterable[Label]:
    """Every set of types, as Baek and Park allow; of a large schema, only the smaller sets."""
    total = 0
    for size in range(1, len(types) + 1):
        total += comb(len(types), size)
        if total <= _MAX_TYPE_SETS:
            yield from map(Label, combinations(types, size))


class LabelSet:
    """Node labels and edge roles, numbered from 1; 0 is none."""

    def __init__(self, schema: Schema, composites: dict[Label, tuple[int, ...]]) -> None:
        self.schema, self.composites = schema, composites
        singles = [Label((name,)) for name in (*schema.frames, *schema.detail_labels)]
        self.labels = [Label(()), *singles, *composites]
        if len(self.labels) + len(schema.roles) > MAX_WIDTH:
            raise BioeventError(f"the schema has more than {MAX_WIDTH} labels and roles")
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        self.names = [label.name for label in self.labels]
        self.roles = ["", *schema.roles]
        self.label_symbols = np.array([symbol(name) for name in self.names])
        self.role_symbols = np.array([symbol(role) for role in self.roles])
        #: Each (label, role, role) whose two roles can share an event.
        self.companions: set[tuple[int, int, int]] = set()
        kinds = schema.kinds
        shape = len(self.labels), len(kinds), len(self.roles)
        #: Whether a label permits an edge, by its target's kind and its role.
        self.permits = np.zeros(shape, bool)
        #: A label with any of these roles needs an edge with one of them.
        self.needs = np.zeros(shape[::2], bool)
        #: Whether a node of some kind can take a label.
        self.fits = np.zeros(shape[1::-1], bool)
        self.fits[:, 0] = True
        for number, label in enumerate(self.labels[1:], 1):
            if label.types[0] in schema.frames:
                self.fits[TRIGGER, number] = True
                self._constrain(number, label, kinds)
            else:
                self.fits[DETAIL_NODE, number] = True
        #: Whether some event needs no entity, so that any sentence may hold one.
        self.without_entities = bool((self.fits[TRIGGER] & ~self.needs.any(axis=1))[1:].any())

    def _constrain(self, number: int, label: Label, kinds: list[str]) -> None:
        frames = [self.schema.frames[name] for name in label.types]
        for part, frame in enumerate(frames):
            for role, kind in frame.slots:
                if part or role != label.link:
                    self.permits[number, kinds.index(kind), self.roles.index(role)] = True
            for pair in frame.pairs:
                first, second = map(self.roles.index, pair)
                self.companions |= {(number, first, second), (number, second, first)}
        frame = frames[-1]
        if frame.required:
            self.needs[number, min(map(self.roles.index, frame.required))] = True
        elif not frame.bare:
            self.needs[number] = self.permits[number].any(axis=0)

    def nearest(self, label: Label) -> int:
        """The label's number or, failing that, the number of its innermost type; else 0."""
        choices = label, Label(tuple(sorted(set(label.types)))), Label(label.types[-1:])
        return next((self.numbers[choice] for choice in choices if choice in self.numbers), 0)
