"""Events that name their arguments by id, to nested events and back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import count

from ..events import Argument, Document, Event, Mention, innermost_first
from ..limits import MAX_EVENTS, MAX_NESTING

_SPAN_ID = re.compile(r"T[\w.-]*")
_ID_NUMBER = re.compile(r"T(\d{1,18})")


@dataclass(slots=True)
class Draft:
    """An event whose arguments are still (role, number, id)."""

    type: str
    trigger: Mention
    args: list[tuple[str, int, str]]
    score: float = 1.0
    attributes: set[tuple[str, str]] = field(default_factory=set)


def link_events(
    drafts: Mapping[str, Draft], mentions: Mapping[str, Mention]
) -> tuple[list[Event], dict[str, str]]:
    """The sound events in text order, and what is wrong with others, by id.

    An event with an argument that is in neither mapping is left out: the caller reports that id.
    """
    order, problems = _inner_ids_first(drafts)
    values: dict[str, Mention | Event] = dict(mentions)
    depths: dict[str, int] = {}
    sizes: dict[str, int] = {}
    for name in order:
        draft = drafts[name]
        if not all(ref in values for _, _, ref in draft.args):
            continue
        inner = [ref for _, _, ref in draft.args if ref in drafts]
        depths[name] = 1 + max((depths[ref] for ref in inner), default=0)
        sizes[name] = 1 + sum(sizes[ref] for ref in inner)
        if depths[name] > MAX_NESTING:
            problems[name] = f"{name} nests events more than {MAX_NESTING} deep"
        elif sizes[name] > MAX_EVENTS:
            problems[name] = f"{name} unfolds into more than {MAX_EVENTS:,} events"
        else:
            args = tuple(Argument(role, values[ref], number) for role, number, ref in draft.args)
            attributes = tuple(sorted(draft.attributes))
            values[name] = Event(draft.type, draft.trigger, args, draft.score, attributes)
    events = [event for name in drafts if isinstance(event := values.get(name), Event)]
    events.sort(key=lambda event: (event.trigger.start_char, event.trigger.end_char))
    return events, problems


def _inner_ids_first(drafts: Mapping[str, Draft]) -> tuple[list[str], dict[str, str]]:
    sorter = TopologicalSorter(
        {name: [ref for _, _, ref in draft.args if ref in drafts] for name, draft in drafts.items()}
    )
    problems = {}
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        problems[cycle[0]] = f"{cycle[0]} is its own argument, through {', '.join(cycle[1:10])}"
    # After a cycle the sorter still gives every event that does not depend on one.
    order: list[str] = []
    while ready := sorter.get_ready():
        order += ready
        sorter.done(*ready)
    return order, problems


class Ids:
    """Gives a document's mentions and events the ids that a file refers to them by.

    An entity keeps the id that it came with, where that begins with "T" and is not taken.
    """

    def __init__(self, document: Document) -> None:
        listed = {id(event): event for event in document.events}
        listed |= {id(event): event for event in innermost_first(document.events)}
        self.events = {f"E{number}": event for number, event in enumerate(listed.values(), 1)}
        self._event_ids = {id(event): name for name, event in self.events.items()}

        entities = document.entities or []
        given = None if document.entities_predicted else document.entity_file
        self._numbers = count(max(last_number(entities), given.last_number if given else 0) + 1)
        self._mention_ids: dict[Mention, str] = {}
        self.entities: dict[str, Mention] = {}
        for entity in entities:
            keep = _SPAN_ID.fullmatch(entity.id) and entity.id not in self.entities
            name = entity.id if keep else f"T{next(self._numbers)}"
            self.entities[name] = entity
            self._mention_ids.setdefault(entity, name)
        #: Arguments that are not among the entities, such as sites.
        self.others = self.add(
            [
                *(a.value for e in listed.values() for a in e.args if isinstance(a.value, Mention)),
                *(mention for group in document.equivalents for mention in group),
            ]
        )

    def add(self, mentions: Iterable[Mention]) -> dict[str, Mention]:
        """Those of the mentions that had no id yet, by their new ids."""
        new = {}
        for mention in mentions:
            if mention not in self._mention_ids:
                name = self._mention_ids[mention] = f"T{next(self._numbers)}"
                new[name] = mention
        return new

    def __getitem__(self, value: Mention | Event) -> str:
        if isinstance(value, Event):
            return self._event_ids[id(value)]
        return self._mention_ids[value]


def last_number(mentions: Iterable[Mention]) -> int:
    return max((int(found[1]) for m in mentions if (found := _ID_NUMBER.match(m.id))), default=0)
