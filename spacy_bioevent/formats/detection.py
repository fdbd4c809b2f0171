"""Which format a file has: by its suffix, and by its first record where formats share one."""

import re

from . import bioc, medline, pubtator

_BY_SUFFIX = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".nbib": "medline",
    ".medline": "medline",
    ".pubtator": "pubtator",
    ".nxml": "jats",
}
TEXT_SUFFIXES = ("", ".txt", ".text")
#: The suffixes of files that may hold documents.
SUFFIXES = frozenset({*_BY_SUFFIX, ".txt", ".text", ".xml", ".json", ".bioc"})
_BY_ROOT = {
    "PubmedArticleSet": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "PubmedArticle": "pubmed",
    "article": "jats",
    "pmc-articleset": "jats",
    "collection": "bioc-xml",
}
_ROOT = re.compile(rf"<(?:!DOCTYPE\s+)?({'|'.join(_BY_ROOT)})[\s>/\[]")
_JSONL = re.compile(r'\{.*"text"\s*:\s*"')


def detect_format(suffix: str, head: str) -> str | None:
    """None where neither says. Text with no suffix is what standard input brings."""
    head = head.lstrip()
    if head.startswith(("{", "[")) and bioc.JSON_KEY.search(head):
        return "bioc-json"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if head.startswith("<") and (root := _ROOT.search(head)):
        return _BY_ROOT[root[1]]
    if pubtator.FIRST_LINE.match(head):
        return "pubtator"
    if medline.FIRST_LINE.match(head):
        return "medline"
    # A .json of one object is some other program's, such as the shared tasks' copy of a text.
    if _JSONL.match(head) and (suffix != ".json" or "\n{" in head):
        return "jsonl"
    return "text" if suffix in TEXT_SUFFIXES else None
