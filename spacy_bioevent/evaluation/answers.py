"""Reads a folder of answers beside the gold folder that they answer."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..events import Document
from ..formats.files import read_text
from ..formats.standoff import list_corpus, read_document

Paths = dict[str, Path]


@dataclass(slots=True)
class Answers:
    #: One for each gold document, in its order. A missing answer has no events.
    documents: list[Document]
    #: Gold documents that have no answer, and answers that have no gold document.
    missing: list[str]
    stray: list[str]


def read_gold(folder: Path) -> list[Document]:
    corpus = _list_gold(folder)
    return [read_document(paths) for paths in corpus.values()]


def read_answers(gold_folder: Path, folder: Path) -> Answers:
    """An `.a2` refers to the `.a1` beside it, or else to the gold one. An `.ann` stands alone."""
    corpus = _list_gold(gold_folder)
    offered = {name: paths for name, paths in list_corpus(folder).items() if _has_events(paths)}
    names = _answer_names(list(corpus), set(offered))
    if not names:
        raise InputError(f"no .a2 or .ann file here is named like a text in {gold_folder}", folder)
    documents = [
        _read_answer(paths, offered.pop(names[name]) if name in names else {})
        for name, paths in corpus.items()
    ]
    return Answers(documents, [name for name in corpus if name not in names], list(offered))


def _list_gold(folder: Path) -> dict[str, Paths]:
    corpus = list_corpus(folder)
    for paths in corpus.values():
        if not _has_events(paths):
            problem = "it has no .a2 or .ann to score against (an empty one says: no events)"
            raise InputError(problem, next(iter(paths.values())))
    return corpus


def _has_events(paths: Paths) -> bool:
    return ".a2" in paths or ".ann" in paths


def _answer_names(gold: list[str], offered: set[str]) -> dict[str, str]:
    """An answer lies at its gold document's path, or at the top where the stem is unambiguous."""
    stems = {name: PurePosixPath(name).name for name in gold}
    uses = Counter(stems.values())
    at_top = {name: stem for name, stem in stems.items() if stem in offered and uses[stem] == 1}
    return at_top | {name: name for name in gold if name in offered}


def _read_answer(gold: Paths, own: Paths) -> Document:
    if ".txt" in own and read_text(own[".txt"]) != read_text(gold[".txt"]):
        raise InputError(f"this is not the text of {gold['.txt']}", own[".txt"])
    borrowed = (".txt",) if ".ann" in own else (".txt", ".a1")
    answer = read_document({suffix: gold[suffix] for suffix in borrowed if suffix in gold} | own)
    answer.entities_predicted = ".a1" in own or ".ann" in own
    return answer
