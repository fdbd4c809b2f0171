"""The unit of work: a run of documents that a worker turns into their part of the output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from threading import Lock

from ..errors import BioeventError, ModelError
from ..events import Document
from .job import Job
from .outputs import OUTPUTS

# Large enough that sending a shard costs little, small enough that losing one does too.
SHARD_CHARS = 300_000
SHARD_DOCUMENTS = 2_000

# The threads of a Dask worker share one model, and its word cache.
_MODEL_LOCK = Lock()


@dataclass(slots=True)
class Result:
    output: bytes = b""
    documents: int = 0
    events: int = 0
    #: One message for each document that was left out, and for each place past a limit.
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def cut_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """The cuts depend on the documents alone, so a second run finds the same shards."""
    shard: list[Document] = []
    chars = 0
    for document in documents:
        shard.append(document)
        chars += len(document.text)
        if chars >= SHARD_CHARS or len(shard) == SHARD_DOCUMENTS:
            yield shard
            shard, chars = [], 0
    if shard:
        yield shard


def process_shard(job: Job, fingerprint: str, shard: list[Document]) -> Result:
    """Extract and render. A shard that fails is halved until the documents at fault stand alone."""
    try:
        with _MODEL_LOCK:
            done = job.extract(shard, fingerprint)
        output = "".join(map(OUTPUTS[job.to].render, done)).encode()
    except (ModelError, OSError, ImportError):
        raise  # No document is to blame for these.
    except Exception as error:
        if len(shard) == 1:
            kind = "" if isinstance(error, BioeventError) else f"{type(error).__name__}: "
            return Result(failures=[f"document {shard[0].id}: {kind}{error}"])
    else:
        notices = [f"document {one.id}: {notice}" for one in done for notice in one.notices]
        return Result(output, len(done), sum(len(one.events) for one in done), [], notices)
    middle = len(shard) // 2
    first, second = (
        process_shard(job, fingerprint, half) for half in (shard[:middle], shard[middle:])
    )
    return Result(
        first.output + second.output,
        first.documents + second.documents,
        first.events + second.events,
        first.failures + second.failures,
        first.notices + second.notices,
    )
