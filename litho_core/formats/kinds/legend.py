"""A legend: a column of whole-number codes, and one of their names."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from litho_core.formats.depth_columns import is_depth_unit
from litho_core.formats.evidence import most_cells
from litho_core.formats.findings import Findings
from litho_core.formats.headings import LABEL_KINDS
from litho_core.formats.kinds import lacking
from litho_core.formats.sheet import LABEL, Sheet, SheetColumn
from litho_core.formats.subjects import describes_rock, words_of
from litho_core.wells.curves import COPY_OF_DEPTH, curve_name, role_of, why_not_rock
from litho_core.wells.layout import Kind
from litho_core.wells.problems import Dialogue

_OF_CODES = r"cod(e|igo)|código|legend|\b(id|key|value|index)\b|^(no|num|number)\b|[代编]码|код"


@dataclass(frozen=True)
class LegendTable:
    sheet: Sheet
    codes: SheetColumn
    names: SheetColumn

    kind = Kind.LEGEND

    @classmethod
    def recognise(cls, sheet: Sheet) -> Self | None:
        numeric = [column for column in sheet.columns if sheet.is_numeric(column)]
        texts = [column for column in sheet.columns if column not in numeric]
        if sheet.from_log_file or len(numeric) != 1 or not texts:
            return None
        codes = numeric[0]
        if role_of(codes.name, {}) or not _are_codes(sheet.numbers(codes)):
            return None
        if is_depth_unit(codes.unit) or why_not_rock(curve_name(codes.name)) == COPY_OF_DEPTH:
            return None  # such as tops in TVD
        headed_as_labels = [column for column in texts if column.meaning in LABEL_KINDS]
        names = (headed_as_labels or texts)[0]
        if names.meaning == "well":
            return None
        return cls(sheet, codes, names)

    @property
    def is_evident(self) -> bool:
        """Years, ages and the numbers of cores stand beside names too."""
        headings = (self.codes, self.names)
        if any(column.meaning in LABEL_KINDS for column in headings):
            return True
        says_so = re.search(_OF_CODES, words_of(f"{self.codes.name} {self.sheet.fallback_name}")) is not None
        return says_so or most_cells(self.names, describes_rock)

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        told_first = sorted(sheet.columns, key=lambda column: not column.told)
        codes = next((each for each in told_first if each.told != LABEL and sheet.is_numeric(each)), None)
        if codes is None or not _are_codes(sheet.numbers(codes)):
            raise lacking("a different whole number in each row", "code")
        names = next((each for each in told_first if not sheet.is_numeric(each)), None)
        if names is None:
            raise lacking("the codes' names", LABEL)
        return cls(sheet, codes, names)

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        return {self.codes: "code", self.names: LABEL}

    def read(self, dialogue: Dialogue) -> Findings:
        entries = zip(self.sheet.numbers(self.codes), self.names.texts(), strict=True)
        legend = {f"{code:.0f}": name for code, name in entries if name}
        kind = self.codes.meaning
        label_set = kind.title() if kind in LABEL_KINDS else "Lithology"
        return Findings(self.sheet.source, legend=legend, legend_for=label_set)


def _are_codes(numbers: np.ndarray) -> bool:
    are_whole = bool((numbers % 1 == 0).all())
    are_distinct = len(set(numbers)) == len(numbers)
    return are_whole and are_distinct
