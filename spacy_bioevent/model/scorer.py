"""The linear scorer, as a thinc model.

Its one parameter is a hashed weight table. A step touches a few thousand of its millions of
weights, so the backward pass returns sparse gradients for the learner to apply in place. It never
calls `inc_grad`, which would make thinc's optimizers sweep the whole table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from thinc.model import Model

from ..decoding.decoder import Scores
from ..graph.labels import LabelSet
from ..sparse.arrays import Floats
from ..sparse.updates import Gradient
from ..sparse.weights import score
from .encoder import Encoder
from .problem import Problem
from .settings import Settings

#: From a `Problem`. thinc would type the gradient as the input, and here it is not.
Scorer = Model[Any, Scores]
#: The names of the columns for nodes, and for edges.
Columns = tuple[list[str], list[str]]


@dataclass
class Layout:
    """What the table's columns stand for, and how they add up to labels and roles.

    A label of several types scores its own column plus those of its types, so that what is known
    of a type serves every label that has it.
    """

    node_columns: list[str]
    edge_columns: list[str]
    to_labels: Floats
    to_roles: Floats
    #: 0 where a node of some kind can take a label, else minus infinity.
    barred: Floats
    labels: LabelSet

    @classmethod
    def of(cls, labels: LabelSet, settings: Settings, earlier: Columns | None = None) -> "Layout":
        """An `earlier` model's columns keep their places, so that its weights stay valid."""
        # Baek and Park count a type against a graph that lacks it as much as for one that has
        # it, and give weights to an edge with no role too.
        signed = settings.form == "baek-park"
        own_columns = settings.labels == "composite"
        node_columns, edge_columns = earlier or ([], [""])
        parts = [{*label.types, *[label.name] * own_columns} - {""} for label in labels.labels]
        nodes = list(dict.fromkeys([*node_columns, *(n for part in parts for n in sorted(part))]))
        edges = list(dict.fromkeys([*edge_columns, *labels.roles]))
        to_labels = np.array([[name in part for part in parts] for name in nodes], np.float32)
        to_roles = np.array([[name == role for role in labels.roles] for name in edges], np.float32)
        to_roles[0] = -float(signed)
        to_roles[:, 0] = 0
        barred = np.where(labels.fits, 0, -np.inf).astype(np.float32)
        return cls(nodes, edges, to_labels * (1 + signed), to_roles, barred, labels)

    @property
    def columns(self) -> Columns:
        return self.node_columns, self.edge_columns


def build_scorer(
    layout: Layout | None = None, weights: Floats | None = None, encoder: Encoder | None = None
) -> Scorer:
    """The `encoder`, if there is one, is one more term of the sum."""
    attrs = {"layout": layout, "encoder": encoder}
    return Model("bioevent_scorer", _forward, params={"W": cast(Any, weights)}, attrs=attrs)


def weights_of(scorer: Scorer) -> Floats:
    return cast(Floats, scorer.get_param("W"))


def set_weights(scorer: Scorer, weights: Floats) -> None:
    scorer.set_param("W", cast(Any, weights))


def _forward(
    model: Scorer, problem: Problem, is_train: bool
) -> tuple[Scores, Callable[[Scores], list[Gradient]]]:
    weights, layout, graph = weights_of(model), model.attrs["layout"], problem.graph
    node_bags, edge_bags, bond_bags = problem.bags
    nodes = (
        score(weights, node_bags, len(graph.tokens), len(layout.node_columns)) @ layout.to_labels
    )
    edges = (
        score(weights, edge_bags, len(graph.targets), len(layout.edge_columns)) @ layout.to_roles
    )
    bonds = score(weights, bond_bags, len(problem.bonds.pairs) if problem.bonds else 0, 1)
    nodes += layout.barred[graph.kinds]
    if encoder := model.attrs["encoder"]:
        encoded = encoder(problem, layout.labels)
        nodes += encoded.nodes
        edges += encoded.edges

    def backprop(d_scores: Scores) -> list[Gradient]:
        return [
            (node_bags, d_scores.nodes @ layout.to_labels.T),
            (edge_bags, d_scores.edges @ layout.to_roles.T),
            (bond_bags, d_scores.bonds[:, None]),
        ]

    return Scores(nodes, edges, bonds.ravel()), backprop
