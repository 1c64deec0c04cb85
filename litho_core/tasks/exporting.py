"""What the project holds, as CSV; and the one way that any export reaches the disk."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from litho_core.formats.writing import write_csv
from litho_core.project import Project, catalogue
from litho_core.project.files import atomically
from litho_core.project.folders import require_outside
from litho_core.tasks.data import Data
from litho_core.wells.curves import ROLES
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.units import from_metres


@contextmanager
def export_to(project: Project, path: Path) -> Iterator[BinaryIO]:
    require_outside(project, path)
    with atomically(path.resolve()) as file:
        yield file


def as_bytes(write: Callable[[BinaryIO], None]) -> bytes:
    write(out := io.BytesIO())
    return out.getvalue()


def texts(values: np.ndarray) -> pa.Array:
    return pa.array(values, pa.string(), mask=values == "")


def numbers(values: np.ndarray) -> pa.Array:
    return pa.array(values, from_pandas=True)


def write_logs(data: Data, out: BinaryIO, unit: str) -> None:
    """The curves as they are stored, with the labels as they are prepared."""
    stored = {name for entry in data.entries.values() for name in entry.curves}
    curves = [*(name for name in ROLES if name in stored), *sorted(stored - ROLES.keys())]

    def table(name: str) -> pa.Table:
        well = catalogue.load(data.project, name)
        columns = {"WELL": pa.repeat(name, len(well.logs)), f"DEPTH_{unit.upper()}": from_metres(well.depth, unit)}
        columns |= {curve: numbers(well.readings(curve).round(10)) for curve in curves}
        if data.described:
            columns["LITHOLOGY"] = texts(data.labels.get(name, Intervals()).at(well.depth))
        return pa.table(columns)

    if not data.logged:
        raise Refusal("The project has no logs to export.")
    write_csv(map(table, data.logged), out, [*data.logged, *data.classes, *curves])


def intervals_table(well: str, beds: Intervals, unit: str) -> pa.Table:
    depths = {
        f"{end}_{unit.upper()}": from_metres(values, unit) for end, values in (("TOP", beds.top), ("BASE", beds.base))
    }
    return pa.table({"WELL": pa.repeat(well, len(beds)), **depths, "LITHOLOGY": texts(beds.label)})


def write_intervals(data: Data, out: BinaryIO, unit: str, label_set: str = "") -> None:
    """The active labels as they are prepared, or a named set as it was imported."""
    having = (name for name, entry in data.entries.items() if label_set in entry.label_sets)
    beds = (
        {n: catalogue.load(data.project, n, logs=False).label_sets[label_set] for n in having}
        if label_set
        else data.labels
    )
    if not beds:
        sets = ", ".join(each.name for each in catalogue.label_sets(data.project)) or "none"
        raise Refusal(f"There are no intervals to export. The project's label sets: {sets}.")
    names = [*beds, *(name for each in beds.values() for name in each.classes)]
    write_csv((intervals_table(name, each, unit) for name, each in beds.items()), out, names)
