"""PubMed XML, from efetch or NLM's baseline files: the title and abstract of each record.

`bioconverters` is not used here: it passes over books in silence, drops the labels of structured
abstracts, and gives up on a whole file at one record with an odd date or author.
"""

from ..errors import BioeventError
from ..events import Document
from .sections import join_passages
from .source import Results, Source
from .xml_records import Element, stream_elements

_FORMULA = "{http://www.w3.org/1998/Math/MathML}math"


def read(source: Source) -> Results:
    records = stream_elements(source, ("PubmedArticle", "PubmedBookArticle"))
    return source.documents(records, lambda record, _: _parse(record))


def _parse(record: Element) -> Document:
    pmid = (record.findtext("*/PMID") or "").strip()
    if not pmid:
        raise BioeventError("this record has no PMID")
    citation = record.find("BookDocument")
    article = record.find("MedlineCitation/Article") if citation is None else citation
    if article is None:
        raise BioeventError(f"the record {pmid} has no <Article>")
    titles = article.findall("ArticleTitle") or article.findall("Book/BookTitle")
    passages = [("title", _words(title)) for title in titles]
    for part in article.iterfind("Abstract/AbstractText"):
        label = part.get("Label")
        passages.append((f"abstract: {label.lower()}" if label else "abstract", _words(part)))
    return join_passages(pmid, passages)


def _words(element: Element) -> str:
    for formula in element.findall(f".//{_FORMULA}"):
        formula.clear(keep_tail=True)
        formula.text = " "
    for raised in element.iter("sup"):
        # Otherwise 10<sup>8</sup> would read as 108, and p65<sup>12</sup> as p6512.
        previous = raised.getprevious()
        before = raised.getparent().text if previous is None else previous.tail
        if (before or "")[-1:].isdigit() and (raised.text or "")[:1].isdigit():
            raised.text = f"^{raised.text}"
    return " ".join("".join(element.itertext()).split())
