"""`bioevent train`."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import BioeventError
from ..events import Document
from ..formats.inputs import read_all
from ..formats.standoff import read_corpus
from .outputs import Overwrite, new_output

logger = logging.getLogger("spacy_bioevent")


def train(
    train_dirs: Annotated[
        list[Path],
        typer.Argument(
            metavar="TRAIN_DIR...",
            help="Folders of brat or BioNLP files, or .spacy files. Each teaches only its own types.",
        ),
    ],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="MODEL_DIR", help="The pipeline to write.")
    ],
    dev: Annotated[
        Path | None, typer.Option(help="Tune on these, not on a held-back slice.")
    ] = None,
    config: Annotated[
        str, typer.Option(metavar="FILE", help="A config, or a shipped one's name.")
    ] = "default",
    init: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Start from a model's folder, or from 'bundled'."),
    ] = None,
    teacher: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A Hugging Face encoder; may be repeated."),
    ] = None,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(metavar="INPUT", help="Text for the teacher to label.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Learn a corpus's entities, events and attributes, and write a spaCy pipeline."""
    if bool(teacher) != bool(unlabelled):
        raise BioeventError("--teacher and --unlabelled go together")
    if teacher and init:
        raise BioeventError("--teacher trains a new encoder, so it cannot be combined with --init")
    logger.setLevel(logging.INFO)
    corpora = list(map(_read, train_dirs))
    tuning = _read(dev) if dev else []
    texts = read_all(unlabelled) if unlabelled else []

    from ..learning.corpora import TrainingData
    from ..learning.trainer import Trainer
    from ..model.storage import load_model
    from ..pipeline.configs import read_config, to_pipeline

    settings, teaching = read_config(config)
    if isinstance(settings.stack, str):
        settings = replace(settings, stack=str(Path(settings.stack).resolve()))
    stages = out.resolve().with_name(f"{out.resolve().name}.teaching")
    with new_output(
        out, overwrite, [*train_dirs, *(unlabelled or []), *filter(None, [dev])]
    ) as draft:
        base = load_model(None if init in (None, "bundled") else Path(str(init)))
        aliases = {**(base.labels.schema.aliases if init else {}), **settings.aliases}
        data = TrainingData(corpora, base.analyser, aliases=aliases)
        _report(data.documents, len(data.schema.frames))
        trainer = Trainer(data, settings, base if init else None)
        if teacher:
            extractor = _teach(trainer, {**teaching, "teachers": teacher}, texts, stages, tuning)
        else:
            extractor, learner = trainer.train(tuning)
            for (label, before, after), count in learner.em.report().most_common():
                logger.info(
                    "Informed EM moved %s from '%s' to '%s' (%d)", label, before, after, count
                )
        to_pipeline(extractor).to_disk(draft)
    if teacher:
        shutil.rmtree(stages)
    logger.info("Wrote %s", out)


def _read(path: Path) -> list[Document]:
    if path.suffix.lower() == ".spacy":
        from ..pipeline.corpus import read_documents

        return read_documents(path)
    documents = read_corpus(path)
    annotated = [document for document in documents if document.entities is not None]
    if left_out := len(documents) - len(annotated):
        logger.warning("%s: left out %d texts that have no annotation file", path, left_out)
    return annotated


def _report(documents: Sequence[Document], n_types: int) -> None:
    n_events = sum(len(document.events) for document in documents)
    logger.info("Read %d documents with %d events of %d types", len(documents), n_events, n_types)


def _teach(
    trainer: Any, plan: dict[str, Any], texts: list[Document], folder: Path, dev: list[Document]
) -> Any:
    try:
        from ..teaching.course import Course
        from ..teaching.plan import Plan
    except ModuleNotFoundError as error:
        raise BioeventError(
            f'teaching needs {error.name}: in a clone, pip install ".[teacher]"'
        ) from None
    return Course(trainer, Plan.of(plan), texts, folder, dev).run()
