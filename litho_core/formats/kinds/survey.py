"""A deviation survey: inclination and azimuth at each measured depth."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.headings import LABEL_KINDS
from litho_core.formats.kinds import lacking
from litho_core.formats.sheet import SheetColumn
from litho_core.wells.layout import Kind
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.well import Station


@dataclass(frozen=True)
class SurveyTable:
    """`angle` is the inclination from the vertical or, if `is_dip`, the dip from the horizontal."""

    table: DepthTable
    angle: SheetColumn
    azimuth: SheetColumn
    is_dip: bool

    kind = Kind.SURVEY

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self | None:
        angle = table.by_meaning.get("inclination") or table.by_meaning.get("dip")
        azimuth = table.by_meaning.get("azimuth")
        if angle is None or azimuth is None:
            return None
        if table.has_known_curves or "formation" in table.by_meaning:  # logs and tops often carry the angles too
            return None
        if angle.meaning == "dip" and not _is_dip_of_the_hole(table, angle, dialogue):
            return None
        return cls.of(table)

    @classmethod
    def of(cls, table: DepthTable) -> Self:
        angle = table.by_meaning.get("inclination") or table.by_meaning.get("dip")
        if angle is None:
            raise lacking("the hole's inclination or dip", "inclination")
        if "azimuth" not in table.by_meaning:
            raise lacking("the hole's azimuth", "azimuth")
        return cls(table, angle, table.by_meaning["azimuth"], is_dip="inclination" not in table.by_meaning)

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        return self.table.meanings | {self.angle: self.angle.meaning, self.azimuth: "azimuth"}

    def read(self, dialogue: Dialogue) -> Findings:
        wells = [replace(well, survey=self._stations(rows)) for well, rows in self.table.rows_by_well(dialogue)]
        return self.table.findings(wells)

    def _stations(self, rows: np.ndarray) -> tuple[Station, ...]:
        """In order of depth, from the first row of each repeated depth."""
        depth, first_rows = np.unique(self.table.depths.top[rows], return_index=True)
        rows = rows[first_rows]
        inclination = self._inclinations()[rows]
        azimuth = self.table.sheet.numbers(self.azimuth)[rows]

        is_complete = np.isfinite(inclination) & np.isfinite(azimuth)
        is_impossible = (inclination < 0) | (inclination >= 180)
        if (is_complete & is_impossible).any():
            raise Refusal("a survey's inclination must lie between 0 and 180 degrees from the vertical.")
        stations = np.column_stack([depth, inclination, azimuth])[is_complete]
        return tuple(tuple(station) for station in stations.tolist())

    def _inclinations(self) -> np.ndarray:
        """A dip is negative downward, unless the table has no negative one."""
        angles = self.table.sheet.numbers(self.angle)
        if not self.is_dip:
            return angles
        if (np.abs(angles) > 90).any():
            raise Refusal("a survey's dip must lie between -90 and 90 degrees from the horizontal.")
        return 90 + angles if (angles < 0).any() else 90 - angles


def _is_dip_of_the_hole(table: DepthTable, dip: SheetColumn, dialogue: Dialogue) -> bool:
    """Beds have a dip and an azimuth too, but never a negative dip."""
    sheet = table.sheet
    has_labels = any(kind in table.by_meaning for kind in LABEL_KINDS)
    if has_labels or (sheet.from_log_file and not sheet.is_numeric(dip)):
        return False
    if (sheet.numbers(dip) < 0).any():
        return True
    if sheet.from_log_file:
        return False
    text = f"Is {dip.name} the angle of the hole below the horizontal, or the dip of beds?"
    return dialogue.ask("dip", sheet.source, text, ["hole", "beds"]) == "hole"
