"""Failures that a user can mend. The command line prints them without a traceback."""

from pathlib import Path


class BioeventError(ValueError):
    """Says what was wrong, where, and what to do."""


class InputError(BioeventError):
    """A file that cannot be read as it stands."""

    def __init__(self, problem: str, path: Path | str, line: int | None = None) -> None:
        super().__init__(problem, path, line)
        self.problem, self.path, self.line = problem, path, line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.problem}"


class ModelError(BioeventError):
    """A model that is missing, damaged or written by a later version."""


class LimitWarning(UserWarning):
    """Part of a text was past a stated limit; the rest was read as usual."""
