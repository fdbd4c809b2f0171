"""The state of training by `nlp.update`."""

from collections import defaultdict
from collections.abc import Sequence

from spacy.tokens import Doc

from ..analysis.analyser import Analyser
from ..errors import BioeventError
from ..events import Document
from ..learning.corpora import TrainingData
from ..learning.examples import Example, Passage, examples_of
from ..learning.learner import Learner
from ..learning.trainer import Trainer
from ..model.extractor import Extractor
from ..model.settings import Settings
from .corpus import CORPUS
from .store import to_document


class Session:
    def __init__(self, extractor: Extractor) -> None:
        self.extractor = extractor
        self._learner = Learner(extractor)
        self._stale = False
        # spaCy copies Docs at every step, so their features are kept by content.
        self._examples: dict[int, list[Example]] = defaultdict(list)

    @classmethod
    def start(cls, references: Sequence[Doc], settings: Settings, analyser: Analyser) -> "Session":
        corpora = defaultdict(list)
        for doc in references:
            corpora[doc.user_data.get(CORPUS)].append(to_document(doc))
        data = TrainingData(list(corpora.values()), analyser, aliases=settings.aliases)
        extractor, examples, _ = Trainer(data, settings).prepare()
        session = cls(extractor)
        # Of documents that are alike, one stands for all.
        keys = {
            passage: key for key, passage in {_key(p.document): p for p in data.passages}.items()
        }
        for example in examples:
            if example.passage in keys:
                session._examples[keys[example.passage]].append(example)
        return session

    def learn(self, references: Sequence[Doc]) -> float:
        self._stale = True
        return sum(self._learner.learn(self._examples_of(to_document(doc))) for doc in references)

    def settle(self) -> None:
        """Predicting and saving use the averaged weights, which take too long to keep current."""
        if self._stale:
            self._learner.average()
            self._stale = False

    def _examples_of(self, document: Document) -> list[Example]:
        if (key := _key(document)) not in self._examples:
            extractor, schema = self.extractor, self.extractor.labels.schema
            if unknown := {event.type for event in document.events} - set(schema.frames):
                raise BioeventError(
                    f"the model has no event type '{min(unknown)}'. Initialize the component with "
                    "these examples, or extend a model with `bioevent train --init`"
                )
            passage = Passage.of(
                document, extractor.analyser, schema, frozenset(extractor.lexicon.names)
            )
            if extractor.advisor:
                [passage.advice] = extractor.advisor([document])
            self._examples[key] = list(examples_of(passage, extractor))
        return self._examples[key]


def _key(document: Document) -> int:
    return hash((document.text, *(document.entities or ()), *document.events))
