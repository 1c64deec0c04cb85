"""Whole processes, timed from outside, and the projects they work on."""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
FIELDS = {
    "panoma": [DATA / "panoma" / "las", DATA / "panoma" / "core_intervals.csv"],
    "force": [*sorted((DATA / "force2020").glob("*.las")), DATA / "force2020" / "legend.csv"],
}


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def measure(*arguments: object) -> Measured:
    """Run Python with these arguments. Peak memory counts the process and all its children."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)
        seconds = time.perf_counter() - start
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, list(map(str, arguments)))
        output.seek(0)
        return Measured(seconds, peak / 1e6, output.read())


def litho(project: Path, *arguments: object) -> Measured:
    return measure("-m", "litho_core", *arguments, "--project", project)


def peer(name: str, *arguments: object) -> Measured:
    return measure("-m", "benchmarks.peers", name, *arguments)


def report(work: str, ours: Measured, theirs: Measured, more: str = "") -> None:
    print(f"{work}: ours {ours}; peer {theirs}; {theirs.seconds / ours.seconds:.1f}x faster. {more}", flush=True)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self._count = folder, 0

    def fresh(self) -> Path:
        self._count += 1
        return self.folder / f"project-{self._count}"

    def project(self, field: str) -> Path:
        litho(project := self.fresh(), "import", *FIELDS[field])
        return project

    def table(self, project: Path) -> Path:
        """The project's samples as Parquet, which gives a peer the same cleaned data at no cost to it."""
        import pandas as pd

        litho(project, "export", "logs", "--out", csv := self.folder / "logs.csv")
        pd.read_csv(csv, dtype={"LITHOLOGY": str}).to_parquet(table := project.with_suffix(".parquet"))
        return table

    def copies(self, count: int) -> Path:
        """A folder of `count` LAS files: the FORCE wells over and over, under new names."""
        folder = self.folder / f"wells-{count}"
        if not folder.exists():
            folder.mkdir()
            sources = sorted((DATA / "force2020").glob("*.las"))
            for number in range(count):
                head, mark, rest = sources[number % len(sources)].read_bytes().partition(b"\nWELL.")
                (folder / f"{number:03}.las").write_bytes(head + mark + b" Copy %03d of" % number + rest)
            shutil.copy(DATA / "force2020" / "legend.csv", folder)
        return folder
