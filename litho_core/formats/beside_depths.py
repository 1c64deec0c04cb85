"""What the columns beside a table's depths are for. Tables of tops and of logs both say so with this."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.label_columns import could_be_label, label_columns, labels_in, named_label
from litho_core.formats.sheet import LABEL, NOTHING_OF_USE, SheetColumn, Unrecognised
from litho_core.wells.problems import Dialogue
from litho_core.wells.well import LabelSet, Well


@dataclass(frozen=True)
class BesideDepths:
    """`others` are the columns that hold neither labels nor formations."""

    table: DepthTable
    labels: dict[LabelSet, SheetColumn]
    others: list[SheetColumn]

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        return self.table.meanings | dict.fromkeys(self.labels.values(), LABEL)

    def labels_by_set(self) -> dict[str, np.ndarray]:
        """For each label set, the label of each of the table's rows."""
        return {label_set.name: labels_in(self.table.sheet, column) for label_set, column in self.labels.items()}

    def findings(self, wells: list[Well], dialogue: Dialogue) -> Findings:
        """With the columns that the user could choose as the label instead."""
        sheet = self.table.sheet
        named = named_label(sheet, dialogue)
        candidates = [*self.labels.values(), *self.others]
        return replace(
            self.table.findings(wells),
            label_sets=list(self.labels),
            label_options=[column.name for column in candidates if could_be_label(sheet, column)],
            named_label=named.name if named else "",
        )


def beside_depths(
    table: DepthTable, of_units: Collection[SheetColumn | None], rows_are_beds: bool, dialogue: Dialogue
) -> BesideDepths:
    """Where `rows_are_beds`, any text may be the label. A section of notes must describe intervals.

    `of_units` are the columns of stratigraphy.
    """
    free = [column for column in table.free if column not in of_units]
    labels = label_columns(table.sheet, free, rows_are_beds, dialogue)
    describes_intervals = bool(labels) and table.depths.by_interval
    if table.sheet.notes_only and not describes_intervals:
        raise Unrecognised(NOTHING_OF_USE)
    others = [column for column in free if column not in labels.values()]
    return BesideDepths(table, labels, others)
