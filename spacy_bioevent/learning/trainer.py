"""From parsed corpora to a trained `Extractor`."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import trange

from ..analysis.analyser import Analyser
from ..analysis.entity_training import EntityCorpus, train_tagger
from ..events import Document
from ..graph.labels import LabelSet, learn_composites
from ..graph.lexicon import Lexicon
from ..model.advisors import AnswerFolder
from ..model.calibration import Calibration
from ..model.extractor import Advisor, Extractor
from ..model.scorer import Layout, build_scorer, set_weights, weights_of
from ..model.settings import Settings
from ..sparse.weights import compact, new_table
from .answers import train_answers
from .corpora import TrainingData
from .examples import Example, Passage, annotated_names, examples_of
from .learner import Learner
from .stacking import Remembered, advise_out_of_fold
from .tuning import HeldBack, calibrate, f1_on

logger = logging.getLogger("spacy_bioevent")

# A slice's F1 is noisy, so a later epoch must be this much worse to lose.
_F1_NOISE = 0.3


class Trainer:
    def __init__(
        self, data: TrainingData, settings: Settings, base: Extractor | None = None
    ) -> None:
        """`base` is a model to start from."""
        self.data, self.settings, self.base = data, settings, base
        self.labels = LabelSet(
            data.schema, learn_composites(data.documents, data.schema, settings.labels)
        )
        #: Further trigger words, such as those that a teacher found.
        self.extra_lexicons = [base.lexicon] if base else []

    def train(self, dev: Sequence[Document] = ()) -> tuple[Extractor, Learner]:
        extractor, examples, epochs = self.prepare(dev)
        logger.info("Training on all documents for %d epochs", epochs)
        return extractor, self.fit(extractor, examples, epochs)[0]

    def prepare(self, dev: Sequence[Document] = ()) -> tuple[Extractor, list[Example], int]:
        """A model that lacks only its scorer's weights, its examples, and the epochs to give it.

        The epochs and the calibration come from a trial run, judged on `dev` or on a held-back slice.
        """
        advisor, passages = self._advisor(), self.data.passages
        kept, held_back = self.split(dev)
        epochs, calibration = self.settings.epochs, Calibration()
        if held_back:
            trial, examples = self.start(kept)
            trial.analyser = self.analyser_for(kept)
            trial.advisor = advisor and Remembered(passages, advisor)
            epochs = self.fit(trial, examples, epochs, held_back)[1]
            calibration, f1 = calibrate(trial, held_back)
            logger.info("Calibrated: threshold %.2f, held-back F1 %.1f", calibration.threshold, f1)
            del trial, examples
        extractor, examples = self.start(passages)
        extractor.analyser, extractor.advisor = self.analyser_for(passages), advisor
        extractor.calibration = calibration
        return extractor, examples, epochs

    def linear(self, passages: Sequence[Passage]) -> Extractor:
        """An uncalibrated model, trained for all of the epochs."""
        extractor, examples = self.start(passages)
        self.fit(extractor, examples, self.settings.epochs)
        return extractor

    def split(self, dev: Sequence[Document] = ()) -> tuple[list[Passage], list[HeldBack]]:
        if dev:
            return self.data.passages, [HeldBack(dev, annotated_names(dev, self.data.schema))]
        return self.data.split(self.settings.held_back)

    def lexicon_for(self, passages: Sequence[Passage]) -> Lexicon:
        schema, every_word = self.data.schema, self.settings.candidates == "words"
        sightings = (passage.sighting(schema, every_word) for passage in passages)
        lexicon = Lexicon.learn(
            sightings, list(schema.frames), schema.detail_labels, self.settings.min_reliability
        )
        for other in self.extra_lexicons:
            lexicon = lexicon.extended(other)
        return lexicon

    def analyser_for(self, passages: Sequence[Passage]) -> Analyser:
        documents = [passage.document for passage in passages]
        labels = sorted({mention.label for d in documents for mention in d.entities or ()})
        known = self.base and set(labels) <= set(self.base.analyser.tagger.labels)
        if known or not self.settings.train_tagger:
            return self.data.analyser
        tagger = train_tagger([EntityCorpus(documents)], labels, bits=self.settings.bits)
        return replace(self.data.analyser, tagger=tagger)

    def start(self, passages: Sequence[Passage]) -> tuple[Extractor, list[Example]]:
        settings = self.settings
        if self.base:
            attrs = self.base.scorer.attrs
            layout = Layout.of(self.labels, settings, attrs["layout"].columns)
            scorer = build_scorer(layout, weights_of(self.base.scorer), attrs["encoder"])
        else:
            scorer = build_scorer(Layout.of(self.labels, settings), new_table(settings.bits))
        lexicon = self.lexicon_for(passages)
        extractor = Extractor(
            settings, self.data.analyser, self.labels, lexicon, scorer, new_table(0)
        )
        examples = [example for passage in passages for example in examples_of(passage, extractor)]
        extractor.answer_weights = train_answers(examples, self.labels, settings.bits - 2)
        return extractor, examples

    def fit(
        self,
        extractor: Extractor,
        examples: list[Example],
        epochs: int,
        held_back: Sequence[HeldBack] = (),
    ) -> tuple[Learner, int]:
        """Train the scorer. With documents held back, keep the best epoch, and return its number."""
        learner, random = Learner(extractor), np.random.default_rng(self.settings.seed)
        best_f1, best_epoch, weights = 0.0, epochs, None
        for epoch in trange(1, epochs + 1, desc="Events", unit="epoch", leave=False, disable=None):
            loss = learner.learn([examples[index] for index in random.permutation(len(examples))])
            if held_back:
                learner.average()
                f1 = f1_on(extractor, held_back)
                logger.info("Epoch %2d  loss %8.0f  held-back F1 %5.1f", epoch, loss, f1)
                if f1 > best_f1 - _F1_NOISE:
                    best_f1, best_epoch, weights = (
                        max(f1, best_f1),
                        epoch,
                        weights_of(extractor.scorer),
                    )
        weights = learner.updater.average() if weights is None else weights
        set_weights(extractor.scorer, compact(weights, keep=len(weights) // 4))
        return learner, best_epoch

    def _advisor(self) -> Advisor | None:
        stack, passages = self.settings.stack, self.data.passages
        for passage in passages:
            passage.advice = None
        if stack is None:
            return None
        if isinstance(stack, str):
            folder = AnswerFolder(Path(stack))
            for passage in passages:
                [passage.advice] = folder([passage.document])
            return folder
        other = Trainer(self.data, Settings.of({"seed": self.settings.seed, **stack}))
        return advise_out_of_fold(passages, other.linear, self.settings.stack_folds)
