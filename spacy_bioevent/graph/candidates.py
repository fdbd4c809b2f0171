"""The nodes and edges that a sentence's graph is chosen from."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..analysis.lexemes import Column, Kind
from ..analysis.masking import Analysis
from ..sparse.arrays import Bools, Ints, ranges
from .labels import DETAIL_NODE, FIRST_ENTITY, TRIGGER, LabelSet
from .lexicon import Lexicon

#: How many tokens an argument may lie from its trigger. It keeps the edges linear in the text.
REACH = 60
_DETAIL_REACH = 20


@dataclass
class Candidates:
    """Nodes are in text order, and edges in the order of their sources, then of their targets."""

    #: Each node's token and kind, its row in the lexicon, and its mention (or -1).
    tokens: Ints
    kinds: Ints
    entries: Ints
    mentions: Ints
    #: The first node of each sentence, and the first edge of each node, each with the total.
    bounds: Ints
    edge_bounds: Ints
    sources: Ints
    targets: Ints

    def edge(self, source: int, target: int) -> int:
        """The number of an edge, or -1."""
        first, last = self.edge_bounds[source : source + 2]
        found = first + self.targets[first:last].searchsorted(target)
        return int(found) if found < last and self.targets[found] == target else -1


class Labelling(NamedTuple):
    """A label for each node and a role for each edge; for Model 3, whether each pair is bound."""

    nodes: Ints
    edges: Ints
    bonds: Ints = np.zeros(0, np.int64)


def eventful_sentences(analysis: Analysis, lexicon: Lexicon, labels: LabelSet) -> tuple[Ints, Ints]:
    """The sentences that can hold an event, and so are worth parsing; and a bound on their work."""
    tokens = analysis.tokens
    words = lexicon.uses[lexicon.entries(tokens), TRIGGER].nonzero()[0]
    triggers, entities = (
        np.bincount(tokens.sentences[rows], minlength=len(tokens.documents))
        for rows in (words, analysis.mention_tokens)
    )
    able = ((triggers > 0) & ((entities > 0) | labels.without_entities)).nonzero()[0]
    work = triggers * (triggers + entities) + tokens.bounds[1:] - tokens.bounds[:-1]
    return able, work[able]


def find_candidates(
    analysis: Analysis, lexicon: Lexicon, labels: LabelSet, also: Bools | None = None
) -> Candidates:
    """`also` marks tokens that are candidate triggers whatever the lexicon says."""
    tokens = analysis.tokens
    entries = lexicon.entries(tokens)
    uses = lexicon.uses[entries]
    tokens[Column.hint][:] = uses[:, 2]
    if also is not None:
        uses[:, TRIGGER] |= also & (tokens[Column.kind] == Kind.WORD)
    words, word_kinds = uses[:, :FIRST_ENTITY].nonzero()
    numbers = {label: number for number, label in enumerate(labels.schema.kinds)}
    entity_kinds = np.array([numbers[label] for label in analysis.mention_labels], np.int64)
    places = np.concatenate((words, analysis.mention_tokens))
    order = places.argsort(kind="stable")
    places, kinds = places[order], np.concatenate((word_kinds, entity_kinds))[order]

    triggers = (kinds == TRIGGER).nonzero()[0]
    sentences = tokens.sentences[places[triggers]]
    first = np.maximum(places[triggers] - REACH, tokens.bounds[sentences])
    last = np.minimum(places[triggers] + REACH + 1, tokens.bounds[sentences + 1])
    targets, owners = ranges(places.searchsorted(first), places.searchsorted(last))
    sources = triggers[owners]
    near = np.abs(places[targets] - places[sources]) <= _DETAIL_REACH
    kept = (sources != targets) & (near | (kinds[targets] != DETAIL_NODE))
    sources, targets = sources[kept], targets[kept]
    return Candidates(
        tokens=places,
        kinds=kinds,
        entries=entries[places],
        mentions=np.maximum(order - len(words), -1),
        bounds=places.searchsorted(tokens.bounds),
        edge_bounds=sources.searchsorted(np.arange(len(places) + 1)),
        sources=sources,
        targets=targets,
    )
