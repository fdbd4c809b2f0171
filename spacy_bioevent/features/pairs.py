"""Features for whether two arguments, `a` and `b`, belong to one event of the trigger `s`."""

import numpy as np

from ..sparse.arrays import Ints, columns
from ..sparse.weights import Bag
from .context import Context, around, bucket, templates
from .paths import SUMMARY, trace

_OWN = """
    roles, roles path, roles core, roles worded, roles full, roles length, roles distance
    roles first final, roles ar.lower, roles bl.lower, roles ar.lower bl.lower distance
    roles entities marks, roles a.dep b.dep, roles ah.form bh.form, roles al.lower ar.lower
"""
_SLOTS = f"{around('a')} {around('b')}"
_EXTRAS = f"{SUMMARY} roles distance entities marks"
_BOND = templates("bond", _OWN, _SLOTS, _EXTRAS)
_PAIR = templates(
    "pair",
    _OWN
    + """
    roles label, roles s.stem, roles label core, roles label order, roles s.form order
    roles to_a to_b, roles alike, roles alike label, roles alike s.stem, roles alike order core
    roles to_a to_b s.stem, roles s.stem path, roles s.stem al.lower, roles s.stem core order
    roles alike third, roles third core order, roles third path label, roles alike third order
    """,
    f"{_SLOTS} s",
    f"{_EXTRAS} label order to_a to_b alike third",
)


def _describe(
    context: Context, first: Ints, second: Ints, roles: Ints
) -> tuple[list[Ints], list[Ints]]:
    a, b = context.graph.tokens[first], context.graph.tokens[second]
    between = context.between(a, b)
    return (
        [*context.surroundings[first].T, *context.surroundings[second].T],
        [
            *trace(context.tokens, a, b).summaries.T,
            *(roles, bucket(b - a), between[:, 0], between[:, 2]),
        ],
    )


def bond_features(context: Context, pairs: Ints) -> list[Bag]:
    """For pairs of entity nodes, whatever the trigger."""
    slots, extras = _describe(context, pairs[:, 0], pairs[:, 1], np.zeros(len(pairs), np.int32))
    return [context.bag(_BOND, columns(*slots), columns(*extras))]


def pair_features(context: Context, pairs: Ints, roles: Ints, labels: Ints) -> list[Bag]:
    """For pairs of edges from one trigger, given their two roles and its label as symbols."""
    graph, (first, second) = context.graph, pairs.T
    a, b = graph.targets[first], graph.targets[second]
    slots, extras = _describe(context, a, b, roles[:, 0] ^ (roles[:, 1] >> 1))
    trigger = graph.tokens[graph.sources[first]]
    order = np.sign(graph.tokens[a] - trigger) + np.sign(graph.tokens[b] - trigger)
    to_a, to_b = context.paths.summaries[first, 0], context.paths.summaries[second, 0]
    # "A and B interact" makes partners of the two; "A and B interact with C" does not.
    unlike = (to_a != to_b) & (roles[:, 0] == roles[:, 1])
    has_unlike = np.zeros(len(graph.tokens), bool)
    has_unlike[graph.sources[first[unlike]]] = True
    third = has_unlike[graph.sources[first]] & ~unlike
    extras += [labels, order, to_a, to_b, to_a == to_b, third]
    return [context.bag(_PAIR, columns(*slots, trigger), columns(*extras))]
