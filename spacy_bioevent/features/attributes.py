"""Features for an event's attributes, such as negation.

They describe a trigger `s` together with one argument `t`, since "induced IL-2 but not IL-4"
denies one of a trigger's two events. What a cue means for an attribute is left to the weights.
"""

import numpy as np

from ..analysis.lexemes import Column, symbol
from ..sparse.arrays import Ints, columns, positions, ranges
from ..sparse.weights import Bag
from .context import Context, around, bucket, templates
from .paths import SUMMARY, trace

_CUE_CLASSES = (
    "not no never neither nor none cannot without t",
    "fail fails failed failing failure unable inability incapable lack lacks lacked lacking absence "
    "absent undetectable independent independently unaffected unchanged insufficient little",
    "may might could possibly possible potentially probably likely perhaps putative appear appears "
    "appeared seem seems suggest suggests suggested suggesting",
    "whether if how unclear unknown hypothesized hypothesis examine examined investigate investigated "
    "study studied test tested determine analyze analyzed assess assessed evaluate evaluated asked",
)
_CUES, _CLASSES = np.array(
    sorted(
        (symbol(spelling), number)
        for number, words in enumerate(_CUE_CLASSES, 1)
        for word in words.split()
        for spelling in (word, word.title())  # Not in capitals: NO is nitric oxide.
    )
).T
_CUE_REACH = 20

_OWN = templates(
    "attribute",
    "bias, label, role, nested, cues, s.stem, s.first2 s.tag, sl.lower, sh.stem s.dep, tl.lower",
    f"{around('s')} {around('t')}",
    "label role nested cues",
)
_CUE = templates(
    "cue",
    """
    class end distance, class end path, class end full, class end full nested, w.lower end path
    class end length side, w.lower wr.lower, wl.lower w.lower end length, class end side marks triggers
    class end hinted, wl.lower class end distance, class end distance nested
    w.lower end length, class end path label
    """,
    "wl w wr",
    f"{SUMMARY} class end distance side triggers marks nested label",
)
_NEARBY = templates("attribute nearby", "place w.stem", "w", "place")


def attribute_features(
    context: Context,
    sources: Ints,
    targets: Ints,
    labels: Ints,
    roles: Ints,
    nested: Ints,
    triggers: Ints,
) -> list[Bag]:
    """Labels and roles are symbols; `nested` says whether the trigger is another's argument.

    `triggers` are all the chosen ones: a cue among them ("absence of X") has been accounted for.
    """
    own, other = context.surroundings[sources], context.surroundings[targets]
    trigger, target = context.graph.tokens[sources], context.graph.tokens[targets]
    # Cues of other corpora's attributes are not listed, but hang from the trigger or its governor.
    nearby, owners = context.dependents(np.array((trigger, own[:, 5])).T.ravel())
    bags = [context.bag(_NEARBY, columns(nearby), columns(owners % 2), owners // 2)]
    present = np.zeros(len(sources), np.int64)
    found = positions(_CUES, context.tokens[Column.word])
    found[context.graph.tokens[triggers]] = -1
    if len(cues := (found >= 0).nonzero()[0]):
        ends, tokens = np.array((trigger, target)).T.ravel(), context.tokens
        first = np.maximum(ends - _CUE_REACH, tokens.bounds[tokens.sentences[ends]])
        last = np.minimum(ends + _CUE_REACH, tokens.bounds[tokens.sentences[ends] + 1])
        last[1::2] = np.where(sources == targets, first[1::2], last[1::2])
        chosen, owners = ranges(cues.searchsorted(first), cues.searchsorted(last))
        cue, end, items = cues[chosen], ends[owners], owners // 2
        classes = _CLASSES[found[cue]]
        np.bitwise_or.at(present, items, 1 << classes)
        extras = columns(
            *trace(tokens, end, cue).summaries.T,
            *(classes, owners % 2, bucket(cue - end), np.sign(cue - end)),
            *(*context.between(cue, end).T[1:], nested[items], labels[items]),
        )
        bags.append(context.bag(_CUE, tokens.window(cue, 1), extras, items))
    slots = np.concatenate((own, other), axis=1)
    return [*bags, context.bag(_OWN, slots, columns(labels, roles, nested, present))]
