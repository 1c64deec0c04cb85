"""Independent jobs, on this machine's cores or on a Dask cluster."""

import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from joblib import Parallel, delayed, parallel_config

from litho_core.wells.problems import Refusal

T = TypeVar("T")
_worker = threading.local()
# Jobs left unfinished by a refusal or a cancellation are no news to the user.
warnings.filterwarnings("ignore", module="joblib.parallel")


def in_parallel(jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
    """Results in the jobs' order, as they come.

    Each job is single-threaded, so a busy core slows a run only by its share. Locally the jobs are threads: the
    libraries release the interpreter lock, and threads need no start-up, no copies and no cleaning up after a kill.
    """
    if getattr(_worker, "busy", False):
        return (job() for job in jobs)
    # A job travels inside its function, not as an argument: joblib would leave arguments on one worker, which may die.
    calls = (delayed(partial(_run, job))() for job in jobs)
    results: Iterator[T] = Parallel(-1, prefer="threads", return_as="generator", batch_size=1)(calls)
    return results


def _run(job: Callable[[], T]) -> T:
    _worker.busy = True
    try:
        return job()
    finally:
        _worker.busy = False


def side_by_side(jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
    """As `in_parallel`, but a lone job runs here, which leaves it free to run its own parts in parallel."""
    return in_parallel(jobs) if len(jobs) > 1 else (job() for job in jobs)


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    if not scheduler:
        yield
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10)
    except ImportError as error:
        raise Refusal('A cluster needs the dask extra: in the Lithoscope folder, pip install ".[dask]".') from error
    except (OSError, ValueError) as error:
        raise Refusal(f"No Dask scheduler answers at {scheduler}.") from error
    with client, parallel_config(backend="dask"):
        yield
