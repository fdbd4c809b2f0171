"""The entity tagger: a linear-chain model over pieces."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..sparse.arrays import Bools, Floats, Ints
from ..sparse.compiler import kernel
from ..sparse.templates import Templates
from ..sparse.weights import Bag, score
from .lexemes import COLUMNS, Column, Kind
from .repeats import harmonise
from .tokens import Tokens

# State 0 is outside; each label then has these four.
BEGIN, INSIDE, END, SINGLE = range(4)
_DANGLING = np.isin(np.arange(Kind.MARK + 1), (Kind.HYPHEN, Kind.SLASH, Kind.STOP))

TEMPLATES = Templates(
    "entity",
    """
    bias, w.word, w.lower, w.stem, w.shape, w.first2 w.brief, w.first3, w.first4
    w.last2 w.brief, w.last3, w.last4, w.root w.brief, w.first3 w.shape
    w.brief w.space r1.space, w.lower w.space r1.space
    l1.lower w.space, l2.lower, l3.stem, r1.lower r1.space, r2.lower, r3.stem
    l1.last3, r1.last3, l1.shape w.shape, w.shape r1.shape
    l1.lower w.lower, w.lower r1.lower, l2.lower w.lower, w.lower r2.lower
    l2.lower l1.lower, r1.lower r2.lower, l1.lower r1.lower
    l1.stem w.brief, w.brief r1.stem, l2.stem l1.kind w.brief, w.brief r1.kind r2.stem
    l2.brief l1.brief w.brief w.space, l1.brief w.brief r1.brief, w.brief r1.brief r2.brief r1.space
    w.lower r1.brief r2.brief, l2.brief l1.brief w.lower, w.lower r1.lower r2.lower
    """,
    columns=COLUMNS,
    slots="l3 l2 l1 w r1 r2 r3",
)


def slots_of(pieces: Tokens) -> Ints:
    return pieces.window(np.arange(len(pieces)), 3)


def legal_moves(n_labels: int) -> Bools:
    """Which state may follow which. State 0 also stands for a sentence's two ends."""
    states = np.arange(1 + 4 * n_labels)
    labels, parts = np.divmod(states - 1, 4)
    closes = (parts == END) | (parts == SINGLE) | (states == 0)
    opens = (parts == BEGIN) | (parts == SINGLE) | (states == 0)
    continues = np.outer(~closes, ~opens) & (labels[:, None] == labels)
    return np.outer(closes, opens) | continues


@dataclass
class EntityTagger:
    labels: list[str]
    weights: Floats
    transitions: Floats

    def __post_init__(self) -> None:
        if self.transitions.shape != (1 + 4 * len(self.labels),) * 2:
            raise ValueError("the tagger's transitions do not fit its labels")

    @cached_property
    def _moves(self) -> tuple[Ints, Floats]:
        legal = legal_moves(len(self.labels))
        return np.argwhere(legal).astype(np.uint32, order="C"), self.transitions[legal]

    def __call__(self, pieces: Tokens) -> Ints:
        """Each mention's first piece, the piece after its last, and its label's number."""
        bag = Bag.of(TEMPLATES.keys(pieces.table, slots_of(pieces)))
        scores = score(self.weights, [bag], len(pieces), len(self.transitions))
        # No name starts with a mark, or ends in a hyphen or a full stop.
        kinds = pieces[Column.kind]
        marks = (kinds > Kind.ENTITY).nonzero()[0]
        scores[marks, 1 + BEGIN :: 4] = scores[marks, 1 + SINGLE :: 4] = -np.inf
        scores[marks[_DANGLING[kinds[marks]]], 1 + END :: 4] = -np.inf
        labels, parts = np.divmod(self.best_states(scores, pieces.bounds) - 1, 4)
        starts = ((labels >= 0) & ((parts == BEGIN) | (parts == SINGLE))).nonzero()[0]
        ends = ((labels >= 0) & (parts >= END)).nonzero()[0] + 1
        found = np.array((starts, ends, labels[starts])).T
        return harmonise(found, pieces) if len(found) else found

    def best_states(self, scores: Floats, bounds: Ints) -> Ints:
        totals = np.full((len(scores) + 1, scores.shape[1]), -np.inf, np.float32)
        previous = np.zeros(totals.shape, np.int16)
        states = np.empty(len(scores), np.int64)
        _viterbi(np.ascontiguousarray(scores), bounds, *self._moves, totals, previous, states)
        return states


@kernel
def _viterbi(
    scores: Floats,
    bounds: Ints,
    moves: Ints,
    move_scores: Floats,
    totals: Floats,
    previous: Ints,
    states: Ints,
) -> None:
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        for state in range(totals.shape[1]):
            totals[last, state] = totals[first, state] = -np.inf
        for piece in range(first, last + 1):
            for move in range(len(moves)):
                source, target = moves[move, 0], moves[move, 1]
                if piece > first:
                    total = totals[piece - 1, source] + scores[piece - 1, source]
                else:
                    total = np.float32(0 if source == 0 else -np.inf)
                total += move_scores[move]
                if total > totals[piece, target]:
                    totals[piece, target], previous[piece, target] = total, source
        state = 0
        for piece in range(last, first, -1):
            state = states[piece - 1] = previous[piece, state]
