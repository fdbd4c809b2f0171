"""Riedel and McCallum's (2011) three models, as one decoder with more or fewer constraints.

Model 1: a trigger has the edges that its label needs and only those that it permits. Triggers are
then independent, and one sweep finds each one's best label and edges exactly.

Model 2: an edge into a trigger or detail needs that node to be labelled. Model 3: a bound pair
needs a binding trigger with an edge to each of the two. Both are solved by dual decomposition:
each constraint has a price, added to the scores of Model 1 and moved by subgradient steps. When no
price moves, the graph is feasible and optimal.
"""

from typing import NamedTuple

import numpy as np

from ..graph.bonds import Bonds
from ..graph.candidates import Candidates, Labelling
from ..graph.labels import FIRST_ENTITY
from ..sparse.arrays import Bools, Floats, Ints
from ..sparse.compiler import kernel, subroutine

ROUNDS = 100


class Scores(NamedTuple):
    """What each label of a node, each role of an edge and each bond gains over none.

    Column 0 stands for none and holds 0. A label that a node cannot take holds minus infinity.
    """

    nodes: Floats
    edges: Floats
    bonds: Floats = np.zeros(0, np.float32)


class Rules(NamedTuple):
    """As in `LabelSet`."""

    permits: Bools
    needs: Bools


def total(scores: Scores, labelling: Labelling) -> float:
    """A graph's score."""
    nodes, edges = labelling.nodes.nonzero()[0], labelling.edges.nonzero()[0]
    return float(
        scores.nodes[nodes, labelling.nodes[nodes]].sum()
        + scores.edges[edges, labelling.edges[edges]].sum()
        + scores.bonds @ labelling.bonds
    )


def decode(
    scores: Scores, graph: Candidates, rules: Rules, *, model: int, bonds: Bonds | None = None
) -> tuple[Labelling, Bools]:
    """The best labelling, and for each sentence whether it is proved to be so."""
    labelling = Labelling(*(np.zeros(len(part), np.int64) for part in scores))
    converged = np.zeros(len(graph.bounds) - 1, bool)
    pairing = None
    if bonds is not None:
        pairing = (*bonds[1:], scores.bonds, np.zeros(bonds.ways.shape), labelling.bonds)
    _decode(
        np.array(scores.nodes, np.float64, order="C"),
        np.array(scores.edges, np.float64, order="C"),
        *(graph.bounds, graph.edge_bounds, graph.targets, graph.kinds[graph.targets], *rules),
        *(model > 1, np.zeros(len(graph.targets)), pairing),
        *(labelling.nodes, labelling.edges, converged),
    )
    return labelling, converged


@subroutine
def _attach(
    edge_scores: Floats,
    first: int,
    last: int,
    kinds: Ints,
    permits: Bools,
    needs: Bools,
    roles: Ints,
) -> float:
    """Give a trigger's edges their best roles under one label, and return their total."""
    total, regret, forced, forced_role = 0.0, 0.0, -1, 0
    for role in range(len(needs)):
        if needs[role]:
            regret = np.inf
    for edge in range(first, last):
        best, roles[edge] = 0.0, 0
        for role in range(1, len(needs)):
            if permits[kinds[edge], role] and edge_scores[edge, role] > best:
                best, roles[edge] = edge_scores[edge, role], role
        total += best
        for role in range(1, len(needs)):
            if (
                needs[role]
                and permits[kinds[edge], role]
                and best - edge_scores[edge, role] < regret
            ):
                regret, forced, forced_role = best - edge_scores[edge, role], edge, role
    if forced >= 0:
        roles[forced] = forced_role
    return total - regret


@subroutine
def _bind(
    sentence: int,
    step: float,
    node_scores: Floats,
    edge_scores: Floats,
    pairing: tuple,
    labels: Ints,
    roles: Ints,
) -> tuple[float, bool]:
    """Choose each pair's cheapest way, then move the prices of what that way needs."""
    bounds, ways, way_bounds, role, binders, scores, prices, bound = pairing
    total, moved = 0.0, False
    for pair in range(bounds[sentence], bounds[sentence + 1]):
        best, chosen = 0.0, -1
        for way in range(way_bounds[pair], way_bounds[pair + 1]):
            gain = scores[pair] - prices[way, 0] - prices[way, 1] - prices[way, 2]
            if gain > best:
                best, chosen = gain, way
        total += best
        bound[pair] = chosen >= 0
        for way in range(way_bounds[pair], way_bounds[pair + 1]):
            for part in range(3):
                at = ways[way, part]
                met = roles[at] == role if part else binders[labels[at]]
                change = max(step * (int(way == chosen) - int(met)), -prices[way, part])
                if change != 0:
                    moved = True
                    prices[way, part] += change
                    if part:
                        edge_scores[at, role] += change
                    else:
                        for label in range(len(binders)):
                            node_scores[at, label] += change * binders[label]
    return total, moved


@kernel
def _decode(
    node_scores: Floats,
    edge_scores: Floats,
    bounds: Ints,
    edge_bounds: Ints,
    targets: Ints,
    kinds: Ints,
    permits: Bools,
    needs: Bools,
    consistent: bool,
    prices: Floats,
    pairing: tuple | None,
    labels: Ints,
    roles: Ints,
    converged: Bools,
) -> None:
    for sentence in range(len(bounds) - 1):
        step, last_dual = 1.0, np.inf
        for _ in range(ROUNDS):
            dual = 0.0
            for node in range(bounds[sentence], bounds[sentence + 1]):
                first, last = edge_bounds[node], edge_bounds[node + 1]
                ceiling = 0.0
                for edge in range(first, last):
                    top = 0.0
                    for role in range(1, edge_scores.shape[1]):
                        if edge_scores[edge, role] > top:
                            top = edge_scores[edge, role]
                    ceiling += top
                best, chosen = 0.0, 0
                for label in range(1, len(permits)):
                    if node_scores[node, label] + ceiling > best:
                        total = node_scores[node, label] + _attach(
                            edge_scores, first, last, kinds, permits[label], needs[label], roles
                        )
                        if total > best:
                            best, chosen = total, label
                _attach(edge_scores, first, last, kinds, permits[chosen], needs[chosen], roles)
                labels[node] = chosen
                dual += best
            moved = False
            for edge in range(edge_bounds[bounds[sentence]], edge_bounds[bounds[sentence + 1]]):
                if consistent and kinds[edge] < FIRST_ENTITY:
                    change = step * ((roles[edge] > 0) - (labels[targets[edge]] > 0))
                    if change < -prices[edge]:
                        change = -prices[edge]
                    if change != 0:
                        moved = True
                        prices[edge] += change
                        for role in range(1, edge_scores.shape[1]):
                            edge_scores[edge, role] -= change
                        for label in range(1, len(permits)):
                            node_scores[targets[edge], label] += change
            if pairing is not None:
                total, rebound = _bind(
                    sentence, step, node_scores, edge_scores, pairing, labels, roles
                )
                dual, moved = dual + total, moved or rebound
            if not moved:
                converged[sentence] = True
                break
            if dual > last_dual - 1e-6:
                step *= 0.7
            last_dual = dual
