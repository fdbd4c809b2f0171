"""`bioevent check`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..events import Document, Mention
from ..formats.standoff import list_corpus, parse_records, read_corpus_leniently, read_files
from ..formats.standoff.records import Attribute, Relation


def check(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder of brat or BioNLP files.")
    ],
) -> None:
    """List a corpus's faults, count what it holds, and say what the model cannot express."""
    documents, faults = read_corpus_leniently(folder)
    events = [event for document in documents for event in document.events]
    unannotated = sum(document.entities is None for document in documents)
    print(
        f"{len(documents):,} documents"
        + f", {unannotated:,} with no annotation file" * bool(unannotated)
    )
    _table("Entities", (m.label for document in documents for m in document.entities or ()))
    _table("Events", (event.type for event in events))
    _table("Arguments", (arg.role for event in events for arg in event.args))
    _table("Attributes", (f"{n}={v}" if v else n for event in events for n, v in event.attributes))
    _table("Read, but not learned", [*_unlearned_records(folder), *_unlearned_mentions(documents)])
    if events:
        losses = _losses(documents)
        _table("Events that the model cannot express whole", losses.elements())
        print(
            f"\nCeiling on recall, with all arguments: {100 - 100 * losses.total() / len(events):.1f}%"
        )
    print(f"\n{len(faults):,} faults" if len(faults) != 1 else "\n1 fault")
    for fault in faults:
        print(fault)
    raise typer.Exit(1 if faults else 0)


def _table(title: str, names: Iterable[str]) -> None:
    if counts := Counter(names):
        print(f"\n{title}: {counts.total():,}")
        for name, count in counts.most_common():
            print(f"{count:>9,}  {name}")


def _unlearned_records(folder: Path) -> Iterable[str]:
    for paths in list_corpus(folder).values():
        try:
            files = read_files(paths)
        except InputError:
            continue  # It is among the faults.
        for suffix in files.keys() - {".txt"}:
            for record in parse_records(files[suffix], paths[suffix]).values():
                if isinstance(record, Relation):
                    yield f"{record.type} relations"
                elif isinstance(record, Attribute) and not record.target.startswith("E"):
                    yield "attributes of entities"


def _unlearned_mentions(documents: Sequence[Document]) -> Iterable[str]:
    for document in documents:
        covered = 0
        for mention in sorted(document.entities or (), key=lambda m: (m.start_char, -m.end_char)):
            if mention.start_char < covered:
                yield "entities inside others: used when given, never found in raw text"
            covered = max(covered, mention.end_char)
        spans: set[Mention] = {
            *(document.entities or ()),
            *(event.trigger for event in document.events),
        }
        yield from (
            "fragmented spans: found only as one stretch" for span in spans if span.fragments
        )


def _losses(documents: Sequence[Document]) -> Counter[str]:
    from ..learning.ceiling import count_losses
    from ..learning.corpora import TrainingData
    from ..learning.trainer import Trainer
    from ..model.settings import Settings
    from ..model.storage import load_model

    trainer = Trainer(TrainingData([documents], load_model().analyser, aliases={}), Settings())
    passages = trainer.data.passages
    return count_losses(passages, trainer.lexicon_for(passages), trainer.labels)
