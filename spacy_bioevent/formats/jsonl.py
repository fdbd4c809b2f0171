"""One document a line, as JSON. Only "text" is required; a written record loses nothing."""

import json
import re
from collections import Counter
from typing import Any, TypeVar, cast

from ..errors import BioeventError
from ..events import NEGATION, SPECULATION, Argument, Document, Event, Mention, Section
from .files import check_characters
from .linking import Draft, Ids, link_events
from .mentions import make_mention
from .source import Results, Source

FORMAT_VERSION = 1

Json = dict[str, Any]
_T = TypeVar("_T")
_FLAGS = {"negated": (NEGATION, ""), "speculated": (SPECULATION, "")}
#: Half of an emoji, which no writer could encode if it stood alone.
_ODD_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def to_line(document: Document) -> str:
    line = json.dumps(to_record(document), ensure_ascii=False)
    # JSON allows these in a string, but many programs would end the line there.
    for char in "\x85\u2028\u2029":
        line = line.replace(char, f"\\u{ord(char):04x}")
    return line + "\n"


def to_record(document: Document) -> Json:
    ids = Ids(document)
    entities = [_entity_record(name, mention) for name, mention in ids.entities.items()]
    entities += [_entity_record(*item) | {"argument_only": True} for item in ids.others.items()]
    origin = "none" if document.entities is None else "given"
    record = {
        "id": document.id,
        "text": document.text,
        "entities": entities,
        "events": [_event_record(name, event, ids) for name, event in ids.events.items()],
        "entity_origin": "predicted" if document.entities_predicted else origin,
        "format_version": FORMAT_VERSION,
    }
    optional = {
        "sections": [
            {"label": section.label, "start": section.start_char, "end": section.end_char}
            for section in document.sections
        ],
        "sentences": [list(sentence) for sentence in document.sentences],
        "equivalents": [[ids[mention] for mention in group] for group in document.equivalents],
        "notices": list(document.notices),
    }
    return record | {key: value for key, value in optional.items() if value}


def _span_record(mention: Mention) -> Json:
    record: Json = {"start": mention.start_char, "end": mention.end_char, "text": mention.text}
    if mention.fragments:
        record["fragments"] = [list(fragment) for fragment in mention.fragments]
    if mention.kb_id:
        record["kb_id"] = mention.kb_id
    return record


def _entity_record(name: str, mention: Mention) -> Json:
    return {"id": name, "label": mention.label, **_span_record(mention), "kb_id": mention.kb_id}


def _event_record(name: str, event: Event, ids: Ids) -> Json:
    record = {
        "id": name,
        "type": event.type,
        "trigger": _span_record(event.trigger),
        "args": _argument_records(event.args, ids),
        "score": event.score,
        "negated": event.negated,
        "speculated": event.speculated,
    }
    if others := [mark for mark in event.attributes if mark not in _FLAGS.values()]:
        record["attributes"] = [{"name": name, "value": value} for name, value in others]
    return record


def _argument_records(args: tuple[Argument, ...], ids: Ids) -> list[Json]:
    """The second Theme is number 2 unless its record says otherwise."""
    records: list[Json] = []
    seen: dict[str, int] = {}
    for arg in args:
        seen[arg.role] = seen.get(arg.role, 0) + 1
        records.append({"role": arg.role, "ref": ids[arg.value]})
        if arg.number != seen[arg.role]:
            records[-1]["number"] = arg.number
    return records


def read(source: Source) -> Results:
    def parse(line: str, number: int) -> Document:
        check_characters(line)
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", error)
            raise BioeventError(f"this is not one JSON object a line ({reason})") from None
        if _ODD_ESCAPE.search(line):
            check_characters(json.dumps(record, ensure_ascii=False))
        return from_record(record, default_id=f"{source.stem}-{number}")

    lines = enumerate(source.lines(), 1)
    return source.documents(((n, line) for n, line in lines if not line.isspace()), parse)


def from_record(record: Any, *, default_id: str = "") -> Document:
    if _get(record, "format_version", int, FORMAT_VERSION) > FORMAT_VERSION:
        raise BioeventError("a later version wrote this record; upgrade spacy-bioevent")
    text = _get(record, "text", str)
    document = Document(_name(record, "id", default_id), text)
    mentions = _read_entities(record, document)
    if record.get("events"):
        document.events = _read_events(_get(record, "events", list), text, mentions)
    for group in _get(record, "equivalents", list, []):
        if not isinstance(group, list) or not all(str(ref) in mentions for ref in group):
            raise BioeventError('"equivalents" should hold lists of the ids of entities')
        document.equivalents.append(tuple(mentions[str(ref)] for ref in group))
    # Other tools use these two keys for other things.
    if "format_version" in record:
        document.sections = [
            Section(_get(entry, "label", str), *_span(_offsets(entry), text))
            for entry in _get(record, "sections", list, [])
        ]
        document.sentences = [_span(span, text) for span in _get(record, "sentences", list, [])]
    document.notices = [str(notice) for notice in _get(record, "notices", list, [])]
    return document


def _read_entities(record: Json, document: Document) -> dict[str, Mention]:
    """Sets the document's entities, and gives every mention that has an id."""
    mentions, entities = {}, []
    for entry in _get(record, "entities", list, []):
        mention = _read_mention(entry, _get(entry, "label", str), document.text)
        mention.id = _name(entry, "id", "")
        if mention.id in mentions:
            raise BioeventError(f"the id {mention.id} is used twice")
        if mention.id:
            mentions[mention.id] = mention
        if not _get(entry, "argument_only", bool, False):
            entities.append(mention)
    origin = _get(
        record, "entity_origin", str, "none" if record.get("entities") is None else "given"
    )
    document.entities = None if origin == "none" and not entities else entities
    document.entities_predicted = origin == "predicted"
    return mentions


def _read_events(entries: list[Any], text: str, mentions: dict[str, Mention]) -> list[Event]:
    drafts: dict[str, Draft] = {}
    for entry in entries:
        name = _name(entry, "id")
        if name in drafts or name in mentions:
            raise BioeventError(f"the id {name} is used twice")
        drafts[name] = _read_draft(entry, text)
    for name, draft in drafts.items():
        for _, _, ref in draft.args:
            if ref not in drafts and ref not in mentions:
                raise BioeventError(f"{name} refers to {ref}, which is not defined")
    events, problems = link_events(drafts, mentions)
    if problems:
        raise BioeventError(next(iter(problems.values())))
    return events


def _read_draft(entry: Json, text: str) -> Draft:
    event_type = _get(entry, "type", str)
    trigger = _read_mention(_get(entry, "trigger", dict), event_type, text)
    args, seen = [], Counter[str]()
    for arg in _get(entry, "args", list, []):
        role = _get(arg, "role", str)
        seen[role] += 1
        args.append((role, _get(arg, "number", int, seen[role]), _name(arg, "ref")))
    marks = {mark for key, mark in _FLAGS.items() if _get(entry, key, bool, False)}
    for mark in _get(entry, "attributes", list, []):
        marks.add((_get(mark, "name", str), _get(mark, "value", str, "")))
    return Draft(event_type, trigger, args, _get(entry, "score", float, 1.0), marks)


def _read_mention(entry: Json, label: str, text: str) -> Mention:
    spans = [_span(span, text) for span in _get(entry, "fragments", list, []) or [_offsets(entry)]]
    listed, kb_id = _get(entry, "text", str, ""), _name(entry, "kb_id", "")
    return make_mention(text, label, spans, listed=listed, kb_id=kb_id)


def _offsets(entry: Json) -> list[int]:
    return [_get(entry, "start", int), _get(entry, "end", int)]


def _span(span: Any, text: str) -> tuple[int, int]:
    match span:
        case [int(start), int(end)] if 0 <= start <= end <= len(text):
            return start, end
    raise BioeventError(f"{span!r:.60} is no [start, end] in a text of {len(text)} characters")


def _name(record: Any, key: str, default: str | None = None) -> str:
    """An identifier, which may have been written as a number."""
    if isinstance(record, dict) and type(record.get(key)) is int:
        return str(record[key])
    return _get(record, key, str, default)


def _get(record: Any, key: str, kind: type[_T], default: _T | None = None) -> _T:
    if not isinstance(record, dict):
        raise BioeventError(f'expected an object with "{key}", not {record!r:.60}')
    value = record.get(key)
    if value is None:
        if default is None:
            raise BioeventError(f'"{key}" is missing; the keys here are {list(record)!r:.100}')
        return default
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise BioeventError(f'"{key}" should be {_KINDS[kind]}, not {value!r:.60}')
    return cast(_T, value)
