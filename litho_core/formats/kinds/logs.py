"""Logs and labels: a row for each sample or each interval, with any of curves, labels and a formation."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.beside_depths import BesideDepths, beside_depths
from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.kinds.tops import lists_tops, tops_in
from litho_core.formats.label_beds import beds_by_set
from litho_core.formats.log_curves import read_curves
from litho_core.formats.sheet import SheetColumn, Unrecognised
from litho_core.wells.curves import Curve, curve_name, why_not_rock
from litho_core.wells.problems import Dialogue
from litho_core.wells.units import DEPTH_DECIMALS
from litho_core.wells.well import Well

_FEWEST_UNKNOWN_CURVES = 3  # fewer numbers beside intervals are likelier to be recovery or plug porosity


@dataclass(frozen=True)
class LogTable:
    """The curves of an interval are placed at its middle."""

    table: DepthTable
    formation: SheetColumn | None
    columns: BesideDepths
    others_are_curves: bool

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self:
        formation = _formation_column(table)
        columns = beside_depths(table, formation, rows_are_beds=table.depths.by_interval, dialogue=dialogue)
        return cls(table, formation, columns, _others_are_curves(columns))

    def read(self, dialogue: Dialogue) -> Findings:
        table = self.table
        depth = table.depths.middle
        labels = self.columns.labels_by_set()
        logs, curves = self._read_curves(depth, dialogue)
        if not (logs or labels or self.formation):
            raise Unrecognised("there are depths, but no readings, labels or formation names beside them.")
        formations = self.formation.texts() if self.formation else None

        wells = []
        for well, rows in table.rows_by_well(dialogue):
            samples = rows
            if logs or not table.depths.by_interval:
                samples = self._samples(well, rows, depth, dialogue)
            well = _with_logs(well, samples, depth, logs, curves)
            labelled_rows = rows if table.depths.by_interval else samples  # intervals stay as written
            label_sets = beds_by_set(table, labelled_rows, labels, dialogue, beside_logs=bool(logs))
            tops = () if formations is None else tops_in(table.depths.top[samples], formations[samples])
            wells.append(replace(well, label_sets=label_sets, tops=tops))
        return self.columns.findings(wells, dialogue)

    def _read_curves(self, depth: np.ndarray, dialogue: Dialogue) -> tuple[dict[str, np.ndarray], dict[str, Curve]]:
        if not self.others_are_curves:
            self.columns.note_others_left_out(dialogue)
            return {}, {}
        table = self.table
        return read_curves(table.sheet, self.columns.others, depth, table.depths.unit, dialogue, table.own_aliases)

    def _samples(self, well: Well, rows: np.ndarray, depth: np.ndarray, dialogue: Dialogue) -> np.ndarray:
        """The rows in order of depth, with the first row of each repeated depth."""
        _, first_rows = np.unique(np.round(depth[rows], DEPTH_DECIMALS), return_index=True)
        repeats = len(rows) - len(first_rows)
        if repeats:
            text = f"{well.name}: rows that repeat a depth are left out, keeping the first: {repeats}."
            dialogue.note(self.table.sheet.source, text)
        return rows[first_rows]


def _formation_column(table: DepthTable) -> SheetColumn | None:
    """A zone number at every sample is a curve, and not a formation's name."""
    column = table.by_meaning.get("formation")
    if column is None:
        return None
    if not lists_tops(table) and table.sheet.is_numeric(column):
        return None
    return column


def _others_are_curves(columns: BesideDepths) -> bool:
    """Whether the columns left over are logs, or only say more about the labels."""
    table = columns.table
    is_prediction = any(label_set.source == "model" for label_set in columns.labels)
    if is_prediction or table.sheet.notes_only:
        return table.has_known_curves
    if not table.depths.by_interval:
        return True
    numeric = [column for column in columns.others if table.sheet.is_numeric(column)]
    of_the_rock = [column for column in numeric if not why_not_rock(curve_name(column.name))]
    return table.has_known_curves or len(of_the_rock) >= _FEWEST_UNKNOWN_CURVES


def _with_logs(
    well: Well, samples: np.ndarray, depth: np.ndarray, logs: dict[str, np.ndarray], curves: dict[str, Curve]
) -> Well:
    """The well with those of the table's curves that have a reading in its rows."""
    own_logs = {}
    for name, values in logs.items():
        own_values = values[samples]
        if np.isfinite(own_values).any():
            own_logs[name] = own_values
    if not own_logs:
        return well
    index = pd.Index(np.round(depth[samples], DEPTH_DECIMALS), name="depth")
    frame = pd.DataFrame(own_logs, index=index, copy=False)
    return replace(well, logs=frame, curves={name: curves[name] for name in own_logs})
