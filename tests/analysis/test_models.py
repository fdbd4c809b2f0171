from itertools import pairwise, product

import numpy as np
import pytest

from spacy_bioevent import Document
from spacy_bioevent.analysis.entities import EntityTagger, legal_moves
from spacy_bioevent.analysis.entity_training import chain_gradient
from spacy_bioevent.analysis.lexemes import Column, symbol
from spacy_bioevent.analysis.parser_training import attachment_scores, prepare, train_parser
from spacy_bioevent.analysis.repeats import harmonise
from spacy_bioevent.analysis.sentences import split
from spacy_bioevent.workflow.sources import read_trees
from tests.running import DEMO

LEGAL = legal_moves(1)


def paths(scores, transitions):
    """Every legal path, with its score."""
    for states in product(range(len(LEGAL)), repeat=len(scores)):
        moves = list(pairwise((0, *states, 0)))
        if all(LEGAL[move] for move in moves):
            own = scores[np.arange(len(scores)), states].sum()
            yield states, own + sum(transitions[move] for move in moves)


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_and_marginals_equal_enumeration(seed):
    random = np.random.default_rng(seed)
    scores, transitions = (
        random.normal(size=(7, 5)).astype("f"),
        random.normal(size=(5, 5)).astype("f"),
    )
    bounds, right = np.array([0, 4, 7]), np.zeros((7, 5), bool)
    right[:, 0] = True
    found = EntityTagger(["X"], None, transitions).best_states(scores, bounds)
    moves = np.ascontiguousarray(np.argwhere(LEGAL))
    gradient, _ = chain_gradient(scores, right, bounds, moves, transitions.astype(float))
    for start, end in pairwise(bounds):
        every = dict(paths(scores[start:end], transitions))
        assert tuple(found[start:end]) == max(every, key=every.get)
        chances = np.exp(list(every.values())) / np.exp(list(every.values())).sum()
        marginals = sum(
            chance * np.eye(5)[list(s)] for s, chance in zip(every, chances, strict=True)
        )
        np.testing.assert_allclose(gradient[start:end], marginals - right[start:end], atol=1e-5)


def test_a_name_found_once_is_found_again_with_its_abbreviation_in_that_document_alone():
    pieces, _ = split(["growth factor (GF1) binds growth factor and GF1", "GF1"], [(), ()])
    found = harmonise(np.array([[0, 2, 0]]), pieces)
    assert found.tolist() == [[0, 2, 0], [3, 4, 0], [6, 8, 0], [9, 10, 0]]


def test_the_parser_can_learn_its_treebank(bundled):
    treebank = prepare(read_trees(DEMO / "treebank.conllu")["demo"] * 3, bundled.analyser.tagger)
    assert attachment_scores(train_parser(treebank, bits=18), treebank)["las"] > 95


def test_pieces_hang_from_their_word_and_prepositions_join_their_relation(bundled):
    text = "IL-2-induced expression of STAT1 was strong."
    _, analysis = bundled.read([Document("", text)], "predict")
    tokens = analysis.tokens
    bundled.analyser.parser(tokens)
    words = [text[a:b] for a, b in zip(tokens[Column.start], tokens[Column.end], strict=True)]
    heads = {word: words[n + tokens[Column.head][n]] for n, word in enumerate(words)}
    assert (heads["IL-2"], heads["induced"], heads["STAT1"]) == (
        "induced",
        "expression",
        "expression",
    )
    assert tokens[Column.dep][words.index("STAT1")] == symbol("nmod") ^ symbol("of")
