"""The output's name: nothing appears under it until it is whole, and nothing is lost unasked."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import BioeventError
from ..formats.source import unpacked_name
from .outputs import FileOutput, FolderOutput


class Destination:
    def __init__(self, path: Path, output: FileOutput | FolderOutput, *, overwrite: bool) -> None:
        self._path, self._output, self._overwrite = path.resolve(), output, overwrite
        # Hidden, so that it is not read as input; inside an existing folder, which may be a mount.
        home = self._path if self._path.is_dir() else self._path.parent
        self.journal_folder = home / f".{self._path.name}.partial"
        self._check()

    def write(self, parts: Iterable[bytes], draft: Path) -> None:
        if isinstance(self._output, FileOutput):
            with draft.open("wb") as file:
                self._output.join(parts, file)
                file.flush()
                os.fsync(file.fileno())
        else:
            draft.mkdir()
            self._output.join(parts, draft)
        # Something may have taken the name in the hours since the run began.
        self._check()
        if self._path.is_dir():
            # File by file, since a folder may hold other things of the user's.
            for file_path in sorted(draft.iterdir()):
                file_path.replace(self._path / file_path.name)
        else:
            draft.replace(self._path)

    def _check(self) -> None:
        path, wants_folder = self._path, isinstance(self._output, FolderOutput)
        if unpacked_name(path) != path:
            raise BioeventError(f"{path}: output is not compressed; leave out {path.suffix}")
        if not path.exists():
            return
        if path.is_dir() != wants_folder:
            needed = "a folder" if wants_folder else "a file"
            raise BioeventError(f"{path}: this format is written to {needed}; choose another name")
        if wants_folder:
            taken = any(entry != self.journal_folder for entry in path.iterdir())
        else:
            taken = path.stat().st_size > 0
        if taken and not self._overwrite:
            raise BioeventError(f"{path} already exists; choose another name, or add --overwrite")
