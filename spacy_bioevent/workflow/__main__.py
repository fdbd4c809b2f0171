"""The commands that `project.yml` runs."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

import typer

from ..analysis.analyser import Analyser
from ..analysis.entity_training import EntityCorpus, train_tagger
from ..analysis.parser_training import prepare, train_parser
from ..cli.main import run
from ..formats.standoff import read_corpus
from ..learning.corpora import TrainingData
from ..learning.trainer import Trainer
from ..model.settings import Settings
from ..model.storage import (
    analyser_from_files,
    analyser_to_files,
    load_model,
    save_model,
    write_files,
)
from ..pipeline.configs import to_pipeline
from ..pipeline.corpus import read_documents
from . import conversion, reproduction, scores
from .assets import gather
from .recipe import Recipe
from .sources import read_trees

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _path_from(variable: str) -> Path | None:
    return Path(value) if (value := os.environ.get(variable)) else None


def _report(lines: Iterable[str], path: Path) -> None:
    kept = []
    for line in lines:
        print(line, flush=True)
        kept.append(line + "\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(kept), "utf-8")


@app.command()
def assets(project: Path, raw: Path) -> None:
    gather(project, _path_from("BIOEVENT_ASSETS"), raw)


@app.command()
def convert(raw: Path, corpus: Path) -> None:
    conversion.convert(raw, corpus, _path_from("BIOEVENT_UNLABELLED"))


@app.command()
def analyser(corpus: Path, out: Path) -> None:
    write_files(analyser_to_files(Recipe(corpus).train_analyser()), out)


@app.command()
def train(
    corpus: Path, analyser: Path, out: Path, teacher: str = "", stages: Path = Path("stages")
) -> None:
    """`teacher` holds names with commas between; with none, the model is linear."""
    recipe = Recipe(corpus)
    trainer = recipe.trainer(
        analyser_from_files({p.name: p.read_bytes() for p in analyser.iterdir()})
    )
    if teacher:
        from ..teaching.course import Course
        from ..teaching.plan import Plan

        plan = Plan(teachers=teacher.split(","), teacher_epochs=5)
        extractor = Course(trainer, plan, recipe.unlabelled(), stages).run()
    else:
        extractor, _ = trainer.train()
    to_pipeline(extractor).to_disk(out)


@app.command()
def evaluate(model: Path, raw: Path, out: Path) -> None:
    _report(scores.score(load_model(model), raw), out)


@app.command()
def bundle(model: Path, out: Path) -> None:
    save_model(load_model(model), out)


@app.command()
def reproduce(raw: Path, out: Path, seeds: int = 3) -> None:
    logging.getLogger("spacy_bioevent").setLevel(logging.WARNING)
    train, devel = (read_corpus(conversion.task_folder(raw, "2009", s)) for s in ("train", "devel"))
    _report(reproduction.reproduce(train, devel, load_model().analyser, seeds), out)


@app.command()
def demo(docs: Path, treebank: Path, out: Path) -> None:
    """Train every stage from nothing, on the demo corpus."""
    documents, settings = read_documents(docs), Settings(bits=18, train_tagger=False)
    labels = sorted({mention.label for d in documents for mention in d.entities or ()})
    tagger = train_tagger([EntityCorpus(documents)], labels, bits=settings.bits)
    parser = train_parser(prepare(read_trees(treebank)["demo"], tagger), bits=settings.bits)
    data = TrainingData([documents], Analyser(tagger, parser), aliases={})
    to_pipeline(Trainer(data, settings).train()[0]).to_disk(out)


if __name__ == "__main__":
    logging.getLogger("spacy_bioevent").setLevel(logging.INFO)
    run(app, "python -m spacy_bioevent.workflow")
