"""Features for the role of an edge from `s` to `t`.

Most come twice: with the trigger's stem, and with its `hint` and tag, so that what is learned of
one verb carries over to its rarer fellows.
"""

from collections.abc import Callable

import numpy as np

from ..analysis.lexemes import Column
from ..sparse.arrays import Ints, columns
from ..sparse.weights import Bag
from .context import Context, around, bucket, templates
from .paths import STEP, SUMMARY

_ENDS = f"{around('s')} {around('t')}"
_SURFACE = templates(
    "surface",
    """
    kind, kind s.stem, kind s.hint s.tag, t.form, t.stem s.hint, t.stem s.stem, t.hint s.hint kind
    t.ordinary s.hint, t.ordinary s.stem, tl.form kind side, tr.form kind side, tr.stem t.stem s.hint
    kind distance, kind distance s.tag s.hint, kind distance s.stem, kind side s.form
    kind side entities triggers, kind side entities s.hint, kind side marks triggers
    distance sr.stem tl.stem kind, distance sl.stem tr.stem kind, side sr.lower s.form kind
    side sl.lower s.tag kind, side tl.lower s.hint kind, side sr.lower s.tag entities
    side tl.stem tll.stem kind, side tr.stem trr.stem kind, side sr.lower tl.lower s.hint
    """,
    _ENDS,
    "kind side distance entities triggers marks",
)
_PATH = templates(
    "path",
    """
    path, path kind, path kind s.stem, path kind s.hint, path kind s.tag side, path t.stem
    path s.hint s.tag kind, path s.hint t.hint, path kind s.dep, full kind, path s.form kind
    core kind, core kind s.stem, core s.hint s.tag kind, worded kind, worded kind s.hint
    worded s.stem, hinted kind, hinted kind s.hint, length kind, length kind s.hint side
    first final kind, first final length s.hint, first kind s.form, first kind s.hint s.tag
    t.dep th.form, t.dep th.hint kind length, t.dep kind side s.tag, final th.stem kind s.hint
    """,
    _ENDS,
    f"{SUMMARY} kind side",
)
_STEP = templates(
    "step",
    """
    label kind, previous label kind, previous a.stem label, previous a.hint label kind
    a.stem label b.stem, label b.stem kind, a.stem label kind, prefix kind, prefix s.stem
    label b.stem s.hint, previous label s.hint
    """,
    "a b s",
    f"{STEP} kind",
)
_OPINION = templates("edge opinion", "role", "s", "role")


def _kinds_and_offsets(context: Context) -> tuple[Ints, Ints]:
    """A target's kind is its entity label as a symbol, which holds across schemas."""
    graph = context.graph
    sources, targets = graph.tokens[graph.sources], graph.tokens[graph.targets]
    kinds = graph.kinds[graph.targets]
    labels = context.tokens.table[targets, Column.stem]
    return np.where(graph.mentions[graph.targets] < 0, kinds, labels), targets - sources


def surface(context: Context) -> list[Bag]:
    kinds, offsets = _kinds_and_offsets(context)
    places = context.graph.tokens[context.graph.sources]
    between = context.between(places, places + offsets)
    extras = columns(kinds, np.sign(offsets), bucket(offsets), *between.T)
    return [context.bag(_SURFACE, context.ends, extras)]


def paths(context: Context) -> list[Bag]:
    kinds, offsets = _kinds_and_offsets(context)
    summaries, steps = context.paths
    edges = steps[:, -1].astype(np.int64)
    sources = context.graph.tokens[context.graph.sources]
    return [
        context.bag(_PATH, context.ends, columns(*summaries.T, kinds, np.sign(offsets))),
        context.bag(
            _STEP,
            columns(steps[:, 0], steps[:, 1], sources[edges]),
            columns(*steps.T[2:5], kinds[edges]),
            edges,
        ),
    ]


def opinion(context: Context) -> list[Bag]:
    assert context.opinion is not None
    places = context.graph.tokens[context.graph.sources]
    return [context.bag(_OPINION, columns(places), columns(context.opinion.edges))]


GROUPS: dict[str, Callable[[Context], list[Bag]]] = {
    "surface": surface,
    "paths": paths,
}
