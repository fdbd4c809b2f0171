"""Ways to time things side by side."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple

from spacy_bioevent.analysis.lexemes import describe_cached


def interleaved(tasks: Mapping[str, Callable[[int], float]], rounds: int = 3) -> dict[str, float]:
    """Each task's median seconds for a unit of work. A task gets the round, and returns its units."""
    times: dict[str, list[float]] = {name: [] for name in tasks}
    for number in range(rounds):
        for name, task in tasks.items():
            describe_cached.cache_clear()
            gc.collect()
            start = time.perf_counter()
            units = task(number)
            times[name].append((time.perf_counter() - start) / units)
    return {name: median(own) for name, own in times.items()}


class Run(NamedTuple):
    seconds: float
    megabytes: float


# A child's peak would count its parent's memory at the fork, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def python(*arguments: object, **environment: str) -> Run:
    """The wall time and peak memory of a fresh interpreter."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def bioevent(*arguments: object) -> Run:
    return python("-m", "spacy_bioevent", *arguments)


def table(*header: str) -> str:
    return f"| {' | '.join(header)} |\n|{'---|' * len(header)}"
