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

    @property
    def attribute_keys(self) -> list[int]:
        """What `attribute_bags` describes: each edge, then each trigger by its complement."""
        return [*self.edges.tolist(), *(~self.triggers).tolist()]

    def attribute_bags(self) -> list[Bag]:
        graph = self.context.graph
        sources = np.concatenate((graph.sources[self.edges], self.triggers))
        targets = np.concatenate((graph.targets[self.edges], self.triggers))
        roles = np.concatenate((self._role_symbols[self.edges], self.triggers * 0))
        nested = np.zeros(len(graph.tokens), bool)
        nested[targets[: len(self.edges)]] = True
        labels = self._label_symbols[sources]
        return attribute_features(self.context, sources, targets, labels, roles, nested[sources])

    def extent_bags(self) -> tuple[list[Bag], Ints]:
        return extent_features(self.context, self.nodes, self._label_symbols[self.nodes])
