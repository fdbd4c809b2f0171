"""The `bioevent` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab

from ..analysis.analyser import EntityMode
from ..errors import BioeventError, LimitWarning
from ..events import Document, Mention
from ..model.extractor import Extractor, check_options
from ..model.scorer import build_scorer
from ..model.settings import Settings
from ..model.storage import from_files, load_model, save_model, to_files
from .store import ENTITIES, TRIGGERS, annotate, is_annotated, to_document

if TYPE_CHECKING:
    from .session import Session

# A larger batch is no faster, and gives the garbage collector more to sweep.
_BATCH = 128


class BioEventExtractor(TrainablePipe):
    """Finds nested biomolecular events, after Riedel and McCallum (2011) and Baek and Park (2016).

    Sets `doc._.events`, `doc._.event_graph` and the span groups `bioevent_triggers` and
    `bioevent_entities`. It reads the text itself, and changes nothing else on the Doc.
    """

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        *,
        entities: str,
        min_score: float | None,
        linear: bool,
        label_map: Mapping[str, str],
        settings: Mapping[str, Any],
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        super().__init__(vocab, build_scorer(), name)
        check_options(entities, min_score)
        self.entities, self.min_score, self.label_map = (
            cast(EntityMode, entities),
            min_score,
            label_map,
        )
        self.linear = linear
        self.settings, self.scorer = Settings.of(settings), scorer
        self._extractor: Extractor | None = None
        self._session: Session | None = None

    @property
    def extractor(self) -> Extractor:
        """The model. The bundled one is loaded on first use, so a saved one never waits for it."""
        if self._extractor is None:
            self.extractor = load_model()
        if self._session:
            self._session.settle()
        return cast(Extractor, self._extractor)

    @extractor.setter
    def extractor(self, extractor: Extractor) -> None:
        self._extractor, self.model, self._session = extractor, extractor.scorer, None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.extractor.labels.schema.frames)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = _BATCH) -> Iterator[Doc]:
        return super().pipe(stream, batch_size=min(batch_size, _BATCH))

    def predict(self, docs: Iterable[Doc]) -> list[Document]:
        extractor = self.extractor.without_encoder() if self.linear else self.extractor
        return extractor.extract(
            list(map(_as_input, docs)),
            entities=self.entities,
            min_score=self.min_score,
            label_map=self.label_map,
        )

    def set_annotations(self, docs: Iterable[Doc], documents: Iterable[Document]) -> None:
        known = self.extractor.labels.schema.label_lookup(self.label_map)
        for doc, document in zip(docs, documents, strict=True):
            if document.entities and not document.entities_predicted:
                document.entities = [m for m in document.entities if m.label.lower() in known]
            annotate(doc, document)
            for notice in document.notices:
                name = document.id or f"{document.text[:40]}..."
                warnings.warn(f"In {name!r}, {notice}", LimitWarning, stacklevel=2)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None) -> None:
        """Learn the examples' schema, entities and calibration, and start from no weights.

        Examples with no events, such as the dummy of a bare `nlp.initialize()`, change nothing.
        """
        from .session import Session

        references = [eg.reference for eg in get_examples() if is_annotated(eg.reference)]
        if references:
            session = Session.start(references, self.settings, self.extractor.analyser)
            self.extractor = session.extractor
            self._session = session

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Updates are sparse and in place: the optimizer and the dropout play no part."""
        from .session import Session

        examples = list(examples)
        validate_examples(examples, "BioEventExtractor.update")
        references = [eg.reference for eg in examples if is_annotated(eg.reference)]
        if not references and any(len(eg.reference) for eg in examples):
            raise BioeventError(
                f"the examples hold no events for '{self.name}' to learn. Read them with "
                "spacy_bioevent.Corpus.v1, or list the component in training.frozen_components"
            )
        self._session = self._session or Session(self.extractor)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self._session.learn(references)
        return losses

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        save_model(self.extractor, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "BioEventExtractor":
        self.extractor = load_model(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(to_files(self.extractor))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "BioEventExtractor":
        self.extractor = from_files(srsly.msgpack_loads(bytes_data).__getitem__, self.name)
        return self


def _as_input(doc: Doc) -> Document:
    """The text, with every mention that the Doc brings but those that this component found."""
    document = to_document(doc)
    stored = None if document.entities_predicted else document.entities
    ours = (TRIGGERS, ENTITIES) if is_annotated(doc) else (TRIGGERS,)
    groups = [group for name, group in doc.spans.items() if name not in ours]
    brought = {(m.start_char, m.end_char, m.label): m for m in stored or ()}
    for span in chain(doc.ents, *groups):
        start, end, label = place = span.start_char, span.end_char, span.label_
        if place not in brought or span.kb_id:
            brought[place] = Mention(document.text[start:end], label, start, end, span.kb_id_)
    entities = list(brought.values()) if brought or stored is not None else None
    return Document(document.id, document.text, entities)
