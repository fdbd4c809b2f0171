"""Sentences with their candidate graphs and target labels, cut into batches for a network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..analysis.lexemes import Column, Kind, symbol
from ..analysis.masking import Analysis
from ..graph.candidates import Candidates, eventful_sentences, find_candidates
from ..graph.labels import LabelSet
from ..graph.lexicon import Lexicon
from ..graph.projection import Projection, undecided_edges
from ..learning.examples import Passage
from ..model.encoder import edge_inputs, node_inputs
from ..sparse.arrays import Floats, Ints

_FUNCTION_WORDS = (
    "a an the of and or but to that which this these those we our it its they their is are was "
    "were be been has have had not no for on at as from than also both can may cell cells"
)
_NEVER_TRIGGERS = [symbol(word) for word in _FUNCTION_WORDS.split()]


@dataclass(slots=True)
class Sheet:
    """One sentence. Nodes point into its tokens, and edges into its nodes."""

    #: What a network reads: a row for each token.
    inputs: Ints
    #: Each node's token and kind; each edge's source, target and distance.
    nodes: Ints
    edges: Ints
    #: A distribution a row or, where a row adds up to more than 1, the labels that would all do.
    node_targets: Floats
    edge_targets: Floats
    #: The words, with entities masked. Only a teacher reads them.
    words: Sequence[str] = ()


def graph_for(
    analysis: Analysis, lexicon: Lexicon, labels: LabelSet, wide: bool
) -> tuple[Analysis, Candidates]:
    """The sentences that can hold an event. `wide` lets any content word in them be a trigger."""
    analysis = analysis.select(eventful_sentences(analysis, lexicon, labels)[0])
    also = ~np.isin(analysis.tokens[Column.lower], _NEVER_TRIGGERS) if wide else None
    return analysis, find_candidates(analysis, lexicon, labels, also)


def gold_targets(
    passage: Passage, analysis: Analysis, graph: Candidates, lexicon: Lexicon, labels: LabelSet
) -> tuple[Floats, Floats]:
    projection = Projection([passage.document], analysis, graph, labels)
    nodes = projection.undecided(lexicon, passage.annotated)
    edges = undecided_edges(nodes, projection.nodes, graph, labels)
    edges[projection.edges > 0] = False
    for table, gold in ((nodes, projection.nodes), (edges, projection.edges)):
        table[np.arange(len(gold)), gold] = True
    return nodes, edges


def cut(
    analysis: Analysis, graph: Candidates, inputs: Ints, targets: tuple[Floats, Floats]
) -> Iterator[Sheet]:
    nodes, edges = node_inputs(graph), edge_inputs(graph)
    marks = np.array((analysis.tokens.bounds, graph.bounds, graph.edge_bounds[graph.bounds])).T
    for starts, ends in pairwise(marks.tolist()):
        own_tokens, own_nodes, own_edges = map(slice, starts, ends)
        yield Sheet(
            inputs[own_tokens],
            (nodes[own_nodes] - [starts[0], 0]).astype(np.int16),
            (edges[own_edges] - [starts[1], starts[1], 0]).astype(np.int16),
            targets[0][own_nodes],
            targets[1][own_edges],
        )


def with_words(sheets: Iterator[Sheet], analysis: Analysis, text: str) -> Iterator[Sheet]:
    """Add the words, each with the space before it. `text` is the batch's documents, joined."""
    columns = [Column.start, Column.end, Column.size, Column.space, Column.kind, Column.ordinary]
    words = [
        " " * space + (text[end - size : end] if kind != Kind.ENTITY or name else "gene")
        for _, end, size, space, kind, name in analysis.tokens.table[:-1, columns].tolist()
    ]
    for sheet, (start, end) in zip(sheets, pairwise(analysis.tokens.bounds), strict=True):
        yield replace(sheet, words=words[start:end])


def batches(
    sheets: Sequence[Sheet], size: int, random: np.random.Generator | None = None
) -> list[Ints]:
    """Groups of sheets of like length, with about `size` tokens each; shuffled, given `random`."""
    lengths = np.array([len(sheet.inputs) for sheet in sheets])
    jitter = 0 if random is None else random.uniform(0, 3, len(sheets))
    order = np.argsort(lengths + jitter, kind="stable")
    groups = np.split(order, np.diff(lengths[order].cumsum() // size).nonzero()[0] + 1)
    if random is not None:
        groups = [groups[index] for index in random.permutation(len(groups))]
    return [group for group in groups if len(group)]


def joined(sheets: Sequence[Sheet]) -> tuple[Ints, Ints]:
    """The nodes and edges of sheets whose tokens are laid end to end."""
    tokens = np.cumsum([0, *(len(sheet.inputs) for sheet in sheets)])
    firsts = np.cumsum([0, *(len(sheet.nodes) for sheet in sheets)])
    nodes = [sheet.nodes + np.array([at, 0]) for sheet, at in zip(sheets, tokens, strict=False)]
    edges = [sheet.edges + np.array([at, at, 0]) for sheet, at in zip(sheets, firsts, strict=False)]
    return np.concatenate(nodes), np.concatenate(edges)
