"""Turn a table's columns of labels into beds."""

import numpy as np

from litho_core.formats.depth_table import DepthTable
from litho_core.wells import units
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.sampling import is_regular


def beds_by_set(
    table: DepthTable, rows: np.ndarray, labels: dict[str, np.ndarray], dialogue: Dialogue, beside_logs: bool
) -> dict[str, Intervals]:
    """The beds in one well's `rows`, for each label set that has any. `labels` covers the whole table."""
    label_sets = {}
    for name, own_labels in labels.items():
        if table.depths.by_interval:
            beds = _beds_from_intervals(table, rows, own_labels, dialogue)
        else:
            beds = _beds_from_depths(table, rows, own_labels, dialogue, beside_logs)
        if len(beds):
            label_sets[name] = beds
    return label_sets


def _beds_from_intervals(table: DepthTable, rows: np.ndarray, labels: np.ndarray, dialogue: Dialogue) -> Intervals:
    depths = table.depths
    intervals = Intervals(depths.top[rows], depths.base[rows], labels[rows])
    if table.sheet.notes_only:
        return intervals.labelled()  # notes are checked only if the user chooses them as labels

    upside_down = intervals.thickness < 0
    if upside_down.any():
        row = rows[upside_down.argmax()]
        top = units.from_metres(depths.top[row], depths.unit)
        base = units.from_metres(depths.base[row], depths.unit)
        raise Refusal(f"in data row {row + 1} the base ({base:g}) lies above the top ({top:g}).")

    kept = intervals[intervals.thickness > 0].labelled()
    dropped = len(intervals) - len(kept)
    if dropped:
        dialogue.note(table.sheet.source, f"Intervals left out for having no thickness or no core: {dropped}.")
    return kept


def _beds_from_depths(
    table: DepthTable, rows: np.ndarray, labels: np.ndarray, dialogue: Dialogue, beside_logs: bool
) -> Intervals:
    """Beds from a label at each sample; or, in a discrete log, from one at the top of each bed."""
    depth = table.depths.top[rows]
    labels = labels[rows]
    if beside_logs or not _is_discrete_log(table, depth, labels):
        return Intervals.from_samples(depth, labels)
    if labels[-1]:
        dialogue.note(table.sheet.source, f"The last bed, {labels[-1]}, is left out: it has a top but no base.")
    return Intervals(top=depth[:-1], base=depth[1:], label=labels[:-1]).labelled()


def _is_discrete_log(table: DepthTable, depth: np.ndarray, labels: np.ndarray) -> bool:
    if table.depths.start is table.by_meaning.get("top"):
        return True
    last_row_is_a_base = labels[-1] == ""
    return not is_regular(depth) and (table.sheet.from_log_file or last_row_is_a_base)
