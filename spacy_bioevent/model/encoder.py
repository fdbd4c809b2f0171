"""The small neural encoder at run time: one more term in the scorer's sum, run by ONNX Runtime."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..analysis.lexemes import Column
from ..analysis.tokens import Tokens
from ..decoding.decoder import Scores
from ..features.context import bucket
from ..graph.candidates import Candidates
from ..graph.labels import FIRST_ENTITY, LabelSet
from ..sparse.arrays import Floats, Ints, positions, ranges
from .problem import Problem

#: The columns that are looked up in a vocabulary. Row 0 of an embedding is for other values.
EMBEDDED = (Column.lower, Column.stem, Column.last3, Column.shape, Column.hint)
#: How many values `edge_inputs` gives for a distance.
N_DISTANCES = 21
# Sentences of like length run together, so that little of a run is padding.
_SENTENCES_PER_RUN = 32


def token_inputs(tokens: Tokens, vocabularies: list[Ints]) -> Ints:
    """For each token, its row in each vocabulary, then whether a space precedes it."""
    rows = [
        positions(known, tokens[c]) + 1 for c, known in zip(EMBEDDED, vocabularies, strict=True)
    ]
    return np.array((*rows, tokens[Column.space]), np.int64).T


def edge_inputs(graph: Candidates) -> Ints:
    """For each edge, its two nodes and their distance."""
    distances = bucket(graph.tokens[graph.targets] - graph.tokens[graph.sources]) + N_DISTANCES // 2
    return np.array((graph.sources, graph.targets, distances), np.int64).T


def node_inputs(graph: Candidates) -> Ints:
    """For each node, its token and whether it is a trigger, a detail or an entity."""
    return np.array((graph.tokens, np.minimum(graph.kinds, FIRST_ENTITY)), np.int64).T


def network_inputs(
    inputs: Ints, starts: Ints, ends: Ints, nodes: Ints, owners: Ints, edges: Ints
) -> dict[str, Ints]:
    """The network's arguments for the sentences `starts` to `ends`, padded at their ends.

    `flip` reverses each sentence and leaves the padding in place, so padding never reaches a word.
    """
    lengths, columns = ends - starts, np.arange(len(starts))
    steps = np.arange(lengths.max())[:, None]
    flip = np.where(steps < lengths, lengths - 1 - steps, steps) * len(starts) + columns
    return {
        "tokens": inputs[np.minimum(starts + steps, ends - 1)],
        "flip": flip,
        "places": (nodes[:, 0] - starts[owners]) * len(starts) + owners,
        "kinds": nodes[:, 1],
        "edges": edges,
    }


@dataclass
class Encoder:
    onnx: bytes
    vocabularies: list[Ints]
    #: The names of the network's outputs for nodes and edges. The first of each is none.
    labels: list[str]
    roles: list[str]
    #: What its log-odds are multiplied by.
    weight: float

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(self.onnx, options, ["CPUExecutionProvider"])

    def __call__(self, problem: Problem, labels: LabelSet) -> Scores:
        """Weighted log-odds against none; 0 for a label or role that the network does not know."""
        graph, bounds = problem.graph, problem.analysis.tokens.bounds
        inputs = token_inputs(problem.analysis.tokens, self.vocabularies)
        all_nodes, all_edges = node_inputs(graph), edge_inputs(graph)
        node_logits = np.empty((len(all_nodes), len(self.labels)), np.float32)
        edge_logits = np.empty((len(all_edges), len(self.roles)), np.float32)
        edge_bounds = graph.edge_bounds[graph.bounds]
        order = (bounds[1:] - bounds[:-1]).argsort(kind="stable")
        for start in range(0, len(order), _SENTENCES_PER_RUN):
            run = order[start : start + _SENTENCES_PER_RUN]
            nodes, owners = ranges(graph.bounds[run], graph.bounds[run + 1])
            edges, edge_owners = ranges(edge_bounds[run], edge_bounds[run + 1])
            own_nodes, own_edges = all_nodes[nodes], all_edges[edges]
            own_edges[:, :2] += (owners.searchsorted(np.arange(len(run))) - graph.bounds[run])[
                edge_owners, None
            ]
            feed = network_inputs(
                inputs, bounds[run], bounds[run + 1], own_nodes, owners, own_edges
            )
            node_logits[nodes], edge_logits[edges] = self._session.run(None, feed)
        return Scores(
            self._odds(node_logits, self.labels, labels.names),
            self._odds(edge_logits, self.roles, labels.roles),
        )

    def _odds(self, logits: Floats, known: list[str], wanted: list[str]) -> Floats:
        if known != wanted:
            logits = logits[:, [known.index(name) if name in known else 0 for name in wanted]]
        return (logits - logits[:, :1]) * np.float32(self.weight)
