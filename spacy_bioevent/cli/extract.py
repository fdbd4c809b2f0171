"""`bioevent extract`: documents in, events out."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from ..batch import OUTPUTS, Job, dask_workers, local_workers, run_batch
from ..batch.outputs import FileOutput
from ..events import Document
from ..formats.inputs import FORMATS, read_inputs
from .outputs import Overwrite

#: The exit status of a run that wrote its output but left documents out.
SOME_FAILED = 3

To = Enum("To", {name: name for name in OUTPUTS})  # type: ignore[misc]


class Entities(Enum):
    auto = "auto"
    given = "given"
    predict = "predict"


def extract(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="INPUT", help="Files and folders; - is standard input."),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Read this text instead of files.")] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="Write here, resumably, not to standard output."),
    ] = None,
    from_: Annotated[
        str | None,
        typer.Option("--from", metavar="FORMAT", help=f"Read as one of {', '.join(FORMATS)}."),
    ] = None,
    to: Annotated[
        To | None,
        typer.Option(
            metavar="FORMAT",
            help=f"Write one of {', '.join(OUTPUTS)}.",
            show_default="by OUT's suffix, else jsonl",
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your own trained pipeline.")
    ] = None,
    entities: Annotated[
        Entities, typer.Option(help="Use the input's mentions, find them, or decide by document.")
    ] = Entities.auto,
    min_score: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="Leave out events that score lower.", show_default="the model's own"
        ),
    ] = None,
    linear: Annotated[
        bool, typer.Option("--linear", help="Leave out the neural encoder: faster, less accurate.")
    ] = False,
    workers: Annotated[int, typer.Option(min=1, help="How many processes to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    text_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of a table that holds the text.")
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of a table that holds the id.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Find the events in documents, and write them or the interactions that they state."""
    if bool(inputs) == (text is not None):
        raise typer.BadParameter("give either INPUT or --text")
    if scheduler and workers > 1:
        raise typer.BadParameter("with --scheduler, the cluster decides how many workers there are")
    if out == Path("-"):
        out = None
    items = (
        read_inputs(inputs, from_, text_column=text_column, id_column=id_column)
        if inputs
        else [Document("text", text or "")]
    )
    job = Job(
        to=to.value if to else _format_by_suffix(out),
        # A worker on a cluster has its own working folder.
        model=model and model.absolute(),
        entities=entities.value,
        min_score=min_score,
        linear=linear,
    )
    with dask_workers(scheduler) if scheduler else local_workers(workers) as pool:
        tally = run_batch(items, out, job, workers=pool, overwrite=overwrite, show_progress=True)
    typer.echo(str(tally), err=True)
    if tally.failed:
        raise typer.Exit(SOME_FAILED)


def _format_by_suffix(out: Path | None) -> str:
    suffix = out.suffix.lower().removeprefix(".") if out else ""
    return suffix if isinstance(OUTPUTS.get(suffix), FileOutput) else Job().to
