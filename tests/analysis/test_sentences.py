import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_bioevent.analysis.lexemes import Column
from spacy_bioevent.analysis.sentences import split, split_sentences
from spacy_bioevent.limits import MAX_SENTENCE_PIECES

SENTENCES = [
    "As Fig. 2 shows, Smith et al. (1999) found IL-2 in E. coli, i.e. at 0.5 mM vs. none.",
    "p53 was bound by protein kinase C.",
    "c-Jun activates NF-kappa B (see ref. 4).",
    "Does it need NO?",
    "We think so.",
]


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


def pieces(text, entities=()):
    tokens, _ = split([text], [entities])
    return [text[a:b] for a, b in zip(tokens[Column.start], tokens[Column.end], strict=True)]


def test_abbreviations_end_no_sentence_and_gene_names_start_them():
    assert sentences(" ".join(SENTENCES)) == SENTENCES


@pytest.mark.parametrize("width", range(24, 90, 5))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wraps_change_nothing(width, line_end):
    text = line_end.join(textwrap.wrap(" ".join(SENTENCES), width))
    assert ["".join(s.split()) for s in sentences(text)] == ["".join(s.split()) for s in SENTENCES]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_needs_no_full_stop(gap):
    assert (
        sentences(f"A role for STAT1{gap}" + "IL-4 is a cytokine. " * 12)[0] == "A role for STAT1"
    )


def test_words_split_at_marks_and_at_the_edges_of_entities():
    assert pieces("IL-2-induced p50/p65") == ["IL", "-", "2", "-", "induced", "p50", "/", "p65"]
    assert pieces("H3K27 pSTAT3", [(0, 2), (7, 12)]) == ["H3", "K27", "p", "STAT3"]


def test_no_sentence_ends_inside_an_entity():
    assert len(split(["The St. John. Factor binds."], [[(4, 20)]])[0].documents) == 1


def test_a_run_past_the_limit_is_cut_and_loses_no_piece():
    tokens, cuts = split(["A1, " * 1000], [()])
    assert len(tokens) == 2000
    assert cuts == tokens.bounds[1:-1].tolist()
    assert max(tokens.bounds[1:] - tokens.bounds[:-1]) <= MAX_SENTENCE_PIECES


@given(st.lists(st.text(st.characters() | st.sampled_from(".\n -)Aa")), min_size=1, max_size=3))
def test_every_letter_is_in_one_sentence_whatever_the_batch(texts):
    together = split(texts, [()] * len(texts))[0].sentence_spans()
    assert together == [split_sentences(text) for text in texts]
    for text in texts:
        assert list(filter(str.isalnum, "".join(sentences(text)))) == list(
            filter(str.isalnum, text)
        )
