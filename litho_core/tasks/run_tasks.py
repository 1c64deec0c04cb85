"""Run a task here, or in a worker process. Either way it takes its turn among the project's runs."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import psutil
from filelock import FileLock

from litho_core import SINGLE_THREADED
from litho_core.learn.parallel import on_cluster
from litho_core.models.progress import Progress, Stopped
from litho_core.models.removal import clear_away
from litho_core.project import Project, runs
from litho_core.project.database import RUN_LOCK
from litho_core.project.runs import Run, Status
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal, explain

T = TypeVar("T")
_PROGRESS_EVERY = 0.3  # seconds


def run_here(project: Project, task: Task[T], scheduler: str | None = None) -> T:
    """The dashboard sees the run too. `scheduler` is the address of a Dask cluster for its fits."""
    with on_cluster(scheduler):
        return take_turn(project, runs.add(project, task.title), task)


def take_turn(project: Project, run: int, task: Task[T]) -> T:
    """Wait until no other run of the project is going, then record this one's progress and its end."""
    progress = _recorder(project, run)
    try:
        with FileLock(project.folder / RUN_LOCK):
            progress(0, "Starting")
            clear_away(project)  # whatever an earlier run left when it was stopped
            result = task.run(Snapshot(project), progress)
    except (Stopped, KeyboardInterrupt):
        runs.update(project, run, Status.CANCELLED)
        raise
    except Exception as error:
        with suppress(Refusal):  # a full disk may refuse this too, and the run then reads as interrupted
            runs.update(project, run, Status.FAILED, message=explain(error))
        raise
    runs.update(project, run, Status.DONE, progress=1)
    return result


def _recorder(project: Project, run: int) -> Progress:
    last = -_PROGRESS_EVERY

    def progress(share: float, message: str) -> None:
        nonlocal last
        if time.monotonic() - last > _PROGRESS_EVERY:
            last = time.monotonic()
            if runs.update(project, run, Status.RUNNING, share, message) is not Status.RUNNING:
                raise Stopped

    return progress


def start(project: Project, task: Task[Any]) -> None:
    """Run a task in a worker process, which outlives the page that asked for it."""
    _spawn(project, runs.add(project, task.title, msgspec.json.encode(task)))


def start_again(project: Project, run: Run) -> None:
    _spawn(project, runs.add(project, run.title, run.task))


def _spawn(project: Project, run: int) -> None:
    # -P keeps the working folder off the path, where a stray numpy.py would run.
    command = [sys.executable, "-P", "-m", "litho_core.tasks.worker", str(project.folder), str(run), str(os.getpid())]
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    environment = os.environ | SINGLE_THREADED | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
    try:
        worker = subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment)
    except OSError as error:
        runs.update(project, run, Status.FAILED, message=explain(error))
        raise
    with suppress(psutil.Error):
        runs.claim(project, run, worker.pid)
    threading.Thread(target=worker.wait, daemon=True).start()


def ask_to_finish(project: Project, run: Run) -> None:
    """For a task that keeps its best: it ends at its next step."""
    runs.update(project, run.id, Status.STOPPING, run.progress, "Scoring the best so far")


def cancel(project: Project, run: Run) -> None:
    """A worker ends at once. A command or a program is only asked to, since it may hold other work."""
    run = runs.get(project, run.id)
    if not run.status.is_active:
        return
    runs.update(project, run.id, Status.CANCELLED, run.progress)
    process = runs.process_of(run.pid, run.born)
    if run.task and process and process.pid != os.getpid():
        with suppress(psutil.Error):
            process.kill()
