"""Any Hugging Face encoder, fine-tuned to score graphs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from ..analysis.lexemes import Column, symbol
from ..analysis.masking import Analysis
from ..errors import BioeventError
from ..graph.labels import LabelSet
from ..sparse.arrays import Floats, Ints, positions
from .head import DEVICE, GraphHead, autocast, fit
from .sheets import Sheet, batches, joined

_MAX_SUBWORDS = 510


class Teacher(nn.Module):
    def __init__(self, name: str, labels: LabelSet, max_layers: int) -> None:
        """Layers above `max_layers` are dropped: they cost as much as the others and add least."""
        super().__init__()
        logging.set_verbosity_error()  # It would list each weight of the dropped layers.
        try:
            config = AutoConfig.from_pretrained(name)
            config.num_hidden_layers = min(config.num_hidden_layers, max_layers)
            self.tokenizer = AutoTokenizer.from_pretrained(name)
            self.body = AutoModel.from_pretrained(name, config=config).float()
        except (OSError, ValueError) as error:
            raise BioeventError(f"the teacher '{name}' could not be loaded: {error}") from None
        self.words = self.body.get_input_embeddings().requires_grad_(False)
        self.entity_symbols = np.sort(
            [symbol(f"<{label}>") for label in labels.schema.entity_labels]
        )
        self.entity = nn.Embedding(
            len(self.entity_symbols) + 1, self.words.embedding_dim, padding_idx=0
        )
        with torch.no_grad():
            self.entity.weight.mul_(self.words.weight.std())
        self.dropout = nn.Dropout(0.1)
        self.head = GraphHead(config.hidden_size, 256, labels)
        self.to(DEVICE)

    def inputs(self, analysis: Analysis) -> Ints:
        """Each token's entity label, or 0."""
        return positions(self.entity_symbols, analysis.tokens[Column.stem]) + 1

    def forward(self, sheets: Sequence[Sheet]) -> tuple[Tensor, Tensor]:
        encoded = self.tokenizer(
            ["".join(sheet.words) for sheet in sheets],
            padding=True,
            truncation=True,
            max_length=_MAX_SUBWORDS,
            return_offsets_mapping=True,
            return_tensors="np",
        )
        ids = encoded["input_ids"]
        entities, firsts = np.zeros_like(ids), []
        for row, (sheet, offsets) in enumerate(zip(sheets, encoded["offset_mapping"], strict=True)):
            starts = np.cumsum([0, *map(len, sheet.words[:-1])]) + [
                w.startswith(" ") for w in sheet.words
            ]
            ends = np.maximum.accumulate(offsets[:, 1])
            own = np.minimum(ends.searchsorted(starts, "right"), ids.shape[1] - 1)
            entities[row, own] = sheet.inputs
            firsts.append(own + row * ids.shape[1])
        nodes, edges = joined(sheets)
        arrays = (
            ids,
            entities,
            encoded["attention_mask"],
            np.concatenate(firsts)[nodes[:, 0]],
            nodes[:, 1],
            edges,
        )
        ids, marks, attention, places, kinds, links = (
            torch.tensor(a, device=DEVICE) for a in arrays
        )
        states = self.body(
            inputs_embeds=self.words(ids) + self.entity(marks), attention_mask=attention
        )[0]
        return self.head(self.dropout(states.flatten(0, 1)[places]), kinds, links)

    def learn(self, epochs: Sequence[Sequence[Sheet]], checkpoint: Path) -> None:
        # Narrow models take, and need, larger steps.
        rate = min(0.075 / self.head.source.in_features, 1e-3)
        groups = [
            {"params": [p for p in self.body.parameters() if p.requires_grad], "lr": rate},
            {"params": [*self.head.parameters(), *self.entity.parameters()], "lr": 1e-3},
        ]
        fit(
            self,
            torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
            self,
            epochs,
            400,
            checkpoint,
        )

    def label(self, sheets: Sequence[Sheet]) -> tuple[Floats, Floats]:
        """The chances of each label and role, in the sheets' order. It ends the training."""
        if not sheets:
            return np.ones((0, 1)), np.ones((0, 1))
        nodes: dict[int, Tensor] = {}
        edges: dict[int, Tensor] = {}
        with torch.no_grad(), autocast():
            if torch.is_autocast_enabled(DEVICE.type):
                self.bfloat16()  # Once, rather than every weight for every batch.
            for group in batches(sheets, 800):
                batch = [sheets[index] for index in group]
                node_chances, edge_chances = (
                    part.float().softmax(dim=1).cpu() for part in self(batch)
                )
                nodes.update(
                    zip(group, node_chances.split([len(s.nodes) for s in batch]), strict=True)
                )
                edges.update(
                    zip(group, edge_chances.split([len(s.edges) for s in batch]), strict=True)
                )
        order = range(len(sheets))
        return torch.cat([nodes[i] for i in order]).numpy(), torch.cat(
            [edges[i] for i in order]
        ).numpy()
