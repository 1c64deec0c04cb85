"""Tell stratigraphic units from lithology, and formations from the groups and members listed among them."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from litho_core.formats.headings import LABEL_KINDS, letters_of, meaning
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells.curves import curve_name, role_of, why_not_rock
from litho_core.wells.names import fold, is_gap

FORMATION = "formation"
_LEVEL_WORDS = {
    "supergroup": "supergroup",
    "group": "group gp grp grupo",
    "subgroup": "subgroup",
    FORMATION: "formation fm formação formación",
    "member": "member mbr mb membro miembro",
}
_LEVELS = {word: level for level, words in _LEVEL_WORDS.items() for word in words.split()}
_VAGUE_HEADINGS = ("name", "unit", "unitname")
_NOT_A_UNIT = r"(banded )?iron formation"  # a rock


def level_in(name: str) -> str:
    """The level that ends a name such as "Utsira Fm.", or ""."""
    folded = fold(name)
    words = re.findall(r"[^\W_]+", folded)
    if not words or re.fullmatch(_NOT_A_UNIT, folded):
        return ""
    return _LEVELS.get(words[-1], "")


def levels_in(names: np.ndarray) -> np.ndarray:
    codes, distinct = pd.factorize(names)
    return np.array([level_in(name) for name in distinct], dtype=object)[codes]


def level_column(sheet: Sheet) -> SheetColumn | None:
    """The column that says Group, Formation or Member in most rows, whatever its heading."""
    for column in sheet.columns:
        if not sheet.is_numeric(column):
            texts = pd.Series(column.texts())
            is_level = {text: letters_of(text) in _LEVELS for text in texts.unique()}
            if texts.map(is_level).mean() > 0.5:
                return column
    return None


def formation_column(
    sheet: Sheet, columns: list[SheetColumn], by_meaning: Mapping[str, SheetColumn], own_aliases: Mapping[str, str]
) -> SheetColumn | None:
    """The one of `columns` that names formations. Where no heading says so, the cells may."""
    headed = [column for column in columns if meaning(column.name) == "formation"]
    if headed:
        return min(headed, key=lambda column: (_unnamed_rows(column), _distance_from_formation(column)))
    has_labels = any(kind in by_meaning for kind in LABEL_KINDS)
    if sheet.from_log_file or has_labels or any(role_of(column.name, own_aliases) for column in columns):
        return None

    levels = level_column(sheet)
    texts = [column for column in columns if column is not levels and not sheet.is_numeric(column)]
    candidates = [column for column in texts if meaning(column.name) in ("", "top", "group")]
    for column in sorted(candidates, key=lambda column: meaning(column.name) == "group"):
        if _names_units(column):
            return column
        if meaning(column.name) == "group" and not _has_measurements(sheet):
            return column
        if meaning(column.name) == "top" and "depth" in by_meaning:
            return column
        if letters_of(column.name) in _VAGUE_HEADINGS and (levels or _lists_picks(sheet, by_meaning)):
            return column
    return None


def _unnamed_rows(column: SheetColumn) -> int:
    counts = pd.Series(column.texts()).value_counts()
    return sum(count for name, count in counts.items() if is_gap(str(name)))


def _distance_from_formation(column: SheetColumn) -> int:
    heading = letters_of(column.name)
    if heading.startswith(("form", "fm")):
        return 0
    return 2 if heading.startswith("member") else 1


def _names_units(column: SheetColumn) -> bool:
    names = [name for name in pd.unique(column.texts()) if not is_gap(name)]
    return sum(bool(level_in(name)) for name in names) > len(names) / 2


def _lists_picks(sheet: Sheet, by_meaning: Mapping[str, SheetColumn]) -> bool:
    """Single depths in named wells, with nothing measured at them."""
    if "well" not in by_meaning or "base" in by_meaning or "thickness" in by_meaning:
        return False
    return not _has_measurements(sheet)


def _has_measurements(sheet: Sheet) -> bool:
    numeric = [column for column in sheet.columns if sheet.is_numeric(column)]
    return not all(meaning(column.name) or why_not_rock(curve_name(column.name)) for column in numeric)
