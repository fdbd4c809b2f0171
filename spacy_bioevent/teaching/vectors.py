"""The student's vocabularies, and word vectors to start it from."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_matrix, csr_matrix
from scipy.sparse.linalg import svds

from ..analysis.lexemes import Column
from ..analysis.tokens import Tokens
from ..sparse.arrays import Floats, Ints, positions

_CONTEXTS = 4000
_OFFSETS = (-2, -1, 1, 2)


def vocabulary(texts: Sequence[Tokens], column: Column, size: int) -> Ints:
    """The commonest values of a column that occur more than once, sorted."""
    values, counts = np.unique(
        np.concatenate([tokens[column] for tokens in texts]), return_counts=True
    )
    commonest = np.argsort(-counts, kind="stable")[:size]
    return np.sort(values[commonest[counts[commonest] > 1]])


def word_vectors(texts: Sequence[Tokens], column: Column, known: Ints, width: int) -> Floats:
    """SVD of positive PMI with the neighbouring stems (Levy and Goldberg 2014). Row 0 is for others."""
    contexts = vocabulary(texts, Column.stem, _CONTEXTS)
    words, stems = (
        np.concatenate([positions(values, tokens[source]) + 1 for tokens in texts]).astype(np.int32)
        for values, source in ((known, column), (contexts, Column.stem))
    )
    counts = csr_matrix((len(known) + 1, len(_OFFSETS) * (len(contexts) + 1)), dtype=np.float32)
    for place, offset in enumerate(_OFFSETS):
        beside = np.roll(stems, -offset) + place * (len(contexts) + 1)
        counts += coo_matrix((np.ones(len(words), np.float32), (words, beside)), counts.shape)
    pairs = counts.tocoo()
    of_word, of_context = np.ravel(counts.sum(axis=1)), np.ravel(counts.sum(axis=0)) ** 0.75
    pairs.data = np.maximum(
        np.log(pairs.data * of_context.sum() / of_word[pairs.row] / of_context[pairs.col]), 0
    )
    rank = min(width, min(pairs.shape) - 1)
    left, strengths, _ = svds(pairs.tocsr(), rank, v0=np.ones(min(pairs.shape), np.float32))
    vectors = np.zeros((len(known) + 1, width), np.float32)
    vectors[:, :rank] = left * np.sqrt(strengths)
    vectors -= vectors.mean(axis=0)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6) * 3
