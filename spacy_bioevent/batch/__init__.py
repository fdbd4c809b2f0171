"""Many documents to one output, on one core or a cluster, resuming where a run stopped."""

from .executors import Workers, dask_workers, local_workers
from .job import Job
from .outputs import OUTPUTS
from .progress import Tally
from .run import run_batch

__all__ = ["OUTPUTS", "Job", "Tally", "Workers", "dask_workers", "local_workers", "run_batch"]
