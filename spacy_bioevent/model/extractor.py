"""A whole model: documents in, documents with events out. It needs no spaCy `Doc`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import get_args

import numpy as np

from ..analysis.analyser import Analyser, EntityMode
from ..analysis.masking import Analysis
from ..decoding.decoder import Rules, Scores, decode
from ..errors import BioeventError
from ..events import Document, Event
from ..features.context import Context
from ..graph.candidates import Labelling, eventful_sentences, find_candidates
from ..graph.labels import TRIGGER, LabelSet
from ..graph.lexicon import Lexicon
from ..graph.projection import Projection
from ..limits import MAX_DOCUMENT_CHARS
from ..schema import DEFAULT_LABEL_MAP
from ..sparse.arrays import Bools, Floats
from .calibration import Calibration, describe
from .finishing import Finisher
from .problem import Problem
from .scorer import Scorer, build_scorer, weights_of
from .settings import Settings

#: Another system's answers for documents whose entities are settled.
Advisor = Callable[[Sequence[Document]], Sequence[Document]]

# Enough to spread the cost of each NumPy call, and small enough to bound the memory.
_BATCH_CHARS = 200_000
_BATCH_WORK = 80_000


@dataclass
class Extractor:
    settings: Settings
    analyser: Analyser
    labels: LabelSet
    lexicon: Lexicon
    scorer: Scorer
    #: The weights that answer `Questions`.
    answer_weights: Floats
    calibration: Calibration = field(default_factory=Calibration)
    advisor: Advisor | None = None
    #: The calibration of the linear term alone, where the scorer also has an encoder.
    linear_calibration: Calibration | None = None

    def without_encoder(self) -> "Extractor":
        """The linear model alone: faster, and less accurate."""
        scorer = build_scorer(self.scorer.attrs["layout"], weights_of(self.scorer))
        return replace(self, scorer=scorer, calibration=self.linear_calibration or self.calibration)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        """As an `Advisor`."""
        return self.extract(documents, entities="given")

    def extract(
        self,
        documents: Sequence[Document],
        *,
        entities: EntityMode = "auto",
        min_score: float | None = None,
        label_map: Mapping[str, str] = DEFAULT_LABEL_MAP,
    ) -> list[Document]:
        """Copies of the documents with the events found in them, in text order.

        `min_score` defaults to the threshold that training set, to aim at the best F1.
        """
        check_options(entities, min_score)
        results = []
        for batch in _batches(documents):
            read, analysis = self.read(batch, entities, label_map)
            for problem in self.problems(read, analysis):
                self.finish(read, problem, self.scorer.predict(problem), min_score)
            results += read
        for document in results:
            document.events.sort(key=lambda event: event.trigger.start_char)
        return results

    def read(
        self,
        documents: Sequence[Document],
        entities: EntityMode,
        label_map: Mapping[str, str] = DEFAULT_LABEL_MAP,
    ) -> tuple[list[Document], Analysis]:
        known = self.labels.schema.label_lookup(label_map)
        return self.analyser.read(documents, entities, lambda label: known.get(label.lower()))

    def problems(self, documents: Sequence[Document], analysis: Analysis) -> Iterator[Problem]:
        """Parse the sentences that can hold an event, and pose them in runs of bounded size."""
        sentences, work = eventful_sentences(analysis, self.lexicon, self.labels)
        advice = self.advisor(documents) if self.advisor and len(sentences) else None
        runs = work.cumsum() // _BATCH_WORK
        for run in sorted(set(runs.tolist())):
            chosen = analysis.select(sentences[runs == run])
            self.analyser.parser(chosen.tokens)
            yield self.pose(chosen, advice)

    def pose(self, analysis: Analysis, advice: Sequence[Document] | None = None) -> Problem:
        graph = find_candidates(analysis, self.lexicon, self.labels)
        opinion = Projection(advice, analysis, graph, self.labels).labelling() if advice else None
        context = Context(analysis.tokens, graph, self.lexicon, opinion)
        return Problem.pose(analysis, context, self.labels, self.settings)

    def decode(self, problem: Problem, scores: Scores) -> tuple[Labelling, Bools]:
        return decode(
            scores, problem.graph, self._rules, model=self.settings.model, bonds=problem.bonds
        )

    def finish(
        self,
        documents: Sequence[Document],
        problem: Problem,
        scores: Scores,
        min_score: float | None,
    ) -> Iterable[tuple[Event | None, Floats]]:
        """Decode, and add the events to their documents. Returns each with what it was scored by."""
        calibration = self.calibration
        boosts = np.float32(calibration.boost) * (problem.graph.kinds == TRIGGER)
        labelling, _ = self.decode(problem, scores._replace(nodes=scores.nodes + boosts[:, None]))
        if not labelling.nodes.any():
            return []
        finisher = Finisher(documents, problem, scores, labelling, self.labels, self.answer_weights)
        if not (drafts := finisher.drafts(self.settings.cycles)):
            return []
        measures = describe(drafts, finisher)
        floor = calibration.threshold if min_score is None else min_score
        events = finisher.events(drafts, calibration(measures).tolist(), floor)
        return zip(events, measures, strict=True)

    @cached_property
    def _rules(self) -> Rules:
        permits, needs = self.labels.permits, self.labels.needs
        if self.settings.form == "baek-park":
            # Any trigger may take any edge; `Finisher` repairs what the schema forbids.
            permits = self.labels.fits[TRIGGER, :, None, None] & permits.any(axis=0)
            permits[0] = False
        return Rules(permits, needs)


def check_options(entities: str, min_score: float | None) -> None:
    if entities not in get_args(EntityMode):
        raise BioeventError(f"entities must be auto, given or predict, not {entities!r}")
    if min_score is not None and not 0 <= min_score <= 1:
        raise BioeventError(f"min_score must be from 0 to 1, not {min_score}")


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        if len(document.text) > MAX_DOCUMENT_CHARS:
            raise BioeventError(
                f"document '{document.id}' has {len(document.text):,} characters, past the limit "
                f"of {MAX_DOCUMENT_CHARS:,}; split it"
            )
        if batch and size + len(document.text) > _BATCH_CHARS:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document.text)
    if batch:
        yield batch
