"""One record for each kind of standoff line. `str(record)` is the line."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import BioeventError, InputError


@dataclass(slots=True)
class TextBound:
    id: str
    label: str
    spans: tuple[tuple[int, int], ...]
    text: str = ""

    def __str__(self) -> str:
        spans = ";".join(f"{start} {end}" for start, end in self.spans)
        return f"{self.id}\t{self.label} {spans}\t{self.text}"


@dataclass(slots=True)
class EventRecord:
    id: str
    type: str
    trigger: str
    #: (role, id) pairs, with the role as written: "Theme2".
    args: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return f"{self.id}\t{_format_pairs(((self.type, self.trigger), *self.args))}"


@dataclass(slots=True)
class Relation:
    id: str
    type: str
    args: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return f"{self.id}\t{self.type} {_format_pairs(self.args)}"


@dataclass(slots=True)
class Attribute:
    """brat's A line, or the shared tasks' M line."""

    id: str
    name: str
    target: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.id}\t{self.name} {self.target} {self.value}".rstrip()


@dataclass(slots=True)
class Normalisation:
    id: str
    type: str
    target: str
    kb_id: str
    text: str = ""

    def __str__(self) -> str:
        return f"{self.id}\t{self.type} {self.target} {self.kb_id}\t{self.text}"


@dataclass(slots=True)
class Note:
    id: str
    type: str
    target: str
    text: str = ""

    def __str__(self) -> str:
        return f"{self.id}\t{self.type} {self.target}\t{self.text}"


@dataclass(slots=True)
class Equivalence:
    type: str
    members: tuple[str, ...]

    def __str__(self) -> str:
        return f"*\t{self.type} {' '.join(self.members)}"


Record = TextBound | EventRecord | Relation | Attribute | Normalisation | Note | Equivalence

_TEXT_BOUND = re.compile(r"(\S+) +(\d{1,12} +\d{1,12}(?: *; *\d{1,12} +\d{1,12})*) *")
_EXAMPLES = {
    "T": "T1<tab>Protein 0 4<tab>IL-4",
    "E": "E1<tab>Binding:T3 Theme:T1",
    "R": "R1<tab>Part-of Arg1:T1 Arg2:T2",
    "A": "A1<tab>Negation E1",
    "M": "M1<tab>Negation E1",
    "N": "N1<tab>Reference T1 UniProt:P05112<tab>IL-4",
    "#": "#1<tab>AnnotatorNotes T1<tab>a note",
    "*": "*<tab>Equiv T1 T2",
}


def parse_records(content: str, path: Path | str) -> dict[int, Record | InputError]:
    """What each line of an annotation file says, or what is wrong with it, by line number."""
    records: dict[int, Record | InputError] = {}
    # Not splitlines: a mention may hold a form feed or a Unicode line separator.
    for number, line in enumerate(content.removeprefix("\ufeff").split("\n"), 1):
        if line and not line.isspace():
            try:
                records[number] = parse_record(line.rstrip("\r"))
            except BioeventError as error:
                records[number] = InputError(str(error), path, number)
    return records


def parse_record(line: str) -> Record:
    name, _, rest = line.partition("\t")
    body, _, text = rest.partition("\t")
    name = name.rstrip()
    match name[:1], body.split():
        case "T", _ if found := _TEXT_BOUND.fullmatch(body):
            offsets = [int(offset) for offset in found[2].replace(";", " ").split()]
            spans = tuple(zip(offsets[::2], offsets[1::2], strict=True))
            return TextBound(name, found[1], spans, text)
        case "E", words if pairs := _parse_pairs(words):
            return EventRecord(name, *pairs[0], pairs[1:])
        case "R", [kind, *words] if pairs := _parse_pairs(words):
            return Relation(name, kind, pairs)
        case (("A" | "M"), [kind, target, *value]):
            return Attribute(name, kind, target, " ".join(value))
        case "N", [kind, target, *kb_id] if kb_id:
            return Normalisation(name, kind, target, " ".join(kb_id), text)
        case "#", [kind, *target]:
            return Note(name, kind, " ".join(target), text)
        case "*", [kind, *members] if members:
            return Equivalence(kind, tuple(members))
    example = _EXAMPLES.get(name[:1])
    advice = f"should look like '{example}'" if example else "is not a standoff annotation"
    raise BioeventError(f"{line[:80]!r} {advice}")


def references(record: Record) -> tuple[str, ...]:
    """The ids that a record depends on. A note may be about the document, so it depends on none."""
    match record:
        case EventRecord():
            return record.trigger, *(ref for _, ref in record.args)
        case Relation():
            return tuple(ref for _, ref in record.args)
        case Attribute() | Normalisation():
            return (record.target,)
        case Equivalence():
            return record.members
    return ()


def _parse_pairs(words: list[str]) -> tuple[tuple[str, str], ...]:
    """Empty unless each word is NAME:ID."""
    pairs = tuple(word.rpartition(":")[::2] for word in words)
    return pairs if all(name and ref for name, ref in pairs) else ()


def _format_pairs(pairs: tuple[tuple[str, str], ...]) -> str:
    return " ".join(f"{name}:{ref}" for name, ref in pairs)
