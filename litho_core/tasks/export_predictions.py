"""Predictions out: by sample or by bed, as CSV, Excel, LAS, a zip or a folder."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

import pyarrow as pa

from litho_core.formats.writing import write_csv, write_excel
from litho_core.learn.parallel import in_parallel
from litho_core.models.prediction import Prediction
from litho_core.models.prediction_job import Blocked, Job
from litho_core.models.predictor import Predictor
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.export_file import as_bytes, export_to
from litho_core.tasks.lay_out_predictions import as_las, by_bed, by_sample
from litho_core.wells.names import file_name, unused
from litho_core.wells.problems import Refusal

T = TypeVar("T")
_WELLS_AT_ONCE = 16


def wells_to_predict(snapshot: Snapshot, names: Sequence[str]) -> list[str]:
    """The wells that the user names, or else all that have logs."""
    wells = list(dict.fromkeys(map(snapshot.find_well, names))) or snapshot.logged
    if not wells:
        raise Refusal("The project has no logs to predict from.")
    for name in wells:
        if name not in snapshot.logged:
            raise Refusal(f"{name} has no logs to predict from.")
    return wells


class PredictionExport:
    """One model's predictions for some wells. Afterwards `blocked` says which wells were passed over, and why."""

    def __init__(self, predictor: Predictor, wells: Sequence[str], unit: str, beds: bool = False) -> None:
        self.predictor = predictor
        self.wells = wells
        self.blocked: list[str] = []
        self.notes: list[str] = []
        self._as_table = partial(by_bed if beds else by_sample, unit=unit)
        self._unit = unit

    def tables(self) -> Iterator[pa.Table]:
        return (table for _, table in self._each(self._as_table))

    def save(self, path: Path) -> None:
        project = self.predictor.snapshot.project
        if path.suffix and not path.is_dir():
            with export_to(project, path) as file:
                self.write(path.suffix.lower(), file)
            return
        for name, content in self._files():
            with export_to(project, path / name) as file:
                file.write(content)

    def write(self, suffix: str, out: BinaryIO) -> None:
        if suffix == ".csv":
            write_csv(self.tables(), out, self._names(self.wells))
        elif suffix == ".xlsx":
            write_excel(self.tables(), out)
        elif suffix == ".zip":
            with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, content in self._files():
                    archive.writestr(name, content)
        elif suffix != ".las":
            raise Refusal(f"Predictions are written as .csv, .xlsx, .las, .zip or a folder, not as {suffix}.")
        elif len(self.wells) > 1:
            raise Refusal("A LAS file holds one well. Name one with --well, or write to a folder or a .zip.")
        else:
            ((_, content),) = self._each(self._as_las())
            out.write(content)

    def _as_las(self) -> Callable[[Prediction], bytes]:
        return partial(as_las, unit=self._unit, project_classes=self.predictor.snapshot.classes)

    def _names(self, wells: Sequence[str]) -> list[str]:
        """All the text that a CSV of these wells can hold."""
        classes = [*self.predictor.classes, *self.predictor.snapshot.class_table]
        zones = [top.name for well in wells for top in self.predictor.snapshot.entries[well].tops]
        return [*wells, *zones, *(each.name for each in classes)]

    def _files(self) -> Iterator[tuple[str, bytes]]:
        """A LAS and a CSV file for each well."""
        taken: set[str] = set()
        for name, (las, table) in self._each(partial(_both, self._as_las(), self._as_table)):
            stem = file_name(name)
            number = unused(stem.lower(), taken).removeprefix(stem.lower())  # Windows and macOS ignore case
            taken.add(stem.lower() + number)
            yield f"{stem}{number}_lithology.las", las
            yield f"{stem}{number}_lithology.csv", as_bytes(partial(write_csv, [table], names=self._names([name])))

    def _each(self, render: Callable[[Prediction], T]) -> Iterator[tuple[str, T]]:
        """A few wells at a time, so that memory does not grow with their number."""
        for start in range(0, len(self.wells), _WELLS_AT_ONCE):
            jobs = self._jobs(self.wells[start : start + _WELLS_AT_ONCE])
            outcomes = in_parallel([partial(_attempt, job, render) for job in jobs])
            for job, outcome in zip(jobs, outcomes, strict=True):
                if outcome.rendered is None:
                    self.blocked += outcome.notes
                else:
                    self.notes += outcome.notes
                    yield job.well.name, outcome.rendered
        if len(self.blocked) == len(self.wells):
            raise Refusal(" ".join(self.blocked[:3]))

    def _jobs(self, wells: Sequence[str]) -> list[Job]:
        jobs = []
        for name in wells:
            try:
                jobs.append(self.predictor.job(name))
            except Blocked as blocked:
                self.blocked.append(str(blocked))
        return jobs


@dataclass(frozen=True)
class _Outcome(Generic[T]):
    """A well that is blocked has nothing rendered, and one note that says why."""

    rendered: T | None
    notes: Sequence[str]


def _attempt(job: Job, render: Callable[[Prediction], T]) -> _Outcome[T]:
    try:
        prediction = job.predict()
    except Blocked as blocked:
        return _Outcome(None, [str(blocked)])
    return _Outcome(render(prediction), prediction.notes)


def _both(
    las: Callable[[Prediction], bytes], table: Callable[[Prediction], pa.Table], prediction: Prediction
) -> tuple[bytes, pa.Table]:
    return las(prediction), table(prediction)
