"""A batch of sentences made ready to score."""

from dataclasses import dataclass

from ..analysis.masking import Analysis
from ..features import edges, nodes
from ..features.context import Context
from ..features.pairs import bond_features
from ..graph.bonds import Bonds, find_bonds
from ..graph.candidates import Candidates
from ..graph.labels import LabelSet
from ..sparse.weights import Bag
from .settings import Settings


@dataclass
class Problem:
    analysis: Analysis
    context: Context
    bonds: Bonds | None
    #: The features of nodes, of edges and of bonds.
    bags: tuple[list[Bag], list[Bag], list[Bag]]

    @classmethod
    def pose(
        cls, analysis: Analysis, context: Context, labels: LabelSet, settings: Settings
    ) -> "Problem":
        bonds = find_bonds(context.graph, context.lexicon, labels) if settings.model == 3 else None
        bags = (
            [bag for name in settings.node_features for bag in nodes.GROUPS[name](context)],
            [bag for name in settings.edge_features for bag in edges.GROUPS[name](context)],
            bond_features(context, bonds.pairs) if bonds else [],
        )
        if context.opinion is not None:
            bags[0].extend(nodes.opinion(context))
            bags[1].extend(edges.opinion(context))
        return cls(analysis, context, bonds, bags)

    @property
    def graph(self) -> Candidates:
        return self.context.graph
