"""Another system's answers, read from its `.a2` files, for a stacked model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..events import Document
from ..formats.files import read_text
from ..formats.standoff import parse_document


@dataclass
class AnswerFolder:
    """Holds `ID.a2` for every document that the model is trained or run on."""

    folder: Path

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        return [self._answer(document) for document in documents]

    def _answer(self, document: Document) -> Document:
        paths = {suffix: self.folder / (document.id + suffix) for suffix in (".txt", ".a1", ".a2")}
        if not paths[".a2"].is_file():
            raise InputError("it is missing, and the model is stacked on it", paths[".a2"])
        entities = "".join(
            f"{m.id}\t{m.label} {m.start_char} {m.end_char}\t{' '.join(m.text.splitlines())}\n"
            for m in document.entities or ()
            if m.id
        )
        files = {".txt": document.text, ".a1": entities, ".a2": read_text(paths[".a2"])}
        return parse_document(document.id, files, paths)
