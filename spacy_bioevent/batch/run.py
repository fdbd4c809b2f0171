"""A batch from start to end: read, cut into shards, map over the workers, join in order."""

import logging
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from ..errors import BioeventError, InputError
from ..events import Document
from ..formats.inputs import Inputs, Skipped
from .destination import Destination
from .executors import THIS_PROCESS, Workers
from .job import Job
from .journal import Journal
from .outputs import OUTPUTS, FileOutput
from .progress import Progress, Tally
from .shards import Result, cut_shards, process_shard

Items = Iterable[Document | InputError | Skipped]


def run_batch(
    items: Items,
    out: Path | None,
    job: Job,
    *,
    workers: Workers = THIS_PROCESS,
    overwrite: bool = False,
    show_progress: bool = False,
) -> Tally:
    """Extract from `items` (what `read_inputs` gives, or Documents) to `out`, or standard output.

    A document that fails is logged to the "spacy_bioevent" logger, counted and left out. Where
    `out` is a file or a folder, the same call after any interruption does only what is left.
    """
    output = OUTPUTS[job.to]
    run = _Run(items, job, workers, show_progress)
    with closing(run.progress):
        if out is not None and (out.is_file() or out.is_dir() or not out.exists()):
            _run_resumably(run, Destination(out, output, overwrite=overwrite))
        elif isinstance(output, FileOutput):
            # A pipe or a device can be neither renamed nor resumed.
            with out.open("wb") if out else nullcontext(sys.stdout.buffer) as stream:
                output.join(run.parts(None), stream)
                stream.flush()
        else:
            raise BioeventError(f"{job.to} is written to a folder; name one with -o")
    return run.progress.tally


def _run_resumably(run: "_Run", destination: Destination) -> None:
    job = run.job
    settings = repr((job.to, job.entities, job.min_score, job.linear, run.fingerprint))
    journal = Journal(destination.journal_folder, settings)
    try:
        destination.write(run.parts(journal), journal.draft("output"))
    except BaseException:
        if journal.holds_work():
            journal.clear_drafts()
            message = "The work so far is kept in %s. Run the same command to resume."
            logging.getLogger("spacy_bioevent").warning(message, journal.folder)
        else:
            journal.remove()
        raise
    journal.remove()


@dataclass(slots=True)
class _Pending:
    result: Future[Result] | Result
    place: Path | None
    first_id: str
    bytes_read: int


class _Run:
    def __init__(self, items: Items, job: Job, workers: Workers, show_progress: bool) -> None:
        self.items, self.job, self.workers = items, job, workers
        self.fingerprint = job.fingerprint()
        self._inputs = items if isinstance(items, Inputs) else None
        total_bytes = self._inputs.total_bytes if self._inputs else None
        self.progress = Progress(total_bytes, show=show_progress)

    def parts(self, journal: Journal | None) -> Iterator[bytes]:
        """Each shard's output, in order. Fails here, before a byte is written, if there is none."""
        # Kernels compile once, here, rather than in every worker at the same time.
        with suppress(InputError):  # A model stacked on a folder of answers has none for this.
            self.job.extract([Document("", "IL-4 induces STAT6.")], self.fingerprint)
        self.progress.restart_clock()
        parts = (result.output for result in self._results(journal) if result.documents)
        if (first := next(parts, None)) is None:
            raise BioeventError(f"there is nothing to write: {self.progress.tally}")
        return chain([first], parts)

    def _results(self, journal: Journal | None) -> Iterator[Result]:
        pending: deque[_Pending] = deque()
        try:
            for shard in cut_shards(self._documents()):
                pending.append(self._start(shard, journal))
                while len(pending) >= self.workers.capacity():
                    yield self._finish(pending[0], journal)
                    pending.popleft()
            while pending:
                yield self._finish(pending[0], journal)
                pending.popleft()
        except self.workers.lost:
            place = f" at or soon after document {pending[0].first_id}" if pending else ""
            raise BioeventError(
                f"a worker was lost{place}; was it killed, or out of memory?"
            ) from None

    def _documents(self) -> Iterator[Document]:
        for item in self.items:
            if isinstance(item, Document):
                yield item
            elif isinstance(item, InputError):
                self.progress.unreadable(item)
            else:
                self.progress.tally.skipped += 1

    def _start(self, shard: list[Document], journal: Journal | None) -> _Pending:
        place = journal.place_of(shard) if journal else None
        kept = journal.load(place) if journal and place else None
        # As one callable, since Dask would search each argument for futures.
        task = partial(process_shard, self.job, self.fingerprint, shard)
        bytes_read = self._inputs.bytes_read if self._inputs else 0
        return _Pending(kept or self.workers.executor.submit(task), place, shard[0].id, bytes_read)

    def _finish(self, pending: _Pending, journal: Journal | None) -> Result:
        result = pending.result
        if isinstance(result, Future):
            result = result.result()
            if journal and pending.place and result.documents:
                journal.save(pending.place, result)
        self.progress.finished(result, pending.bytes_read, resumed=result is pending.result)
        return result
