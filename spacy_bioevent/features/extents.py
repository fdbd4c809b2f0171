"""Features for whether a trigger or a detail reaches from its anchor `s` to a token `w`."""

import numpy as np

from ..analysis.lexemes import Column
from ..sparse.arrays import Ints, columns
from ..sparse.weights import Bag
from .context import Context, templates

#: How many tokens a span may reach each way.
EXTENT = 4

_TEMPLATES = templates(
    "extent",
    """
    kind offset, label offset, kind side w.lower, kind side w.form inner.form, kind offset w.kind glued
    kind side w.lower outer.lower, offset s.stem w.stem, offset s.stem w.stem outer.stem
    kind side w.dep child, kind side w.brief glued, kind side w.kind outer.kind glued, kind s.stem side
    kind offset s.prefix w.kind, kind side w.kind outer.prefix, side s.stem w.kind glued
    """,
    "s w inner outer",
    "kind label offset side glued child",
)
OFFSETS = np.array([*range(-1, -EXTENT - 1, -1), *range(1, EXTENT + 1)])


def extent_features(context: Context, nodes: Ints, labels: Ints) -> tuple[list[Bag], Ints]:
    """Features for each node at each of `OFFSETS`, and the tokens there (-1 past the sentence)."""
    tokens, anchors = context.tokens, context.graph.tokens[nodes]
    window, sides = tokens.window(anchors, EXTENT + 1), np.sign(OFFSETS)
    own, inner, outer = (
        window[:, EXTENT + 1 + OFFSETS + step * sides].ravel() for step in (0, -1, 1)
    )
    owners, places = np.divmod(np.arange(len(own)), len(OFFSETS))
    extras = columns(
        *(context.graph.kinds[nodes][owners], labels[owners], OFFSETS[places], sides[places]),
        tokens.table[np.maximum(own, inner), Column.space],
        context.governors[own] == anchors[owners],
    )
    return [context.bag(_TEMPLATES, columns(anchors[owners], own, inner, outer), extras)], own
