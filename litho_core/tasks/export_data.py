"""What the project holds, as CSV."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa

from litho_core.formats.writing import write_csv
from litho_core.geology.thickness import station_depths
from litho_core.project.snapshot import Snapshot
from litho_core.wells.curves import VERTICAL_DEPTHS
from litho_core.wells.field_curves import in_usual_order
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.units import from_metres
from litho_core.wells.well import Station, Top, Well


def texts(values: np.ndarray) -> pa.Array:
    return pa.array(values, pa.string(), mask=values == "")


def numbers(values: np.ndarray) -> pa.Array:
    return pa.array(values, from_pandas=True)


def write_logs(snapshot: Snapshot, unit: str, out: BinaryIO) -> None:
    """The curves as they are stored, with the labels as they are prepared."""
    if not snapshot.logged:
        raise Refusal("The project has no logs to export.")
    curves = in_usual_order({name for entry in snapshot.entries.values() for name in entry.curves})

    def table(name: str) -> pa.Table:
        well = snapshot.imported(name)
        columns = {"WELL": pa.repeat(name, len(well.logs)), f"DEPTH_{unit.upper()}": from_metres(well.depth, unit)}
        columns |= {curve: numbers(_exported_readings(well, curve, unit)) for curve in curves}
        if snapshot.described:
            columns["LITHOLOGY"] = texts(snapshot.labels.get(name, Intervals()).at(well.depth))
        return pa.table(columns)

    write_csv(map(table, snapshot.logged), out, [*snapshot.logged, *snapshot.class_names, *curves])


def _exported_readings(well: Well, curve: str, unit: str) -> np.ndarray:
    """Vertical depth is in the unit of the measured depth beside it, which is how an import reads it."""
    if curve in VERTICAL_DEPTHS:
        return from_metres(well.metres(curve), unit)
    return well.readings(curve).round(10)


def intervals_table(well: str, beds: Intervals, unit: str) -> pa.Table:
    columns = {
        "WELL": pa.repeat(well, len(beds)),
        f"TOP_{unit.upper()}": from_metres(beds.top, unit),
        f"BASE_{unit.upper()}": from_metres(beds.base, unit),
        "LITHOLOGY": texts(beds.label),
    }
    return pa.table(columns)


def write_intervals(snapshot: Snapshot, unit: str, label_set: str, out: BinaryIO) -> None:
    """The active labels as they are prepared, or a named set as it was imported."""
    beds = snapshot.labels
    if label_set:
        having = [well.without_logs() for well in snapshot.stored.values() if label_set in well.entry.label_sets]
        beds = {well.name: snapshot.label_set_in(well, label_set) for well in having}
    if not beds:
        sets = ", ".join(snapshot.label_sets) or "none"
        raise Refusal(f"There are no intervals to export. The project's label sets: {sets}.")
    names = [*beds, *(name for own in beds.values() for name in own.classes)]
    write_csv((intervals_table(name, own, unit) for name, own in beds.items()), out, names)


def write_tops(snapshot: Snapshot, unit: str, out: BinaryIO) -> None:
    tops = {name: entry.tops for name, entry in snapshot.entries.items() if entry.tops}
    if not tops:
        raise Refusal("The project has no tops to export.")
    names = [*tops, *(name for own in tops.values() for name, _ in own)]
    write_csv((_tops_table(well, own, unit) for well, own in tops.items()), out, names)


def _tops_table(well: str, tops: Sequence[Top], unit: str) -> pa.Table:
    """Each formation runs to the next top, so the last has no base."""
    downward = sorted(tops, key=lambda top: top[1])
    depths = from_metres(np.array([depth for _, depth in downward]), unit)
    columns = {
        "WELL": pa.repeat(well, len(tops)),
        "LEVEL": pa.repeat("Formation", len(tops)),
        "NAME": pa.array([name for name, _ in downward], pa.string()),
        f"TOP_{unit.upper()}": depths,
        f"BASE_{unit.upper()}": numbers(np.append(depths[1:], np.nan)),
    }
    return pa.table(columns)


def write_surveys(snapshot: Snapshot, unit: str, out: BinaryIO) -> None:
    surveys = {name: entry.survey for name, entry in snapshot.entries.items() if entry.survey}
    if not surveys:
        raise Refusal("The project has no surveys to export.")
    write_csv((_survey_table(well, own, unit) for well, own in surveys.items()), out, list(surveys))


def _survey_table(well: str, survey: Sequence[Station], unit: str) -> pa.Table:
    depth, inclination, azimuth = np.array(survey, dtype=float).T
    columns = {
        "WELL": pa.repeat(well, len(survey)),
        f"DEPTH_{unit.upper()}": from_metres(depth, unit),
        "INCLINATION": inclination,
        "AZIMUTH": azimuth,
        f"TVD_{unit.upper()}": from_metres(station_depths(survey), unit).round(3),
    }
    return pa.table(columns)
