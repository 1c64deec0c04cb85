"""The location that curves of coordinates give: that of their shallowest reading."""

from collections.abc import Sequence

import numpy as np

from litho_core.formats.coordinates import geographic, grid, part_named
from litho_core.formats.depth_table import DepthTable
from litho_core.formats.sheet import SheetColumn
from litho_core.wells.location import Elevation, Location, Rank
from litho_core.wells.units import to_metres

_PARTS = ("latitude", "longitude", "x", "y", "elevation")
_FIRST_STRETCH = 30.0  # metres
_LEAST_FALL = 0.999  # for each metre drilled, in a hole within 2.5 degrees of the vertical


def coordinate_curves(table: DepthTable, columns: Sequence[SheetColumn]) -> dict[str, SheetColumn]:
    by_part = {part_named(column.name): column for column in reversed(columns)}
    return {part: column for part, column in by_part.items() if part in _PARTS and table.sheet.is_numeric(column)}


def curve_location(table: DepthTable, curves: dict[str, SheetColumn], downward: np.ndarray) -> Location:
    """`downward` has the rows of one well."""
    readings = {part: table.sheet.numbers_among_text(column)[downward] for part, column in curves.items()}
    missing = np.full(len(downward), np.nan)
    latitude, longitude = _first_pair(readings.get("latitude", missing), readings.get("longitude", missing))
    x, y = _first_pair(readings.get("x", missing), readings.get("y", missing))
    height = to_metres(readings.get("elevation", missing), table.depths.unit)
    return Location(
        geographic(latitude, longitude, "", Rank.CURVES) if abs(latitude) <= 90 else None,
        grid(x, y, curves["x"].unit, "", "", Rank.CURVES) if "x" in curves else None,
        _elevation(table.depths.top[downward], height),
    )


def _first_pair(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    rows = np.flatnonzero(np.isfinite(first) & np.isfinite(second))
    return (first[rows[0]], second[rows[0]]) if len(rows) else (np.nan, np.nan)


def _elevation(depth: np.ndarray, height: np.ndarray) -> Elevation | None:
    """A sample's height and its depth add up to the datum's, but only where the hole has been vertical."""
    is_known = np.isfinite(height)
    depth, height = depth[is_known], height[is_known]
    if len(depth) < 2:
        return None
    below = min(int(np.searchsorted(depth, depth[0] + _FIRST_STRETCH)), len(depth) - 1)
    drilled = depth[below] - depth[0]
    fall = height[0] - height[below]
    metres = round(float(depth[0] + height[0]), 2)
    is_vertical = _LEAST_FALL * drilled < fall < drilled / _LEAST_FALL
    return Elevation(metres, Rank.CURVES) if is_vertical and metres else None
