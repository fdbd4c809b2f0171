"""The small encoder: a two-layer BiLSTM over word embeddings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ..graph.labels import LabelSet
from ..model.encoder import network_inputs
from ..sparse.arrays import Floats, Ints, bounds_of
from .head import DEVICE, GraphHead, fit
from .sheets import Sheet, joined

#: Of the embeddings of a word and its stem, which are added; and of each lesser column's.
WORD_WIDTH, _FEATURE_WIDTH = 96, 32
_WORD_DROPOUT = 0.04


class _BiLSTM(nn.Module):
    """Two one-way LSTMs, since a padded batch then needs no packing, in torch or in ONNX."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.ahead, self.back = nn.LSTM(inputs, width // 2), nn.LSTM(inputs, width // 2)

    def forward(self, states: Tensor, flip: Tensor) -> Tensor:
        def flipped(values: Tensor) -> Tensor:
            return nn.functional.embedding(flip, values.flatten(0, 1))

        return torch.cat((self.ahead(states)[0], flipped(self.back(flipped(states))[0])), dim=2)


class Student(nn.Module):
    def __init__(
        self, vectors: Sequence[Floats], sizes: Sequence[int], labels: LabelSet, width: int
    ) -> None:
        """`vectors` start the embeddings of words and stems; `sizes` are the other vocabularies'."""
        super().__init__()
        self.words = nn.ModuleList(
            nn.Embedding.from_pretrained(torch.tensor(v), freeze=False) for v in vectors
        )
        self.features = nn.ModuleList(nn.Embedding(size, _FEATURE_WIDTH) for size in sizes)
        with torch.no_grad():
            for weights in self.features.parameters():
                weights.mul_(0.2)
        self.lower, self.upper = _BiLSTM(WORD_WIDTH + _FEATURE_WIDTH, width), _BiLSTM(width, width)
        self.dropout = nn.Dropout(0.15)
        self.head = GraphHead(width, 96, labels)
        self.to(DEVICE)

    def forward(
        self, tokens: Tensor, flip: Tensor, places: Tensor, kinds: Tensor, edges: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = self.lower(self.dropout(self.embed(tokens)), flip)
        states = states + self.upper(states, flip)
        return self.head(self.dropout(states.flatten(0, 1).index_select(0, places)), kinds, edges)

    def embed(self, tokens: Tensor) -> Tensor:
        parts = [table(tokens[:, :, n]) for n, table in enumerate((*self.words, *self.features))]
        return torch.cat((parts[0] + parts[1], sum(parts[3:], parts[2])), dim=2)

    def run(self, sheets: Sequence[Sheet]) -> tuple[Tensor, Tensor]:
        feed = feed_of(sheets)
        if self.training:
            # So that it learns to read a word that it does not know.
            feed["tokens"][torch.rand(feed["flip"].shape) < _WORD_DROPOUT, 0] = 0
        return self(**feed)

    def learn(self, epochs: Sequence[Sequence[Sheet]], checkpoint: Path) -> None:
        optimizer = torch.optim.AdamW(
            self.parameters(), 3e-3, (0.9, 0.98), weight_decay=0.03, fused=True
        )
        fit(self, optimizer, self.run, epochs, 2000, checkpoint)


def feed_of(sheets: Sequence[Sheet]) -> dict[str, Tensor]:
    bounds: Ints = bounds_of(np.array([len(sheet.inputs) for sheet in sheets]))
    nodes, edges = joined(sheets)
    inputs = np.concatenate([sheet.inputs for sheet in sheets], dtype=np.int64)
    owners = bounds.searchsorted(nodes[:, 0], "right") - 1
    arrays = network_inputs(inputs, bounds[:-1], bounds[1:], nodes, owners, edges)
    return {name: torch.tensor(array, device=DEVICE) for name, array in arrays.items()}
