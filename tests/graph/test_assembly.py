from itertools import combinations
from random import Random

import networkx
import numpy as np
import pytest

from spacy_bioevent.graph.assembly import Assembler, Edge, TooManyEvents
from spacy_bioevent.graph.candidates import find_candidates
from spacy_bioevent.graph.labels import Label, LabelSet
from spacy_bioevent.graph.projection import Projection
from spacy_bioevent.learning.trainer import Trainer
from spacy_bioevent.limits import MAX_NESTING
from spacy_bioevent.model.settings import Settings
from spacy_bioevent.schema import EVENT, Frame, Schema

FRAME = Frame(
    frozenset({("Theme", "P"), ("Theme", EVENT), ("Cause", EVENT)}),
    frozenset({"Theme"}),
    frozenset({("Theme", "Theme"), ("Cause", "Theme")}),
    False,
)
LABELS = LabelSet(Schema(["P"], [], {}, ["Theme", "Cause"], [], {"Reg": FRAME}), {})
REG = LABELS.numbers[Label(("Reg",))]


def edges_of(*rows):
    """Nodes from 100 on are entities."""
    return [
        Edge(n, s, t, role, "P" if t >= 100 else EVENT, m) for n, (s, t, role, m) in enumerate(rows)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_groups_are_the_maximal_cliques(seed):
    random = Random(seed)
    partners = {pair for pair in combinations(range(7), 2) if random.random() < 0.5}
    edges = edges_of(*((0, 100 + n, "Theme", 1) for n in range(7)))
    drafts = Assembler(LABELS, partners).sentence({0: REG}, edges)
    graph = networkx.Graph(list(partners))
    graph.add_nodes_from(range(7))
    found = sorted([edge.number for edge in draft.edges] for draft in drafts)
    assert found == sorted(map(sorted, networkx.find_cliques(graph)))


def test_a_cycle_loses_its_weakest_edge_or_else_its_sentence():
    edges = edges_of((0, 1, "Theme", 2), (1, 0, "Cause", 0.5), (1, 100, "Theme", 0.1))
    inner, outer = Assembler(LABELS, {(1, 2)}).sentence({0: REG, 1: REG}, edges)
    assert (inner.args, outer.args) == ([("Theme", 100)], [("Theme", inner)])
    assert Assembler(LABELS, {(1, 2)}, "drop").sentence({0: REG, 1: REG}, edges) == []


def test_an_event_without_its_required_role_takes_its_parent_with_it():
    assert Assembler(LABELS, set()).sentence({0: REG, 1: REG}, edges_of((0, 1, "Theme", 1))) == []


def test_nesting_past_the_limit_is_refused():
    depth = MAX_NESTING + 1
    edges = edges_of(
        *((n, n + 1, "Theme", 1) for n in range(depth - 1)), (depth - 1, 100, "Theme", 1)
    )
    with pytest.raises(TooManyEvents):
        Assembler(LABELS, set()).sentence(dict.fromkeys(range(depth), REG), edges)


def test_events_become_a_graph_and_come_back(demo_data):
    trainer = Trainer(demo_data, Settings())
    labels, lexicon = trainer.labels, trainer.lexicon_for(demo_data.passages)
    for passage in demo_data.passages:
        graph = find_candidates(passage.analysis, lexicon, labels)
        gold = Projection([passage.document], passage.analysis, graph, labels)
        assert not gold.losses
        kinds, ends = np.array(labels.schema.kinds)[graph.kinds], (graph.sources, graph.targets)
        edges = [
            Edge(n, ends[0][n], ends[1][n], labels.roles[gold.edges[n]], kinds[ends[1][n]], 1)
            for n in gold.edges.nonzero()[0]
        ]
        partners = {pair for *_, own in gold.placed for pair in combinations(sorted(own), 2)}
        drafts = Assembler(labels, partners).sentence(
            {n: gold.nodes[n] for n in gold.nodes.nonzero()[0]}, edges
        )
        expected = [(node, event.type, sorted(own)) for event, node, own in gold.placed]
        assert len(expected) == len(passage.document.events)
        assert sorted((d.node, d.type, [e.number for e in d.edges]) for d in drafts) == sorted(
            expected
        )
