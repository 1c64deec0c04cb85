"""Choose how logs are shown."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from litho_core.plots.scales import Layout, scale_for_readings
from litho_core.project import Project
from litho_core.project.changing import changing, set_settings
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Scale
from litho_core.wells.well import Well


class TrackRow(NamedTuple):
    """A curve as the user places it. An end that is None is to fit the readings."""

    track: int
    curve: str
    left: float | None
    right: float | None
    logarithmic: bool = False


def set_depth_unit(project: Project, unit: str) -> None:
    with changing(project) as now:
        set_settings(now, f"Show depth in {unit}", depth_unit=unit)


def set_tracks(project: Project, tracks: Sequence[tuple[Scale, ...]]) -> None:
    """With none, the standard layout."""
    with changing(project) as now:
        set_settings(now, "Change the tracks" if tracks else "Reset the tracks", tracks=tuple(tracks))


def as_rows(layout: Layout) -> list[TrackRow]:
    rows = []
    for number, track in enumerate(layout, start=1):
        for scale in track:
            fits_each_well = scale.left == scale.right
            left, right = (None, None) if fits_each_well else (float(scale.left), float(scale.right))
            rows.append(TrackRow(number, scale.curve, left, right, scale.logarithmic))
    return rows


def as_tracks(rows: Sequence[TrackRow], well: Well) -> Layout:
    """A scale with only one end takes the other from this well."""
    if not rows:
        raise Refusal("Keep at least one curve, or go back to the standard layout.")
    numbers = sorted({row.track for row in rows})
    return tuple(tuple(_scale_of(row, well) for row in rows if row.track == number) for number in numbers)


def _scale_of(row: TrackRow, well: Well) -> Scale:
    readings = well.readings(row.curve)
    readings = readings[np.isfinite(readings)]
    given = [end for end in (row.left, row.right) if end is not None]
    if row.logarithmic and any(end <= 0 for end in given):
        raise Refusal(f"{row.curve}: both ends of a logarithmic scale must be above zero.")
    if row.logarithmic and len(readings) and np.median(readings) <= 0:
        raise Refusal(f"{row.curve} is mostly zero or less in {well.name}, which a logarithmic scale cannot show.")
    fitting = Scale(row.curve, 0, 0, row.logarithmic)
    if not given:
        return fitting
    if len(given) == 1:
        if not len(readings):
            raise Refusal(f"{well.name} has no {row.curve} to fit a scale to. Give both its ends.")
        fitted = scale_for_readings(fitting, readings)
        if row.right is None:
            given.append(fitted.right if fitted.right > given[0] else fitted.left)
        else:
            given.insert(0, fitted.left if fitted.left < given[0] else fitted.right)
    if given[0] == given[1]:
        raise Refusal(f"{row.curve}: the two ends of a scale must differ.")
    return replace(fitting, left=given[0], right=given[1])
