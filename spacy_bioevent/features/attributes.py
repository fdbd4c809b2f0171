"""Features for an event's attributes, such as negation.

They describe a trigger `s` together with one argument `t`, since "induced IL-2 but not IL-4"
denies one of a trigger's two events.
"""

import numpy as np

from ..analysis.lexemes import Column
from ..sparse.arrays import Ints, columns
from ..sparse.weights import Bag
from .context import Context, around, templates

_OWN = templates(
    "attribute",
    """
    bias, label, role, s.lower, s.stem, s.first2 s.tag, s.tag s.dep, sl.lower, sll.lower sl.lower
    sl.lower s.tag, sll.lower s.tag, sr.lower, sh.stem s.dep, sh.stem, sg.stem, sg.stem sh.stem
    sg.stem sh.dep s.dep, tl.lower, tll.lower tl.lower, tll.lower, tr.lower, trr.lower, nested s.dep
    """,
    f"{around('s')} {around('t')}",
    "label role nested",
)
_CUE = templates("cue", "place w.stem, place w.lower w.dep, place w.stem how", "w", "place how")
_BEFORE = 8


def attribute_features(
    context: Context, sources: Ints, targets: Ints, labels: Ints, roles: Ints, nested: Ints
) -> list[Bag]:
    """Labels and roles are symbols; `nested` says whether the trigger is another's argument."""
    tokens, graph = context.tokens, context.graph
    own, other = context.surroundings[sources], context.surroundings[targets]
    trigger, governor, target = graph.tokens[sources], own[:, 5], graph.tokens[targets]
    relation = tokens[Column.relation][trigger]
    # Cues hang from the trigger, from the words above it, or from the argument and its governor.
    above_target = np.where(other[:, 5] == trigger, -1, other[:, 5])
    heads = np.array(
        (trigger, governor, own[:, 6], np.where(target == trigger, -1, target), above_target)
    )
    cues, owners = context.dependents(heads.T.ravel())
    owners, places = np.divmod(owners, len(heads))
    before = tokens.window(trigger, _BEFORE)[:, :_BEFORE].ravel()
    earlier = np.arange(len(sources)).repeat(_BEFORE)
    nearness = len(heads) + np.arange(len(before)) % _BEFORE // (_BEFORE // 2)
    return [
        context.bag(_OWN, np.concatenate((own, other), axis=1), columns(labels, roles, nested)),
        context.bag(_CUE, columns(cues), columns(places, relation[owners]), owners),
        context.bag(_CUE, columns(before), columns(nearness, nested[earlier]), earlier),
    ]
