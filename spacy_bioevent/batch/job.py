"""What to do with each document, in a form small enough to send with every shard."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import ModelError
from ..events import Document
from ..model.folder import locate

if TYPE_CHECKING:
    from ..analysis.analyser import EntityMode
    from ..model.extractor import Extractor


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    #: A key of `OUTPUTS`.
    to: str = "jsonl"
    #: A trained pipeline, at a path that every worker can read. None is the bundled model.
    model: Path | None = None
    entities: EntityMode = "auto"
    #: None is the threshold that the model was trained with.
    min_score: float | None = None
    linear: bool = False

    def fingerprint(self) -> str:
        """Differs wherever this machine's model or code could give other results."""
        code = sorted(Path(__file__).parent.parent.rglob("*.py"))
        weights = sorted(path for path in locate(self.model).rglob("*") if path.is_file())
        digest = hashlib.sha256()
        for path in code + weights:
            digest.update(path.read_bytes())
        return digest.hexdigest()

    def extract(self, documents: Sequence[Document], fingerprint: str) -> list[Document]:
        extractor = _load(self.model, fingerprint)
        if self.linear:
            extractor = extractor.without_encoder()
        return extractor.extract(documents, entities=self.entities, min_score=self.min_score)


@lru_cache(maxsize=1)
def _load(model: Path | None, fingerprint: str) -> Extractor:
    """Once a process. A Dask worker outlives a run, so a retrained model must miss the cache."""
    from ..model.storage import load_model  # Loads numba.

    if Job(model=model).fingerprint() != fingerprint:
        raise ModelError(
            "a worker has another model or another version of spacy-bioevent; "
            "install the same on every machine"
        )
    return load_model(model)
