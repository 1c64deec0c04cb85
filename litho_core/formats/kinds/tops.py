"""Formation tops: a row for each formation, with its depth."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.beside_depths import BesideDepths, beside_depths
from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.headings import LABEL_KINDS
from litho_core.formats.label_beds import beds_by_set
from litho_core.formats.sheet import SheetColumn
from litho_core.formats.stratigraphy import FORMATION, level_column, levels_in
from litho_core.wells.names import fold, is_gap
from litho_core.wells.problems import Dialogue
from litho_core.wells.sampling import runs
from litho_core.wells.well import Top

_MOST_ROWS_A_FORMATION = 3  # on average


@dataclass(frozen=True)
class TopsTable:
    """It has labels only if the user names their column. `level` says which rows are groups, formations and members."""

    table: DepthTable
    formation: SheetColumn
    level: SheetColumn | None
    columns: BesideDepths

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self | None:
        has_label_heading = any(kind in table.by_meaning for kind in LABEL_KINDS)
        if has_label_heading or not lists_tops(table):
            return None
        return cls.of(table, dialogue)

    @classmethod
    def of(cls, table: DepthTable, dialogue: Dialogue) -> Self:
        """For a table already known to list tops."""
        formation = table.by_meaning["formation"]
        columns = beside_depths(table, formation, rows_are_beds=False, dialogue=dialogue)
        level = level_column(table.sheet)
        if level is formation:
            level = None
        others = [column for column in columns.others if column is not level]
        return cls(table, formation, level, replace(columns, others=others))

    def read(self, dialogue: Dialogue) -> Findings:
        labels = self.columns.labels_by_set()
        formations = self.formation.texts()
        self.columns.note_others_left_out(dialogue)
        rows_by_well = self.table.rows_by_well(dialogue)
        is_read = self._is_of_one_level([rows for _, rows in rows_by_well], dialogue)
        wells = []
        for well, rows in rows_by_well:
            label_sets = beds_by_set(self.table, rows, labels, dialogue, beside_logs=False)
            rows = rows[is_read[rows]]
            if len(rows) or label_sets:
                tops = tops_in(self.table.depths.top[rows], formations[rows])
                wells.append(replace(well, label_sets=label_sets, tops=tops))
                self._note_gaps(rows, dialogue)
        return self.columns.findings(wells, dialogue)

    def _is_of_one_level(self, rows_of_wells: list[np.ndarray], dialogue: Dialogue) -> np.ndarray:
        """For each row, whether it is read. A well holds one level: formations, or failing those the commonest."""
        levels = self._levels(rows_of_wells)
        counts = pd.Series(levels[np.concatenate(rows_of_wells)]).value_counts()
        chosen = FORMATION if FORMATION in counts else counts.index[0]
        if len(counts) > 1:
            others = ", ".join(f"{level} ({count})" for level, count in counts.drop(chosen).items())
            text = f"Only the {chosen} level is read. Left out: the rows of {others}."
            dialogue.note(self.table.sheet.source, text)
        return np.asarray(levels == chosen)

    def _levels(self, rows_of_wells: list[np.ndarray]) -> np.ndarray:
        """Levels count only if units lie within one another. Else the units are one sequence, whatever their ranks."""
        if self.level:
            written = self.level.texts()
            pairs = zip(levels_in(written), written, strict=True)
            levels = np.array([level or fold(text) for level, text in pairs], dtype=object)
        else:
            levels = levels_in(self.formation.texts())  # from names such as "Brent Gp"
        levels[levels == ""] = FORMATION
        if not any(self._are_nested(rows, levels) for rows in rows_of_wells):
            levels[:] = FORMATION
        return levels

    def _are_nested(self, rows: np.ndarray, levels: np.ndarray) -> bool:
        top, base = self.table.depths.top, self.table.depths.base
        downward = rows[np.argsort(top[rows], kind="stable")]
        upper, lower = downward[:-1], downward[1:]
        overlap = (top[lower] == top[upper]) | (top[lower] < base[upper])
        return bool((overlap & (levels[upper] != levels[lower])).any())

    def _note_gaps(self, rows: np.ndarray, dialogue: Dialogue) -> None:
        depths = self.table.depths
        downward = rows[np.argsort(depths.top[rows], kind="stable")]
        if depths.by_interval and (depths.base[downward[:-1]] < depths.top[downward[1:]]).any():
            text = "Some formations end above the next top. Bases are not kept: each runs down to the next top."
            dialogue.note(self.table.sheet.source, text)


def lists_tops(table: DepthTable) -> bool:
    """In a list of tops, nearly every row names another formation than the row before."""
    if "formation" not in table.by_meaning or table.has_known_curves:
        return False
    formations = table.by_meaning["formation"].texts()
    starts, _ = runs(formations)
    return len(formations) < _MOST_ROWS_A_FORMATION * len(starts)


def tops_in(depth: np.ndarray, formations: np.ndarray) -> tuple[Top, ...]:
    """A top wherever the formation changes, going down one well."""
    downward = np.argsort(depth, kind="stable")
    starts, _ = runs(formations[downward])
    return tuple((str(formations[row]), float(depth[row])) for row in downward[starts] if not is_gap(formations[row]))
