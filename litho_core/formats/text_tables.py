"""CSV, TSV and aligned text."""

import csv
import io
import re
from itertools import islice

import pandas as pd

from litho_core.formats.sheet import Sheet
from litho_core.formats.tables import HEADER_WITHIN, find_header_row, header_merit, sheet_from_cells
from litho_core.wells import limits
from litho_core.wells.problems import Refusal

ALIGNED = r"\s+"
_SEPARATORS = ("\t", ";", ",", "|", ALIGNED)
_LONGEST_LINE = 100_000
_ROWS_AT_A_TIME = 100_000
_COMMENT_OR_RULE = r"#(\s|[A-Za-z]{2})|```|[-=]{3,}\s*$"
_EXCEL_ERROR = "#N/A|#[A-Z]+[!?]"  # begins like a comment, but is a cell


def read_text_table(text: str, source: str, stem: str) -> Sheet:
    lines = [line[:_LONGEST_LINE] for line in islice(io.StringIO(text), HEADER_WITHIN)]
    separator, rows = _best_split(lines)
    header = find_header_row(rows)
    has_body = len(lines) > header + 1
    body = text.split("\n", header + 1)[-1] if has_body else ""

    headings = rows[header]
    if separator == ALIGNED:
        headings = _aligned_headings(lines[header])
        widest_row = max(map(len, rows[header + 1 :]), default=0)
        if widest_row != len(headings):
            return _read_fixed_width(lines[header], body, source, stem)

    limits.require_table_within(body.count("\n"), len(headings))
    cells = read_cells(body, separator, len(headings))
    return sheet_from_cells(headings, cells, rows[:header], source, stem)


def read_cells(body: str, separator: str, width: int) -> pd.DataFrame:
    """Rows of text cells. Short rows are padded, but a long or (where spaces separate) short one has slipped."""
    cells = _cells_with_spare_columns(body, separator, width)
    is_comment = cells[0].str.match(_COMMENT_OR_RULE) & ~cells[0].str.match(_EXCEL_ERROR)
    cells = cells[~is_comment]

    spare = cells.iloc[:, width:]
    slipped = spare.apply(lambda column: column.str.strip().str.len() > 0).any(axis=1)
    if separator == ALIGNED:
        slipped |= cells[width - 1].isna()
    if slipped.any():
        found = cells[slipped].iloc[0].notna().sum()
        raise Refusal(f"data row {slipped.idxmax()} has {found} values, but {width} columns are expected.")
    return cells.iloc[:, :width]


def _cells_with_spare_columns(body: str, separator: str, width: int) -> pd.DataFrame:
    """pandas takes the width from the first row, so a dummy row goes first, with room for two cells too many."""
    between_cells = " " if separator == ALIGNED else separator
    dummy_row = between_cells.join(["x"] * (width + 2))
    try:
        chunks = pd.read_csv(
            io.StringIO(f"{dummy_row}\n{body}"),
            sep=separator,
            dtype="str",
            header=None,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""],
            chunksize=_ROWS_AT_A_TIME,
        )
        return pd.concat(chunks, ignore_index=True).iloc[1:]
    except pd.errors.ParserError as error:
        raise Refusal(f"the rows do not match the {width} columns of the header ({str(error).strip()}).") from error


def _best_split(lines: list[str]) -> tuple[str, list[list[str]]]:
    """The separator that gives the best header, and the lines as it splits them."""
    splits = {separator: [_split_line(line, separator) for line in lines] for separator in _SEPARATORS}
    best = max(splits, key=lambda separator: _separator_merit(splits[separator], separator))
    return best, splits[best]


def _separator_merit(rows: list[list[str]], separator: str) -> tuple[bool, bool, int]:
    """Three tests, the weightiest first."""
    header = rows[find_header_row(rows)]
    is_delimited = len(header) > 1 and separator != ALIGNED
    names_a_depth = header_merit(header) > 0
    return is_delimited, names_a_depth, len(header)


def _split_line(line: str, separator: str) -> list[str]:
    if separator == ALIGNED:
        line = " ".join(line.split())
        separator = " "
    reader = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return next(reader, [])


def _aligned_headings(line: str) -> list[str]:
    """A name and its bracketed unit, as in "GR (gAPI)", are one heading, and a comment mark is none."""
    closed_up = re.sub(r"\s+(?=[(\[])|^\s*#\s", "", line)
    return _split_line(closed_up, ALIGNED)


def _read_fixed_width(header_line: str, body: str, source: str, stem: str) -> Sheet:
    """Aligned columns whose cells hold single spaces, as in "Flint 6", are parted by two or more."""
    headings = re.split(r" {2,}", header_line.rstrip("\n").strip(" "))
    trimmed = re.sub(r"(?m)^ +| +$", "", body)
    tabbed = re.sub(r" {2,}", "\t", trimmed)
    cells = read_cells(tabbed, "\t", len(headings))
    if cells.iloc[:, -1].isna().any():
        raise Refusal(f"some rows have fewer values than the {len(headings)} columns of the header.")
    return sheet_from_cells(headings, cells, [], source, stem)
