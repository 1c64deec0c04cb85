"""A table from any file, before anything is known of what it means."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from litho_core.wells.names import tidy
from litho_core.wells.problems import Refusal

NULLS = (-999.25, -999.0, -999.99, -9999.0, -9999.25, -99999.0)
_BLANK = r"(?i)|-+|\.|\*+|n/?a|n\.a\.|nd|[-+]?(nan|inf|infinity)|null|none|#\w.*|-?1\.#\w+"


class Unrecognised(Refusal):
    """Nothing here looks like well data. Beside usable sheets or zip members, it is reported and passed over."""


@dataclass(eq=False)
class Column:
    """`cells` holds text as the file had it, or numbers from a binary file."""

    name: str
    cells: pd.Series
    unit: str = ""
    description: str = ""

    def texts(self) -> np.ndarray:
        codes, values = pd.factorize(self.cells.astype("str").fillna(""))
        return np.array([_unescaped(tidy(value)) for value in values], dtype=object)[codes]


@dataclass(eq=False)
class Sheet:
    """`well` is the name that the file states, and `fallback_name` one guessed from the file's or sheet's own."""

    source: str
    columns: list[Column]
    fallback_name: str
    well: str = ""
    uwi: str = ""
    other_names: tuple[str, ...] = ()
    depth_units: tuple[str, ...] = ()
    null: float | None = None
    from_log_file: bool = False
    notes_only: bool = False
    _numbers: dict[Column, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def numbers(self, column: Column) -> np.ndarray:
        """A column as numbers, nulls missing. A cell that is not a number is refused."""
        values, wrong = self._parsed(column)
        if wrong.any():
            row = int(wrong.argmax())
            cell = str(column.cells.iloc[row])[:40]
            raise Refusal(f"column {column.name} has '{cell}' in data row {row + 1}, where a number belongs.")
        return values

    def is_numeric(self, column: Column) -> bool:
        values, wrong = self._parsed(column)
        return bool(wrong.sum() <= np.isfinite(values).sum())

    def _parsed(self, column: Column) -> tuple[np.ndarray, np.ndarray]:
        if column not in self._numbers:
            try:
                values = pc.cast(pa.array(column.cells), pa.float64()).to_numpy(zero_copy_only=False)
                wrong = np.zeros(len(values), dtype=bool)
                if _has(column.cells.head(1), r"-?[1-9]\d{0,2}\.\d{3}") and self._decimal_mark() == ",":
                    values, wrong = self._as_typed(column)
            except pa.ArrowInvalid:
                values, wrong = self._as_typed(column)
            missing = ~(np.abs(values) < 1e30) | np.isin(values, (*NULLS, np.nan if self.null is None else self.null))
            self._numbers[column] = np.where(missing, np.nan, values), wrong
        return self._numbers[column]

    def _as_typed(self, column: Column) -> tuple[np.ndarray, np.ndarray]:
        """Numbers as people type them: with decimal commas, thousands marks or the column's unit."""
        cells = column.cells.fillna("").str.normalize("NFKC").str.strip().str.replace("\u2212", "-")
        cells = cells.str.removeprefix("'").str.removesuffix(column.unit).str.strip()
        cells = cells.str.replace(r"(\d) (\d{3})", r"\1\2", regex=True)
        mark = self._decimal_mark()
        if mark == ",":
            grouped = cells.str.fullmatch(r"-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
            cells = cells.mask(grouped, cells.str.replace(".", "")).str.replace(",", ".")
        elif (grouped := cells.str.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")).any():
            if not mark:
                raise Refusal(
                    f"'{cells[grouped].iloc[0]}' in column {column.name} could have a decimal comma or a thousands "
                    "comma. Save the file without thousands marks and with decimal points."
                )
            cells = cells.mask(grouped, cells.str.replace(",", ""))
        is_number = cells.str.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?")
        values = pc.cast(pa.array(cells.where(is_number)), pa.float64()).to_numpy(zero_copy_only=False)
        return values, (~is_number & ~cells.str.fullmatch(_BLANK)).to_numpy()

    def _decimal_mark(self) -> str:
        """The mark that some cell proves, or "". 1,234 and 1.234 prove nothing."""
        cells = pd.concat([column.cells.head(300).astype("str") for column in self.columns]).str.strip()
        for mark, other in (",", r"\."), (r"\.", ","):
            if _has(
                cells, rf"-?([\d \xa0{other}]*\d{mark}(\d\d?|\d{{4,}})|(0|\d{{4,}}|\d+{other}\d{{3}}){mark}\d{{3}})"
            ):
                return mark[-1]
        return ""


def _has(cells: pd.Series, pattern: str) -> bool:
    return cells.dtype == "str" and bool(cells.str.fullmatch(pattern).any())


def _unescaped(text: str) -> str:
    """Undo the apostrophe that keeps a name from being a formula in a spreadsheet."""
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text
