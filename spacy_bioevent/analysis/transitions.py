"""A greedy, unlabelled arc-hybrid parser (Kuhlmann et al. 2011), with the root after the words."""

from typing import NamedTuple

import numpy as np

from ..sparse.arrays import Floats, Ints
from ..sparse.compiler import kernel
from ..sparse.templates import Templates, hash_item
from ..sparse.weights import add_scores
from .lexemes import COLUMNS
from .tokens import Tokens

SHIFT, LEFT, RIGHT = range(3)

# s: the stack; b: the buffer; l, r: a word's outermost children; k, q: the next ones in.
TEMPLATES = Templates(
    "parse",
    """
    s0.lower, s0.lower s0.tag, s1.lower s1.tag, b0.lower b0.tag, b1.lower b1.tag
    s0.tag b0.tag, s0.lower b0.tag, s0.tag b0.lower, s0.lower b0.lower, s0.stem s0.tag b0.stem
    s1.tag s0.tag, s1.lower s0.tag, s1.tag s0.lower, s1.lower s0.lower
    s0.tag b0.tag b1.tag, s1.tag s0.tag b0.tag, s2.tag s1.tag s0.tag, b0.tag b1.tag b2.tag
    s1.tag s0.tag b0.tag b1.tag, s2.tag s1.tag s0.tag b0.tag, s0.tag b0.tag b1.tag b2.tag
    s0.tag b0.lower b1.tag, s0.tag b0.tag b1.lower, s1.tag s0.tag b0.lower, s0.lower b0.tag b1.tag
    s1.tag s0.lower b0.tag, s1.lower s0.tag b0.tag, s0.lower b0.lower b1.tag, s0.stem b0.tag b1.stem
    s0.tag s0l.tag b0.tag, s0.tag s0r.tag b0.tag, s0.tag b0.tag b0l.tag, s1.tag s0.tag s0l.tag
    s1.tag s1r.tag s0.tag, s1.tag s1l.tag s0.tag, s1.tag s0.tag s0r.tag
    s0.tag s0l.tag s0k.tag, s0.tag s0r.tag s0q.tag, b0.tag b0l.tag b0k.tag
    s1.stem s0l.lower, s1.tag s0l.lower s0.tag b0.tag, s1.stem s0l.lower s0.stem
    s1.tag s0l.lower s0.stem, s1.tag s0l.lower b0.lower, s1.stem s0l.lower b0.lower
    s0.stem b0l.lower, s0.tag b0l.lower b0.tag, s1.stem b0.lower s0.tag, s0l.lower s0.stem b0.lower
    s1l.lower s0l.lower s1.tag s0.tag, s0l.lower b0l.lower s0.tag b0.tag, s2.stem s0l.lower s1.tag
    s1.tag s1r.lower s0.tag, s0.tag s0r.lower b0.tag, s1.tag s1r.tag s1q.tag s0.tag
    s1r.lower s1.last3 s0.last3, s1r.tag s1.brief s0.brief, s0.last3 b0.lower b1.last3
    s0.brief b0.lower b1.brief b2.tag, s1.tag s0l.tag s0.tag b0.lower, s1.tag s0l.tag b0.tag b1.tag
    s0.tag b0.tag b0l.tag b1.tag, s0.tag b0.lower b2.tag b3.tag, s0.opener s0.tag b0.tag
    s0.tag b0.tag ahead, s0.lower ahead, b0.lower ahead, s1.tag s0.tag behind, s1.tag s0l.lower behind
    s0.tag lefts rights b0.tag, s1.tag s0.tag depth b0.tag, s0.tag s0l.tag b0.tag verb
    s1.tag s0.tag b0.lower verb, s0.lower b0.tag verb
    """,
    columns=COLUMNS,
    slots="s0 s1 s2 b0 b1 b2 b3 s0l s0k s0r s0q s1l s1r s1q b0l b0k",
    extras="ahead behind lefts rights depth verb",
)


class Parse(NamedTuple):
    #: Each word's governor, or -1.
    heads: Ints
    #: A word's outermost and next children on the left, the same on the right, and their counts.
    children: Ints
    #: For each step, the move taken; and, where traced, its features and scores.
    moves: Ints
    keys: Ints
    scores: Floats


def parse(
    words: Tokens,
    verbs: Ints,
    weights: Floats,
    templates: Templates = TEMPLATES,
    trace: bool = False,
) -> Parse:
    """`verbs` gives each word the tag of the next finite verb in its sentence, or 0."""
    steps = 2 * len(words) if trace else 1
    result = Parse(
        np.empty(len(words), np.int64),
        np.full((len(words) + 1, 6), -1, np.int32),
        np.empty(2 * len(words), np.int8),
        np.empty((steps, len(templates)), np.uint32),
        np.empty((steps, 4), np.float32),
    )
    stack = np.full(len(words) + 3, -1, np.int32)
    buffers = np.empty(16, np.int32), np.empty(6, np.int32), np.zeros(templates.n_values, np.uint32)
    model = templates.atoms, templates.recipes, weights
    _parse(words.table, words.bounds, verbs, *model, stack, *buffers, *result)
    return result


@kernel
def _parse(
    table: Ints,
    bounds: Ints,
    verbs: Ints,
    atoms: Ints,
    recipes: Ints,
    weights: Floats,
    stack: Ints,
    slots: Ints,
    extras: Ints,
    values: Ints,
    heads: Ints,
    children: Ints,
    moves: Ints,
    keys: Ints,
    scores: Floats,
) -> None:
    for sentence in range(len(bounds) - 1):
        front, end, top = (
            bounds[sentence],
            bounds[sentence + 1],
            2,
        )  # Three -1s lie under the stack.
        for step in range(2 * front, 2 * end):
            for index in range(3):
                slots[index] = stack[top - index]
            for index in range(4):
                slots[3 + index] = front + index if front + index < end else -1
            s0, s1, b0 = slots[0], slots[1], slots[3]
            for index in range(4):
                slots[7 + index] = children[s0, index]
            slots[11], slots[12], slots[13] = children[s1, 0], children[s1, 2], children[s1, 3]
            slots[14], slots[15] = children[b0, 0], children[b0, 1]
            extras[0] = front - s0 if front - s0 < 6 else 6
            extras[1] = 0 if s1 < 0 else s0 - s1 if s0 - s1 < 6 else 6
            extras[2], extras[3] = children[s0, 4], children[s0, 5]
            extras[4], extras[5] = top if top < 7 else 7, verbs[b0]
            row = step % len(keys)
            hash_item(table, slots, extras, atoms, recipes, values, keys[row])
            scores[row, SHIFT] = 0 if b0 >= 0 else -np.inf
            scores[row, LEFT] = 0 if s0 >= 0 and (b0 >= 0 or s1 < 0) else -np.inf
            scores[row, RIGHT] = 0 if s1 >= 0 else -np.inf
            add_scores(weights, keys[row], np.float32(1), scores[row])
            move = LEFT if scores[row, LEFT] > scores[row, SHIFT] else SHIFT
            moves[step] = move = RIGHT if scores[row, RIGHT] > scores[row, move] else move
            if move == SHIFT:
                top += 1
                stack[top] = front
                front += 1
            else:
                top -= 1
                heads[s0] = head = b0 if move == LEFT else s1
                if head >= 0:
                    side = 2 * (move - LEFT)
                    children[head, side + 1], children[head, side] = children[head, side], s0
                    children[head, 3 + move] += 1
