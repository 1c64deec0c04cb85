"""A run is a row and a process. The row carries its progress; the process's absence marks it interrupted."""

import os
from dataclasses import dataclass, replace

import psutil

from litho_core.project.database import Project

ACTIVE = ("queued", "running", "stopping")


@dataclass(frozen=True)
class Run:
    """`status` is one of ACTIVE, or done, failed, cancelled or interrupted."""

    id: int
    task: str
    title: str
    arguments: bytes
    status: str
    progress: float
    message: str
    pid: int
    born: float


def identity(pid: int | None = None) -> tuple[int, float]:
    """A process's number and start time, which together are never reused."""
    process = psutil.Process(pid or os.getpid())
    return process.pid, process.create_time()


def process_of(pid: int, born: float) -> psutil.Process | None:
    try:
        process = psutil.Process(pid)
        return process if abs(process.create_time() - born) < 2 and process.status() != psutil.STATUS_ZOMBIE else None
    except psutil.Error:
        return None


def add(project: Project, task: str, title: str, arguments: bytes) -> int:
    """The run belongs to this process until a worker claims it."""
    sql = "INSERT INTO runs VALUES (NULL, ?, ?, ?, 'queued', 0, 'Waiting to start', ?, ?) RETURNING id"
    return int(project.execute(sql, task, title, arguments, *identity())[0][0])


def claim(project: Project, run: int, pid: int | None = None) -> None:
    project.execute("UPDATE runs SET pid = ?, born = ? WHERE id = ?", *identity(pid), run)


def update(project: Project, run: int, status: str, progress: float, message: str) -> str:
    """Record progress or an ending, and return the status that stands: a request to stop outranks progress."""
    with project.transaction():
        before: str = project.query("SELECT status FROM runs WHERE id = ?", run)[0][0]
        if before not in ACTIVE or (before, status) == ("stopping", "running"):
            return before
        project.execute(
            "UPDATE runs SET status = ?, progress = ?, message = ? WHERE id = ?", status, progress, message, run
        )
    return status


def get(project: Project, run: int) -> Run:
    return Run(*project.query("SELECT * FROM runs WHERE id = ?", run)[0])


def recent(project: Project) -> list[Run]:
    """Newest first."""
    found = [Run(*row) for row in project.query("SELECT * FROM runs ORDER BY id DESC LIMIT 30")]
    for index, run in enumerate(found):
        if run.status in ACTIVE and not process_of(run.pid, run.born):
            run = get(project, run.id)  # it may have ended properly since the rows were read
            found[index] = replace(run, status="interrupted") if run.status in ACTIVE else run
    return found
