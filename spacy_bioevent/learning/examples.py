"""Annotated documents to the examples that the learner steps through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..analysis.analyser import Analyser
from ..analysis.masking import Analysis
from ..events import Document
from ..graph.anchors import Anchors, anchored_spans, place_of
from ..graph.candidates import Labelling, eventful_sentences
from ..graph.lexicon import Sighting
from ..graph.projection import Projection
from ..model.extractor import Extractor
from ..model.problem import Problem
from ..schema import Schema
from ..sparse.arrays import Bools


@dataclass(eq=False)
class Passage:
    """A training document, parsed."""

    document: Document
    analysis: Analysis
    #: The event types and detail labels that its corpus annotates.
    annotated: frozenset[str]
    #: Another model's answer for it, for stacking.
    advice: Document | None = None

    @classmethod
    def of(
        cls, document: Document, analyser: Analyser, schema: Schema, annotated: frozenset[str]
    ) -> "Passage":
        _, analysis = analyser.read([document], "given", schema.readings.get)
        analyser.parser(analysis.tokens)
        return cls(document, analysis, annotated)

    def sighting(self, schema: Schema, every_word: bool) -> Sighting:
        """For the lexicon: each span's anchor, or every word within it."""
        anchors = Anchors([self.document], self.analysis.tokens, schema)
        marks = {
            (token, name)
            for mention, name in anchored_spans(self.document.events, schema)
            if (place := place_of(0, mention)) in anchors.heads
            for token in (anchors.extents[place] if every_word else [anchors.heads[place]])
        }
        return Sighting(self.analysis.tokens, self.annotated, marks)


@dataclass(eq=False)
class Example:
    """A few sentences, with the graph to learn."""

    passage: Passage
    problem: Problem
    projection: Projection
    #: Informed EM may replace this; `projection` keeps the annotators' graph.
    gold: Labelling
    #: Node labels that the corpus neither confirms nor rules out.
    undecided: Bools
    visits: int = 0


def annotated_names(documents: Sequence[Document], schema: Schema) -> frozenset[str]:
    return frozenset(name for d in documents for _, name in anchored_spans(d.events, schema))


def examples_of(passage: Passage, extractor: Extractor) -> Iterator[Example]:
    sentences, _ = eventful_sentences(passage.analysis, extractor.lexicon, extractor.labels)
    size = extractor.settings.sentences_per_update
    for start in range(0, len(sentences), size):
        analysis = passage.analysis.select(sentences[start : start + size])
        problem = extractor.pose(
            analysis, [_within(passage.advice, analysis)] if passage.advice else None
        )
        gold = [_within(passage.document, analysis)]
        projection = Projection(gold, analysis, problem.graph, extractor.labels)
        undecided = projection.undecided(extractor.lexicon, passage.annotated)
        yield Example(passage, problem, projection, projection.labelling(problem.bonds), undecided)


def _within(document: Document, analysis: Analysis) -> Document:
    """The document with only the events whose triggers lie among some of its sentences."""
    spans = analysis.tokens.sentence_spans()[0]
    events = [e for e in document.events if spans[0][0] <= e.trigger.start_char < spans[-1][1]]
    return Document(document.id, document.text, document.entities, events)
