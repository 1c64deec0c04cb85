"""Core plugs: porosity, permeability and grain density at points. They are no logs, and a project cannot hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from litho_core.formats.findings import Findings, pass_over
from litho_core.formats.headings import letters_of, meaning
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells.curves import role_of
from litho_core.wells.problems import Dialogue

_OF_A_PLUG = r"cpor\w?|cperm|ck[hv]\w?|cgd\w?|(core|plug|helium|he)(por|phi|perm).*|plug(no|id|number)?|kair|klink.*"
_POROSITY = r"por|poro|phi|.*porosity.*|porosidade?|孔隙度|пористость"
_PERMEABILITY = r"k[hv]?|kmax|perm|.*permeability.*|permeabilidade?|渗透率|проницаемость"
_GRAIN_DENSITY = r"grainden.*|gd|rhog"
_SAMPLE = r"(sample|core)(no|id|number|depth)?"


@dataclass(frozen=True)
class PlugTable:
    sheet: Sheet

    @classmethod
    def recognise(cls, sheet: Sheet, own_aliases: Mapping[str, str]) -> Self | None:
        """Logs may carry a few plugs, and computed logs have porosity and permeability too: neither is taken."""
        by_meaning = {meaning(column.name): column for column in reversed(sheet.columns)}
        if sheet.from_log_file or "depth" not in by_meaning or "base" in by_meaning:
            return None
        roles = [role_of(column.name, own_aliases) for column in sheet.columns]
        if any(role and role[0].name != "RHOB" for role in roles):  # a laboratory gives bulk density too
            return None
        if any(column.cells.notna().mean() > 0.5 for column in _headed(sheet, _OF_A_PLUG)):
            return cls(sheet)
        measurements = sum(bool(_headed(sheet, pattern)) for pattern in (_POROSITY, _PERMEABILITY, _GRAIN_DENSITY))
        if measurements and _headed(sheet, _SAMPLE):
            return cls(sheet)
        if measurements > 1 and "formation" not in by_meaning and _is_scattered(sheet, by_meaning["depth"]):
            return cls(sheet)
        return None

    def read(self, dialogue: Dialogue) -> Findings:
        return pass_over(self.sheet.source, "core plugs", dialogue)


def _headed(sheet: Sheet, pattern: str) -> list[SheetColumn]:
    return [column for column in sheet.columns if re.fullmatch(pattern, letters_of(column.name))]


def _is_scattered(sheet: Sheet, depth: SheetColumn) -> bool:
    """A log's steps are nearly all the same, within the rounding of its depths."""
    steps = np.abs(np.diff(sheet.numbers(depth)))
    steps = steps[np.isfinite(steps)]
    return len(steps) > 1 and bool(np.isclose(steps, np.median(steps), rtol=0.1).mean() < 0.8)
