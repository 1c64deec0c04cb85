"""A laboratory's column of porosity, permeability or grain density, in v/v, mD or g/cm3."""

import re
from dataclasses import replace

import numpy as np

from litho_core.formats.headings import letters_of
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells import units
from litho_core.wells.names import is_gap
from litho_core.wells.problems import Dialogue

_LIMIT_SIGN = r"^\s*[<>≤≥]=?\s*"
_MILLIDARCIES_IN = {"md": 1.0, "d": 1e3, "darcy": 1e3, "darcies": 1e3, "ud": 1e-3, "nd": 1e-6}
_MILLIDARCIES_IN |= {"um2": 1013.25, "103um2": 1.01325, "m2": 1.01325e15}  # 10^-3 um2 is usual in China
_LARGEST = {"porosity": 1.0, "permeability": 1e7, "grain density": 10.0}
_SHARE_OF_SLIPS = 0.1  # so many values may be mistyped without deciding the unit
_SIGNIFICANT_FIGURES = 12


def plug_values(sheet: Sheet, column: SheetColumn, quantity: str, dialogue: Dialogue) -> np.ndarray:
    """A value such as <0.01 is taken at its limit. Words such as "broken", and impossible values, are missing."""
    bare = column
    if column.cells.dtype == "str":
        bare = replace(column, cells=column.cells.str.replace(_LIMIT_SIGN, "", regex=True))
    texts = column.texts()
    limits = sum(bool(re.match(_LIMIT_SIGN, text)) for text in texts)
    if limits:
        dialogue.note(sheet.source, f"{column.name}: values written with < or > are taken at that limit: {limits}.")

    written = sheet.numbers_among_text(bare)
    factor, remark = _conversion(quantity, column, written[np.isfinite(written)])
    if remark:
        dialogue.note(sheet.source, f"{column.name} {remark}.")
    values = np.array([float(f"{value:.{_SIGNIFICANT_FIGURES}g}") for value in written * factor])
    is_possible = (values >= 0) & (values <= _LARGEST[quantity])
    unusable = [text for text in texts[~is_possible] if not is_gap(text)]
    if unusable and not sheet.from_log_file:
        text = (
            f"{column.name}: values such as '{unusable[0][:20]}' are no {quantity}, and are left out: {len(unusable)}."
        )
        dialogue.note(sheet.source, text)
    return np.where(is_possible, values, np.nan)


def _conversion(quantity: str, column: SheetColumn, known: np.ndarray) -> tuple[float, str]:
    """The factor, and what the user should be told of it."""
    if quantity == "permeability":
        return _to_millidarcies(column)
    target, other = ("v/v", "%") if quantity == "porosity" else ("g/cm3", "kg/m3")
    unit = units.standard(column.unit)
    if unit == target:
        return 1.0, ""
    if unit == other:
        return units.FACTORS[target][other], f"is converted from {other} to {target}"
    if np.count_nonzero(known > _LARGEST[quantity]) > _SHARE_OF_SLIPS * len(known):
        return units.FACTORS[target][other], f"is in {other} by its values, and is converted to {target}"
    return 1.0, ""


def _to_millidarcies(column: SheetColumn) -> tuple[float, str]:
    """The unit may end the heading, as in Perm_D."""
    ending = re.split(r"[_ ]", column.name)[-1]
    unit = letters_of(column.unit or ending).replace("μ", "u")
    factor = _MILLIDARCIES_IN.get(unit, 1.0)
    if factor != 1:
        return factor, f"is converted from {column.unit or ending} to mD"
    if column.unit and unit != "md":
        return factor, f"has the unknown unit {column.unit}, and is taken as mD"
    return factor, ""
