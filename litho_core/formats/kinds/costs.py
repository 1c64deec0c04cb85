"""A cost matrix: the same classes down the side (true) and across the top (called)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.findings import Findings
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells.names import label_key
from litho_core.wells.problems import Dialogue, Refusal


@dataclass(frozen=True)
class CostTable:
    sheet: Sheet
    classes: list[str]
    costs: list[SheetColumn]

    @classmethod
    def recognise(cls, sheet: Sheet) -> Self | None:
        side, *costs = sheet.columns
        down_the_side = [label_key(text) for text in side.texts()]
        names = [label_key(column.name) for column in costs]
        headings = [label_key(column.heading) for column in costs]  # the brackets of "Sand (fine)" hold no unit
        if len(costs) < 2 or down_the_side not in (names, headings):
            return None
        return cls(sheet, down_the_side, costs)

    def read(self, dialogue: Dialogue) -> Findings:
        matrix = np.column_stack([self.sheet.numbers(column) for column in self.costs])
        if not (matrix >= 0).all():  # an empty cell fails this too
            raise Refusal("a cost matrix needs a cost of zero or more in every cell.")
        costs = pd.DataFrame(matrix, index=self.classes, columns=self.classes)
        return Findings(self.sheet.source, costs=costs.to_dict("index"))
