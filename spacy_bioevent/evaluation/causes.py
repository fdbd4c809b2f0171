"""Why each miss and false alarm went wrong: the first of `CAUSES` that applies."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..events import Document, Event, Mention, innermost_first
from .matching import Fact, Matcher, Place, Slot
from .measure import Comparison, compare

CAUSES = {
    "mark": "The event is right, but not its negation or speculation (task 3).",
    "entity": "It is about an entity that only one side has.",
    "another sentence": "Part of it lies in another sentence than its trigger.",
    "trigger": "The other side has no event on its trigger.",
    "type": "The other side gives its trigger another type.",
    "argument": "An entity is missing from its arguments, is extra, or has another role.",
    "nesting": "An event is missing from its arguments, is extra, or is itself wrong.",
    "grouping": "Both sides have the same arguments, shared out differently among events.",
}
MISS, FALSE_ALARM = "miss", "false alarm"

Splitter = Callable[[str], list[tuple[int, int]]]


@dataclass(slots=True, frozen=True)
class Mistake:
    #: MISS or FALSE_ALARM.
    kind: str
    cause: str
    #: The gold document.
    document: Document
    event: Event
    #: What the other side has on the same trigger.
    instead: tuple[Event, ...]
    #: The sentences that hold the event.
    start_char: int
    end_char: int


def find_mistakes(
    gold: Sequence[Document],
    answers: Sequence[Document],
    split_sentences: Splitter,
    *,
    task: int = 1,
    strict: bool = False,
) -> list[Mistake]:
    """One for each gold event and each answer that `evaluate` finds no match for."""
    return [
        mistake
        for comparison in compare(gold, answers, task=task, strict=strict)
        for mistake in _document_mistakes(comparison, split_sentences, task)
    ]


def count_causes(mistakes: Iterable[Mistake]) -> dict[str, dict[str, int]]:
    """Misses and false alarms by cause, the largest cause first."""
    pairs = [(mistake.cause, mistake.kind) for mistake in mistakes]
    counts = Counter(pairs)
    return {
        cause: {kind: counts[cause, kind] for kind in (MISS, FALSE_ALARM)}
        for cause, _ in Counter(cause for cause, _ in pairs).most_common()
    }


def mentions_in(event: Event) -> Iterator[Mention]:
    """Its triggers and entities, at any depth."""
    for inner in innermost_first([event]):
        yield inner.trigger
        yield from (arg.value for arg in inner.args if isinstance(arg.value, Mention))


class _Side:
    """The gold events of a document, or the answers, by trigger."""

    def __init__(self, kind: str, document: Document, matcher: Matcher) -> None:
        self.kind, self.matcher = kind, matcher
        self.entities = {matcher.place(entity) for entity in document.entities or ()}
        self.has_entities = document.entities is not None
        self.facts: defaultdict[Place, dict[Fact, Event]] = defaultdict(dict)
        for event, fact in matcher.reduce(document.events):
            self.facts[fact.trigger].setdefault(fact, event)
        #: The other side's triggers on the same words; those of them that count as a match.
        self.facing: defaultdict[Place, list[Place]] = defaultdict(list)
        self.matching: defaultdict[Place, list[Place]] = defaultdict(list)

    def lacking(self, slots: Iterable[Slot], others: set[Slot]) -> list[Slot]:
        """Those of this side's slots that none of the other side's matches."""

        def same(own: Slot, other: Slot) -> bool:
            answer, gold = (other, own) if self.kind == MISS else (own, other)
            return self.matcher.same_slot(answer, gold)

        return [own for own in set(slots) - others if not any(same(own, o) for o in others)]

    def slots_on(self, triggers: Iterable[Place]) -> set[Slot]:
        return {slot for trigger in triggers for fact in self.facts[trigger] for slot in fact.slots}


def _document_mistakes(comparison: Comparison, split: Splitter, task: int) -> Iterator[Mistake]:
    matcher, document = comparison.matcher, comparison.gold_document
    gold = _Side(MISS, document, matcher)
    answer = _Side(FALSE_ALARM, comparison.answer_document, matcher)
    _face(gold, answer)
    right_but_for_marks: set[Fact] = set()
    if task == 3:
        for fact in (fact for facts in answer.facts.values() for fact in facts):
            if matches := matcher.matches_as_argument(fact):
                right_but_for_marks.update([fact, *matches])
    edges = [0, *(start for start, _ in split(document.text)[1:]), len(document.text)]
    for own, other, items, matched in (
        (gold, answer, comparison.gold, comparison.gold_matched),
        (answer, gold, comparison.answers, comparison.answers_matched),
    ):
        for (name, fact), event in items.items():
            if (name, fact) in matched:
                continue
            mentions = list(mentions_in(event))
            first = bisect_right(edges, min(mention.start_char for mention in mentions)) - 1
            last = bisect_right(edges, max(mention.end_char for mention in mentions) - 1) - 1
            if fact in right_but_for_marks:
                cause = "mark"
            elif other.has_entities and (_places(fact) & own.entities) - other.entities:
                cause = "entity"
            else:
                cause = "another sentence" if first != last else _local_cause(fact, own, other)
            instead = tuple(e for at in own.facing[fact.trigger] for e in other.facts[at].values())
            yield Mistake(own.kind, cause, document, event, instead, edges[first], edges[last + 1])


def _face(gold: _Side, answer: _Side) -> None:
    for ours in answer.facts:
        for theirs in dict.fromkeys([ours, *gold.matcher.reaching(ours)]):
            if theirs in gold.facts:
                answer.facing[ours].append(theirs)
                gold.facing[theirs].append(ours)
                if theirs in gold.matcher.near(ours):
                    answer.matching[ours].append(theirs)
                    gold.matching[theirs].append(ours)


def _local_cause(fact: Fact, own: _Side, other: _Side) -> str:
    if not own.matching[fact.trigger]:
        types = {trigger.label for trigger in own.facing[fact.trigger]}
        return "type" if types and fact.type not in types else "trigger"
    theirs = other.slots_on(own.matching[fact.trigger])
    wrong = own.lacking(fact.slots, theirs) or other.lacking(theirs, own.slots_on([fact.trigger]))
    if not wrong:
        return "grouping"
    return "nesting" if all(isinstance(slot.value, Fact) for slot in wrong) else "argument"


def _places(fact: Fact) -> set[Place]:
    """The entities that are scored, at any depth."""
    values = (slot.value for slot in fact.slots)
    return set().union(*(_places(v) if isinstance(v, Fact) else {v} for v in values))
