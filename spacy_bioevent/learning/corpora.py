"""Annotated corpora, parsed once for any number of models."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from tqdm import tqdm

from ..analysis.analyser import Analyser
from ..events import Document
from ..schema import Schema
from .examples import Passage, annotated_names
from .tuning import HeldBack

Corpus = Sequence[Document]

# Fewer documents than this cannot spare a slice.
_MIN_TO_HOLD_BACK = 30


class TrainingData:
    """Each corpus supervises only the types that it annotates.

    `drills` are made-up sentences: trained on, but never held back to judge by.
    """

    def __init__(
        self,
        corpora: Sequence[Corpus],
        analyser: Analyser,
        *,
        aliases: Mapping[str, str],
        drills: Corpus = (),
    ) -> None:
        self.analyser = analyser
        self.documents = [document for corpus in (*corpora, drills) for document in corpus]
        self.schema = Schema.learn(self.documents, aliases)
        *self.corpora, self.drills = map(self._parse, (*corpora, drills))
        self.passages = [passage for corpus in (*self.corpora, self.drills) for passage in corpus]

    def _parse(self, corpus: Corpus) -> list[Passage]:
        annotated = annotated_names(corpus, self.schema)
        documents = tqdm(corpus, "Parsing", unit="doc", leave=False, disable=None)
        return [
            Passage.of(document, self.analyser, self.schema, annotated) for document in documents
        ]

    def split(self, share: float) -> tuple[list[Passage], list[HeldBack]]:
        """The passages to train on, and a slice of each corpus."""
        kept, held_back = [], []
        for corpus in self.corpora:
            held = held_back_texts([passage.document for passage in corpus], share)
            kept += [passage for passage in corpus if passage.document.text not in held]
            if held:
                documents = [p.document for p in corpus if p.document.text in held]
                held_back.append(HeldBack(documents, corpus[0].annotated))
        return kept + self.drills, held_back


def held_back_texts(corpus: Corpus, share: float) -> set[str]:
    """A slice that depends on the texts alone, so every model holds back the same documents."""
    ranked = sorted((document.text for document in corpus), key=lambda text: crc32(text.encode()))
    return set(ranked[: round(len(corpus) * share)] if len(corpus) >= _MIN_TO_HOLD_BACK else ())
