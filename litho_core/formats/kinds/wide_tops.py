"""Formation tops laid out wide: a row for each well, a column of depths for each formation, and perhaps a location."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.coordinates import part_named
from litho_core.formats.depth_columns import is_depth_unit
from litho_core.formats.depth_table import depth_table
from litho_core.formats.findings import Findings
from litho_core.formats.headings import letters_of
from litho_core.formats.kinds import lacking
from litho_core.formats.kinds.locations import LocationTable, has_coordinates
from litho_core.formats.kinds.tops import TopsTable
from litho_core.formats.meanings import ITS_TOPS
from litho_core.formats.sheet import Sheet, SheetColumn, Unrecognised
from litho_core.formats.stratigraphy import level_in
from litho_core.formats.subjects import is_of_operations
from litho_core.wells import units
from litho_core.wells.curves import curve_name, role_of, why_not_rock
from litho_core.wells.layout import Kind
from litho_core.wells.names import well_key
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.well import Well

_AROUND_THE_NAME = r"(?i)^top( of)?[ _]+|([ _]+(top|md|depth))+$"
_ABOUT_THE_WELL = (
    r"td|total|water|api(no|number)?|gl|df|rl|rkb|rt|datum|utmzone|epsg|.*(elev|elevation|year|date|tvd|tvdss|twt)"
    r"|base.+(?<!ment)|.+(base|thickness)|(net|gross)(pay|sand|togross)?|.*(porosity|permeability)|oil|gas"
)
_FEWEST_BESIDE_COORDINATES = 3  # a list of wells may well have two other depths
_SHARE_IN_ORDER = 0.9  # a fault or a slip of the pen may put a few tops above the one before


@dataclass(frozen=True)
class WideTopsTable:
    sheet: Sheet
    wells: SheetColumn
    formations: list[SheetColumn]

    kind = Kind.WIDE_TOPS

    @classmethod
    def recognise(cls, sheet: Sheet, own_aliases: Mapping[str, str]) -> Self | None:
        """Any table of numbers by well looks like this, so the headings must say tops, or the depths be in order."""
        table = cls.possible(sheet, own_aliases)
        if table is None:
            return None
        formations = table.formations
        headings_say_so = sum(map(_is_headed_as_top, formations)) > len(formations) / 2
        are_enough = len(formations) >= _FEWEST_BESIDE_COORDINATES or not has_coordinates(sheet)
        are_in_a_depth_unit = len(formations) > 2 and all(is_depth_unit(column.unit) for column in formations)
        if are_in_a_depth_unit and len(table.wells.cells) > 1 and not has_coordinates(sheet):
            formations = _shallowest_first(sheet, formations)  # a pivot table sorts its columns by name
        return table if headings_say_so or (are_enough and _deepen_to_the_right(sheet, formations)) else None

    @classmethod
    def possible(cls, sheet: Sheet, own_aliases: Mapping[str, str]) -> Self | None:
        """None if something speaks against it."""
        wells = next((column for column in sheet.columns if column.meaning == "well"), None)
        if sheet.from_log_file or wells is None or not pd.Series(wells.texts()).is_unique:
            return None
        numeric = [column for column in sheet.columns if sheet.is_numeric(column)]
        if any(role_of(column.name, own_aliases) and not part_named(column.name) for column in numeric):
            return None
        formations = [column for column in numeric if _could_be_formation(column)]
        if not formations or any(map(is_of_operations, formations)):
            return None
        return cls(sheet, wells, formations)

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        wells = next((column for column in sheet.columns if column.meaning == "well"), None)
        if wells is None:
            raise lacking("the wells' names", "well")
        formations = [each for each in sheet.columns if sheet.is_numeric(each) and _could_be_formation(each)]
        if not formations:
            raise lacking("the depths of a formation", ITS_TOPS)
        return cls(sheet, wells, formations)

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        of_locations = self._locations.meanings if self._locations else {}
        return of_locations | {self.wells: "well"} | dict.fromkeys(self.formations, ITS_TOPS)

    def read(self, dialogue: Dialogue) -> Findings:
        table = depth_table(self._with_a_row_a_top(), dialogue, {})
        if table is None:
            raise Unrecognised("the columns of formations hold no depths.")
        findings = TopsTable.of(table, dialogue).read(dialogue)
        if self._locations is None:
            return findings
        with_depth_unit = replace(self._locations.sheet, depth_units=(findings.depth_unit,))
        located = replace(self._locations, sheet=with_depth_unit).located_wells(dialogue)
        return replace(findings, wells=_with_locations(findings.wells, located))

    @cached_property
    def _locations(self) -> LocationTable | None:
        beside = [column for column in self.sheet.columns if column not in self.formations]
        return LocationTable.among(replace(self.sheet, columns=beside), self.wells)

    def _with_a_row_a_top(self) -> Sheet:
        stated = {units.standard(column.unit) for column in self.formations}
        if len(stated - {""}) > 1:
            raise Refusal("the columns of formations are in different units. Give all the depths in one.")
        unit = stated.pop() if len(stated) == 1 else ""  # else an ending is part of a name, as in "Sand F"
        names = [_formation_name(column.name if unit else column.heading or column.name) for column in self.formations]
        depths = np.column_stack([self.sheet.numbers(column) for column in self.formations])
        rows, places = np.nonzero(np.isfinite(depths))
        columns = [
            SheetColumn("Well", pd.Series(self.wells.texts()[rows], dtype="str")),
            SheetColumn("Formation", pd.Series(np.array(names)[places], dtype="str")),
            SheetColumn("Top", pd.Series(depths[rows, places]), unit),
        ]
        return replace(self.sheet, columns=columns)


def _with_locations(with_tops: list[Well], located: list[Well]) -> list[Well]:
    wells = {well_key(well.name): well for well in with_tops}
    for well in located:
        key = well_key(well.name)
        wells[key] = replace(wells.get(key, well), location=well.location)
    return list(wells.values())


def _formation_name(heading: str) -> str:
    return re.sub(_AROUND_THE_NAME, "", heading)


def _could_be_formation(column: SheetColumn) -> bool:
    if column.told:
        return column.told == ITS_TOPS
    name = _formation_name(column.name)
    if column.meaning in ("well", "depth", "top", "base", "thickness") or why_not_rock(curve_name(name)):
        return False
    if part_named(column.name):
        return False
    could_be_depth = not column.unit or is_depth_unit(column.unit)
    return could_be_depth and not re.fullmatch(_ABOUT_THE_WELL, letters_of(name))


def _is_headed_as_top(column: SheetColumn) -> bool:
    name = _formation_name(column.name)
    return name != column.name or bool(level_in(name))


def _shallowest_first(sheet: Sheet, columns: list[SheetColumn]) -> list[SheetColumn]:
    medians = [pd.Series(sheet.numbers(column)).median() for column in columns]
    return [columns[number] for number in np.argsort(medians)]


def _deepen_to_the_right(sheet: Sheet, columns: list[SheetColumn]) -> bool:
    depths = np.column_stack([sheet.numbers(column) for column in columns])
    steps = np.concatenate([np.diff(row[np.isfinite(row)]) for row in depths])
    return len(steps) > 0 and bool((steps >= 0).mean() >= _SHARE_IN_ORDER)
