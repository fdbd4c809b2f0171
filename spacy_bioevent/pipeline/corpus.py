"""Gold Docs: made from documents, kept in DocBins, and read as training examples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from ..errors import InputError
from ..events import Document
from ..formats.files import written_whole
from .store import annotate, is_annotated, to_document

#: In `Doc.user_data`: which of several corpora a gold Doc is from.
CORPUS = "bioevent_corpus"


def to_doc(nlp: Language, document: Document) -> Doc:
    doc = nlp.tokenizer(document.text)
    annotate(doc, document)
    return doc


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    with written_whole(path) as partial:
        DocBin(docs=docs, store_user_data=True).to_disk(partial)


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    """The Docs of a `.spacy` file, or of a folder of them."""
    if not path.exists():
        raise InputError("no such file", path)
    for file in [path] if path.is_file() else walk_corpus(path, ".spacy"):
        try:
            docs = list(DocBin(store_user_data=True).from_disk(file).get_docs(vocab))
        except (ValueError, KeyError):
            raise InputError("this is not a DocBin, or it is damaged", file) from None
        if not any(map(is_annotated, docs)):
            problem = "its Docs hold no events; make it with `bioevent convert`"
            raise InputError(f"{problem}, or save it with store_user_data=True", file)
        yield from docs


def read_documents(path: Path) -> list[Document]:
    return list(map(to_document, read_docs(path, Vocab())))


@dataclass
class CorpusReader:
    """Unlike spaCy's own reader, it gives the predicted Doc the gold entities."""

    paths: Sequence[Path]

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for path in self.paths:
            for reference in read_docs(path, nlp.vocab):
                reference.user_data[CORPUS] = str(path)
                gold = to_document(reference)
                yield Example(to_doc(nlp, Document(gold.id, gold.text, gold.entities)), reference)
