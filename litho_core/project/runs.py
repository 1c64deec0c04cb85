"""A run is a row and a process. The row carries its progress; the process's absence marks it interrupted."""

import os
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import psutil

from litho_core.project.database import Project


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    STOPPING = "stopping"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"

    @property
    def is_active(self) -> bool:
        return self in (Status.QUEUED, Status.RUNNING, Status.STOPPING)


@dataclass(frozen=True)
class Run:
    """`task` is what a worker is to do, as JSON. It is empty for a run that a command or a program does itself."""

    id: int
    title: str
    task: bytes
    status: Status
    progress: float
    message: str
    pid: int
    born: float


_SELECT = "SELECT id, title, arguments, status, progress, message, pid, born FROM runs"


def identity(pid: int | None = None) -> tuple[int, float]:
    """A process's number and start time, which together are never reused."""
    process = psutil.Process(pid or os.getpid())
    return process.pid, process.create_time()


def process_of(pid: int, born: float) -> psutil.Process | None:
    try:
        process = psutil.Process(pid)
        is_alive = abs(process.create_time() - born) < 2 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return None
    return process if is_alive else None


def add(project: Project, title: str, task: bytes = b"") -> int:
    """The run belongs to this process until a worker claims it."""
    sql = "INSERT INTO runs VALUES (NULL, '', ?, ?, ?, 0, 'Waiting to start', ?, ?) RETURNING id"
    ((number,),) = project.execute(sql, title, task, Status.QUEUED.value, *identity())
    return int(number)


def claim(project: Project, run: int, pid: int | None = None) -> None:
    project.execute("UPDATE runs SET pid = ?, born = ? WHERE id = ?", *identity(pid), run)


def update(project: Project, run: int, status: Status, progress: float = 0, message: str = "") -> Status:
    """Record progress or an ending, and return the status that stands: a request to stop outranks progress."""
    with project.transaction():
        before = get(project, run).status
        if not before.is_active or (before is Status.STOPPING and status is Status.RUNNING):
            return before
        sql = "UPDATE runs SET status = ?, progress = ?, message = ? WHERE id = ?"
        project.execute(sql, status.value, progress, message, run)
    return status


def get(project: Project, run: int) -> Run:
    (row,) = project.query(f"{_SELECT} WHERE id = ?", run)
    return _run(row)


def recent(project: Project) -> list[Run]:
    """Newest first."""
    return [_as_it_stands(project, _run(row)) for row in project.query(f"{_SELECT} ORDER BY id DESC LIMIT 30")]


def active(project: Project) -> list[Run]:
    return [run for run in recent(project) if run.status.is_active]


def _run(row: tuple[Any, ...]) -> Run:
    number, title, task, status, *rest = row
    return Run(number, title, task, Status(status), *rest)


def _as_it_stands(project: Project, run: Run) -> Run:
    if not run.status.is_active or process_of(run.pid, run.born):
        return run
    run = get(project, run.id)  # it may have ended properly since the rows were read
    return replace(run, status=Status.INTERRUPTED) if run.status.is_active else run
