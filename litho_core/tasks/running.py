"""Start, queue and stop runs. `python -m litho_core.tasks.running PROJECT RUN PARENT` is the worker."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import psutil
from filelock import FileLock

from litho_core import SINGLE_THREADED
from litho_core.project import Project, runs
from litho_core.tasks.data import Data, Progress, Stopped
from litho_core.wells.problems import Refusal, explain

# What a worker may be asked to do, and the module that does it. Each takes the data and a progress callback.
_TASKS = {
    "compare": "comparing", "eliminate": "comparing", "tune": "tuning", "resume": "tuning",
    "train_and_score": "predicting", "get_ready": "predicting", "adapt": "sharing", "run_workflow": "papers",
    "rebuild_curve": "interpreting", "find_electrofacies": "interpreting",
}  # fmt: skip
SEARCHES = ("tune", "resume")


def start(project: Project, title: str, task: Callable[..., object], **arguments: object) -> None:
    """Run a task in a worker process, which outlives the page that asked for it."""
    _spawn(project, runs.add(project, task.__name__, title, msgspec.json.encode(arguments)))


def start_again(project: Project, run: runs.Run) -> None:
    _spawn(project, runs.add(project, run.task, run.title, run.arguments))


def _spawn(project: Project, run: int) -> None:
    # -P keeps the working folder off the path, where a stray numpy.py would run.
    command = [sys.executable, "-P", "-m", __name__, str(project.folder), str(run), str(os.getpid())]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    try:
        worker = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, env=os.environ | SINGLE_THREADED | {"PYTHONPATH": path}
        )
    except OSError as error:
        runs.update(project, run, "failed", 0, explain(error))
        raise
    with suppress(psutil.Error):
        runs.claim(project, run, worker.pid)
    threading.Thread(target=worker.wait, daemon=True).start()


def stop(project: Project, run: runs.Run) -> None:
    """A search is asked to finish with its best so far. Anything else, or a search asked twice, ends at once."""
    run = runs.get(project, run.id)
    if run.task in SEARCHES and run.status == "running":
        runs.update(project, run.id, "stopping", run.progress, "Scoring the best so far")
    elif run.status in runs.ACTIVE:
        runs.update(project, run.id, "cancelled", run.progress, "")
        if (process := runs.process_of(run.pid, run.born)) and process.pid != os.getpid():
            with suppress(psutil.Error):
                process.kill()


@contextmanager
def turn(project: Project, run: int) -> Iterator[Progress]:
    """Wait until no other run of the project is going, then record this one's progress and its end."""
    last = 0.0

    def progress(share: float, message: str) -> None:
        nonlocal last
        if time.monotonic() - last > 0.3:
            last = time.monotonic()
            if runs.update(project, run, "running", share, message) != "running":
                raise Stopped

    try:
        with FileLock(project.folder / "lithoscope.lock"):
            progress(0, "Starting")
            yield progress
        runs.update(project, run, "done", 1, "")
    except (Stopped, KeyboardInterrupt):
        runs.update(project, run, "cancelled", 0, "")
        raise
    except Exception as error:
        with suppress(Refusal):  # a full disk may refuse this too, and the run then reads as interrupted
            runs.update(project, run, "failed", 0, explain(error))
        raise


def _work(project: Project, number: int) -> None:
    runs.claim(project, number)
    run = runs.get(project, number)
    with turn(project, number) as progress:
        task = getattr(import_module(f"litho_core.tasks.{_TASKS[run.task]}"), run.task)
        kinds: dict[str, Any] = get_type_hints(task)
        written = msgspec.json.decode(run.arguments, type=dict[str, msgspec.Raw])
        task(Data(project), progress=progress, **{k: msgspec.json.decode(v, type=kinds[k]) for k, v in written.items()})


def _end_with(parent: int) -> None:
    """Leave no worker behind when the dashboard has gone."""
    with suppress(psutil.Error):
        identity = runs.identity(parent)
        while runs.process_of(*identity):
            time.sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=(int(sys.argv[3]),), daemon=True).start()
    with suppress(Refusal, Stopped):  # already in the run's row
        _work(Project(sys.argv[1]), int(sys.argv[2]))
