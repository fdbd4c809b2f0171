"""Prints every table of docs/figures.md. It needs en_core_web_sm, and a quiet machine."""

import os

# Before NumPy is imported: every figure is for one thread.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from spacy_bioevent.formats.inputs import read_all
from spacy_bioevent.model.storage import load_model
from spacy_bioevent.workflow.scores import score

from . import behaviour, commands, curves, scaling, speed


def main(
    abstracts: Annotated[
        Path, typer.Argument(help="JSONL, or any other input of `bioevent extract`.")
    ],
    raw: Annotated[
        Path, typer.Option(help="Where `spacy project run assets` put the corpora.")
    ] = Path("corpus/raw"),
    only: Annotated[str, typer.Option(help="Names of tables, with commas between.")] = "",
    picture: Annotated[
        Path | None, typer.Option(help="Draw the curves here; needs matplotlib.")
    ] = None,
) -> None:
    texts, model = [document.text for document in read_all([abstracts])], load_model()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        on_corpora = {
            "accuracy": score(model, raw),
            "linear-accuracy": score(model.without_encoder(), raw),
            "calibration": curves.report(model, raw, picture),
            "training": scaling.training(raw, scratch),
        }
        tables = on_corpora | {
            "behaviour": behaviour.report(model),
            "throughput": speed.throughput(texts),
            "sentences": speed.single_sentences(texts),
            "stages": speed.stages(texts),
            "start-up": commands.start_up(scratch),
            "batches": commands.batches(texts, scratch),
            "formats": commands.formats(texts, scratch),
            "new-words": commands.new_words(scratch),
            "scaling": scaling.texts(texts),
        }
        for name in only.split(",") if only else tables:
            if name not in tables:
                raise typer.BadParameter(f"the tables are {', '.join(tables)}")
            print(f"\n## {name}\n", flush=True)
            if name in on_corpora and not raw.is_dir():
                print(f"Skipped: there is no {raw}. Run `spacy project run assets`.")
                continue
            for line in tables[name]:
                print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
