"""The stages of teaching. Each is saved in a folder, so that an interrupted run goes on."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from ..graph.lexicon import Lexicon
from ..learning.examples import Passage
from ..learning.trainer import Trainer
from .sheets import Sheet, cut, gold_targets, graph_for, with_words
from .teacher import Teacher


def train_teacher(
    name: str,
    trainer: Trainer,
    lexicon: Lexicon,
    passages: Sequence[Passage],
    checkpoint: Path,
    *,
    layers: int,
    epochs: int,
) -> Teacher:
    torch.manual_seed(trainer.settings.seed)
    teacher = Teacher(name, trainer.labels, layers)
    sheets: list[Sheet] = []
    for passage in passages:
        analysis, graph = graph_for(passage.analysis, lexicon, trainer.labels, wide=True)
        targets = gold_targets(passage, analysis, graph, lexicon, trainer.labels)
        own = cut(analysis, graph, teacher.inputs(analysis), targets)
        sheets += with_words(own, analysis, passage.document.text)
    # Sentences with no event teach least, so each epoch takes every other one.
    eventful = [not sheet.node_targets[:, 0].all() for sheet in sheets]
    teacher.learn(
        [
            [s for n, s in enumerate(sheets) if eventful[n] or (n + epoch) % 2]
            for epoch in range(epochs)
        ],
        checkpoint,
    )
    return teacher
