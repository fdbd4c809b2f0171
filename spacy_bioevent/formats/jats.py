"""JATS full text through `bioconverters`, without tables, formulae or citation marks."""

import io
from collections.abc import Iterator
from typing import Any

from ..errors import BioeventError
from ..events import Document
from .sections import join_passages
from .source import Results, Source, require
from .xml_records import Element, stream_elements


def read(source: Source) -> Results:
    converters, etree = require("bioconverters", "JATS"), require("lxml.etree", "JATS")

    def parse(element: Element, line: int) -> Document:
        headings = {
            " ".join(title.xpath("string()").split())
            for title in element.iterfind("body/sec/title")
        }
        # The library spends most of its time on these, only to drop them.
        etree.strip_elements(element, "ref-list", "table", "sub-article", with_tail=False)
        xml = io.StringIO(etree.tostring(element, encoding="unicode", with_tail=False))
        try:
            # By default the library cuts long sentences short without a word.
            article = next(iter(converters.parse_pmcxml(xml, trim_buggy_sentences=False)))
        except (AssertionError, AttributeError, SyntaxError, ValueError, RecursionError) as error:
            raise BioeventError(f"this article is not valid JATS ({error!r})") from None
        return join_passages(_name(article) or source.stem, _passages(article, headings))

    return source.documents(stream_elements(source, ("article",)), parse)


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
