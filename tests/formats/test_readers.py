import json
import sys

import pytest

from spacy_bioevent import Document, InputError
from spacy_bioevent.formats.inputs import read_inputs


def sections(document):
    return [(s.label, document.text[s.start_char : s.end_char]) for s in document.sections]


def entities(document):
    assert all(document.text[e.start_char : e.end_char] == e.text for e in document.entities)
    return [(entity.text, entity.label, entity.kb_id) for entity in document.entities]


def test_text_keeps_its_bom_and_line_ends(read):
    assert read("a.b.TXT", "\ufeffIL-4\r\nbinds.") == [Document("a.b", "\ufeffIL-4\r\nbinds.")]


def test_jsonl_needs_only_a_text(read):
    first, second = read(
        "in.jsonl",
        '\ufeff{"text": "IL-4", "year": 1999}\r\n\n'
        '{"id": 7, "text": "IL-4", '
        '"entities": [{"label": "Gene", "start": 0, "end": 4, "kb_id": 3565}]}',
    )
    assert (first.id, first.entities) == ("in-1", None)
    assert (second.id, entities(second)) == ("7", [("IL-4", "Gene", "3565")])


EVENT = {"id": "E1", "type": "Binding", "trigger": {"start": 0, "end": 1}}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"abstract": "a"}, '"text" is missing'),
        ({"text": 5}, "should be a string"),
        (["a"], "expected an object"),
        ({"text": "\ud800"}, "not UTF-8"),
        ({"text": "a", "id": "\ud800"}, "not UTF-8"),
        ({"text": "a", "events": [EVENT | {"type": "\ud800"}]}, "not UTF-8"),
        ({"text": "a", "format_version": 2}, "upgrade"),
        (
            {"text": "ab", "entities": [{"label": "G", "start": 0, "end": 1, "text": "b"}]},
            "not 'b'",
        ),
        ({"text": "a", "events": [EVENT, EVENT]}, "used twice"),
        ({"text": "a", "events": [EVENT | {"args": [{"role": "A", "ref": "T1"}]}]}, "not defined"),
        ({"text": "a", "events": [EVENT | {"args": [{"role": "A", "ref": "E1"}]}]}, "own argument"),
    ],
)
def test_a_bad_json_record_costs_only_itself(read, record, message):
    before, fault, after = read(
        "a.jsonl", f'{{"text": "a"}}\n{json.dumps(record)}\n{{"text": "b"}}'
    )
    assert (before.text, fault.line, after.text) == ("a", 2, "b")
    assert message in fault.problem


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n7,"IL-4, a ""factor"";\nbinds"\n'),
        ("a.csv", '\ufeffMy export\r\n\r\n Text ;PMID\r\n"IL-4, a ""factor"";\nbinds";7\r\n;\r\n'),
        ("a.tsv", 'year\tid\ttext\n1999\t7\t"IL-4, a ""factor"";\nbinds"'),
    ],
)
def test_tables_as_spreadsheets_save_them(read, name, content):
    assert read(name, content) == [Document("7", 'IL-4, a "factor";\nbinds')]


def test_table_columns_can_be_named_and_a_title_joins_its_abstract(read):
    content = "key,title,abstract,body\nk,A title,An abstract.,The body.\n"
    assert sections(*read("a.csv", content)) == [("title", "A title"), ("abstract", "An abstract.")]
    assert read("a.csv", content, text_column="Body", id_column="key") == [
        Document("k", "The body.")
    ]
    assert "no header names a column 'x'" in str(*read("a.csv", content, text_column="x"))
    assert "no column 'x'" in str(*read("a.csv", content, id_column="x"))


def test_a_row_that_would_be_misread_is_refused(read):
    comma, good, quote = read("a.csv", f'id,text\n1,IL-4, IL-6\n2,{"a" * 200_000}\n3,"open\n4,b\n')
    assert (comma.line, len(good.text), quote.line) == (2, 200_000, 4)


def test_medline_joins_wrapped_lines(read):
    first, second = read(
        "export.txt",
        "\nPMID- 1\r\nTI  - IL-4 binds\r\n      STAT6.\r\nAU  - Doe J\r\n      and others\r\n"
        "AB  - It does.\r\n\r\nPMID- 2\r\nBTI - A book\r\n",
    )
    assert sections(first) == [("title", "IL-4 binds STAT6."), ("abstract", "It does.")]
    assert (first.id, second.id, second.text) == ("1", "2", "A book")


def test_pubtator_mentions_may_be_respelled_or_have_no_identifier(read):
    first, second = read(
        "export.txt",
        "1|t|TNF-α binds.\n1|a|So do IL-1β and p53.\n1\t0\t5\tTNF-a\tGene\t7124\n"
        "1\t19\t24\tIL-1beta\tGene\t-\n1\t29\t32\tp53\tGene\n1\tBind\t7124\t7157\tNovel\n2|t|None.\n",
    )
    assert entities(first) == [
        ("TNF-α", "Gene", "7124"),
        ("IL-1β", "Gene", ""),
        ("p53", "Gene", ""),
    ]
    assert (second.text, second.entities) == ("None.", None)


@pytest.mark.parametrize(
    "line", [b"2|a|\0", b"2|a|\xff", b"2\t1\t4\tp53\tGene\t1", b"9\t0\t3\tp53\tGene"]
)
def test_pubtator_goes_on_after_a_bad_record(read, line):
    before, fault, after = read("a.txt", b"1|t|A\n\n2|t|p53 binds\n" + line + b"\n\n3|t|C\n")
    assert (before.id, fault.line, after.id) == ("1", 4, "3")


def pubmed(*articles):
    records = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>{article}</Article>"
        "</MedlineCitation></PubmedArticle>\n"
        for pmid, article in articles
    )
    doctype = '<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">'
    return f"{doctype}<PubmedArticleSet>{records}</PubmedArticleSet>"


def test_pubmed_keeps_the_words_inside_inline_tags(read):
    abstract = (
        '<Abstract><AbstractText Label="RESULTS"><i>TP53</i><sup>-/-</sup> raised Ca<sup>2+</sup>, '
        "H<sub>2</sub>O and NF-&kappa;B in 10<sup>6</sup> cells.</AbstractText></Abstract>"
    )
    fault, document = read(
        "a.xml", pubmed(("", ""), (5, f"<ArticleTitle>T</ArticleTitle>{abstract}"))
    )
    assert (fault.line, document.id) == (1, "5")
    assert sections(document) == [
        ("title", "T"),
        ("abstract: results", "TP53-/- raised Ca2+, H2O and NF-κB in 10^6 cells."),
    ]


def test_a_search_with_no_results_is_no_fault_but_the_wrong_format_is(read):
    assert read("a.xml", pubmed()) == []
    assert "no <PubmedArticle>" in str(*read("a.xml", "<article/>", format="pubmed"))


def test_jats_loses_citations_but_not_genotypes(read):
    article = (
        '<article><front><article-meta><article-id pub-id-type="pmc">{}</article-id></article-meta>'
        "</front><body><sec><title>Results</title><sec><p>In p53(-/-) mice, p65<xref "
        'ref-type="bibr">12</xref> rose [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2'
        "</xref>].</p></sec></sec></body></article>"
    )
    first, second = read(
        "a.xml", f"<pmc-articleset>{article.format(1)}{article.format(2)}</pmc-articleset>"
    )
    assert (first.id, second.id) == ("PMC1", "PMC2")
    assert sections(first) == [("results", "Results"), ("results", "In p53(-/-) mice, p65 rose.")]


def bioc(offset, start, length):
    lists = {"sentences": [], "annotations": [], "relations": []}
    mention = {
        "id": "1",
        "infons": {"type": "Gene", "identifier": "7124"},
        "text": "TNF-a",
        "locations": [{"offset": start, "length": length}],
    }
    first = lists | {"offset": 0, "infons": {"type": "title"}, "text": "On β"}
    second = lists | {
        "offset": offset,
        "infons": {"type": "abstract"},
        "text": "γδ and TNF-α bind.",
    }
    return lists | {
        "id": "9",
        "infons": {},
        "passages": [first, second | {"annotations": [mention]}],
    }


@pytest.mark.parametrize("place", [(5, 12, 5), (6, 15, 6), (4, 11, 5), (10**9, 10**9 + 7, 5)])
def test_bioc_offsets_in_a_later_passage_as_characters_or_bytes(read, place):
    [document] = read("a.json", json.dumps({"documents": [bioc(*place)]}))
    assert entities(document) == [("TNF-α", "Gene", "7124")]
    assert sections(document) == [("title", "On β"), ("abstract", "γδ and TNF-α bind.")]


@pytest.mark.parametrize(
    "layout",
    ['\ufeff[{"documents": [%s]}, {"documents": [%s]}]', '{"PubTator3": [%s, %s]}', "%s\n%s"],
)
def test_bioc_json_in_any_wrapping_goes_on_after_a_misplaced_mention(read, layout):
    fault, document = read(
        "a.json", layout % (json.dumps(bioc(5, 8, 5)), json.dumps(bioc(5, 12, 5)))
    )
    assert "document 9: the text at 8 to 13" in fault.problem
    assert document.id == "9"


def test_a_missing_library_gives_the_install_command(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml.etree", None)
    assert 'pip install "spacy-bioevent[formats]"' in str(*read("a.xml", pubmed()))


@pytest.mark.parametrize(
    ("name", "documents"),
    [
        ("pubmed-xml", 183),
        ("medline", 4),
        ("jats", 4),
        ("pubtator", 11),
        ("bioc", 30),
        ("brat", 35),
    ],
)
def test_real_files(shared, name, documents):
    items = list(read_inputs([shared / "samples" / name]))
    assert not [item for item in items if isinstance(item, InputError)]
    assert sum(isinstance(item, Document) for item in items) == documents


def test_one_real_corpus_reads_alike_in_three_formats(shared):
    def mentions(name):
        return [(d.id, entities(d)) for d in read_inputs([shared / "samples" / name])]

    expected = mentions("pubtator/NCBIdevset-example.txt")
    assert mentions("bioc/NCBIdevset-example.xml") == expected
    assert mentions("bioc/NCBIdevset-example.json") == expected
