"""`bioevent convert`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from tqdm import tqdm

from ..batch.stems import Stems
from ..formats.standoff import (
    format_a2,
    list_corpus,
    parse_document,
    parse_leniently,
    read_files,
    write_files,
)
from .outputs import Overwrite, new_output

if TYPE_CHECKING:
    from spacy.tokens import Doc

# In `Doc.user_data`: the annotation files as they were, for what a Doc has no place for.
_STANDOFF = "bioevent_standoff"


def convert(
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A standoff folder, or a .spacy file.")
    ],
    out: Annotated[
        Path, typer.Option("--out", "-o", help="The .spacy file, or the folder, to write.")
    ],
    overwrite: Overwrite = False,
) -> None:
    """Convert a folder of brat or BioNLP files to a DocBin, or back, without loss."""
    from ..pipeline.corpus import write_docs

    with new_output(out, overwrite, [source]) as draft:
        if source.suffix.lower() == ".spacy":
            _to_standoff(source, draft)
        else:
            write_docs(_to_docs(source), draft)


def _to_docs(folder: Path) -> Iterator["Doc"]:
    import spacy

    from ..pipeline.corpus import to_doc

    nlp = spacy.blank("en")
    for paths in tqdm(list_corpus(folder).values(), unit="doc", leave=False, disable=None):
        files = read_files(paths)
        doc = to_doc(nlp, parse_document(paths[".txt"].stem, files, paths))
        doc.user_data[_STANDOFF] = {suffix: files[suffix] for suffix in files if suffix != ".txt"}
        yield doc


def _to_standoff(path: Path, folder: Path) -> None:
    from spacy.vocab import Vocab

    from ..pipeline.corpus import read_docs
    from ..pipeline.store import to_document

    folder.mkdir()
    stems = Stems()
    for number, doc in enumerate(read_docs(path, Vocab()), 1):
        document = to_document(doc)
        files = {".txt": document.text, **doc.user_data.get(_STANDOFF, {})}
        original, faults = parse_leniently(document.id, files)
        # A Doc that has been through a model since no longer says what its files did.
        if faults or (original.entities, original.events) != (document.entities, document.events):
            files = format_a2(document)
        write_files(folder, stems.claim(document.id or str(number)), files)
