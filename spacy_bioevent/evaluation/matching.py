"""Which answers match which gold events in one document, by the shared tasks' rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import BioeventError
from ..events import Argument, Document, Event, Mention, innermost_first

THEME = "Theme"
SITE = "Site"
#: The roles that tasks 1 and 3 leave out.
SECONDARY_ROLES = frozenset({SITE, "CSite", "AtLoc", "ToLoc"})
_WORD_ENDS = frozenset(" .!?,\"'")


class Place(NamedTuple):
    """All that counts of a mention."""

    label: str
    start: int
    end: int
    fragments: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, mention: Mention) -> "Place":
        return cls(mention.label, mention.start_char, mention.end_char, mention.fragments)


class Slot(NamedTuple):
    role: str
    value: "Place | Fact"
    #: For a Site, the Theme that it lies on.
    owner: "Place | Fact | None" = None


@dataclass(slots=True, eq=False)
class Fact:
    """All that counts of an event. Events that count once share one `Fact` object."""

    trigger: Place
    slots: frozenset[Slot]
    #: The event types and entity labels in it, at any depth.
    labels: frozenset[str]

    @property
    def type(self) -> str:
        return self.trigger.label


class Matcher:
    """Reduces events to facts, and compares an answer's facts with those of one gold document."""

    def __init__(self, gold: Document, *, task: int, strict: bool = False) -> None:
        if task not in (1, 2, 3):
            raise BioeventError(f"the task must be 1, 2 or 3, not {task!r}")
        self._document, self._task, self._strict = gold, task, strict
        self._representatives = _representatives(gold.equivalents)
        self._facts: dict[tuple[Place, frozenset[Slot]], Fact] = {}
        self._near: dict[Place, set[Place]] = {}
        self._nested_verdicts: dict[tuple[Fact, Fact], bool] = {}
        #: The fact of each gold event, with the event.
        self.gold = self.reduce(gold.events)
        self._by_trigger: dict[Place, dict[Fact, None]] = {}
        for _, fact in self.gold:
            self._by_trigger.setdefault(fact.trigger, {})[fact] = None

    def reduce(self, events: list[Event]) -> list[tuple[Event, Fact]]:
        facts: dict[int, Fact] = {}
        for event in innermost_first(events):
            facts[id(event)] = self._reduce_event(event, facts)
        return [(event, facts[id(event)]) for event in events]

    def _reduce_event(self, event: Event, facts: dict[int, Fact]) -> Fact:
        args = [
            (arg, facts[id(arg.value)] if isinstance(arg.value, Event) else self.place(arg.value))
            for arg in self._scored_args(event)
        ]
        themes = {arg.number: value for arg, value in args if arg.role == THEME}
        slots = frozenset(
            Slot(arg.role, value, themes.get(arg.number) if arg.role == SITE else None)
            for arg, value in args
        )
        trigger = Place(event.type, *Place.of(event.trigger)[1:])
        if (trigger, slots) not in self._facts:
            inside = (v.labels if isinstance(v, Fact) else (v.label,) for _, v in args)
            labels = frozenset({event.type}).union(*inside)
            self._facts[trigger, slots] = Fact(trigger, slots, labels)
        return self._facts[trigger, slots]

    def _scored_args(self, event: Event) -> Sequence[Argument]:
        if self._task == 2:
            return event.args
        core = [arg for arg in event.args if arg.role not in SECONDARY_ROLES]
        # In "not tumorigenic in mice", the location is all that the denial is about.
        return event.args if self._task == 3 and not core else core

    def place(self, mention: Mention) -> Place:
        place = Place.of(mention)
        return self._representatives.get(place, place)

    def matches(self, answer: Fact) -> list[Fact]:
        """The gold facts that an answer counts as."""
        return [
            gold
            for gold in self.on_trigger(answer.trigger)
            if answer is gold or self._same_slots(answer.slots, gold.slots)
        ]

    def matches_as_argument(self, answer: Fact) -> list[Fact]:
        """The same where the answer is inside another event, or bears a mark."""
        return [gold for gold in self.on_trigger(answer.trigger) if self._same_value(answer, gold)]

    def on_trigger(self, trigger: Place) -> list[Fact]:
        """The gold facts whose trigger this one counts as."""
        return [gold for near in self.near(trigger) for gold in self._by_trigger.get(near, ())]

    def near(self, place: Place) -> set[Place]:
        """The place itself, and the gold triggers and sites that it approximately matches."""
        if place not in self._near:
            self._near[place] = {place}
            if not self._strict:
                found = self.reaching(place)
                self._near[place].update(gold for gold in found if gold.label == place.label)
        return self._near[place]

    def reaching(self, place: Place) -> list[Place]:
        """The gold triggers and sites, of any label, whose widened span holds the place."""
        starts, spans, longest = self._widened
        nearby = spans[bisect_left(starts, place.end - longest) : bisect_right(starts, place.start)]
        return [gold for _, end, gold in nearby if place.end <= end]

    def _same_slots(self, answer: frozenset[Slot], gold: frozenset[Slot]) -> bool:
        if len(answer) != len(gold):
            return False
        extra, missing = answer - gold, gold - answer
        return all(any(self.same_slot(a, g) for g in gold) for a in extra) and all(
            any(self.same_slot(a, g) for a in answer) for g in missing
        )

    def same_slot(self, answer: Slot, gold: Slot) -> bool:
        return (
            answer.role == gold.role
            and self._same_value(answer.value, gold.value)
            and self._same_value(answer.owner, gold.owner)
        )

    def _same_value(self, answer: Place | Fact | None, gold: Place | Fact | None) -> bool:
        if answer == gold:
            return True
        if isinstance(answer, Place):
            return gold in self.near(answer)
        if self._strict or answer is None or not isinstance(gold, Fact):
            return False
        if (answer, gold) not in self._nested_verdicts:
            self._nested_verdicts[answer, gold] = gold.trigger in self.near(
                answer.trigger
            ) and self._same_slots(_themes(answer), _themes(gold))
        return self._nested_verdicts[answer, gold]

    @cached_property
    def _widened(self) -> tuple[list[int], list[tuple[int, int, Place]], int]:
        """Gold spans that need not be met exactly, a word wider each way, ready to bisect."""
        given = {Place.of(entity) for entity in self._document.entities or ()}
        loose = {fact.trigger for _, fact in self.gold}
        for event in self._document.events:
            loose.update(Place.of(a.value) for a in event.args if isinstance(a.value, Mention))
        text = self._document.text
        marked = bytearray(len(text))
        for place in given | loose:
            marked[place.start : place.end] = b"\1" * (place.end - place.start)
        spans = sorted((*_widen(place, text, marked), place) for place in loose - given)
        longest = max((end - start for start, end, _ in spans), default=0)
        return [start for start, _, _ in spans], spans, longest


def _widen(place: Place, text: str, marked: bytearray) -> tuple[int, int]:
    start, end = place.start - 1, place.end + 1
    while start > 0 and not marked[start - 1] and text[start - 1] not in _WORD_ENDS:
        start -= 1
    while end < len(text) and not marked[end] and text[end] not in _WORD_ENDS:
        end += 1
    return start, end


def _themes(fact: Fact) -> frozenset[Slot]:
    return frozenset(slot for slot in fact.slots if slot.role == THEME)


def _representatives(groups: Iterable[tuple[Mention, ...]]) -> dict[Place, Place]:
    """One member for each group. Groups that share a member are one."""
    merged: dict[Place, list[Place]] = {}
    for group in groups:
        members = [merged.setdefault(place, [place]) for place in map(Place.of, group)]
        largest = max(members, key=len, default=[])
        for other in members:
            if merged[other[0]] is not largest:
                largest += other
                merged.update(dict.fromkeys(other, largest))
    return {place: group[0] for place, group in merged.items()}
