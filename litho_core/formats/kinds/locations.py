"""Well locations or drill-hole collars: a row for each well, with its coordinates. A project cannot hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd

from litho_core.formats.findings import Findings, pass_over
from litho_core.formats.headings import LABEL_KINDS, letters_of, meaning
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells.curves import role_of
from litho_core.wells.problems import Dialogue

_BEFORE = "(surface|surf|collar|wellhead|utm|mga|local|nad27|nad83|wgs84)?"
_AFTER = r"(loc|coord|coordinate|collar|utm|dd|deg|nad27|nad83|wgs84)?"
_EASTING = rf"{_BEFORE}(x|east|easting|lon|long|longitude){_AFTER}|utme|经度|долгота"
_NORTHING = rf"{_BEFORE}(y|north|northing|lat|latitude){_AFTER}|utmn|纬度|широта"


@dataclass(frozen=True)
class LocationTable:
    sheet: Sheet

    @classmethod
    def recognise(cls, sheet: Sheet, own_aliases: Mapping[str, str]) -> Self | None:
        """A depth beside the coordinates is the well's total depth, provided that no well has two."""
        if sheet.from_log_file or not has_coordinates(sheet):
            return None
        meanings = {meaning(column.name) for column in sheet.columns}
        if not meanings & {"depth", "top"}:
            return None if _has_curves(sheet, own_aliases) else cls(sheet)
        describes_rock = any(_describes_rock(sheet, column) for column in sheet.columns)
        if describes_rock or "top" in meanings or _has_curves(sheet, own_aliases):
            return None
        names = [column for column in sheet.columns if meaning(column.name) == "well"]
        names += [column for column in sheet.columns if letters_of(column.name) == "name"]
        return cls(sheet) if names and pd.Series(names[0].texts()).is_unique else None

    def read(self, dialogue: Dialogue) -> Findings:
        return pass_over(self.sheet.source, "well locations", dialogue)


def has_coordinates(sheet: Sheet) -> bool:
    headings = [letters_of(column.name) for column in sheet.columns]
    return all(any(re.fullmatch(axis, heading) for heading in headings) for axis in (_EASTING, _NORTHING))


def _describes_rock(sheet: Sheet, column: SheetColumn) -> bool:
    """A numbered zone is the map projection's."""
    kind = meaning(column.name)
    return kind in LABEL_KINDS or (kind == "formation" and not sheet.is_numeric(column))


def _has_curves(sheet: Sheet, own_aliases: Mapping[str, str]) -> bool:
    """Beside coordinates, RT is the height of the rotary table."""
    return any(role_of(column.name, own_aliases) and letters_of(column.name) != "rt" for column in sheet.columns)
