"""Baek and Park's Informed EM: training that may move an annotated event's anchor.

Annotators mark like phrases with unlike spans. So where the model's own graph says the same as the
annotation in other words, and says it with confidence, it becomes the graph to learn.

This is a reconstruction: the paper was read only in part, and its four constraints are recalled.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable

import numpy as np

from ..analysis.lexemes import Column
from ..decoding.decoder import Scores, total
from ..features.paths import trace
from ..graph.candidates import Candidates, Labelling
from ..graph.labels import FIRST_ENTITY, LabelSet
from ..model.settings import Settings
from .examples import Example

#: An annotated node, and the node that takes its place.
Move = tuple[int, int]


class InformedEM:
    def __init__(self, settings: Settings, labels: LabelSet) -> None:
        self.settings, self.labels = settings, labels
        self._moves: dict[Example, list[Move]] = {}

    def revise(self, example: Example, scores: Scores, guess: Labelling) -> None:
        """Adopt the guess if it meets the constraints in force."""
        if all(map(np.array_equal, guess, example.gold)):
            return
        settings, graph = self.settings, example.problem.graph
        current = total(scores, example.gold)
        alpha = settings.em_confidence
        if alpha is not None and total(scores, guess) - current <= alpha * abs(current):
            return
        # Always against the annotation itself, so that moves cannot add up to a drift.
        annotated, found = (
            signatures(example.projection.labelling(), graph),
            signatures(guess, graph),
        )
        if settings.em_basic and annotated.keys() != found.keys():
            return
        moves = [
            (node, min(found[signature], key=lambda n: abs(graph.tokens[n] - graph.tokens[node])))
            for signature in annotated.keys() & found.keys()
            for node in annotated[signature]
        ]
        if settings.em_non_overlapping and not _one_to_one(moves, annotated, found):
            return
        if settings.em_distance is not None and moves:
            before, after = np.ascontiguousarray(graph.tokens[np.array(moves)].T)
            if (
                trace(example.problem.analysis.tokens, before, after).lengths.max()
                > settings.em_distance
            ):
                return
        example.gold = guess
        self._moves[example] = [move for move in moves if move[0] != move[1]]

    def report(self) -> Counter[tuple[str, str, str]]:
        """How often each (label, annotated word, new word) stands moved."""
        counts: Counter[tuple[str, str, str]] = Counter()
        for example, moves in self._moves.items():
            tokens, text = example.problem.analysis.tokens, example.passage.document.text
            for move in moves:
                rows = tokens.table[example.problem.graph.tokens[list(move)]]
                before, after = (text[row[Column.start] : row[Column.end]].lower() for row in rows)
                counts[self.labels.labels[example.gold.nodes[move[1]]].name, before, after] += 1
        return counts


def signatures(labelling: Labelling, graph: Candidates) -> dict[Hashable, list[int]]:
    """The labelled nodes, by what they say apart from where they are anchored."""
    known: dict[int, Hashable] = {}

    def signature(node: int) -> Hashable:
        if graph.kinds[node] >= FIRST_ENTITY:
            return node
        if node not in known:
            known[node] = None  # What a cycle sees of itself, which no annotation matches.
            edges = range(*graph.edge_bounds[node : node + 2])
            arguments = frozenset(
                (labelling.edges[e], signature(graph.targets[e]))
                for e in edges
                if labelling.edges[e]
            )
            known[node] = labelling.nodes[node], arguments
        return known[node]

    found = defaultdict(list)
    for node in labelling.nodes.nonzero()[0].tolist():
        found[signature(node)].append(node)
    return found


def _one_to_one(
    moves: list[Move], annotated: dict[Hashable, list[int]], found: dict[Hashable, list[int]]
) -> bool:
    shared = annotated.keys() & found.keys()
    same_counts = all(len(annotated[signature]) == len(found[signature]) for signature in shared)
    return same_counts and len({after for _, after in moves}) == len(moves)
