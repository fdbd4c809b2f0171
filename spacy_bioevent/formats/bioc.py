"""BioC as XML or JSON, a document at a time, through `bioc`, which checks no offsets."""

import codecs
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..errors import BioeventError
from ..events import Document, Mention, Section
from .mentions import identifier, make_mention
from .offsets import UTF8, UTF16, Ruler
from .source import Results, Source, require
from .xml_records import Element, stream_elements

_IDENTIFIER_KEYS = ("identifier", "ncbi gene", "ncbi gene identifier", "concept_id", "cui", "mesh")
#: The gap between passages is kept, so that offsets stay the file's own, up to this length.
_LONGEST_GAP = 1000
_DEEPEST_JSON = 50
#: How the library fails on a record that lacks a field or has one of the wrong kind.
_MALFORMED = (AttributeError, KeyError, SyntaxError, TypeError, ValueError)
JSON_KEY = re.compile(r'"passages"\s*:\s*\[')


def read_xml(source: Source) -> Results:
    decoder, etree = require("bioc.biocxml", "BioC"), require("lxml.etree", "BioC")

    def decode(element: Element) -> Any:
        # The library's own streaming reader keeps every document that it has read in memory.
        xml = etree.tostring(element, encoding="unicode", with_tail=False)
        return decoder.loads(f"<collection>{xml}</collection>").documents[0]

    return _documents(source, stream_elements(source, ("document",)), decode)


def read_json(source: Source) -> Results:
    return _documents(
        source, _json_records(source), require("bioc.biocjson.decoder", "BioC").parse_doc
    )


def _json_records(source: Source) -> Iterator[tuple[None, Any]]:
    ijson = require("ijson", "BioC JSON")
    stream = io.BufferedReader(source)
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    try:
        # Not ijson.items, whose memory grows with the square of the depth.
        tokens = ijson.basic_parse(stream, multiple_values=True, use_float=True, buf_size=2**13)
        yield from ((None, record) for record in _objects_with_passages(tokens))
    except (ijson.JSONError, UnicodeError) as error:
        reason = str(error).partition("\n")[0]
        problem = f"the JSON is broken or cut short, and was read no further ({reason})"
        raise BioeventError(problem) from None
    if not source.records_read:
        raise BioeventError('it holds no BioC document: no object has "passages"')


def _objects_with_passages(tokens: Iterable[tuple[str, Any]]) -> Iterator[dict[str, Any]]:
    """Documents lie in a collection, in a list of those, under PubTator's own key or one a line."""
    outer: list[tuple[Any, str]] = []
    container: Any = []
    key = ""
    for kind, value in tokens:
        if kind == "map_key":
            key = value
            continue
        if kind in ("start_map", "start_array"):
            outer.append((container, key))
            container = {} if kind == "start_map" else []
            if len(outer) > _DEEPEST_JSON:
                raise BioeventError("this JSON is nested too deeply to be BioC")
            continue
        if kind in ("end_map", "end_array"):
            value, (container, key) = container, outer.pop()
        if kind == "end_map" and "passages" in value:
            yield value
        elif isinstance(container, dict):
            container[key] = value
        else:
            container.append(value)


def _documents(source: Source, records: Iterator[tuple[Any, Any]], decode: Any) -> Results:
    def parse(record: Any, line: int | None) -> Document:
        place = f"document {source.records_read}"
        try:
            decoded = decode(record)
            name = str(decoded.id or "").strip() or f"{source.stem}-{source.records_read}"
            place = f"document {name}"
            return _convert(name, decoded)
        except BioeventError as error:
            raise BioeventError(f"{place}: {error}") from None
        except _MALFORMED as error:
            raise BioeventError(f"{place} is not valid BioC ({error!r})") from None

    return source.documents(records, parse)


@dataclass
class _Segment:
    """A passage or sentence: where the file says that it begins, and where it does in our text."""

    offset: int
    start: int
    text: str
    annotations: list[Any] = field(default_factory=list)


def _convert(name: str, decoded: Any) -> Document:
    text = io.StringIO()
    segments: list[_Segment] = []
    sections, unplaced = [], list(decoded.annotations)
    for passage in decoded.passages:
        first = len(segments)
        for part in [passage] if passage.text else passage.sentences:
            if part.text:
                glued = bool(segments) and not segments[-1].text[-1].isspace()
                gap = max(min(part.offset - text.tell(), _LONGEST_GAP), glued)
                text.write(("\n" if len(segments) == first else " ") * gap)
                segments.append(_Segment(part.offset, text.tell(), part.text, part.annotations))
                text.write(part.text)
        if passage.text:
            unplaced += [found for part in passage.sentences for found in part.annotations]
        else:
            unplaced += passage.annotations
        if len(segments) > first:
            label = passage.infons.get("section_type") or passage.infons.get("type") or ""
            sections.append(Section(label.lower(), segments[first].start, text.tell()))
    _place(unplaced, segments)
    whole = text.getvalue()
    return Document(name, whole, _mentions(whole, segments) or None, sections=sections)


def _place(annotations: list[Any], segments: list[_Segment]) -> None:
    offsets = [segment.offset for segment in segments]
    for annotation in annotations:
        if not segments:
            raise BioeventError("it has annotations but no text")
        offset = annotation.locations[0].offset if annotation.locations else 0
        segments[max(bisect_right(offsets, offset) - 1, 0)].annotations.append(annotation)


def _mentions(text: str, segments: list[_Segment]) -> list[Mention]:
    """The standard counts bytes, PubTator counts characters, and Java programs UTF-16 units."""
    faults = []
    for counting in ((), (UTF8,), (UTF16,)):
        try:
            found = [m for part in segments for m in _segment_mentions(text, part, counting)]
        except BioeventError as error:
            faults.append(error)
        else:
            return sorted(found, key=lambda mention: mention.start_char)
    raise faults[0]


def _segment_mentions(text: str, segment: _Segment, counting: tuple[str, ...]) -> Iterator[Mention]:
    ruler = Ruler(segment.text, counting if segment.annotations else ())
    for annotation in segment.annotations:
        spans = []
        for location in annotation.locations:
            offset = location.offset - segment.offset
            start, end = ruler.to_python(offset, offset + location.length)
            spans.append((segment.start + start, segment.start + end))
        infons = {key.lower(): value for key, value in annotation.infons.items() if value}
        kb_id = next((str(infons[key]) for key in _IDENTIFIER_KEYS if key in infons), "")
        yield make_mention(
            text,
            str(infons.get("type", "Entity")),
            spans,
            listed=annotation.text or "",
            respelled=True,
            kb_id=identifier(kb_id),
        )
