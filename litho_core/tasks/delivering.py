"""Predictions out: by sample or by bed, as CSV, Excel, LAS or a zip."""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

import numpy as np
import pyarrow as pa

from litho_core.formats.writing import write_csv, write_excel
from litho_core.learn.parallel import in_parallel
from litho_core.tasks.exporting import export_to, intervals_table, numbers, texts
from litho_core.tasks.predicting import Blocked, Job, Prediction, Predictor
from litho_core.wells.names import file_name, unused
from litho_core.wells.problems import Refusal
from litho_core.wells.units import from_metres

T = TypeVar("T")
_WELLS_AT_ONCE = 16
CORRECTED = "corrected by the user"


def by_sample(prediction: Prediction, unit: str) -> pa.Table:
    well, p = prediction.well, prediction.p.astype(float).round(4)
    corrected = prediction.corrections.at(well.depth)
    kept = corrected == ""
    called = pa.array(prediction.called, mask=prediction.called < 0)
    columns = {
        "WELL": pa.repeat(well.name, len(p)),
        f"DEPTH_{unit.upper()}": from_metres(well.depth, unit),
        "LITHOLOGY": pa.array(prediction.classes).take(called)
        if kept.all()
        else texts(np.where(kept, prediction.labels, corrected)),
        "CONFIDENCE": numbers(np.where(kept, p[np.arange(len(p)), prediction.called], np.nan)),
        **{f"P_{name}": numbers(p[:, code]) for code, name in enumerate(prediction.classes)},
        "BASIS": pa.array([CORRECTED, prediction.basis]).take(kept.astype(int)),
    }
    return pa.table(columns)


def by_bed(prediction: Prediction, unit: str) -> pa.Table:
    corrections = prediction.corrections
    beds = prediction.beds.overlaid(corrections)
    index = beds.index_at(prediction.well.depth)
    inside = (index >= 0) & (prediction.called >= 0)
    total, count = (np.bincount(index[inside], weights, len(beds)) for weights in (prediction.confidence[inside], None))
    corrected = corrections.index_at(beds.top) >= 0
    confidence = np.where(corrected | (count == 0), np.nan, total / count.clip(min=1)).round(4)
    table = intervals_table(prediction.well.name, beds, unit).append_column("CONFIDENCE", numbers(confidence))
    return table.append_column("BASIS", pa.array([prediction.basis, CORRECTED]).take(corrected.astype(int)))


def as_las(prediction: Prediction, unit: str) -> bytes:
    from litho_core.formats.las_writing import lithology_las

    well, corrections = prediction.well, prediction.corrections
    classes = [*prediction.classes, *(name for name in corrections.classes if name not in prediction.classes)]
    corrected = corrections.codes_at(well.depth, classes)
    p = np.pad(prediction.p, ((0, 0), (0, len(classes) - len(prediction.classes))))
    p[corrected >= 0] = np.nan
    called = np.where(corrected >= 0, corrected, prediction.called)
    remarks = [f"Predicted by Lithoscope ({prediction.basis}).", *prediction.notes]
    remarks += [f"Where LITH has no CONFIDENCE, it was {CORRECTED}."] * bool(len(corrections))
    return lithology_las(well, unit, classes, called, p, np.full(len(p), prediction.blind), remarks)


class Delivery:
    """The predictions for some wells. Afterwards `blocked` says which wells were passed over, and why."""

    def __init__(self, predictor: Predictor, wells: Sequence[str], unit: str, beds: bool = False) -> None:
        if without := [name for name in wells if name not in predictor.data.logged] or (
            [] if wells else ["The project"]
        ):
            raise Refusal(f"{without[0]} has no logs to predict from.")
        self.predictor, self.wells, self.unit = predictor, wells, unit
        self.table = partial(by_bed if beds else by_sample, unit=unit)
        self.classes = predictor.get_ready(wells)
        self.blocked: list[str] = []
        self.notes: list[str] = []

    def each(self, render: Callable[[Prediction], T]) -> Iterator[tuple[str, T]]:
        """A few wells at a time, so that memory does not grow with their number."""
        for start in range(0, len(self.wells), _WELLS_AT_ONCE):
            names = self.wells[start : start + _WELLS_AT_ONCE]
            jobs = [partial(_attempt, self.predictor.job(name, self.classes), render) for name in names]
            for name, (result, notes) in zip(names, in_parallel(jobs), strict=True):
                (self.blocked if result is None else self.notes).extend(notes)
                if result is not None:
                    yield name, result
        if len(self.blocked) == len(self.wells):
            raise Refusal(" ".join(self.blocked[:3]))

    def write(self, out: BinaryIO, suffix: str) -> None:
        if suffix == ".csv":
            write_csv((table for _, table in self.each(self.table)), out, [*self.wells, *self.classes])
        elif suffix == ".xlsx":
            write_excel((table for _, table in self.each(self.table)), out)
        elif suffix == ".zip":
            with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, content in self.files():
                    archive.writestr(name, content)
        elif suffix != ".las":
            raise Refusal(f"Predictions are written as .csv, .xlsx, .las, .zip or a folder, not as {suffix}.")
        elif len(self.wells) > 1:
            raise Refusal("A LAS file holds one well. Name one with --well, or write to a folder or a .zip.")
        else:
            out.write(b"".join(content for _, content in self.each(partial(as_las, unit=self.unit))))

    def files(self) -> Iterator[tuple[str, bytes]]:
        """A LAS and a CSV file for each well."""
        taken: set[str] = set()
        for name, (las, table) in self.each(partial(_both, partial(as_las, unit=self.unit), self.table)):
            stem = file_name(name)
            stem += unused(stem.lower(), taken)[len(stem) :]  # Windows and macOS ignore case
            taken.add(stem.lower())
            write_csv([table], csv := io.BytesIO(), [name, *self.classes])
            yield from ((f"{stem}_lithology.las", las), (f"{stem}_lithology.csv", csv.getvalue()))

    def save(self, path: Path) -> None:
        if path.is_dir() or not path.suffix:
            for name, content in self.files():
                with export_to(self.predictor.data.project, path / name) as file:
                    file.write(content)
        else:
            with export_to(self.predictor.data.project, path) as file:
                self.write(file, path.suffix.lower())


def _both(
    las: Callable[[Prediction], bytes], table: Callable[[Prediction], pa.Table], prediction: Prediction
) -> tuple[bytes, pa.Table]:
    return las(prediction), table(prediction)


def _attempt(job: Job, render: Callable[[Prediction], T]) -> tuple[T | None, Sequence[str]]:
    try:
        prediction = job()
    except Blocked as blocked:
        return None, [str(blocked)]
    return render(prediction), prediction.notes
