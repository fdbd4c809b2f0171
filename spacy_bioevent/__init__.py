"""Nested biomolecular events for spaCy: `nlp.add_pipe("bioevent")`."""

from .errors import BioeventError, InputError, LimitWarning, ModelError
from .events import Argument, Document, Event, Mention

__all__ = [
    "Argument",
    "BioeventError",
    "Document",
    "Event",
    "InputError",
    "LimitWarning",
    "Mention",
    "ModelError",
]
