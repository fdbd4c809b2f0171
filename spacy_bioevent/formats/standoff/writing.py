"""A `Document` to the contents of its standoff files, by suffix."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

from ...events import Argument, Document, Mention
from ..linking import Ids
from ..mentions import spans_of
from ..offsets import Ruler
from .reading import NO_DATABASE
from .records import Attribute, Equivalence, EventRecord, Normalisation, Record, TextBound

_BREAKS = re.compile(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_LINE = re.compile(r"[^\r\n]+")


def format_a2(document: Document) -> dict[str, str]:
    """The `.a2`; and the `.a1` and `.txt` as well, unless the entities came from an `.a1`."""
    given = None if document.entities_predicted else document.entity_file
    writer = _Writer(document, Ruler(document.text, given.counting if given else ()), brat=False)
    if given:
        return {".a2": _join(writer.events())}
    return {".txt": document.text, ".a1": _join(writer.entities()), ".a2": _join(writer.events())}


def format_brat(document: Document) -> dict[str, str]:
    """The `.txt` and `.ann`. A `BratConfig` makes the `annotation.conf` that goes with them."""
    writer = _Writer(document, Ruler(document.text), brat=True)
    return {".txt": document.text, ".ann": _join(chain(writer.entities(), writer.events()))}


def one_word(name: str) -> str:
    """A label or identifier as standoff can hold it."""
    return "_".join(name.split()) or "_"


class _Writer:
    def __init__(self, document: Document, ruler: Ruler, *, brat: bool) -> None:
        self.document, self.ruler, self.brat = document, ruler, brat
        self.ids = Ids(document)
        self.normalisation_numbers = count(1)

    def entities(self) -> Iterator[Record]:
        return self._mentions(self.ids.entities)

    def events(self) -> Iterator[Record]:
        ids = self.ids
        yield from self._mentions(ids.others)
        yield from self._mentions(ids.add(event.trigger for event in ids.events.values()))
        for group in self.document.equivalents:
            yield Equivalence("Equiv", tuple(ids[mention] for mention in group))
        for name, event in ids.events.items():
            args = tuple((_role(arg), ids[arg.value]) for arg in event.args)
            yield EventRecord(name, one_word(event.type), ids[event.trigger], args)
        marks = ((name, mark) for name, event in ids.events.items() for mark in event.attributes)
        for number, (name, (attribute, value)) in enumerate(marks, 1):
            mark_id = f"{'A' if self.brat else 'M'}{number}"
            yield Attribute(mark_id, one_word(attribute), name, value and one_word(value))

    def _mentions(self, mentions: Mapping[str, Mention]) -> Iterator[Record]:
        text = self.document.text
        for name, mention in mentions.items():
            spans = spans_of(mention)
            if self.brat and not mention.text.isprintable():
                # brat holds a span over several lines as one fragment a line.
                spans = [
                    line.span() for span in spans for line in _LINE.finditer(text, *span)
                ] or spans
            words = _BREAKS.sub(" ", " ".join(text[start:end] for start, end in spans))
            in_file = tuple(self.ruler.to_file(*span) for span in spans)
            yield TextBound(name, one_word(mention.label), in_file, words)
            if mention.kb_id:
                kb_id = ("" if ":" in mention.kb_id else NO_DATABASE) + one_word(mention.kb_id)
                number = next(self.normalisation_numbers)
                yield Normalisation(f"N{number}", "Reference", name, kb_id, words)


def _role(arg: Argument) -> str:
    return one_word(arg.role) + ("" if arg.number == 1 else str(arg.number))


def _join(records: Iterable[Record]) -> str:
    return "".join(f"{record}\n" for record in records)
