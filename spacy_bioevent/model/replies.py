"""The model's replies to `Questions`."""

import numpy as np

from ..analysis.lexemes import Column, Kind
from ..features.extents import EXTENT
from ..graph.assembly import Draft
from ..graph.bonds import Bonds
from ..sparse.arrays import Floats, Ints
from ..sparse.weights import score
from .questions import ATTRIBUTE_PRIOR, Part, Questions

# Log-odds. A span that is too short still matches, and one that is too long does not.
_EXTEND_ABOVE = 0.5
# Denials are rare in training, and a missed one turns into a false fact.
_MARK_ABOVE = -1.2


def pair_odds(
    questions: Questions, weights: Floats, bonds: Bonds | None
) -> dict[tuple[int, int], float]:
    """The log-odds that two edges share an event. Model 3's bonds overrule them."""
    pairs, labelling = questions.pairs, questions.labelling
    if not len(pairs):
        return {}
    scores = score(weights, questions.pair_bags(), len(pairs), 1)[:, 0]
    found = dict(zip(map(tuple, pairs.tolist()), scores.tolist(), strict=True))
    if bonds is not None:
        edges = bonds.ways[:, 1:]
        odds = 2.0 * labelling.bonds.repeat(np.diff(bonds.way_bounds)) - 1
        chosen = (labelling.edges[edges] == bonds.role).all(axis=1)
        found.update(zip(map(tuple, edges[chosen].tolist()), odds[chosen].tolist(), strict=True))
    return found


def extents(questions: Questions, weights: Floats) -> tuple[Ints, Ints]:
    """Where each labelled node starts and ends in its document, grown from its anchor."""
    tokens, anchors = questions.context.tokens, questions.context.graph.tokens[questions.nodes]
    bags, neighbours = questions.extent_bags()
    kinds = tokens.table[neighbours, Column.kind]
    wanted = score(weights, bags, len(neighbours), 1)[:, 0] > _EXTEND_ABOVE
    wanted &= (neighbours >= 0) & (kinds != Kind.ENTITY)
    reached = wanted.reshape(-1, 2, EXTENT).cumprod(axis=2)
    # A span never ends in a hyphen or another mark.
    solid = (kinds < Kind.ENTITY).reshape(-1, 2, EXTENT)
    left, right = (reached * solid * np.arange(1, EXTENT + 1)).max(axis=2).T
    offsets = tokens.offsets[tokens.documents[tokens.sentences[anchors]]]
    starts, ends = (
        tokens.table[anchors - left, Column.start],
        tokens.table[anchors + right, Column.end],
    )
    return starts - offsets, ends - offsets


class Attributes:
    """An event has the attributes of its trigger and those of its other parts."""

    def __init__(self, questions: Questions, weights: Floats) -> None:
        names, keys = questions.labels.schema.attributes, questions.attribute_keys
        odds = ATTRIBUTE_PRIOR + score(weights, questions.attribute_bags(), len(keys), len(names))
        self._found: dict[Part, list[tuple[float, str, str]]] = {}
        for item, column in zip(*(odds > _MARK_ABOVE).nonzero(), strict=True):
            self._found.setdefault(keys[item], []).append((odds[item, column], *names[column]))

    def of(self, draft: Draft) -> tuple[tuple[str, str], ...]:
        if not self._found:
            return ()
        keys = [(draft.node, -1, -1)]
        inner = {value.node: value.edges for _, value in draft.args if isinstance(value, Draft)}
        for edge in draft.edges:
            keys.append((draft.node, edge.number, -1))
            keys += [(draft.node, edge.number, e.number) for e in inner.get(edge.target, ())]
        marks = [mark for key in keys if key in self._found for mark in self._found[key]]
        if not marks:
            return ()
        # Of an attribute's values, the best comes last and stays.
        return tuple(sorted({name: value for _, name, value in sorted(marks)}.items()))
