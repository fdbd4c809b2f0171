"""What the teacher and the student share: scores for a graph, their loss, and the training loop."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from ..formats.files import written_whole
from ..graph.labels import FIRST_ENTITY, LabelSet
from ..model.encoder import N_DISTANCES
from ..model.scorer import Layout
from ..model.settings import Settings
from .sheets import Sheet, batches

logger = logging.getLogger("spacy_bioevent")

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def autocast() -> torch.autocast:
    """bfloat16, where the hardware computes in it."""
    native = (
        torch.cuda.is_bf16_supported()
        if DEVICE.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


class GraphHead(nn.Module):
    def __init__(self, width: int, hidden: int, labels: LabelSet) -> None:
        super().__init__()
        # As in the linear scorer, a label of several types shares their scores.
        parts = Layout.of(labels, Settings()).to_labels
        self.to_labels = nn.Buffer(torch.from_numpy(parts))
        self.node = nn.Sequential(
            nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, len(parts))
        )
        self.source, self.target = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.source_gate, self.target_gate = (
            nn.Linear(width, hidden // 2),
            nn.Linear(width, hidden // 2),
        )
        self.kind, self.distance = (
            nn.Embedding(FIRST_ENTITY + 1, hidden),
            nn.Embedding(N_DISTANCES, hidden),
        )
        self.role = nn.Linear(hidden, len(labels.roles))
        self.gate_role = nn.Linear(hidden // 2, len(labels.roles), bias=False)
        barred = np.zeros((FIRST_ENTITY + 1, len(labels.labels)), np.float32)
        barred[:, 1:] = -1e4
        barred[:FIRST_ENTITY][labels.fits[:FIRST_ENTITY]] = 0
        # Nearly every candidate is nothing, so start from there.
        barred[:, 0] = 5
        self.barred = nn.Buffer(torch.from_numpy(barred))
        with torch.no_grad():
            self.role.bias[0] = 6
            self.kind.weight.mul_(0.1)
            self.distance.weight.mul_(0.1)

    def forward(self, states: Tensor, kinds: Tensor, edges: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for the labels of nodes, given their tokens' states, and for the roles of edges."""
        sources, targets, distances = edges[:, 0], edges[:, 1], edges[:, 2]
        ends = self.source(states).index_select(0, sources)
        ends = ends + (self.target(states) + self.kind(kinds)).index_select(0, targets)
        gates = self.source_gate(states).index_select(0, sources) * self.target_gate(
            states
        ).index_select(0, targets)
        roles = self.role(torch.relu(ends + self.distance(distances))) + self.gate_role(gates)
        return self.node(states) @ self.to_labels + self.barred[kinds], roles


def loss_of(logits: Tensor, targets: Sequence[np.ndarray]) -> Tensor:
    wanted = torch.from_numpy(np.concatenate(targets)).to(DEVICE, torch.float32)
    log_chances = logits.float().log_softmax(dim=1)
    # Where several labels would do, the target is the network's own choice among them.
    own_choice = log_chances.detach().masked_fill(wanted == 0, -torch.inf).softmax(dim=1)
    wanted = torch.where(wanted.sum(dim=1, keepdim=True) > 1.5, own_choice, wanted)
    return -(wanted * log_chances).sum()


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    run: Callable[[Sequence[Sheet]], tuple[Tensor, Tensor]],
    epochs: Sequence[Sequence[Sheet]],
    batch_tokens: int,
    checkpoint: Path,
) -> None:
    """Train on each epoch's sheets in turn, going on from `checkpoint` if it exists."""
    done = 0
    rates = [group["lr"] for group in optimizer.param_groups]
    if checkpoint.exists():
        saved = torch.load(checkpoint, DEVICE, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["epochs"]
    network.train()
    for epoch in range(done, len(epochs)):
        sheets, total = epochs[epoch], 0.0
        groups = batches(sheets, batch_tokens, np.random.default_rng(epoch))
        title = f"{checkpoint.stem}, epoch {epoch + 1} of {len(epochs)}"
        for step, group in enumerate(tqdm(groups, title, leave=False, disable=None)):
            progress = (epoch + (step + 0.5) / len(groups)) / len(epochs)
            for settings, rate in zip(optimizer.param_groups, rates, strict=True):
                settings["lr"] = rate * min(progress / 0.04, (1 - progress) / 0.96)
            batch = [sheets[index] for index in group]
            with autocast():
                nodes, edges = run(batch)
            loss = loss_of(nodes, [s.node_targets for s in batch]) + loss_of(
                edges, [s.edge_targets for s in batch]
            )
            (loss * 32 / batch_tokens).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
        logger.info("%s: loss %.3f a sentence", title, total / len(sheets))
        state = {
            "network": network.state_dict(),
            "optimizer": optimizer.state_dict(),
            "epochs": epoch + 1,
        }
        with written_whole(checkpoint) as partial:
            torch.save(state, partial)
    network.eval()
