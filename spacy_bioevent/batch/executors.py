"""Where shards run: in this process, in a pool of them, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from typing import Any

from ..errors import BioeventError


@dataclass(frozen=True, slots=True)
class Workers:
    executor: Executor
    #: How many shards to keep under way: enough that no worker waits, and no more.
    capacity: Callable[[], int]
    #: What the executor raises when it has lost a shard for good.
    lost: tuple[type[Exception], ...] = ()


class _ThisProcess(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


THIS_PROCESS = Workers(_ThisProcess(), lambda: 1)


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    """`count` processes, which start when the first shard is sent. One means this process."""
    if count == 1:
        yield THIS_PROCESS
        return
    pool = ProcessPoolExecutor(count, initializer=_follow_parent)
    try:
        yield Workers(pool, lambda: 3 * count, (BrokenExecutor,))
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it: a pool's workers otherwise outlive a kill."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    """The workers of the Dask scheduler at `address`, however many come and go."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError, get_address_host_port
    except ModuleNotFoundError:
        raise BioeventError(
            'a cluster needs Dask: run pip install ".[cluster]" in your clone of spacy-bioevent'
        ) from None
    try:
        # A Client given a malformed address hangs as the program ends.
        get_address_host_port(address)
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BioeventError(f"no Dask scheduler answers at {address} ({error})") from None
    with client:
        if not client.nthreads():
            logging.getLogger("spacy_bioevent").warning("Waiting for workers to join %s", address)
        # A pure task is named by a hash of its documents, which is slow to take.
        executor = client.get_executor(pure=False)
        yield Workers(
            executor,
            lambda: 3 * len(client.nthreads()) + 1,
            (KilledWorker, CancelledError, CommClosedError),
        )
