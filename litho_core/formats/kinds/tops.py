"""Formation tops: a row for each formation, with its depth."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from litho_core.formats.beside_depths import BesideDepths, beside_depths
from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.headings import LABEL_KINDS
from litho_core.formats.label_beds import beds_by_set
from litho_core.formats.sheet import SheetColumn
from litho_core.wells.names import is_gap
from litho_core.wells.problems import Dialogue
from litho_core.wells.sampling import runs
from litho_core.wells.well import Top

_MOST_ROWS_A_FORMATION = 3  # on average


@dataclass(frozen=True)
class TopsTable:
    """It has labels only if the user names their column."""

    table: DepthTable
    formation: SheetColumn
    columns: BesideDepths

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self | None:
        has_label_heading = any(kind in table.by_meaning for kind in LABEL_KINDS)
        if has_label_heading or not lists_tops(table):
            return None
        formation = table.by_meaning["formation"]
        columns = beside_depths(table, formation, rows_are_beds=False, dialogue=dialogue)
        return cls(table, formation, columns)

    def read(self, dialogue: Dialogue) -> Findings:
        labels = self.columns.labels_by_set()
        formations = self.formation.texts()
        self.columns.note_others_left_out(dialogue)
        wells = []
        for well, rows in self.table.rows_by_well(dialogue):
            label_sets = beds_by_set(self.table, rows, labels, dialogue, beside_logs=False)
            tops = tops_in(self.table.depths.top[rows], formations[rows])
            wells.append(replace(well, label_sets=label_sets, tops=tops))
        return self.columns.findings(wells, dialogue)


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
