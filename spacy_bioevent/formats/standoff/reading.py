"""The contents of one document's standoff files to a `Document`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ...errors import BioeventError, InputError
from ...events import Document, EntityFile, Mention
from ..linking import Draft, last_number, link_events
from ..mentions import make_mention
from ..offsets import Ruler, rulers
from .records import (
    Attribute,
    Equivalence,
    EventRecord,
    Normalisation,
    Record,
    TextBound,
    parse_records,
    references,
)

ANNOTATION_SUFFIXES = (".a1", ".a2", ".ann")
#: brat wants DATABASE:ID, so an identifier that names no database is written under this one.
NO_DATABASE = "id:"

_ROLE = re.compile(r"(.+?)(\d{0,6})")
_R = TypeVar("_R", bound=Record)
#: The suffix of a file and a line in it.
_Place = tuple[str, int]


def parse_document(
    name: str, files: Mapping[str, str], paths: Mapping[str, Path] | None = None
) -> Document:
    """`files` maps ".txt" and any of ".a1", ".a2", ".ann" to contents; `paths` are for messages."""
    document, faults = parse_leniently(name, files, paths)
    if faults:
        raise faults[0]
    return document


def parse_leniently(
    name: str, files: Mapping[str, str], paths: Mapping[str, Path] | None = None
) -> tuple[Document, list[InputError]]:
    """The document without its faulty annotations and those that rest on them, and the faults."""
    reader = _Reader(files[".txt"], paths or {suffix: name + suffix for suffix in files})
    for suffix in ANNOTATION_SUFFIXES:
        if suffix in files:
            reader.add_file(suffix, files[suffix])
    document = reader.build(name)
    return document, sorted(reader.faults, key=lambda fault: (str(fault.path), fault.line))


class _Reader:
    def __init__(self, text: str, paths: Mapping[str, Path | str]) -> None:
        self.text, self.paths = text, paths
        self.faults: list[InputError] = []
        self.records: dict[_Place, Record] = {}
        self.places: dict[str, _Place] = {}
        self.mentions: dict[str, Mention] = {}
        self.countings: dict[str, tuple[str, ...]] = {}

    def add_file(self, suffix: str, content: str) -> None:
        bounds = []
        for line, record in parse_records(content, self.paths[suffix]).items():
            if isinstance(record, InputError):
                self.faults.append(record)
                continue
            if not isinstance(record, Equivalence):
                first = self.places.setdefault(record.id, (suffix, line))
                if first != (suffix, line) and isinstance(record, TextBound | EventRecord):
                    where = f"{self.paths[first[0]]}:{first[1]}"
                    self._fault((suffix, line), f"{record.id} was already defined at {where}")
                    continue
            self.records[suffix, line] = record
            if isinstance(record, TextBound):
                bounds.append(record)
        self._add_mentions(suffix, bounds)

    def _add_mentions(self, suffix: str, bounds: list[TextBound]) -> None:
        """Counts offsets in the way under which most of the file's mentions find their words."""
        attempts = []
        for ruler in rulers(self.text):
            attempts.append((*self._locate(bounds, ruler), ruler.counting))
            if not attempts[-1][1]:
                break
        mentions, problems, self.countings[suffix] = min(attempts, key=lambda a: len(a[1]))
        self.mentions |= mentions
        self._report(problems)

    def _locate(
        self, bounds: list[TextBound], ruler: Ruler
    ) -> tuple[dict[str, Mention], dict[str, str]]:
        mentions, problems = {}, {}
        for bound in bounds:
            spans = [ruler.to_python(*span) for span in bound.spans]
            try:
                mentions[bound.id] = make_mention(
                    self.text, bound.label, spans, listed=bound.text, id=bound.id
                )
            except BioeventError as error:
                problems[bound.id] = f"{bound.id}: {error}"
        return mentions, problems

    def build(self, name: str) -> Document:
        self._check_references()
        for record in self._all(Normalisation):
            if mention := self.mentions.get(record.target):
                kb_id = record.kb_id.removeprefix(NO_DATABASE)
                mention.kb_id = f"{mention.kb_id};{kb_id}" if mention.kb_id else kb_id
        events, problems = link_events(self._drafts(), self.mentions)
        self._report(problems)
        groups = [
            tuple(self.mentions[ref] for ref in record.members if ref in self.mentions)
            for record in self._all(Equivalence)
            if record.type == "Equiv"
        ]
        document = Document(name, self.text, self._entities(), events, list(filter(None, groups)))
        if ".a1" in self.countings:
            last = last_number(document.entities or ())
            document.entity_file = EntityFile(last, self.countings[".a1"])
        return document

    def _check_references(self) -> None:
        for place, record in self.records.items():
            for position, ref in enumerate(references(record)):
                if ref not in self.places:
                    self._fault(place, f"{ref} is not defined")
                elif isinstance(record, EventRecord):
                    target = self.records[self.places[ref]]
                    if position == 0 and not isinstance(target, TextBound):
                        self._fault(place, f"the trigger {ref} is not a span of the text")
                    elif not isinstance(target, TextBound | EventRecord):
                        self._fault(place, f"the argument {ref} is neither a span nor an event")

    def _drafts(self) -> dict[str, Draft]:
        drafts = {}
        for record in self._all(EventRecord):
            if trigger := self.mentions.get(record.trigger):
                if trigger.label != record.type:
                    trigger = replace(trigger, label=record.type)
                args = [(*_split_role(role), ref) for role, ref in record.args]
                drafts[record.id] = Draft(record.type, trigger, args)
        for attribute in self._all(Attribute):
            if draft := drafts.get(attribute.target):
                draft.attributes.add((attribute.name, attribute.value))
        return drafts

    def _entities(self) -> list[Mention] | None:
        if not self.countings:
            return None
        if ".a1" in self.countings:
            return [m for name, m in self.mentions.items() if self.places[name][0] == ".a1"]
        triggers = {record.trigger for record in self._all(EventRecord)}
        return [mention for name, mention in self.mentions.items() if name not in triggers]

    def _all(self, kind: type[_R]) -> Iterator[_R]:
        return (record for record in self.records.values() if isinstance(record, kind))

    def _report(self, problems: Mapping[str, str]) -> None:
        for name, problem in problems.items():
            self._fault(self.places[name], problem)

    def _fault(self, place: _Place, problem: str) -> None:
        self.faults.append(InputError(problem, self.paths[place[0]], place[1]))


def _split_role(written: str) -> tuple[str, int]:
    found = _ROLE.fullmatch(written)
    assert found
    return found[1], int(found[2] or 1)
