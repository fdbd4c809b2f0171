"""Trains the entity tagger as a conditional random field, on corpora that mark different things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from tqdm import trange

from ..events import Document
from ..sparse.arrays import Bools, Floats, Ints
from ..sparse.compiler import kernel
from ..sparse.updates import Updater
from ..sparse.weights import Bag, compact, new_table, score
from .entities import BEGIN, END, INSIDE, SINGLE, TEMPLATES, EntityTagger, legal_moves, slots_of
from .sentences import split

#: Among the meanings of a label: that the mention may be no entity at all.
OUTSIDE = ""

_DROPOUT = 0.25
_RATE = 0.08


@dataclass
class EntityCorpus:
    documents: Sequence[Document]
    #: For a label of this corpus, the tagger's labels that it may mean; by default, itself.
    meanings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: How much of this corpus's own conventions the tagger keeps.
    share: float = 1.0


def train_tagger(
    corpora: Sequence[EntityCorpus], labels: list[str], *, epochs: int = 10, bits: int = 22
) -> EntityTagger:
    """Each corpus trains shared weights and a copy of its own (Daumé 2007).

    The copies take up each corpus's conventions, and are mixed back in by its `share`.
    """
    random = np.random.default_rng(0)
    shared, owns = Updater(new_table(bits)), [Updater(new_table(bits)) for _ in corpora]
    legal = legal_moves(len(labels))
    transitions, squares = np.zeros(legal.shape), np.ones(legal.shape)
    moves = np.ascontiguousarray(np.argwhere(legal))
    examples = [
        (own, *example)
        for corpus, own in zip(corpora, owns, strict=True)
        for example in _examples(corpus, labels)
    ]
    for _ in trange(epochs, desc="Entity tagger", unit="epoch", leave=False, disable=None):
        for index in random.permutation(len(examples)):
            own, table, slots, bounds, right = examples[index]
            bags = [Bag.of(TEMPLATES.thinned(_DROPOUT, random).keys(table, slots))]
            scores = np.add(*(score(part.weights, bags, *right.shape) for part in (shared, own)))
            gradient, move_gradient = chain_gradient(scores, right, bounds, moves, transitions)
            for part in (shared, own):
                part.adagrad([(bags, gradient)], _RATE)
            squares += move_gradient**2
            transitions -= _RATE * move_gradient / np.sqrt(squares)
    weights = shared.average()
    for corpus, own in zip(corpora, owns, strict=True):
        weights += corpus.share * own.average()
    weights = compact(weights * (1 - _DROPOUT), keep=2**bits // 3)
    return EntityTagger(labels, weights, transitions.astype(np.float32))


def _examples(corpus: EntityCorpus, labels: list[str]) -> list[tuple[Ints, Ints, Ints, Bools]]:
    """Runs of a few sentences: the table, their slots and bounds, and each piece's right states."""
    pieces, _ = split([d.text for d in corpus.documents], [()] * len(corpus.documents))
    right = np.zeros((len(pieces), 1 + 4 * len(labels)), bool)
    right[:, 0] = True
    mentions = sorted(
        (m.start_char + offset, -m.end_char - offset, m.label)
        for document, offset in zip(corpus.documents, pieces.offsets.tolist(), strict=False)
        for m in document.entities or ()
    )
    spans = np.array([(start, -end) for start, end, _ in mentions]).reshape(-1, 2)
    covered = 0
    for start, end, (*_, label) in zip(*pieces.covering(spans), mentions, strict=True):
        listed = corpus.meanings.get(label, [label])
        meanings = [name for name in listed if name in labels]
        # Of nested mentions, a chain can hold only the outermost.
        if meanings and covered <= start < end:
            covered = min(end, pieces.bounds[pieces.sentences[start] + 1])
            size = covered - start
            parts = np.array([BEGIN, *[INSIDE] * (size - 2), END] if size > 1 else [SINGLE])
            right[start:covered, 0] = OUTSIDE in listed
            for meaning in meanings:
                right[np.arange(start, covered), 1 + 4 * labels.index(meaning) + parts] = True
    slots = slots_of(pieces)
    runs = [pieces.bounds[at : at + 5] for at in range(0, len(pieces.documents), 4)]
    return [(pieces.table, slots[b[0] : b[-1]], b - b[0], right[b[0] : b[-1]]) for b in runs]


def chain_gradient(
    scores: Floats, right: Bools, bounds: Ints, moves: Ints, transitions: Floats
) -> tuple[Floats, Floats]:
    """The log loss's gradient for states and transitions, where any path of `right` states does."""
    potentials = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float64) + 1e-30
    states, pairs = np.zeros(scores.shape), np.zeros(transitions.shape)
    for sign, allowed in ((1.0, potentials), (-1.0, potentials * right)):
        forward, backward = np.zeros((2, len(scores) + len(bounds) * 2, scores.shape[1]))
        _marginals(
            allowed, bounds, moves, np.exp(transitions), forward, backward, sign, states, pairs
        )
    return states, pairs


@kernel
def _marginals(
    potentials: Floats,
    bounds: Ints,
    moves: Ints,
    links: Floats,
    forward: Floats,
    backward: Floats,
    sign: float,
    states: Floats,
    pairs: Floats,
) -> None:
    """Scaled forward-backward. Each sentence has a row of state 0 before and after its pieces."""
    for sentence in range(len(bounds) - 1):
        first, last, shift = bounds[sentence], bounds[sentence + 1], 2 * sentence + 1
        forward[first + shift - 1, 0] = backward[last + shift, 0] = 1
        for piece in range(first, last):
            row, total = piece + shift, 0.0
            for move in range(len(moves)):
                source, target = moves[move, 0], moves[move, 1]
                mass = forward[row - 1, source] * links[source, target] * potentials[piece, target]
                forward[row, target] += mass
                total += mass
            for state in range(forward.shape[1]):
                forward[row, state] /= total
        for piece in range(last, first - 1, -1):
            row, total = piece + shift, 0.0
            for move in range(len(moves)):
                source, target = moves[move, 0], moves[move, 1]
                mass = links[source, target] * backward[row, target]
                backward[row - 1, source] += mass
                total += forward[row - 1, source] * mass
            for move in range(len(moves)):
                source, target = moves[move, 0], moves[move, 1]
                mass = forward[row - 1, source] * links[source, target] * backward[row, target]
                pairs[source, target] += sign * mass / total
                if piece < last:
                    states[piece, target] += sign * mass / total
            if piece > first:
                for state in range(forward.shape[1]):
                    backward[row - 1, state] *= potentials[piece - 1, state] / total
