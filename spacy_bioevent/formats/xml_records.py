"""Streams the records of an XML file. No DTD, entity or address that it names is ever opened."""

import html
from collections.abc import Iterator
from typing import Any

from ..errors import BioeventError, InputError
from .source import Source, require

#: An lxml element.
Element = Any
#: A search that found nothing is no fault.
_EMPTY_SETS = ("PubmedArticleSet", "collection")


def stream_elements(source: Source, tags: tuple[str, ...]) -> Iterator[tuple[int, Element]]:
    """Each element with one of the tags, and its line. It is freed when the next is asked for."""
    etree = require("lxml.etree", "XML")
    if "<!ENTITY" in source.head:
        raise BioeventError("this XML declares entities of its own, which are not safe to expand")
    parser = etree.iterparse(
        source, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        for _, element in parser:
            _spell_out_entities(element, etree)
            yield element.sourceline, element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        problem = f"the XML is broken or cut short, and was read no further ({error.msg})"
        raise InputError(problem, source.path, error.lineno or None) from None
    if source.records_read == 0 and parser.root.tag not in _EMPTY_SETS:
        raise BioeventError(f"it holds no <{tags[0]}> element; is this its format?")


def _spell_out_entities(element: Element, etree: Any) -> None:
    """Publishers' DTDs define HTML's names, such as &alpha;. Any other stays as it was written."""
    entities = list(element.iter(etree.Entity))
    for entity in entities:
        entity.tail = html.unescape(entity.text) + (entity.tail or "")
    if entities:
        etree.strip_elements(element, etree.Entity, with_tail=False)
