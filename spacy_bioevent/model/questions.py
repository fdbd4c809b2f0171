"""What is left to decide once a graph is chosen: yes-or-no questions for one more linear model.

Which of a trigger's arguments share an event? Is an event denied, or hedged? How far does a
trigger or a site reach? The same questions are put to a gold graph, to train that model.
"""

from functools import cached_property
from itertools import combinations, groupby

import numpy as np

from ..features.attributes import attribute_features
from ..features.context import Context
from ..features.extents import extent_features
from ..features.pairs import pair_features
from ..graph.candidates import Labelling
from ..graph.labels import TRIGGER, LabelSet
from ..sparse.arrays import Ints
from ..sparse.weights import Bag

#: The log-odds of an attribute before any feature is seen, so that little data means no marks.
ATTRIBUTE_PRIOR = -2.5

#: What an attribute can be read from: a trigger, one of its edges, and an edge of the event that
#: this leads to, with -1 for none. "X raises the expression of Y but not Z" needs all three.
Part = tuple[int, int, int]


class Questions:
    def __init__(self, context: Context, labelling: Labelling, labels: LabelSet) -> None:
        self.context, self.labelling, self.labels = context, labelling, labels
        graph = context.graph
        self.nodes = labelling.nodes.nonzero()[0]
        self.edges = labelling.edges.nonzero()[0]
        self.triggers = self.nodes[graph.kinds[self.nodes] == TRIGGER]
        self._label_symbols = labels.label_symbols[labelling.nodes]
        self._role_symbols = labels.role_symbols[labelling.edges]

    @cached_property
    def pairs(self) -> Ints:
        """Each two edges of a trigger whose roles can share an event."""
        sources = self.context.graph.sources[self.edges]
        table = np.array(
            (sources, self.labelling.nodes[sources], self.labelling.edges[self.edges], self.edges)
        )
        pairs = [
            (first[3], second[3])
            for _, own in groupby(table.T.tolist(), lambda row: row[0])
            for first, second in combinations(own, 2)
            if (first[1], first[2], second[2]) in self.labels.companions
        ]
        return np.array(pairs, np.int64).reshape(-1, 2)

    def pair_bags(self) -> list[Bag]:
        labels = self._label_symbols[self.context.graph.sources[self.pairs[:, 0]]]
        return pair_features(self.context, self.pairs, self._role_symbols[self.pairs], labels)

    @cached_property
    def attribute_keys(self) -> list[Part]:
        """Each trigger, each of its edges, and each edge of a trigger that such an edge leads to."""
        graph = self.context.graph
        outgoing: dict[int, list[tuple[int, int]]] = {node: [] for node in self.triggers.tolist()}
        ends = np.array((self.edges, graph.sources[self.edges], graph.targets[self.edges]))
        for edge, source, target in ends.T.tolist():
            outgoing[source].append((edge, target))
        keys = []
        for node, own in outgoing.items():
            keys.append((node, -1, -1))
            for edge, target in own:
                keys.append((node, edge, -1))
                # With one argument, the inner event tells none of the outer ones apart.
                if len(below := outgoing.get(target, ())) > 1:
                    keys += [(node, edge, inner) for inner, _ in below]
        return keys

    def attribute_bags(self) -> list[Bag]:
        graph = self.context.graph
        sources, edges, inner = np.array(self.attribute_keys, np.int64).reshape(-1, 3).T
        last, has_edge = np.where(inner < 0, edges, inner), edges >= 0
        targets, roles = sources.copy(), np.zeros_like(sources)
        targets[has_edge] = graph.targets[last[has_edge]]
        roles[has_edge] = self._role_symbols[edges[has_edge]] + (inner[has_edge] >= 0)
        nested = np.zeros(len(graph.tokens), bool)
        nested[graph.targets[self.edges]] = True
        described = self._label_symbols[sources], roles, nested[sources]
        return attribute_features(self.context, sources, targets, *described, self.triggers)

    def extent_bags(self) -> tuple[list[Bag], Ints]:
        return extent_features(self.context, self.nodes, self._label_symbols[self.nodes])
