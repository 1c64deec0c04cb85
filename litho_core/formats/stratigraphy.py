"""Tell stratigraphic units from lithology, and find the columns that give their names and levels."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from litho_core.formats.headings import LABEL_KINDS, letters_of
from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells.curves import curve_name, role_of, why_not_rock
from litho_core.wells.lithologies import KEYWORDS
from litho_core.wells.names import fold, is_gap
from litho_core.wells.tops import FORMATION, RANKS

_LEVEL_WORDS = {
    "supergroup": "supergroup",
    "group": "group gp grp grupo",
    "subgroup": "subgroup",
    FORMATION: "formation fm formação formación",
    "member": "member mbr mb membro miembro",
}
_LEVELS = {word: level for level, words in _LEVEL_WORDS.items() for word in words.split()}
_VAGUE_HEADINGS = ("name", "unit", "unitname")
_LEVEL_HEADING = r"((litho)?strat(igraphic|igraphy)?|unit)?(level|rank)"
_NOT_A_UNIT = r"(banded )?iron formation"  # a rock


def level_in(name: str) -> str:
    """The level that ends a name such as "Utsira Fm.", or ""."""
    folded = fold(name)
    words = re.findall(r"[^\W_]+", folded)
    if not words or re.fullmatch(_NOT_A_UNIT, folded):
        return ""
    return _LEVELS.get(words[-1], "")


def levels_in(names: np.ndarray, stated: SheetColumn | None, usual: str) -> np.ndarray:
    """The level of each row: as `stated`, else by the ending of its name, else the `usual` one."""
    words = stated.texts() if stated else [""] * len(names)
    rows = list(zip(words, names, strict=True))
    levels = {(word, name): _level_called(word) or level_in(name) or usual for word, name in set(rows)}
    return np.array([levels[row] for row in rows], dtype=object)


def _level_called(word: str) -> str:
    return "" if is_gap(word) else _LEVELS.get(letters_of(word)) or level_in(word) or fold(word)


def level_column(sheet: Sheet) -> SheetColumn | None:
    """The column that gives each row's level, by what it says or else by its heading."""
    by_cells = (column for column in sheet.columns if says_levels(sheet, column))
    headed = [column for column in sheet.columns if re.fullmatch(_LEVEL_HEADING, letters_of(column.name))]
    return next(by_cells, None) or next((column for column in headed if not sheet.is_numeric(column)), None)


def says_levels(sheet: Sheet, column: SheetColumn) -> bool:
    """Whether most rows say Group, Formation or Member."""
    if sheet.is_numeric(column):
        return False
    shares = pd.Series(column.texts()).value_counts(normalize=True)
    return bool(sum(share for text, share in shares.items() if letters_of(str(text)) in _LEVELS) > 0.5)


def level_headed(column: SheetColumn) -> str:
    """The level of the units in a column, as far as its heading says."""
    return _level_in_heading(column) or FORMATION


def _level_in_heading(column: SheetColumn) -> str:
    word = letters_of(column.name).removesuffix("name")
    return {"form": FORMATION, "formacao": FORMATION, "formacion": FORMATION}.get(word) or _LEVELS.get(word, "")


def name_columns(sheet: Sheet, columns: list[SheetColumn]) -> dict[str, SheetColumn]:
    """The columns of names that are headed Group, Formation and so on, by level, the highest first."""
    headed = {_level_in_heading(column): column for column in reversed(columns)}
    return {level: headed[level] for level in RANKS if level in headed and _holds_names(sheet, headed[level])}


def _holds_names(sheet: Sheet, column: SheetColumn) -> bool:
    return not sheet.is_numeric(column) or bool(column.cells.isna().all())


def formation_column(
    sheet: Sheet, columns: list[SheetColumn], by_meaning: Mapping[str, SheetColumn], own_aliases: Mapping[str, str]
) -> SheetColumn | None:
    """The one of `columns` that names formations. Where no heading says so, the cells may."""
    headed = [column for column in columns if column.meaning == "formation"]
    if headed:
        return min(headed, key=lambda column: (_unnamed_rows(column), _distance_from_formation(column)))
    groups = by_meaning.get("group")
    if sheet.from_log_file or any(role_of(column.name, own_aliases) for column in columns):
        return groups if groups and _names_units(groups) else None
    levels = level_column(sheet)
    lists_levels = levels is not None and says_levels(sheet, levels)
    if any(kind in by_meaning for kind in LABEL_KINDS) and not lists_levels:
        return groups if groups and _names_units(groups) else None

    texts = [column for column in columns if column is not levels and not sheet.is_numeric(column)]
    candidates = [column for column in texts if column.meaning in ("", "top", "group") and not lists_rocks(column)]
    for column in sorted(candidates, key=lambda column: column.meaning == "group"):
        if _names_units(column):
            return column
        if column.meaning == "group" and not has_measurements(sheet):
            return column
        if column.meaning == "top" and "depth" in by_meaning:
            return column
        if letters_of(column.name) in _VAGUE_HEADINGS and (levels or _lists_picks(sheet, by_meaning)):
            return column
    if levels and "name" in (headings := [letters_of(column.name) for column in columns]):
        return columns[headings.index("name")]  # units may be numbered
    return candidates[0] if lists_levels and len(candidates) == 1 else None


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


def lists_rocks(column: SheetColumn) -> bool:
    """Whether most names are those of rocks and no more: Sandstone, but not Bunter Sandstone."""
    names = [name for name in pd.unique(column.texts()) if not is_gap(name)]
    return sum(fold(name) in KEYWORDS for name in names) > max(1, len(names) / 2)


def _lists_picks(sheet: Sheet, by_meaning: Mapping[str, SheetColumn]) -> bool:
    """Single depths in named wells, with nothing measured at them."""
    if "well" not in by_meaning or "base" in by_meaning or "thickness" in by_meaning:
        return False
    return not has_measurements(sheet)


def has_measurements(sheet: Sheet) -> bool:
    numeric = [column for column in sheet.columns if sheet.is_numeric(column)]
    return not all(column.meaning or why_not_rock(curve_name(column.name)) for column in numeric)
