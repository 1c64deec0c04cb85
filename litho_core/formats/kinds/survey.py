"""A deviation survey: inclination and azimuth at each measured depth."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.sheet import SheetColumn
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.well import Station


@dataclass(frozen=True)
class SurveyTable:
    table: DepthTable
    inclination: SheetColumn
    azimuth: SheetColumn

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self | None:
        inclination = table.by_meaning.get("inclination")
        azimuth = table.by_meaning.get("azimuth")
        if inclination is None or azimuth is None:
            return None
        if table.has_known_curves or "formation" in table.by_meaning:  # logs and tops often carry the angles too
            return None
        return cls(table, inclination, azimuth)

    def read(self, dialogue: Dialogue) -> Findings:
        wells = [replace(well, survey=self._stations(rows)) for well, rows in self.table.rows_by_well(dialogue)]
        return self.table.findings(wells)

    def _stations(self, rows: np.ndarray) -> tuple[Station, ...]:
        """In order of depth, from the first row of each repeated depth."""
        depth, first_rows = np.unique(self.table.depths.top[rows], return_index=True)
        rows = rows[first_rows]
        inclination = self.table.sheet.numbers(self.inclination)[rows]
        azimuth = self.table.sheet.numbers(self.azimuth)[rows]

        is_complete = np.isfinite(inclination) & np.isfinite(azimuth)
        is_impossible = (inclination < 0) | (inclination >= 180)
        if (is_complete & is_impossible).any():
            raise Refusal("a survey's inclination must lie between 0 and 180 degrees from the vertical.")
        stations = np.column_stack([depth, inclination, azimuth])[is_complete]
        return tuple(tuple(station) for station in stations.tolist())
