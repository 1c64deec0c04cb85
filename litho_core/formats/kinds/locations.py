"""Well locations or drill-hole collars: a row for each well, with its coordinates or the elevation of its datum."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats import coordinates
from litho_core.formats.coordinates import datum_in_heading, length_unit, part_named
from litho_core.formats.findings import Findings
from litho_core.formats.headings import LABEL_KINDS, letters_of
from litho_core.formats.kinds import lacking
from litho_core.formats.number_cells import NULLS
from litho_core.formats.sheet import Sheet, SheetColumn, Unrecognised
from litho_core.wells import limits
from litho_core.wells.curves import role_of
from litho_core.wells.layout import Kind
from litho_core.wells.location import Elevation, Geographic, Grid, Location, Rank
from litho_core.wells.names import is_gap
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.units import to_metres
from litho_core.wells.well import Well

_ELEVATIONS = ("kelly bushing", "drill floor", "elevation")  # the likeliest datum of depth first
_OTHER_DEPTHS = r".*depth|td|md"


@dataclass(frozen=True)
class LocationTable:
    """`by_part` has the columns in use: "well", and those that `coordinates.part_named` knows."""

    sheet: Sheet
    by_part: Mapping[str, SheetColumn]

    kind = Kind.LOCATIONS

    @classmethod
    def recognise(cls, sheet: Sheet, own_aliases: Mapping[str, str]) -> Self | None:
        """A depth beside the coordinates is the well's total depth, provided that no well has two."""
        if sheet.from_log_file:
            return None
        by_part = _columns_by_part(sheet)
        meanings = {column.meaning for column in sheet.columns}
        has_depths = bool(meanings & {"depth", "top"})
        lists_elevations = "well" in by_part and "elevation" in by_part and not has_depths
        if not (has_coordinates(sheet) or lists_elevations) or _has_curves(sheet, own_aliases):
            return None
        describes_rock = any(_describes_rock(sheet, column) for column in sheet.columns)
        has_a_row_a_well = "well" in by_part and pd.Series(by_part["well"].texts()).is_unique
        if has_coordinates(sheet) and not has_depths:
            return cls(sheet, by_part)
        return cls(sheet, by_part) if has_a_row_a_well and not describes_rock and "top" not in meanings else None

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        by_part = _columns_by_part(sheet)
        if not has_coordinates(sheet) and "elevation" not in by_part:
            raise lacking("latitude and longitude, or X and Y", "latitude")
        return cls(sheet, by_part)

    @classmethod
    def among(cls, sheet: Sheet, wells: SheetColumn) -> Self | None:
        """Whatever a table of another kind, with a row for each well, says of their locations."""
        by_part = _columns_by_part(sheet) | {"well": wells}
        return cls(sheet, by_part) if has_coordinates(sheet) or "elevation" in by_part else None

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        return {column: part for part, column in self.by_part.items()}

    def read(self, dialogue: Dialogue) -> Findings:
        sheet = self.sheet
        wells = self.located_wells(dialogue)
        if not wells:
            raise Unrecognised("no row has both a well's name and its location.")
        if len(wells) < self._rows:
            dialogue.note(sheet.source, f"Rows left out for lack of a well or a location: {self._rows - len(wells)}.")
        return Findings(sheet.source, wells, named="well" in self.by_part or bool(sheet.well))

    def located_wells(self, dialogue: Dialogue) -> list[Well]:
        names = self._well_names()
        locations = map(Location, self._geographic(), self._grids(), self._elevations(dialogue))
        return [Well(name, location=each) for name, each in zip(names, locations, strict=True) if name and each]

    def _well_names(self) -> list[str]:
        names = self._texts("well")
        limits.require_within(len(names), limits.WELLS_IN_A_FILE, "wells in one file")
        if "well" in self.by_part:
            return names
        if len(names) > 1:
            raise Unrecognised("there are locations, but no column names their wells. Head one Well.")
        return [self.sheet.well or self.sheet.fallback_name]

    def _geographic(self) -> list[Geographic | None]:
        datums = self._datums("latitude", "datum" if "datum" in self.by_part else "system")
        rows = zip(self._degrees("latitude"), self._degrees("longitude"), datums, strict=True)
        return [coordinates.geographic(*row, Rank.TABLE) for row in rows]

    def _grids(self) -> list[Grid | None]:
        heading_unit = self.by_part["x"].unit if "x" in self.by_part else ""
        units = [unit or heading_unit for unit in self._texts("xy unit")]
        systems = map(coordinates.system_of, self._texts("system"), self._texts("zone"))
        datums = self._datums("x", "xy datum" if "xy datum" in self.by_part else "datum")
        rows = zip(self._numbers("x"), self._numbers("y"), units, systems, datums, strict=True)
        return [coordinates.grid(*row, Rank.TABLE) for row in rows]

    def _elevations(self, dialogue: Dialogue) -> list[Elevation | None]:
        heights = self._numbers("elevation")
        if np.isfinite(heights).any():
            heights = to_metres(heights, self._elevation_unit(dialogue))
        return [Elevation(float(height)) if np.isfinite(height) else None for height in heights]

    def _elevation_unit(self, dialogue: Dialogue) -> str:
        """Its own, or that of the table's depths. X and Y are often in metres where elevations are in feet."""
        column = self.by_part["elevation"]
        if length_unit(column.unit):
            return length_unit(column.unit)
        depths = [each.unit for each in self.sheet.columns if re.fullmatch(_OTHER_DEPTHS, letters_of(each.name))]
        stated = {length_unit(unit) for unit in (*depths, *self.sheet.depth_units)} - {""}
        if len(stated) == 1:
            return stated.pop()
        text = f"The elevations in {column.name} have no unit. Are they metres or feet?"
        return dialogue.ask("depth-unit", self.sheet.source, text, ["m", "ft"])

    def _datums(self, coordinate: str, part: str) -> list[str]:
        column = self.by_part.get(coordinate)
        in_heading = datum_in_heading(column.heading) if column else ""
        return [in_heading or text for text in self._texts(part)]

    def _degrees(self, axis: str) -> list[float]:
        angles = []
        for row, text in enumerate(self._texts(axis), 1):
            is_missing = is_gap(text) or pd.to_numeric(text.replace(",", "."), errors="coerce") in NULLS
            angle = np.nan if is_missing else coordinates.degrees(self._with_hemisphere(text, axis), axis)
            if np.isnan(angle) and not is_missing:
                raise Refusal(f"'{text[:40]}' in data row {row} is not a {axis}. Write it as 58.99 or 58 59 24 N.")
            angles.append(angle)
        return angles

    def _with_hemisphere(self, text: str, axis: str) -> str:
        """As in the heading "Longitude (°W)"."""
        hemisphere = re.fullmatch(r"(?:deg|degrees)?([nsew])", letters_of(self.by_part[axis].unit))
        return f"{text} {hemisphere[1]}" if hemisphere and text[-1].isdigit() else text

    def _texts(self, part: str) -> list[str]:
        column = self.by_part.get(part)
        return column.texts().tolist() if column else [""] * self._rows

    def _numbers(self, part: str) -> np.ndarray:
        column = self.by_part.get(part)
        return self.sheet.numbers(column) if column else np.full(self._rows, np.nan)

    @property
    def _rows(self) -> int:
        return len(self.sheet.columns[0].cells)


def _columns_by_part(sheet: Sheet) -> dict[str, SheetColumn]:
    by_part = {_part_of(column): column for column in reversed(sheet.columns)}
    by_part.pop("", None)
    elevations = [by_part.pop(part) for part in _ELEVATIONS if part in by_part]
    elevations = [column for column in elevations if sheet.is_numeric(column)]
    if elevations:
        by_part["elevation"] = min(elevations, key=lambda column: column.cells.isna().all())
    names = [column for column in sheet.columns if column.meaning == "well"]
    names += [column for column in sheet.columns if letters_of(column.name) == "name"]
    if names:
        by_part["well"] = min(names, key=lambda column: letters_of(column.name) == "uwi")
    return by_part


def _part_of(column: SheetColumn) -> str:
    part = part_named(column.name)
    return "elevation" if part == "datum" and length_unit(column.unit) else part


def has_coordinates(sheet: Sheet) -> bool:
    parts = {part_named(column.name) for column in sheet.columns}
    return parts >= {"latitude", "longitude"} or parts >= {"x", "y"}


def _describes_rock(sheet: Sheet, column: SheetColumn) -> bool:
    """A numbered zone is the map projection's."""
    kind = column.meaning
    return kind in LABEL_KINDS or (kind == "formation" and not sheet.is_numeric(column))


def _has_curves(sheet: Sheet, own_aliases: Mapping[str, str]) -> bool:
    """Beside coordinates, RT is the height of the rotary table."""
    return any(role_of(column.name, own_aliases) and not part_named(column.name) for column in sheet.columns)
