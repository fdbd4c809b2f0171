"""A job whose model does as each text tells it, so that faults strike at known places."""

import errno
import os
import signal
from dataclasses import dataclass, replace

from spacy_bioevent import BioeventError, Document
from spacy_bioevent.batch import Job
from tests.interactions.notation import annotated


@dataclass(frozen=True, kw_only=True)
class ScriptedJob(Job):
    version: str = "1"
    #: What happens at a text that says "halt": "interrupt", "kill", "full disk" or nothing.
    halt: str = ""

    def fingerprint(self):
        return self.version

    def extract(self, documents, fingerprint):
        return [self._extract(document) for document in documents]

    def _extract(self, document):
        text = document.text
        if "halt" in text and self.halt == "interrupt":
            raise KeyboardInterrupt
        if "halt" in text and self.halt == "full disk":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if "halt" in text and self.halt == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if "refuse" in text:
            raise BioeventError("it is too long")
        if "crash" in text:
            raise IndexError("a bug")
        events = ["Pos('raise', negated, Cause=X, Theme=Y)"] if "raise" in text else []
        notices = ["a sentence was cut"] if "limit" in text else []
        found = annotated(text, *events, id=document.id)
        return replace(found, entities_predicted=True, notices=notices)


def documents(count, **endings):
    """`documents(9, d4="halt")` ends the text of the document d4 with that word."""
    ids = [f"d{number}" for number in range(count)]
    return [Document(id, f"X did not raise Y in {id}. {endings.get(id, '')}") for id in ids]
