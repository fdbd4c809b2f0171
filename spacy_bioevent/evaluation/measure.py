"""Precision, recall and F1 as the BioNLP Shared Tasks count them (Kim et al. 2009, 2011)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..errors import BioeventError
from ..events import NEGATION, SPECULATION, Document, Event, Mention
from .matching import Fact, Matcher, Place


@dataclass(slots=True, frozen=True)
class Counts:
    """Precision, recall and F1 are percentages, and 0 where there is nothing to divide by."""

    gold: int = 0
    gold_matched: int = 0
    answer: int = 0
    answer_matched: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.answer_matched / self.answer if self.answer else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.gold_matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision else 0.0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.gold + other.gold,
            self.gold_matched + other.gold_matched,
            self.answer + other.answer,
            self.answer_matched + other.answer_matched,
        )

    def to_json(self) -> dict[str, float]:
        return asdict(self) | {"precision": self.precision, "recall": self.recall, "f1": self.f1}


@dataclass(slots=True)
class Report:
    types: dict[str, Counts] = field(default_factory=dict)
    #: The total of each document, in order.
    documents: list[Counts] = field(default_factory=list)
    #: Answers not scored, since they involve a type or label that the gold set never uses.
    left_out: int = 0

    @property
    def total(self) -> Counts:
        return sum(self.types.values(), Counts())

    def add_document(self, types: dict[str, Counts]) -> None:
        for name, counts in types.items():
            self.types[name] = self.types.get(name, Counts()) + counts
        self.documents.append(sum(types.values(), Counts()))

    def to_json(self) -> dict[str, Any]:
        types = {name: self.types[name].to_json() for name in sorted(self.types)}
        return {"total": self.total.to_json(), "types": types, "left_out": self.left_out}


#: What is counted: an event under its type, or in task 3 a mark on an event under the mark's name.
Item = tuple[str, Fact]


@dataclass(slots=True)
class Comparison:
    """One document's gold and answer items, each with the first event that it stands for."""

    gold_document: Document
    answer_document: Document
    matcher: Matcher
    gold: dict[Item, Event]
    answers: dict[Item, Event]
    gold_matched: set[Item]
    answers_matched: set[Item]
    left_out: int

    def count(self) -> dict[str, Counts]:
        gold, found, answers, right = (
            Counter(name for name, _ in items)
            for items in (self.gold, self.gold_matched, self.answers, self.answers_matched)
        )
        # Several answers that match one gold event gain nothing and cost nothing.
        surplus = right - found
        return {
            name: Counts(
                gold[name], found[name], answers[name] - surplus[name], right[name] - surplus[name]
            )
            for name in gold | answers
        }


def evaluate(
    gold: Sequence[Document], answers: Sequence[Document], *, task: int = 1, strict: bool = False
) -> Report:
    """Scores the events of `answers` against the gold document at the same position."""
    report = Report()
    for comparison in compare(gold, answers, task=task, strict=strict):
        report.add_document(comparison.count())
        report.left_out += comparison.left_out
    return report


def evaluate_entities(gold: Sequence[Document], answers: Sequence[Document]) -> Report:
    """Scores `entities` by label and exact span."""
    known = _labels(gold)
    report = Report()
    for truth, answer in _pair(gold, answers):
        wanted, given = ({Place.of(m) for m in each.entities or ()} for each in (truth, answer))
        n_gold, n_right, n_answer = (
            Counter(place.label for place in places) for places in (wanted, wanted & given, given)
        )
        report.left_out += sum(n for label, n in n_answer.items() if label not in known)
        report.add_document(
            {
                label: Counts(n_gold[label], n_right[label], n_answer[label], n_right[label])
                for label in n_gold | n_answer
                if label in known
            }
        )
    return report


def judge(gold: Document, answer: Document, *, task: int = 2) -> list[bool]:
    """Whether each of `answer.events` matches a gold event, approximately. Marks play no part."""
    matcher = Matcher(gold, task=task)
    return [bool(matcher.matches(fact)) for _, fact in matcher.reduce(answer.events)]


def compare(
    gold: Sequence[Document], answers: Sequence[Document], *, task: int, strict: bool
) -> Iterator[Comparison]:
    known = _labels(gold)
    for truth, answer in _pair(gold, answers):
        matcher = Matcher(truth, task=task, strict=strict)
        wanted, offered = _items(matcher.gold, task), _items(matcher.reduce(answer.events), task)
        scored = {item: event for item, event in offered.items() if item[1].labels <= known}
        left_out = len(offered) - len(scored)
        comparison = Comparison(truth, answer, matcher, wanted, scored, set(), set(), left_out)
        matches = matcher.matches_as_argument if task == 3 else matcher.matches
        for name, fact in scored:
            for match in matches(fact):
                if (name, match) in wanted:
                    comparison.gold_matched.add((name, match))
                    comparison.answers_matched.add((name, fact))
        yield comparison


def _pair(
    gold: Sequence[Document], answers: Sequence[Document]
) -> Iterable[tuple[Document, Document]]:
    if len(gold) != len(answers):
        raise BioeventError(f"there are {len(gold)} gold documents but {len(answers)} answers")
    return zip(gold, answers, strict=True)


def _items(facts: list[tuple[Event, Fact]], task: int) -> dict[Item, Event]:
    items: dict[Item, Event] = {}
    for event, fact in facts:
        if task != 3:
            items.setdefault((event.type, fact), event)
        else:
            for mark in (NEGATION, SPECULATION):
                if (mark, "") in event.attributes:
                    items.setdefault((mark, fact), event)
    return items


def _labels(gold: Sequence[Document]) -> set[str]:
    labels: set[str] = set()
    for document in gold:
        labels.update(entity.label for entity in document.entities or ())
        for event in document.events:
            labels.add(event.type)
            labels.update(a.value.label for a in event.args if isinstance(a.value, Mention))
    return labels
