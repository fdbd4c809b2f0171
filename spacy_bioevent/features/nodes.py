"""Features for a node's label. `s` is its token, and `t` the target of one of its edges."""

from collections.abc import Callable

import numpy as np

from ..analysis.lexemes import symbol
from ..graph.labels import FIRST_ENTITY, TRIGGER
from ..sparse.arrays import columns
from ..sparse.weights import Bag
from .context import Context, around, bucket, templates
from .paths import SUMMARY

_WORD = templates(
    "word",
    """
    bias, s.lower, s.stem, s.root, s.form, s.tag, s.prefix, s.hint, s.hint s.tag, s.hint s.prefix
    s.first4, s.last3, s.shape, s.hint s.space, s.stem sl.form, s.stem sr.form, s.stem sll.stem sl.kind
    s.hint sl.form, s.hint sr.form, s.hint sr.stem srr.stem, s.hint sll.stem sl.stem
    s.stem sr.stem srr.stem, s.stem sll.stem sl.stem, sl.form s.form sr.form, sl.stem, sr.stem
    """,
    around("s"),
)
_NEARBY = templates("nearby", "w.stem, s.hint w.stem", "s w")
_GOVERNOR = templates(
    "governor",
    """
    s.dep, s.dep s.hint, s.dep s.stem, s.dep sh.form, s.dep sh.stem s.stem, s.dep sh.stem s.hint
    s.dep sh.hint s.hint, s.dep sh.hint s.stem, s.dep sh.dep sg.hint s.hint
    """,
    around("s"),
)
_DEPENDENT = templates(
    "dependent",
    """
    w.dep w.form, w.dep s.stem, w.dep s.hint s.tag, w.dep w.stem s.stem, w.dep w.stem s.hint
    w.dep w.hint s.stem
    """,
    "s w",
)
_TO_ENTITY = templates(
    "to entity",
    "path, worded, path s.stem, worded s.hint, th.stem s.hint length, tr.stem s.hint",
    f"{around('s')} {around('t')}",
    SUMMARY,
)
_LISTED = templates("listed", "name", "s", "name")
_DISTANCE = templates("distance", "kind distance", "s", "kind distance")
_OPINION = templates("node opinion", "label", "s", "label")
_NEARBY_REACH = 4
# Only an entity this few steps away says anything about a word.
_NEAR_STEPS = 4


def words(context: Context) -> list[Bag]:
    nodes = context.words
    window = context.tokens.window(context.graph.tokens[nodes], _NEARBY_REACH)
    centres = window[:, _NEARBY_REACH].repeat(window.shape[1])
    nearby = context.bag(_NEARBY, columns(centres, window.ravel()))
    nearby_keys = nearby.keys.reshape(len(nodes), window.shape[1] * len(_NEARBY))
    own = context.bag(_WORD, context.surroundings[nodes], owners=nodes)
    return [own, Bag(nearby_keys, nodes, own.values / 2)]


def syntax(context: Context) -> list[Bag]:
    nodes = context.words
    places = context.graph.tokens[nodes]
    children, owners = context.dependents(places)
    return [
        context.bag(_GOVERNOR, context.surroundings[nodes], owners=nodes),
        context.bag(_DEPENDENT, columns(places[owners], children), owners=nodes[owners]),
    ]


def entity_paths(context: Context) -> list[Bag]:
    graph, paths = context.graph, context.paths
    edges = (graph.kinds[graph.targets] >= FIRST_ENTITY) & (paths.lengths <= _NEAR_STEPS)
    return [
        context.bag(_TO_ENTITY, context.ends[edges], paths.summaries[edges], graph.sources[edges])
    ]


def reliabilities(context: Context) -> list[Bag]:
    """Baek and Park's valued features: a word's reliability for each type, and its distance to
    each entity and, weighted by their highest reliability, to other candidates."""
    graph, lexicon = context.graph, context.lexicon
    table = lexicon.reliability[graph.entries]
    nodes, listed = table.nonzero()
    names = np.array([symbol(name) for name in lexicon.names])[listed]
    own = context.bag(_LISTED, columns(graph.tokens[nodes]), columns(names), nodes)
    places, kinds = graph.tokens[graph.sources], graph.kinds[graph.targets]
    distances = columns(kinds >= FIRST_ENTITY, bucket(graph.tokens[graph.targets] - places))
    near = context.bag(_DISTANCE, columns(places), distances, graph.sources)
    highest = table[:, : lexicon.n_types].max(axis=1)[graph.targets] * (kinds == TRIGGER)
    values = np.where(kinds >= FIRST_ENTITY, near.values, highest)
    return [own._replace(values=table[nodes, listed]), near._replace(values=values)]


def opinion(context: Context) -> list[Bag]:
    assert context.opinion is not None
    return [context.bag(_OPINION, columns(context.graph.tokens), columns(context.opinion.nodes))]


GROUPS: dict[str, Callable[[Context], list[Bag]]] = {
    "words": words,
    "syntax": syntax,
    "entity_paths": entity_paths,
    "reliabilities": reliabilities,
}
