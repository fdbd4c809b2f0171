import gzip
import io
import lzma
import os
import random
import sys
import tracemalloc
from pathlib import Path

import pytest

from spacy_bioevent import BioeventError, Document, InputError
from spacy_bioevent.formats.inputs import Skipped, read_inputs
from spacy_bioevent.limits import MAX_DOCUMENT_CHARS, MAX_FAULTS_IN_A_ROW, MAX_RECORD_BYTES

ARTICLE = (
    "<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article><ArticleTitle>{1}</ArticleTitle>"
    "</Article></MedlineCitation></PubmedArticle>"
)
#: How to open a file of many records, write one, and close it.
STREAMS = {
    "a.jsonl": ("", '{{"id": "{0}", "text": "{1}"}}\n', ""),
    "a.csv": ("id,text\n", "{0},{1}\n", ""),
    "a.pubtator": ("", "{0}|t|{1}\n\n", ""),
    "a.nbib": ("", "PMID- {0}\nTI  - {1}\n\n", ""),
    "a.xml": ("<PubmedArticleSet>", ARTICLE, "</PubmedArticleSet>"),
    "a.json": (
        '{"documents": [',
        '{{"id": "{0}", "infons": {{}}, "annotations": [], "relations": [], "passages": [{{'
        '"offset": 0, "text": "{1}", "infons": {{}}, '
        '"sentences": [], "annotations": [], "relations": []}}]}},',
        "null]}",
    ),
}


def many(name, count):
    start, record, end = STREAMS[name]
    noise = random.Random(0)
    records = (record.format(n, noise.randbytes(500).hex()) for n in range(count))
    return (start + "".join(records) + end).encode()


def test_a_mixed_folder(write):
    folder = write(
        {"a.txt": "IL-4", "a.a1": "T1\tProtein 0 4\tIL-4", "b/c.txt": "7|t|A title"}
        | {"d.JSONL.XZ": lzma.compress(b'{"id": "d", "text": "x"}'), "e.ann": ""}
        | {"README.txt": "x", "x.conf": "", "y.json": '{"text": "x"}', "z.csv": "a,b\n1,2"}
        | {".git/f.txt": "x"}
    )
    inputs = read_inputs([folder])
    items = list(inputs)
    assert [item.id for item in items if isinstance(item, Document)] == ["a", "7", "d"]
    assert [item.path.name for item in items if isinstance(item, InputError)] == ["e.ann"]
    skipped = [item.path.name for item in items if isinstance(item, Skipped)]
    assert skipped == ["README.txt", "x.conf", "y.json", "z.csv"]
    assert inputs.bytes_read == inputs.total_bytes > 0


def test_a_named_text_brings_its_annotations_once_unless_the_format_is_forced(write):
    folder = write({"a.txt": "IL-4", "a.ann": "T1\tProtein 0 4\tIL-4"})
    for names in (["a.txt"], ["a.ann"], ["a.ann", "a.txt"]):
        [document] = read_inputs([folder / name for name in names])
        assert len(document.entities) == 1
    assert list(read_inputs([folder / "a.txt"], "text")) == [Document("a", "IL-4")]


@pytest.mark.parametrize("format", ["text", "brat"])
def test_forcing_text_on_a_folder_still_skips_other_files(write, format):
    folder = write({"a.txt": "7|t|A title", "a.json": "{}"})
    skipped, document = read_inputs([folder], format)
    assert (document.text, skipped.path.name) == ("7|t|A title", "a.json")


def test_a_named_file_is_never_skipped(read):
    assert "--from takes" in str(*read("a.pdf", "%PDF"))
    assert read("a.md", "IL-4", format="text") == [Document("a", "IL-4")]


def test_mistakes_in_the_call_raise_before_anything_is_read(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        read_inputs([tmp_path, tmp_path / "absent"])
    with pytest.raises(BioeventError, match="not one of the formats"):
        read_inputs([tmp_path], "pdf")


@pytest.mark.parametrize(
    ("content", "name"),
    [(b"IL-4", "stdin"), (b'{"id": "j", "text": "IL-4"}', "j"), (b"5|t|IL-4", "5")],
)
def test_standard_input_shows_its_format(monkeypatch, content, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    inputs = read_inputs([Path("-")])
    assert [(document.id, document.text) for document in inputs] == [(name, "IL-4")]
    assert inputs.total_bytes is None


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_looping_link_in_a_folder_cannot_stall_it(write):
    folder = write({"a.txt": "IL-4", "b.ann": ""})
    os.mkfifo(folder / "b.txt")
    os.mkfifo(folder / "c.txt")
    (folder / "loop").symlink_to(folder)
    assert [type(item) for item in read_inputs([folder])] == [
        Document,
        InputError,
        Skipped,
        Skipped,
    ]


@pytest.mark.parametrize("name", STREAMS)
def test_memory_is_flat_and_progress_moves(write, name):
    inputs = read_inputs([write({name: many(name, 3000)})])
    next(inputs)
    assert 0 < inputs.bytes_read < inputs.total_bytes / 10
    tracemalloc.start()
    try:
        assert sum(isinstance(item, Document) for item in inputs) == 2999
        assert tracemalloc.get_traced_memory()[1] < inputs.total_bytes / 4
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", STREAMS)
def test_a_truncated_archive_gives_what_it_holds_and_says_so(read, name):
    *documents, fault = read(f"{name}.gz", gzip.compress(many(name, 400), 1)[:-20_000])
    assert len(documents) > 300
    assert all(len(document.text) == 1000 for document in documents)
    assert "cut short" in fault.problem


@pytest.mark.parametrize("name", ["a.txt.gz", "a.jsonl.gz"])
def test_an_enormously_expanding_archive_is_refused(read, name):
    [fault] = read(name, gzip.compress(b"a" * 2**22) * 2000)
    assert "expands more than" in fault.problem


def test_a_file_of_nothing_but_bad_records_is_given_up(read):
    faults = read("a.jsonl", "x\n" * 10_000)
    assert len(faults) == MAX_FAULTS_IN_A_ROW + 1
    assert "the rest was not read" in faults[-1].problem


def test_over_long_documents_are_refused(read):
    fault, after = read(
        "a.jsonl", f'{{"text": "{"a" * (MAX_DOCUMENT_CHARS + 1)}"}}\n{{"text": "b"}}'
    )
    assert ("past the limit" in fault.problem, after.text) == (True, "b")
    assert "MB; split it" in str(*read("a.txt", b"a" * (MAX_RECORD_BYTES + 1)))


@pytest.mark.parametrize("content", [b"IL-4\0", "IL-4 α".encode("utf-16"), b"\xe9t\xe9"])
def test_what_is_not_utf8_text_is_refused(read, content):
    assert "not UTF-8" in str(*read("a.txt", content))


@pytest.mark.parametrize("padding", [0, 100_000])
def test_xml_entities_are_neither_fetched_nor_exploded(read, write, padding):
    secret = write({"secret": "SECRET"}) / "secret"
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    for declarations in (
        f'<!ENTITY e10 SYSTEM "{secret.as_uri()}">',
        f'<!ENTITY e0 "SECRET">{laughs}',
    ):
        [item] = read(
            "a.xml",
            f"<!DOCTYPE PubmedArticleSet [{' ' * padding}{declarations}]>"
            f"<PubmedArticleSet>{ARTICLE.format(1, '&e10;')}</PubmedArticleSet>",
        )
        assert "SECRET" not in str(item)
        assert padding or "declares entities" in item.problem


@pytest.mark.parametrize("format", ["jsonl", "bioc-json"])
def test_bottomless_json_is_refused(read, format):
    [fault] = read("a.json", "[" * 200_000, format=format)
    assert fault.path.name == "a.json"
