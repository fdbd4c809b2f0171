"""The stages of teaching. Each is saved in a folder, so that an interrupted run goes on."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from tqdm import tqdm

from ..analysis.masking import Analysis
from ..errors import InputError
from ..events import Document
from ..graph.candidates import Candidates, eventful_sentences
from ..graph.labels import TRIGGER
from ..graph.lexicon import Lexicon, Sighting
from ..learning.trainer import Trainer
from ..learning.tuning import calibrate
from ..model.calibration import Calibration
from ..model.encoder import EMBEDDED, Encoder, token_inputs
from ..model.extractor import Extractor
from ..sparse.arrays import Floats
from .export import export
from .marks import Marks, keys_of, load_marks, save_marks
from .plan import Plan
from .sheets import Sheet, cut, gold_targets, graph_for, with_words
from .student import WORD_WIDTH, Student
from .teacher import Teacher
from .vectors import vocabulary, word_vectors

logger = logging.getLogger("spacy_bioevent")

_CHUNK = 250
_VOCABULARY_SIZES = (24_000, 16_000, 2_000, 200, 200)
_ENCODER_WEIGHTS = (0.6, 1.2, 2.0, 3.2)
# A teacher's word joins the lexicon if it is a trigger this often where a teacher looked.
_FOUND_RELIABILITY = 0.1


@dataclass
class Chunk:
    """Some unlabelled documents, joined, and analysed but not parsed."""

    text: str
    analysis: Analysis


class Course:
    """No network sees the held-back documents, which then choose the encoder's weight."""

    def __init__(
        self,
        trainer: Trainer,
        plan: Plan,
        unlabelled: Sequence[Document],
        folder: Path,
        dev: Sequence[Document] = (),
    ) -> None:
        self.trainer, self.plan, self.unlabelled, self.folder = trainer, plan, unlabelled, folder
        self.labels = trainer.labels
        self.kept, self.held_back = trainer.split(dev)
        self.lexicon = trainer.lexicon_for(self.kept)
        self.analyser = trainer.analyser_for(self.kept)

    def run(self) -> Extractor:
        self._claim_folder()
        for number in range(len(self.plan.teachers)):
            self.label(number)
        self.trainer.extra_lexicons.append(self.found_lexicon())
        return self.combine(self.teach_student())

    def _claim_folder(self) -> None:
        """Saved stages serve only the run that they were made for."""
        texts = [p.document.text + repr(p.document.events) for p in self.kept]
        texts += [document.text for document in self.unlabelled]
        claim = json.dumps(
            {"version": 1, "plan": asdict(self.plan), "data": crc32("".join(texts).encode())}
        )
        self.folder.mkdir(parents=True, exist_ok=True)
        if (path := self.folder / "course.json").exists() and path.read_text() != claim:
            raise InputError(
                "it holds the stages of a run with other data or settings; delete it", self.folder
            )
        path.write_text(claim)

    @cached_property
    def chunks(self) -> list[Chunk]:
        known = self.labels.schema.label_lookup({})
        chunks = []
        for start in range(0, len(self.unlabelled), _CHUNK):
            documents = self.unlabelled[start : start + _CHUNK]
            _, analysis = self.analyser.read(
                documents, "predict", lambda label: known.get(label.lower())
            )
            chunks.append(Chunk("".join(document.text for document in documents), analysis))
        return chunks

    def _marks_path(self, teacher: int, chunk: int) -> Path:
        return self.folder / f"labels-{teacher}-{chunk:05}.npz"

    def train_teacher(self, number: int) -> Teacher:
        torch.manual_seed(self.trainer.settings.seed + number)
        teacher = Teacher(self.plan.teachers[number], self.labels, self.plan.teacher_layers)
        drills = set(self.trainer.data.drills)
        sheets: list[Sheet] = []
        for passage in (passage for passage in self.kept if passage not in drills):
            analysis, graph = graph_for(passage.analysis, self.lexicon, self.labels, wide=True)
            targets = gold_targets(passage, analysis, graph, self.lexicon, self.labels)
            sheets += with_words(
                cut(analysis, graph, teacher.inputs(analysis), targets),
                analysis,
                passage.document.text,
            )
        # Sentences with no event teach least, so each epoch takes every other one.
        eventful = [not sheet.node_targets[:, 0].all() for sheet in sheets]
        epochs = [
            [sheet for n, sheet in enumerate(sheets) if eventful[n] or (n + epoch) % 2]
            for epoch in range(self.plan.epochs_for_teacher(sum(eventful)))
        ]
        teacher.learn(epochs, self.folder / f"teacher-{number}.pt")
        return teacher

    def label(self, number: int) -> None:
        missing = [n for n in range(len(self.chunks)) if not self._marks_path(number, n).exists()]
        if not missing:
            return
        teacher = self.train_teacher(number)
        for index in tqdm(missing, "Labelling", unit="chunk", leave=False, disable=None):
            chunk = self.chunks[index]
            analysis, graph = graph_for(chunk.analysis, self.lexicon, self.labels, wide=True)
            keys = keys_of(analysis.tokens, graph)
            sheets = with_words(
                cut(analysis, graph, teacher.inputs(analysis), keys), analysis, chunk.text
            )
            marks = map(
                Marks.of, keys, teacher.label(list(sheets)), (self.labels.names, self.labels.roles)
            )
            save_marks(self._marks_path(number, index), list(marks))

    def _taught(
        self, lexicon: Lexicon, wide: bool
    ) -> Iterator[tuple[Analysis, Candidates, tuple[Floats, Floats]]]:
        """Each chunk's candidates, with the teachers' mean chances for them."""
        for index, chunk in enumerate(self.chunks):
            # A teacher saw only the sentences that the corpora's own lexicon lets through.
            seen, _ = eventful_sentences(chunk.analysis, self.lexicon, self.labels)
            analysis, graph = graph_for(chunk.analysis.select(seen), lexicon, self.labels, wide)
            marks = [load_marks(self._marks_path(n, index)) for n in range(len(self.plan.teachers))]
            nodes, edges = (
                np.mean([own[part].targets(keys, names) for own in marks], axis=0)
                for part, keys, names in zip(
                    (0, 1),
                    keys_of(analysis.tokens, graph),
                    (self.labels.names, self.labels.roles),
                    strict=True,
                )
            )
            yield analysis, graph, (nodes, edges)

    def found_lexicon(self) -> Lexicon:
        """The words that the teachers take for triggers."""
        types, sightings = list(self.labels.schema.frames), []
        for analysis, graph, (chances, _) in self._taught(self.lexicon, wide=True):
            best = chances.argmax(axis=1)
            nodes = ((best > 0) & (graph.kinds == TRIGGER)).nonzero()[0]
            marks = {(graph.tokens[n], self.labels.labels[best[n]].types[-1]) for n in nodes}
            sightings.append(Sighting(analysis.tokens, frozenset(types), marks))
        return Lexicon.learn(sightings, types, [], _FOUND_RELIABILITY)

    def teach_student(self) -> Encoder:
        lexicon = self.trainer.lexicon_for(self.kept)
        gold = [(p, *graph_for(p.analysis, lexicon, self.labels, wide=False)) for p in self.kept]
        taught = list(self._taught(lexicon, wide=False))
        texts = [chunk.analysis.tokens for chunk in self.chunks] + [a.tokens for _, a, _ in gold]
        known = [
            vocabulary(texts, *entry) for entry in zip(EMBEDDED, _VOCABULARY_SIZES, strict=True)
        ]

        def sheets(
            analysis: Analysis, graph: Candidates, targets: tuple[Floats, Floats]
        ) -> Iterator[Sheet]:
            return cut(
                analysis, graph, token_inputs(analysis.tokens, known).astype(np.int16), targets
            )

        annotated = [
            sheet
            for passage, analysis, graph in gold
            for sheet in sheets(
                analysis, graph, gold_targets(passage, analysis, graph, lexicon, self.labels)
            )
        ]
        epoch = annotated * self.plan.gold_repeats + [
            sheet for entry in taught for sheet in sheets(*entry)
        ]
        torch.manual_seed(self.trainer.settings.seed)
        vectors = [
            word_vectors(texts, *entry, WORD_WIDTH)
            for entry in zip(EMBEDDED[:2], known, strict=False)
        ]
        student = Student(
            vectors,
            [*(len(values) + 1 for values in known[2:]), 2],
            self.labels,
            self.plan.student_width,
        )
        student.learn([epoch] * self.plan.student_epochs, self.folder / "student.pt")
        return Encoder(
            export(student, annotated[:200]),
            known,
            self.labels.names,
            self.labels.roles,
            _ENCODER_WEIGHTS[1],
        )

    def combine(self, encoder: Encoder) -> Extractor:
        """Train the linear term apart: beside an encoder that knows the corpus, it would learn nothing."""
        trainer, calibration, linear = self.trainer, Calibration(), Calibration()
        if self.held_back:
            trial = trainer.linear(self.kept)
            trial.analyser = self.analyser
            linear, f1 = calibrate(trial, self.held_back)
            logger.info("Linear term alone: held-back F1 %.1f", f1)
            outcomes = []
            for weight in _ENCODER_WEIGHTS:
                trial.scorer.attrs["encoder"] = weighted = replace(encoder, weight=weight)
                outcomes.append((*calibrate(trial, self.held_back), weighted))
                logger.info("Encoder's weight %.1f: held-back F1 %.1f", weight, outcomes[-1][1])
            calibration, _, encoder = max(outcomes, key=lambda outcome: outcome[1])
        extractor = trainer.linear(trainer.data.passages)
        extractor.analyser, extractor.calibration = (
            trainer.analyser_for(trainer.data.passages),
            calibration,
        )
        extractor.scorer.attrs["encoder"], extractor.linear_calibration = encoder, linear
        return extractor
