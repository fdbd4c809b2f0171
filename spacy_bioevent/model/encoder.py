"""The small neural encoder at run time: one more term in the scorer's sum, run by ONNX Runtime."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ..analysis.lexemes import Column
from ..analysis.tokens import Tokens
from ..decoding.decoder import Scores
from ..features.context import bucket
from ..graph.candidates import Candidates
from ..graph.labels import FIRST_ENTITY
from ..sparse.arrays import Ints, positions
from .problem import Problem

#: The columns that are looked up in a vocabulary. Row 0 of an embedding is for other values.
EMBEDDED = (Column.lower, Column.stem, Column.last3, Column.shape, Column.hint)
#: How many values `edge_inputs` gives for a distance.
N_DISTANCES = 21
# Sentences of like length run together, so that little of a run is padding.
_SENTENCES_PER_RUN = 48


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


def node_kinds(graph: Candidates) -> Ints:
    """Trigger, detail or entity. An entity's label is in its token."""
    return np.minimum(graph.kinds, FIRST_ENTITY)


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

    def __call__(self, problem: Problem, labels: list[str], roles: list[str]) -> Scores:
        """Weighted log-odds against none for the labels and roles named; 0 for any it lacks."""
        raise NotImplementedError
