"""Tags and a labelled tree.

The parser reads words as the treebank has them, with hyphenated ones whole. Each word's pieces
are then hung from its last one, so that "IL-2" depends on "induced" in "IL-2-induced".
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..sparse.arrays import Bools, Floats, Ints, columns
from ..sparse.templates import Templates
from ..sparse.weights import Bag, score
from .lexemes import COLUMNS, Column, Kind, symbol
from .tokens import Tokens
from .transitions import Parse, parse

_TAG = Templates(
    "tag",
    """
    w.word, w.lower, w.shape, w.last2, w.last3, w.last4, w.first3, w.opener, w.brief l1.kind
    l1.lower, l2.lower, r1.lower, r2.lower, l1.last3, r1.last3
    l1.lower w.lower, w.lower r1.lower, l1.lower w.last2, w.last2 r1.lower, l2.lower l1.last2 w.last2
    l1.last2 w.last2 r1.last2, l1.brief w.last2 r1.brief, w.lower r1.last2, l1.last2 w.lower
    w.last2 r1.kind r2.lower, w.last2 r1.lower r2.last2, l2.lower l1.lower
    """,
    columns=COLUMNS,
    slots="l2 l1 w r1 r2",
)
_RELATION = Templates(
    "relation",
    """
    w.lower side, w.tag h.tag side, w.lower h.tag side, w.tag h.lower side, w.stem h.stem
    w.tag h.tag distance, l.lower w.tag h.tag side, l.tag k.tag w.tag side, l.lower h.stem side
    before.lower w.tag side, after.lower w.tag side, before.tag w.tag after.tag h.tag
    edge.lower l.tag w.tag h.tag, w.tag h.tag hl.tag side, w.tag h.tag hb.lower side
    w.tag h.tag hk.lower side, w.tag h.tag hr.tag hq.tag, w.tag r.lower side, w.tag h.tag g.tag side
    w.tag h.tag passive side
    """,
    columns=COLUMNS,
    slots="w h g before after l k r edge hl hk hr hq hb",
    extras="side distance passive",
)
_FINITE = [symbol(tag) for tag in ("VBZ", "VBP", "VBD", "MD")]
_BE = [symbol(word) for word in ("is", "are", "was", "were", "be", "been", "being")]
HYPHEN, SLASH, PUNCTUATION = symbol("hyphen"), symbol("slash"), symbol("punct")
_MARKERS = symbol("case"), symbol("mark")


def _among(values: Ints, wanted: list[int] | tuple[int, ...]) -> Bools:
    return (values[:, None] == np.array(wanted)).any(axis=1)


def group(tokens: Tokens, opens: Bools) -> tuple[Tokens, Ints, Ints]:
    """The words that start at `opens`, the token that heads each, and the word of each token."""
    firsts = opens.nonzero()[0]
    owners = opens.cumsum() - 1
    heads = firsts.copy()
    solid = (tokens[Column.kind] <= Kind.ENTITY).nonzero()[0]
    heads[owners[solid]] = solid
    words = tokens.rows(heads)
    words[Column.opener][:] = np.where(heads > firsts, tokens[Column.lower][firsts], 0)
    return words, heads, owners


def tag_keys(words: Tokens) -> Ints:
    return _TAG.keys(words.table, words.window(np.arange(len(words)), 2))


def next_verbs(words: Tokens) -> Ints:
    """For each word and the padding, the tag of the next finite verb in its sentence, or 0."""
    verbs = np.append(_among(words[Column.tag], _FINITE).nonzero()[0], len(words))
    following = verbs[verbs.searchsorted(np.arange(len(words)))]
    inside = following < words.bounds[words.sentences + 1]
    return np.append(words.table[following, Column.tag] * inside, 0).astype(np.int32)


def relation_keys(words: Tokens, tree: Parse) -> Ints:
    own, heads = np.arange(len(words)), tree.heads
    window = np.append(words.window(own, 1), [[-1, -1, -1]], axis=0)
    children, siblings = tree.children[:-1], tree.children[heads]
    edge = window[np.where(children[:, 0] < 0, own, children[:, 0]), 0]
    slots = columns(
        *(own, heads, np.append(heads, -1)[heads], window[:-1, 0], window[:-1, 2]),
        *(*children.T[:3], edge, *siblings.T[:4], window[heads, 0]),
    )
    passive = np.zeros(len(words) + 1, bool)
    passive[heads[_among(words[Column.lower], _BE)]] = True
    distance = np.where(heads < 0, 0, np.minimum(np.maximum(heads - own, -5), 5))
    return _RELATION.keys(words.table, slots, columns(np.sign(distance), distance, passive[heads]))


def classify(weights: Floats, keys: Ints, symbols: Ints) -> Ints:
    return symbols[score(weights, [Bag.of(keys)], len(keys), len(symbols)).argmax(axis=1)]


@dataclass
class Parser:
    tags: list[str]
    relations: list[str]
    tag_weights: Floats
    move_weights: Floats
    relation_weights: Floats

    @cached_property
    def _symbols(self) -> list[Ints]:
        return [np.array([symbol(name) for name in names]) for names in (self.tags, self.relations)]

    def read(self, words: Tokens) -> Ints:
        """Fill in the words' tags and relations, and return their governors."""
        tags, relations = self._symbols
        words[Column.tag][:] = classify(self.tag_weights, tag_keys(words), tags)
        tree = parse(words, next_verbs(words), self.move_weights)
        keys = relation_keys(words, tree)
        words[Column.relation][:] = classify(self.relation_weights, keys, relations)
        return tree.heads

    def __call__(self, tokens: Tokens) -> None:
        """Fill in the tokens' columns from `tag` to `form`."""
        kinds = tokens[Column.kind]
        words, head_tokens, owners = group(tokens, _word_starts(tokens))
        governors = self.read(words)
        # "of" and "by" say more than "nmod" does.
        relations = words[Column.relation]
        markers = (_among(relations, _MARKERS) & (governors >= 0)).nonzero()[0]
        deps = relations.copy()
        deps[governors[markers]] = relations[governors[markers]] ^ words[Column.lower][markers]

        own = np.arange(len(tokens))
        heads = head_tokens[owners]
        heads[head_tokens] = np.where(governors < 0, head_tokens, head_tokens[governors])
        inner = np.where(tokens.table[1:, Column.kind] == Kind.SLASH, SLASH, HYPHEN)
        inner[kinds > Kind.ENTITY] = PUNCTUATION
        tokens[Column.head][:] = heads - own
        for column, values in ((Column.relation, relations), (Column.dep, deps)):
            inner[head_tokens] = values
            tokens[column][:] = inner
        tokens[Column.tag][head_tokens] = words[Column.tag]
        tags = tokens[Column.tag] * (kinds != Kind.ENTITY)
        tokens[Column.form][:] = tokens[Column.stem] ^ (tags >> 1)


def _word_starts(tokens: Tokens) -> Bools:
    kinds, spaced = tokens.table[:, Column.kind], tokens[Column.space] > 0
    apart = kinds[:-1] >= Kind.STOP
    decimal = (kinds[:-2] == Kind.NUMBER) & (kinds[1:-1] == Kind.STOP) & (kinds[2:] == Kind.NUMBER)
    apart[1:] &= ~decimal
    opens = spaced | apart
    opens[1:] |= apart[:-1]
    opens[tokens.bounds[:-1]] = True
    return opens
