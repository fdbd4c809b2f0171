import pytest

from spacy_bioevent import Document
from spacy_bioevent.interactions import build_network, find_interactions, normalise_name
from spacy_bioevent.interactions.names import find_aliases
from tests.interactions.notation import annotated


def said(source, type_="Pos", target="Y", flags="", opening="", **options):
    event = f"{type_}(does, {flags} Cause={source!r}[{opening.count(source)}], Theme={target!r})"
    return find_interactions(annotated(f"{opening} {source} does {target}", event, **options))


def edges(rows, *names):
    return sorted(
        tuple(data[n] for n in names) for *_, data in build_network(rows).edges(data=True)
    )


@pytest.mark.parametrize(
    "names",
    [
        ("NF-κB", "NF-kappa B", "NF‐kappaB", "nfkb"),
        ("IL-1β", "IL-1 beta", "IL1B", "IL-1ß", "IL\u00a01ϐ"),
        ("PKCη", "PKC-eta"),
    ],
)
def test_spellings_of_one_name_share_a_key(names):
    assert len(set(map(normalise_name, names))) == 1


def test_different_names_keep_different_keys():
    names = ["IL-1α", "IL-1β", "IL-1", "IL-12", "IL-1-2", "ERK1/2", "ERK12", "PKCε", "PKCη", "-"]
    assert len(set(map(normalise_name, names)) - {""}) == len(names)


@pytest.mark.parametrize(
    ("text", "long_form"),
    [
        ("We gave tumor necrosis\nfactor-alpha (TNF-α) daily", "tumor necrosis factor-alpha"),
        ("It induced interleukin 6 (IL-6; 5 ng)", "interleukin 6"),
        ("the insulin-like growth factor 1 (IGF-1)", "insulin-like growth factor 1"),
        ("It bound a kinase (JAK2)", None),
        ("STAT3 (STAT1)", None),
        ("in many idle cells (mice)", None),
    ],
)
def test_abbreviations_are_read_from_the_text(text, long_form):
    assert next(iter(find_aliases(Document("", text)).values()), None) == long_form


def test_an_edge_counts_for_and_against_and_keeps_its_evidence():
    rows = said("X", id="a") + said("x", id="b") + said("X", id="b")
    rows += said("X", "Neg", id="c") + said("X", flags="negated,", id="d")
    rows += said("X", "Reg", flags="negated,", id="e")
    assert edges(rows, "sign", "support", "against", "documents", "negated") == [
        ("negative", 1, 4, 1, False),
        ("positive", 3, 3, 2, False),
    ]
    network = build_network(rows)
    (raises,) = (edge for edge in network["x"]["y"].values() if edge["sign"] == "positive")
    assert [row.document for row in raises["evidence"]] == ["a", "b", "b"]
    assert {row.document for row in raises["counter_evidence"]} == {"c", "d", "e"}
    assert network.nodes["x"] == {"label": "X", "kb_id": "", "names": ["X", "x"]}


@pytest.mark.parametrize("type_", ["Pos", "Reg"])
def test_what_is_only_denied_has_no_support(type_):
    assert edges(said("X", type_, flags="negated,"), "support", "against", "negated") == [
        (0, 1, True)
    ]


def test_an_edge_is_hedged_only_while_all_its_evidence_is():
    hedged = said("X", flags="speculated,")
    assert edges(hedged, "speculated") == [(True,)]
    assert edges(hedged + said("X"), "speculated") == [(False,)]


def test_partners_merge_in_either_order():
    rows = [
        row
        for text in ("X binds Y", "Y binds X")
        for row in find_interactions(annotated(text, "Binding(binds, Theme=X, Theme2=Y)"))
    ]
    assert edges(rows, "support", "directed") == [(2, False)]


def test_identifiers_decide_before_names():
    rows = said("p53", ids={"p53": "7157"}) + said("TP53", ids={"TP53": "7157"})
    rows += said("p53", ids={"p53": "22059"})
    assert set(build_network(rows)) == {"id:7157", "id:22059", "y"}
    assert edges(rows, "support") == [(1,), (2,)]


def test_one_definition_joins_both_forms_in_every_document():
    rows = said("tumor necrosis factor") + said("TNF")
    assert edges(rows, "support") == [(1,), (1,)]
    rows += said("TNF", opening="Tumor necrosis factor (TNF) acts.")
    rows += said("TNF", opening="Tumour necrosis factor (TNF) acts.")
    assert edges(rows, "support") == [(4,)]


def test_an_abbreviation_with_two_meanings_does_not_join_them():
    rows = 2 * said("AR", opening="The androgen receptor (AR) acts.") + said("AR")
    rows += said("AR", opening="Aldose reductase (AR) acts.") + said("aldose reductase")
    assert edges(rows, "support") == [(2,), (3,)]
