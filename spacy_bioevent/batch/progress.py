"""What a run has done so far, counted and shown on standard error."""

import logging
import sys
from dataclasses import dataclass
from time import monotonic

from tqdm import tqdm

from ..errors import InputError
from ..interactions.text import printable
from .shards import Result

_QUIET_SECONDS = 1
_logger = logging.getLogger("spacy_bioevent")


@dataclass(slots=True)
class Tally:
    documents: int = 0
    events: int = 0
    #: Those of `documents` that an earlier run had finished.
    resumed: int = 0
    #: Documents and files that could not be read or processed.
    failed: int = 0
    #: Places that were past a limit, in documents that were otherwise processed.
    notices: int = 0
    #: Files in a folder that hold no document.
    skipped: int = 0

    def __str__(self) -> str:
        remarks = [
            (self.resumed, f"{self.resumed:,} resumed from an earlier run"),
            (self.failed, f"{self.failed:,} failed and left out"),
            (self.notices, f"{_count(self.notices, 'place')} past a limit"),
            (self.skipped, f"skipped {_count(self.skipped, 'file')} with no documents"),
        ]
        done = f"{_count(self.events, 'event')} in {_count(self.documents, 'document')}"
        return "; ".join([done, *(remark for number, remark in remarks if number)])


class Progress:
    """The bar measures bytes of input, the one total that is known before a stream is read."""

    def __init__(self, total_bytes: int | None, *, show: bool) -> None:
        self.tally = Tally()
        self._total_bytes, self._show, self._started = total_bytes, show, monotonic()
        self._bar: tqdm | None = None

    def restart_clock(self) -> None:
        self._started = monotonic()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def unreadable(self, error: InputError) -> None:
        self.tally.failed += 1
        _logger.error("%s", printable(str(error)))

    def finished(self, result: Result, bytes_read: int, *, resumed: bool) -> None:
        tally = self.tally
        tally.documents += result.documents
        tally.events += result.events
        tally.resumed += result.documents if resumed else 0
        tally.failed += len(result.failures)
        tally.notices += len(result.notices)
        for failure in result.failures:
            _logger.error("%s", printable(failure))
        for notice in result.notices:
            _logger.warning("%s", printable(notice))
        if self._show and (elapsed := monotonic() - self._started) > _QUIET_SECONDS:
            rate = (tally.documents - tally.resumed) / elapsed
            self._draw(f"{tally.documents:,} documents, {rate:,.0f}/s", bytes_read)

    def _draw(self, description: str, bytes_read: int) -> None:
        # Made late, because tqdm draws even a delayed bar after each message.
        if self._bar is None:
            with_total = "{percentage:3.0f}%|{bar:20}| {desc}, {remaining} left"
            self._bar = tqdm(
                desc=description,
                initial=bytes_read,
                total=self._total_bytes,
                bar_format=with_total if self._total_bytes else "{desc}",
                leave=False,
                # A log file keeps every redraw.
                mininterval=0.2 if sys.stderr.isatty() else 5,
                miniters=0,
            )
        self._bar.set_description_str(description, refresh=False)
        self._bar.update(bytes_read - self._bar.n)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
