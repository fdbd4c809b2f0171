"""Folders that appear whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from ..errors import InputError

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is already at OUT.")]


@contextmanager
def new_output(path: Path, overwrite: bool, inputs: list[Path]) -> Iterator[Path]:
    """Yields a place to write, which becomes `path` once the block has ended well."""
    target = path.resolve()
    if any(own.resolve().is_relative_to(target) for own in (*inputs, Path())):
        raise InputError("the output would replace an input or the working folder", path)
    if target.exists() and not overwrite and (target.is_file() or any(target.iterdir())):
        raise InputError("it already exists; pass --overwrite to replace it", path)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as scratch:
        yield (draft := Path(scratch, "new"))
        if target.exists():
            target.rename(Path(scratch, "old"))
        draft.rename(target)
