"""JATS full text through `bioconverters`, without tables, formulae or citation marks."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ..errors import BioeventError
from ..events import Document
from .sections import join_passages
from .source import Results, Source, require
from .xml_records import Element, stream_elements

#: What is left of "[1, 2]" once the citations are gone.
_EMPTY_BRACKETS = re.compile(r" ?(\[[ ,;-]{0,80}\]|\([ ,;][ ,;-]{0,80}\)|\(\))")


def read(source: Source) -> Results:
    converters, etree = require("bioconverters", "JATS"), require("lxml.etree", "JATS")

    def parse(element: Element, line: int) -> Document:
        titles = element.iterfind("body/sec/title")
        headings = {" ".join("".join(title.itertext()).split()) for title in titles}
        # The library would clean all of these, only to drop them.
        etree.strip_elements(element, "ref-list", "table", "sub-article", with_tail=False)
        _split_body(element, etree)
        xml = io.StringIO(etree.tostring(element, encoding="unicode", with_tail=False))
        try:
            # By default it cuts long sentences short, and takes the "(-/-)" off a knock-out.
            [article] = converters.parse_pmcxml(
                xml, trim_buggy_sentences=False, clear_empty_brackets=False
            )
        except (AssertionError, AttributeError, SyntaxError, ValueError, RecursionError) as error:
            raise BioeventError(f"this article is not valid JATS ({error!r})") from None
        passages = _passages(article, headings)
        cleaned = ((label, _EMPTY_BRACKETS.sub("", text)) for label, text in passages)
        return join_passages(_name(article) or source.stem, cleaned)

    return source.documents(stream_elements(source, ("article",)), parse)


def _split_body(article: Element, etree: Any) -> None:
    """Gives each paragraph a body of its own: the library's time grows with a body's square."""
    for body in article.findall("body"):
        etree.strip_tags(body, "sec")
        for block in list(body):
            etree.SubElement(article, "body").append(block)


def _name(article: Any) -> str | None:
    return f"PMC{article.pmcid.removeprefix('PMC')}" if article.pmcid else article.pmid


def _passages(article: Any, headings: set[str]) -> Iterator[tuple[str, str]]:
    yield from (("title", text) for text in (article.title, article.subtitle))
    yield from (("abstract", text) for text in article.abstract)
    label = "body"
    for text in article.article:
        if text in headings:
            label = text.lower()
        yield label, text
    yield from (("back", text) for text in article.back)
    yield from (("caption", text) for text in article.floating)
