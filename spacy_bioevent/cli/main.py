"""The entry point: the commands, and how their messages and failures reach the terminal."""

import logging
import sys

import typer
from tqdm.contrib.logging import logging_redirect_tqdm

from ..errors import BioeventError
from .check import check
from .convert import convert
from .evaluate import evaluate
from .extract import extract
from .train import train

app = typer.Typer(
    help="Extract nested biomolecular events from text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (extract, evaluate, train, check, convert):
    app.command()(command)


def main() -> None:
    run(app, "bioevent")


def run(commands: typer.Typer, name: str) -> None:
    """Typer itself ends quietly on Ctrl-C and on a closed pipe."""
    logger = logging.getLogger("spacy_bioevent")
    logger.addHandler(logging.StreamHandler())
    logger.propagate = False  # Some libraries give the root logger a handler of its own.
    try:
        with logging_redirect_tqdm([logger]):
            commands(prog_name=name)
    except BioeventError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}")
