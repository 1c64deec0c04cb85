"""A cost matrix: the same classes down the side (true) and across the top (called)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.findings import Findings
from litho_core.formats.meanings import COST
from litho_core.formats.sheet import LABEL, Sheet, SheetColumn
from litho_core.wells.layout import Kind
from litho_core.wells.names import label_key
from litho_core.wells.problems import Dialogue, Refusal


@dataclass(frozen=True)
class CostTable:
    sheet: Sheet
    side: SheetColumn
    classes: list[str]
    costs: list[SheetColumn]

    kind = Kind.COSTS

    @classmethod
    def recognise(cls, sheet: Sheet) -> Self | None:
        """The columns may stand in any order."""
        by_class = {label_key(column.name): column for column in sheet.columns}
        by_class |= {label_key(column.heading): column for column in sheet.columns}  # "Sand (fine)" has no unit
        if len(sheet.columns[0].cells) >= len(sheet.columns):
            return None
        for side in sheet.columns:
            classes = [label_key(text) for text in side.texts()]
            costs = [by_class[name] for name in classes if by_class.get(name, side) is not side]
            if len(set(costs)) == len(classes) > 1:
                return cls(sheet, side, classes, costs)
        return None

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        table = cls.recognise(sheet)
        if table is None:
            raise Refusal("a cost matrix needs the same classes down its side and across its top.")
        return table

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        return {self.side: LABEL} | dict.fromkeys(self.costs, COST)

    def read(self, dialogue: Dialogue) -> Findings:
        matrix = np.column_stack([self.sheet.numbers(column) for column in self.costs])
        if not (matrix >= 0).all():  # an empty cell fails this too
            raise Refusal("a cost matrix needs a cost of zero or more in every cell.")
        costs = pd.DataFrame(matrix, index=self.classes, columns=self.classes)
        return Findings(self.sheet.source, costs=costs.to_dict("index"))
