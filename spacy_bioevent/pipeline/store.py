"""Events on a Doc.

They are stored as plain values in a Span extension on the whole Doc, with offsets relative to that
span. spaCy shifts such a span when Docs are joined or sliced and never touches it when tokens are
merged, so this survives what a Doc extension, or token indices, would not.
"""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import BioeventError
from ..event_graph import EventGraph
from ..events import Argument, Document, Event, Mention, innermost_first

RECORD = "bioevent_record"
RECORD_VERSION = 1
TRIGGERS, ENTITIES = "bioevent_triggers", "bioevent_entities"

Record = dict[str, Any]


def annotate(doc: Doc, document: Document) -> None:
    """Put a document's entities and events on the Doc of the same text, in place of earlier ones."""
    for key, _ in list(_records(doc)):
        del doc.user_data[key]
    record, mentions = _to_record(document)
    triggers = {event[1] for event in record["events"]}
    groups: dict[str, list[Span]] = {TRIGGERS: [], ENTITIES: []}
    for number, mention in sorted(enumerate(mentions), key=lambda entry: entry[1].start_char):
        if (span := _covering(doc, mention)) is not None:
            groups[TRIGGERS if number in triggers else ENTITIES].append(span)
    doc.spans.update(groups)
    if len(doc):
        doc[:]._.set(RECORD, record)


def is_annotated(doc: Doc) -> bool:
    return any(_records(doc))


def to_document(doc: Doc) -> Document:
    """The Doc's entities and events as plain records."""
    document = _read(doc)
    document.text = doc.text
    return document


def get_events(doc: Doc) -> list[Event]:
    events = _read(doc).events
    for event in events:
        for value in (event.trigger, *[arg.value for arg in event.args]):
            if isinstance(value, Mention) and value.span is None:
                value.span = _covering(doc, value)
    return events


def get_event_graph(doc: Doc) -> EventGraph:
    return EventGraph.of(get_events(doc))


def _covering(doc: Doc, mention: Mention) -> Span | None:
    start, end = mention.start_char, mention.end_char
    return doc.char_span(start, end, mention.label, mention.kb_id, alignment_mode="expand")


def _records(doc: Doc) -> Iterator[tuple[Any, Record]]:
    for key, record in doc.user_data.items():
        if isinstance(key, tuple) and key[:2] == ("._.", RECORD) and record:
            yield key, record


def _to_record(document: Document) -> tuple[Record, list[Mention]]:
    mentions: dict[Mention, int] = {}

    def number(mention: Mention) -> int:
        return mentions.setdefault(mention, len(mentions))

    entities = None if document.entities is None else list(map(number, document.entities))
    events = innermost_first(document.events)
    # An argument is a mention's number, or the complement of an event's.
    places = {id(event): ~index for index, event in enumerate(events)}
    rows = [
        (
            event.type,
            number(event.trigger),
            [
                (
                    a.role,
                    number(a.value) if isinstance(a.value, Mention) else places[id(a.value)],
                    a.number,
                )
                for a in event.args
            ],
            event.score,
            event.attributes,
        )
        for event in events
    ]
    record = {
        "version": RECORD_VERSION,
        "id": document.id,
        "entities": entities,
        "predicted": document.entities_predicted,
        "events": rows,
        "order": [~places[id(event)] for event in document.events],
        "equivalents": [list(map(number, group)) for group in document.equivalents],
        "sentences": document.sentences,
        "notices": document.notices,
    }
    record["mentions"] = [
        (m.text, m.label, m.start_char, m.end_char, m.kb_id, m.fragments, m.id) for m in mentions
    ]
    return record, list(mentions)


def _read(doc: Doc) -> Document:
    document = Document("", "")
    records = sorted(_records(doc), key=lambda entry: entry[0][2])
    whole = len(records) == 1 and len(doc) and records[0][0][2:] == (0, doc[:].end_char)
    text = doc.text if records and not whole else None
    for (_, _, start, _), record in records:
        if record["version"] > RECORD_VERSION:
            raise BioeventError(
                "this Doc's events are from a later version; upgrade spacy-bioevent"
            )
        _add(document, record, start, text)
    if not whole:
        document.events.sort(key=lambda event: event.trigger.start_char)
        document.sentences = sorted(set(document.sentences))
    return document


def _add(document: Document, record: Record, shift: int, text: str | None) -> None:
    """A slice of a Doc keeps the whole record, so given `text`, take only what lies in it."""

    def present(mention: Mention) -> bool:
        parts = mention.fragments or [(mention.start_char, mention.end_char)]
        return text is None or all(
            0 <= start < end <= len(text) and text[start:end] in mention.text
            for start, end in parts
        )

    mentions: list[Mention | None] = []
    for words, label, start, end, kb_id, fragments, name in record["mentions"]:
        parts = tuple([(a + shift, b + shift) for a, b in fragments]) if fragments else ()
        mention = Mention(words, label, start + shift, end + shift, kb_id, parts, name)
        mentions.append(mention if present(mention) else None)
    events: list[Event | None] = []
    for name, at, rows, score, attributes in record["events"]:
        args = [
            Argument(role, v, n)
            for role, ref, n in rows
            if (v := mentions[ref] if ref >= 0 else events[~ref])
        ]
        trigger, marks = mentions[at], tuple(map(tuple, attributes))
        events.append(
            Event(name, trigger, tuple(args), score, marks)
            if trigger and len(args) == len(rows)
            else None
        )

    document.id = document.id or record["id"]
    document.entities_predicted |= record["predicted"]
    document.notices += record["notices"]
    document.events += [event for index in record["order"] if (event := events[index])]
    if record["entities"] is not None:
        document.entities = document.entities or []
        document.entities += [
            mention for index in record["entities"] if (mention := mentions[index])
        ]
    document.equivalents += [
        tuple(mention for index in group if (mention := mentions[index]))
        for group in record["equivalents"]
    ]
    sentences = [(start + shift, end + shift) for start, end in record["sentences"]]
    if text is not None:
        inside = [(max(start, 0), min(end, len(text))) for start, end in sentences]
        starts = [mention.start_char for mention in mentions if mention]
        sentences = [(a, b) for a, b in inside if any(a <= start < b for start in starts)]
    document.sentences += sentences


# On import, not in the factory: a pipeline unpickled in a new process never calls that.
Span.set_extension(RECORD, default=None, force=True)
Doc.set_extension("events", getter=get_events, force=True)
Doc.set_extension("event_graph", getter=get_event_graph, force=True)
