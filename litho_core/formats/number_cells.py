"""Numbers as files write them and people type them: with nulls, decimal commas, thousands marks or a unit."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from litho_core.wells.problems import Refusal

NULLS = (-999.25, -999.0, -999.99, -9999.0, -9999.25, -99999.0)
_LARGEST_READING = 1e30  # some programs write a huge number for "missing"
_ROWS_THAT_SHOW_THE_MARK = 300

_NUMBER = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?"
_BLANK = r"(?i)|-+|\.|\*+|n/?a|n\.a\.|nd|[-+]?(nan|inf|infinity)|null|none|#\w.*|-?1\.#\w+"
_POINT_OR_THOUSANDS = r"-?[1-9]\d{0,2}\.\d{3}"  # 1.234
_THOUSANDS_BY_POINTS = r"-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"  # 1.234,5
_THOUSANDS_BY_COMMAS = r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"  # 1,234.5


class ParsedCells(NamedTuple):
    """`is_text` marks the cells that are neither a number nor blank."""

    values: np.ndarray
    is_text: np.ndarray

    def without_nulls(self, own_null: float | None) -> "ParsedCells":
        nulls = NULLS if own_null is None else (*NULLS, own_null)
        is_reading = (np.abs(self.values) < _LARGEST_READING) & ~np.isin(self.values, nulls)
        return ParsedCells(np.where(is_reading, self.values, np.nan), self.is_text)


def parse_cells(cells: pd.Series, heading: str, unit: str, find_mark: Callable[[], str]) -> ParsedCells:
    """`find_mark` gives the table's decimal mark. That is slow, and plain numbers do without it."""
    try:
        values = _as_floats(cells)
    except pa.ArrowInvalid:
        return _as_typed(cells, heading, unit, find_mark())
    first = cells.array[0] if len(cells) else None
    if isinstance(first, str) and re.fullmatch(_POINT_OR_THOUSANDS, first) and find_mark() == ",":
        return _as_typed(cells, heading, unit, ",")
    return ParsedCells(values, is_text=np.zeros(len(values), dtype=bool))


def decimal_mark(columns: Iterable[pd.Series]) -> str:
    """The mark that some cell proves, or "". 1,234 and 1.234 prove nothing."""
    first_rows = [cells.head(_ROWS_THAT_SHOW_THE_MARK).astype("str") for cells in columns]
    cells = pd.concat(first_rows).str.strip()
    if _any_match(cells, _proof_of_decimal(mark=",", other=r"\.")):
        return ","
    if _any_match(cells, _proof_of_decimal(mark=r"\.", other=",")):
        return "."
    return ""


def may_have_thousands_points(cells: pd.Series) -> bool:
    """1.154 among whole numbers such as 866, with no other kind of number to show that the point is decimal."""
    cells = cells.head(_ROWS_THAT_SHOW_THE_MARK).dropna()
    hundreds, thousands = r"\d{3}", r"[1-9]\.\d{3}"
    if not (_any_match(cells, hundreds) and _any_match(cells, thousands)):
        return False
    return bool(cells.str.fullmatch(rf"\d{{1,3}}|{thousands}").all())


def _proof_of_decimal(mark: str, other: str) -> str:
    """A pattern for the numbers in which `mark` cannot be a thousands mark."""
    not_three_decimals = rf"[\d \xa0{other}]*\d{mark}(\d\d?|\d{{4,}})"  # 1,5 or 1,2345
    three_decimals = rf"(0|\d{{4,}}|\d+{other}\d{{3}}){mark}\d{{3}}"  # 0,123 or 1234,567 or 1.234,567
    return rf"-?({not_three_decimals}|{three_decimals})"


def _as_typed(cells: pd.Series, heading: str, unit: str, mark: str) -> ParsedCells:
    cells = _bare(cells, unit)
    cells = _with_decimal_points(cells) if mark == "," else _without_thousands_commas(cells, heading, mark)
    is_number = cells.str.fullmatch(_NUMBER)
    is_blank = cells.str.fullmatch(_BLANK)
    is_text = ~is_number & ~is_blank
    return ParsedCells(_as_floats(cells.where(is_number)), is_text.to_numpy())


def _bare(cells: pd.Series, unit: str) -> pd.Series:
    """Without a leading apostrophe, the column's unit, or spaces between thousands."""
    cells = cells.fillna("").str.normalize("NFKC").str.strip()
    cells = cells.str.replace("\N{MINUS SIGN}", "-")
    cells = cells.str.removeprefix("'").str.removesuffix(unit).str.strip()
    return cells.str.replace(r"(\d) (\d{3})(?: (\d{3}))?", r"\1\2\3", regex=True)


def _with_decimal_points(cells: pd.Series) -> pd.Series:
    """1.234,5 as 1234.5."""
    has_thousands = cells.str.fullmatch(_THOUSANDS_BY_POINTS)
    cells = cells.mask(has_thousands, cells.str.replace(".", ""))
    return cells.str.replace(",", ".")


def _without_thousands_commas(cells: pd.Series, heading: str, mark: str) -> pd.Series:
    """1,234.5 as 1234.5."""
    has_thousands = cells.str.fullmatch(_THOUSANDS_BY_COMMAS)
    if not has_thousands.any():
        return cells
    if not mark or _may_be_decimal_commas(cells, has_thousands):
        raise Refusal(
            f"'{cells[has_thousands].iloc[0]}' in column {heading} could have a decimal comma or a thousands "
            "comma. Save the file without thousands marks and with decimal points."
        )
    return cells.mask(has_thousands, cells.str.replace(",", ""))


def _may_be_decimal_commas(cells: pd.Series, has_thousands: pd.Series) -> bool:
    """8,250 among 12.5 and 4.75 may be a slip. A number such as 8,250.5 or 1,008,250 shows that it is not."""
    has_point = cells.str.contains(".", regex=False)
    is_certain = has_thousands & (has_point | (cells.str.count(",") > 1))
    return bool(has_point.any() and not is_certain.any())


def _as_floats(cells: pd.Series) -> np.ndarray:
    return pc.cast(pa.array(cells), pa.float64()).to_numpy(zero_copy_only=False)


def _any_match(cells: pd.Series, pattern: str) -> bool:
    return cells.dtype == "str" and bool(cells.str.fullmatch(pattern).any())
