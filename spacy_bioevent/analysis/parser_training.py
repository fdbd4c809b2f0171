"""Trains tags, moves and relations on a treebank, with entities masked as they are in use."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from tqdm import trange

from ..sparse.arrays import Bools, Floats, Ints
from ..sparse.classifier import train_classifier
from ..sparse.compiler import kernel
from ..sparse.updates import Updater, softmax_gradient
from ..sparse.weights import Bag, compact, new_table
from .entities import EntityTagger
from .lexemes import Column, symbol
from .masking import mask
from .parser import Parser, classify, group, next_verbs, relation_keys, tag_keys
from .sentences import split
from .tokens import Tokens
from .transitions import LEFT, RIGHT, SHIFT, TEMPLATES, parse

_DROPOUT = 0.2
_FOLDS = 3


class Word(NamedTuple):
    """A line of a treebank. `head` counts from 0 in its sentence; the root has -1."""

    form: str
    tag: str
    head: int
    relation: str


class Treebank(NamedTuple):
    words: Tokens
    tags: list[str]
    heads: Ints
    relations: list[str]


def prepare(trees: Sequence[Sequence[Word]], tagger: EntityTagger) -> Treebank:
    """Merge the words of each entity into one, which keeps the place of the highest of them."""
    texts = [" ".join(word.form for word in tree) for tree in trees]
    pieces, _ = split(texts, [()] * len(texts))
    bounds = pieces[Column.start].searchsorted(pieces.offsets)
    pieces = Tokens(pieces.table, bounds, np.arange(len(trees)), pieces.offsets)
    found = tagger(pieces)
    tokens, _ = mask(pieces, found[:, 0], found[:, 1], [""] * len(found))
    words, _, _ = group(tokens, tokens[Column.space] > 0)
    starts = tokens[Column.start][tokens[Column.space] > 0]
    chosen: dict[int, tuple[int, Word, int]] = {}
    for tree, offset in zip(trees, pieces.offsets.tolist(), strict=False):
        places = list(accumulate((len(word.form) + 1 for word in tree[:-1]), initial=offset))
        owners = (starts.searchsorted(places, "right") - 1).tolist()
        for word, owner in zip(tree, owners, strict=True):
            depth = _depth(tree, word)
            if owner not in chosen or depth <= chosen[owner][0]:
                chosen[owner] = depth, word, owners[word.head] if word.head >= 0 else -1
    _, kept, heads = zip(*(chosen[index] for index in range(len(words))), strict=True)
    return Treebank(words, [w.tag for w in kept], np.array(heads), [w.relation for w in kept])


def _depth(tree: Sequence[Word], word: Word) -> int:
    return 0 if word.head < 0 else 1 + _depth(tree, tree[word.head])


def train_parser(treebank: Treebank, *, epochs: int = 12, bits: int = 22) -> Parser:
    words = treebank.words
    tags, answers = np.unique(treebank.tags, return_inverse=True)
    symbols = np.array([symbol(tag) for tag in tags])
    keys = tag_keys(words)

    def train_tags(rows: Bools) -> Floats:
        return train_classifier(keys[rows], answers[rows], len(tags), bits=bits - 1, epochs=5)

    # The parser learns from tags as faulty as those it will be given.
    folds = words.sentences * _FOLDS // len(words.documents)
    for fold in range(_FOLDS):
        unseen = folds == fold
        words[Column.tag][unseen] = classify(train_tags(~unseen), keys[unseen], symbols)
    tag_weights = compact(train_tags(folds >= 0), keep=2**bits // 12)
    move_weights = compact(_train_moves(words, treebank.heads, epochs, bits), keep=2**bits // 4)

    tree = parse(words, next_verbs(words), move_weights)
    attached = tree.heads == treebank.heads
    relations, answers = np.unique(treebank.relations, return_inverse=True)
    relation_weights = train_classifier(
        relation_keys(words, tree)[attached],
        answers[attached],
        len(relations),
        bits=bits - 2,
        epochs=4,
    )
    relation_weights = compact(relation_weights, keep=2**bits // 24)
    return Parser(tags.tolist(), relations.tolist(), tag_weights, move_weights, relation_weights)


def attachment_scores(parser: Parser, treebank: Treebank) -> dict[str, float]:
    """Percentages of right tags, governors, and governors with relations."""
    words = treebank.words
    attached = parser.read(words) == treebank.heads
    tagged = words[Column.tag] == [symbol(tag) for tag in treebank.tags]
    labelled = words[Column.relation] == [symbol(name) for name in treebank.relations]
    shares = {"tags": tagged, "uas": attached, "las": attached & labelled}
    return {name: 100 * float(right.mean()) for name, right in shares.items()}


def _train_moves(words: Tokens, heads: Ints, epochs: int, bits: int) -> Floats:
    """Follow the parser's own moves, and learn from a dynamic oracle (Goldberg and Nivre 2013)."""
    random = np.random.default_rng(0)
    updater = Updater(new_table(bits))
    examples = []
    for index in range(len(words.documents)):
        sentence, rows = words.select(np.array([index]))
        gold = np.where(heads[rows] < 0, len(rows), heads[rows] - rows[0])
        examples.append((sentence, next_verbs(sentence), gold))
    for _ in trange(epochs, desc="Parser", unit="epoch", leave=False, disable=None):
        for index in random.permutation(len(examples)):
            sentence, verbs, gold = examples[index]
            templates = TEMPLATES.thinned(_DROPOUT, random)
            trace = parse(sentence, verbs, updater.weights, templates, trace=True)
            scores = trace.scores[:, :3]
            costs = np.where(np.isfinite(scores), 0, len(gold))
            _add_costs(trace.moves, gold, np.empty(len(gold), np.int64), costs)
            gradient = softmax_gradient(scores, costs == costs.min(axis=1, keepdims=True))
            updater.adagrad([([Bag.of(trace.keys)], gradient)], 0.05)
    return updater.average()


@kernel
def _add_costs(moves: Ints, gold: Ints, stack: Ints, costs: Ints) -> None:
    """Replay the moves, counting for each choice the gold arcs that it would put out of reach."""
    front = size = 0
    for step in range(len(moves)):
        if front < len(gold):
            for index in range(size):
                costs[step, SHIFT] += gold[stack[index]] == front
                costs[step, SHIFT] += index < size - 1 and gold[front] == stack[index]
        if size:
            top, orphans = stack[size - 1], 0
            for word in range(front, len(gold)):
                orphans += gold[word] == top
            below = size > 1 and gold[top] == stack[size - 2]
            costs[step, LEFT] += orphans + (gold[top] > front or below)
            costs[step, RIGHT] += orphans + (gold[top] >= front)
        if moves[step] == SHIFT:
            stack[size] = front
            front, size = front + 1, size + 1
        else:
            size -= 1
