"""Each decoder against enumeration, on small random problems."""

from itertools import combinations, product

import numpy as np
import pytest

from spacy_bioevent.decoding.decoder import Rules, Scores, decode, total
from spacy_bioevent.graph.bonds import Bonds
from spacy_bioevent.graph.candidates import Candidates, Labelling
from spacy_bioevent.graph.labels import FIRST_ENTITY, TRIGGER, LabelSet, learn_composites
from spacy_bioevent.model.scorer import Layout
from spacy_bioevent.model.settings import Settings
from spacy_bioevent.schema import EVENT, Frame, Schema

THEME = 1
# Two triggers, then two entities; each trigger has an edge to every other node.
KINDS = np.array([TRIGGER, TRIGGER, FIRST_ENTITY, FIRST_ENTITY])
GRAPH = Candidates(
    *(np.arange(4), KINDS, None, None, np.array([0, 4]), np.array([0, 3, 6, 6, 6])),
    *(np.array([0, 0, 0, 1, 1, 1]), np.array([1, 2, 3, 0, 2, 3])),
)
BINDERS = np.array([False, True, False, False])
BONDS = Bonds(
    np.array([[2, 3]]),
    np.array([0, 1]),
    np.array([[0, 1, 2], [1, 4, 5]]),
    np.array([0, 2]),
    THEME,
    BINDERS,
)


def random_problem(random, model):
    permits, needs = random.random((4, 3, 3)) < 0.7, random.random((4, 3)) < 0.4
    permits[0] = permits[:, :, 0] = needs[0] = needs[:, 0] = False
    nodes, edges = random.normal(size=(4, 4)), random.normal(size=(6, 3))
    nodes[2:], nodes[:, 0], edges[:, 0] = -np.inf, 0, 0
    return Scores(nodes, edges, random.normal(1, 1, int(model == 3))), Rules(permits, needs)


def choices(node, rules):
    kinds = KINDS[GRAPH.targets[3 * node : 3 * node + 3]]
    for label, roles in product(range(len(rules.needs)), product(range(3), repeat=3)):
        permitted = all(
            not r or rules.permits[label, k, r] for k, r in zip(kinds, roles, strict=True)
        )
        if permitted and (not rules.needs[label].any() or rules.needs[label, list(roles)].any()):
            yield label, roles


def feasible(rules, model):
    for (first, ones), (second, twos) in product(choices(0, rules), choices(1, rules)):
        if model > 1 and ((ones[0] and not second) or (twos[0] and not first)):
            continue
        nodes, edges = (first, second, 0, 0), ones + twos
        if model < 3:
            yield nodes, edges, ()
        else:
            yield nodes, edges, (0,)
            if any(
                BINDERS[n] and r[1:] == (THEME, THEME) for n, r in ((first, ones), (second, twos))
            ):
                yield nodes, edges, (1,)


@pytest.mark.parametrize(("model", "at_least"), [(1, 100), (2, 95), (3, 75)])
def test_a_converged_decoding_is_the_optimum(model, at_least):
    random, n_converged = np.random.default_rng(model), 0
    for _ in range(100):
        scores, rules = random_problem(random, model)
        found, [converged] = decode(
            scores, GRAPH, rules, model=model, bonds=BONDS if model == 3 else None
        )
        if converged:
            n_converged += 1
            graphs = set(feasible(rules, model))
            best = max(total(scores, Labelling(*(np.array(p, int) for p in g))) for g in graphs)
            assert tuple(tuple(part) for part in found) in graphs
            assert total(scores, found) == pytest.approx(best)
    assert n_converged >= at_least


def test_the_multi_label_form_finds_baek_and_parks_optimum():
    """Their score: each type counts for a word that has it, and against one that has not."""
    frame = Frame(
        frozenset(product(("Theme", "Cause"), ("P", EVENT))),
        frozenset({"Theme"}),
        frozenset(),
        False,
    )
    schema = Schema(["P"], [], {}, ["Theme", "Cause"], [], dict.fromkeys("ABC", frame))
    labels = LabelSet(schema, learn_composites([], schema, "multi"))
    layout = Layout.of(labels, Settings(labels="multi", form="baek-park"))
    random = np.random.default_rng(0)
    for _ in range(50):
        by_type, by_role = random.normal(size=(4, 3)), random.normal(size=(6, 3))

        def theirs(node, types, roles, by_type=by_type, by_role=by_role):
            signs = [1 if name in types else -1 for name in layout.node_columns]
            return by_type[node] @ signs + by_role[3 * node + np.arange(3), roles].sum()

        scores = Scores(
            by_type @ layout.to_labels + layout.barred[KINDS], by_role @ layout.to_roles
        )
        found, _ = decode(scores, GRAPH, Rules(labels.permits, labels.needs), model=1)
        for node in (0, 1):
            sets = [types for size in (1, 2, 3) for types in combinations("ABC", size)]
            options = [
                ((), (0, 0, 0)),
                *product(sets, (r for r in product(range(3), repeat=3) if THEME in r)),
            ]
            chosen = labels.labels[found.nodes[node]].types, found.edges[3 * node : 3 * node + 3]
            assert theirs(node, *chosen) == pytest.approx(max(theirs(node, *o) for o in options))
