"""A field's stratigraphy and geography as its training wells have them, and where any well lies in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.geology.places import depth_below_sea, well_map
from litho_core.geology.thickness import DepthMap, vertical_depth
from litho_core.wells.intervals import Intervals
from litho_core.wells.location import Location
from litho_core.wells.names import fold
from litho_core.wells.tops import levels_of
from litho_core.wells.well import Well

UNKNOWN_UNIT = -1
_THINNEST = 1.0  # metres


@dataclass(frozen=True)
class Unit:
    """A stratigraphic unit, with its usual thickness in metres. `name` is folded."""

    level: str
    name: str
    thickness: float


@dataclass(frozen=True, eq=False)
class InUnits:
    """For each sample, at one level: its unit's number among the field's, and that unit's top and base in this well."""

    number: np.ndarray
    top: np.ndarray
    base: np.ndarray
    share_above: np.ndarray


@dataclass(frozen=True, eq=False)
class WellUnits:
    """One level of one well. A unit with no base has its usual thickness, so where the log ends does not matter."""

    intervals: Intervals
    numbers: np.ndarray
    bases: np.ndarray

    def at(self, depth: np.ndarray) -> InUnits:
        entry = self.intervals.index_at(depth)  # outside every unit it is -1, which picks what is appended
        top = np.append(self.intervals.top, np.nan)[entry]
        base = np.append(self.bases, np.nan)[entry]
        number = np.append(self.numbers, UNKNOWN_UNIT)[entry]
        return InUnits(number, top, base, share_above=np.minimum((depth - top) / (base - top), 1))


@dataclass(frozen=True, eq=False)
class Site:
    """`place` is kilometres east and north of the field's origin, or missing. `levels` are the field's."""

    place: np.ndarray
    below_sea: DepthMap
    levels: list[WellUnits]

    def in_a_known_unit(self, depth: np.ndarray) -> np.ndarray:
        known = np.zeros(len(depth), dtype=bool)
        for level in self.levels:
            known |= level.at(depth).number != UNKNOWN_UNIT
        return known


@dataclass(frozen=True)
class FieldGeology:
    """`levels` come highest first, and `units` from the top down. `elevation` stands in for a well that has none."""

    levels: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()
    origin: Location | None = None
    elevation: float = 0.0

    @classmethod
    def learnt_from(cls, wells: Sequence[Well]) -> "FieldGeology":
        levels = levels_of(top for well in wells for top in well.tops)
        units = [unit for level in levels for unit in _units_downward(wells, level)]
        locations = {well.name: well.location for well in wells if well.location.has_coordinates}
        on_the_map = list(well_map(locations).points) if len(locations) > 1 else []
        elevations = [well.location.elevation.metres for well in wells if well.location.elevation]
        return cls(
            levels=tuple(levels),
            units=tuple(units),
            origin=locations[on_the_map[0]] if len(on_the_map) > 1 else None,
            elevation=float(np.median(elevations)) if elevations else 0.0,
        )

    @property
    def is_known(self) -> bool:
        return bool(self.units or self.origin)

    def forgotten(self) -> "FieldGeology":
        """With no name or place left. The levels stay, since a model's columns are counted by them."""
        return replace(self, units=(), origin=None)

    def site_of(self, well: Well) -> Site:
        levels = [self._units_in(well, level) for level in self.levels]
        return Site(self._place_of(well.location), self._below_sea(well), levels)

    def _place_of(self, location: Location) -> np.ndarray:
        if self.origin and location.has_coordinates:
            points = well_map({"origin": self.origin, "well": location}).points
            if len(points) == 2:
                return np.subtract(points["well"], points["origin"]) / 1000
        return np.full(2, np.nan)

    def _below_sea(self, well: Well) -> DepthMap:
        below_sea = depth_below_sea(well)
        if below_sea:
            return below_sea
        vertical, _ = vertical_depth(well)
        return lambda depth: vertical(depth) - self.elevation

    def _units_in(self, well: Well, level: str) -> WellUnits:
        intervals = well.units(level)
        known = {unit.name: number for number, unit in enumerate(self.units) if unit.level == level}
        numbers = np.array([known.get(fold(name), UNKNOWN_UNIT) for name in intervals.label], dtype=int)
        usual_thickness = np.array([*(unit.thickness for unit in self.units), np.nan])[numbers]
        bases = np.where(np.isfinite(intervals.base), intervals.base, intervals.top + usual_thickness)
        return WellUnits(intervals, numbers, bases)


def _units_downward(wells: Sequence[Well], level: str) -> list[Unit]:
    tops: dict[str, list[float]] = {}
    thicknesses: dict[str, list[float]] = {}
    for well in wells:
        for top, base, name in well.units(level):
            end = base if np.isfinite(base) else well.depth.max(initial=top)
            tops.setdefault(fold(name), []).append(top)
            thicknesses.setdefault(fold(name), []).append(max(end - top, _THINNEST))
    names = sorted(tops, key=lambda name: (np.mean(tops[name]), name))
    return [Unit(level, name, float(np.median(thicknesses[name]))) for name in names]
