import textwrap
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_bioevent import BioeventError, Document, Event, Mention
from spacy_bioevent.evaluation.measure import evaluate
from spacy_bioevent.formats.standoff import read_corpus
from spacy_bioevent.limits import MAX_DOCUMENT_CHARS

TEXT = (
    "IL-4 inhibits the phosphorylation of STAT1 in human T cells. We found that TNF-α up-regulates "
    "the expression of IL-6, and that MDM2 binds to p53 in the nucleus."
)


def events(extractor, text, **options):
    return extractor.extract([Document("", text)], **options)[0].events


@pytest.mark.parametrize(
    ("text", "event"),
    [
        (
            "IL-4 inhibits the phosphorylation of STAT1.",
            "Negative_regulation(inhibits, Cause=IL-4, Theme=Phosphorylation(phosphorylation, Theme=STAT1))",
        ),
        (
            "JAK2 phosphorylates STAT3.",
            "Catalysis(phosphorylates, Cause=JAK2, Theme=Phosphorylation(phosphorylates, Theme=STAT3))",
        ),
        (
            "SIRT1 deacetylates p53.",
            "Catalysis(deacetylates, Cause=SIRT1, Theme=Deacetylation(deacetylates, Theme=p53))",
        ),
        ("MDM2 ubiquitinates p53.", "Ubiquitination(ubiquitinates, Theme=p53)"),
        ("TNF activates NF-κB.", "Positive_regulation(activates, Cause=TNF, Theme=NF-κB)"),
        (
            "EGF stimulates ERK phosphorylation.",
            "Positive_regulation(stimulates, Cause=EGF, Theme=Phosphorylation(phosphorylation, Theme=ERK))",
        ),
        (
            "IL-2 did not induce STAT6.",
            "Positive_regulation(induce, Cause=IL-2, Theme=STAT6, negated)",
        ),
        (
            "IL-2 may induce STAT6.",
            "Positive_regulation(induce, Cause=IL-2, Theme=STAT6, speculated)",
        ),
        ("IL-2 up-regulated CD25.", "Positive_regulation(up-regulated, Cause=IL-2, Theme=CD25)"),
        (
            "IL-2 induced the expression of CD25 but not Fas.",
            "Positive_regulation(induced, Cause=IL-2, Theme=Gene_expression(expression, Theme=Fas), negated)",
        ),
        ("TRAF2 binds CD40.", "Binding(binds, Theme=TRAF2, Theme=CD40)"),
        (
            "STAT1 is phosphorylated on serine 727.",
            "Phosphorylation(phosphorylated, Theme=STAT1, Site=serine 727)",
        ),
    ],
)
def test_textbook_sentences(bundled, text, event):
    assert event in map(str, events(bundled, text))
    assert event in map(str, events(bundled.without_encoder(), text))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        "🧬 " + TEXT,
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("-", "\u2010"),
        TEXT.replace("-", "\u2013"),
        TEXT.replace("α", "alpha"),
        *("\r\n".join(textwrap.wrap(TEXT, width)) + "\r\n" for width in (25, 44, 72, 84)),
    ],
)
def test_however_a_text_is_saved_its_events_are_the_same(bundled, saved):
    found, clean = events(bundled, saved), events(bundled, TEXT)
    assert len(clean) >= 5
    assert [(e.type, len(e.args), e.score) for e in found] == [
        (e.type, len(e.args), e.score) for e in clean
    ]
    for mention in (m for e in found for m in (e.trigger, *(a.value for a in e.args))):
        if isinstance(mention, Mention):
            assert (
                saved[mention.start_char : mention.end_char] == mention.text == mention.text.strip()
            )


def test_a_document_does_not_depend_on_its_batch(bundled, demo):
    documents = [replace(d, entities=None) if n % 2 else d for n, d in enumerate(demo[0])]
    assert bundled.extract(documents) == [bundled.extract([d])[0] for d in documents]


@pytest.mark.parametrize("floor", [0, 0.5, 0.9])
def test_min_score_only_filters_and_a_kept_event_keeps_its_arguments(bundled, demo, floor):
    text = " ".join(document.text for document in demo[1])
    kept = events(bundled, text, min_score=floor)
    assert (
        kept
        == [event for event in events(bundled, text, min_score=0) if event.score >= floor]
        != []
    )
    assert all(a.value in kept for e in kept for a in e.args if isinstance(a.value, Event))


@pytest.mark.parametrize(
    "obstacle",
    [
        ", ".join(f"STAT{n}" for n in range(3000)),
        "inhibition of " * 1000 + "STAT1",
        "IL-2 binds CD4 " * 500,
    ],
    ids=["gene list", "chain", "table"],
)
def test_an_endless_sentence_is_named_and_costs_no_other_events(bundled, obstacle):
    [found] = bundled.extract([Document("", f"{TEXT}\n\n{obstacle}\n\n{TEXT}")])
    assert f"at character {len(TEXT) + 2} " in found.notices[0]
    expected, shown = list(map(str, events(bundled, TEXT))), list(map(str, found.events))
    assert shown[: len(expected)] == shown[-len(expected) :] == expected


@pytest.mark.parametrize(
    "text", ["", " \n\t" * 1000, "ACGT" * 50_000, "\x00\x07\x1b", "\ud800 a"], ids=range(5)
)
def test_text_with_nothing_in_it(bundled, text):
    assert events(bundled, text) == []


def test_a_document_past_the_limit_is_refused_by_name(bundled):
    with pytest.raises(BioeventError, match="'book' has"):
        bundled.extract([Document("book", "a" * (MAX_DOCUMENT_CHARS + 1))])


WORDS = st.sampled_from("IL-2 p53 induces binding of not by ( ) . , - / up serine \n".split(" "))


@given(
    st.lists(WORDS, max_size=30).map(" ".join),
    st.lists(st.tuples(st.integers(0, 60), st.integers(1, 12)), max_size=4),
)
def test_any_words_with_any_given_spans_give_events_about_those_spans(bundled, text, spans):
    entities = [
        Mention(text[a : a + n], "Protein", a, a + n) for a, n in spans if a + n <= len(text)
    ]
    [found] = bundled.extract([Document("", text, entities)], min_score=0)
    values = [a.value for e in found.events for a in e.args if isinstance(a.value, Mention)]
    assert all(value in entities or value.label == "Entity" for value in values)
    assert all(0 <= e.score <= 1 for e in bundled.extract([Document("", text)])[0].events)


def test_accuracy_on_ge11_devel(bundled, corpus):
    gold = read_corpus(corpus("2011-ge") / "devel")
    assert evaluate(gold, bundled.extract(gold)).total.f1 > 61
    assert evaluate(gold, bundled.extract(gold, entities="predict")).total.f1 > 53
