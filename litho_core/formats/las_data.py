"""The rows of a LAS data section. Arrow splits them, many times faster than lasio."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from litho_core.formats.headings import meaning
from litho_core.formats.las_header import LasItem
from litho_core.formats.sheet import SheetColumn
from litho_core.formats.text_tables import ALIGNED, read_cells
from litho_core.wells import limits
from litho_core.wells.names import tidy
from litho_core.wells.problems import Refusal

# LAS has no thousands marks, so 8,250 has a decimal comma unless some number, such as 8,250.5, shows otherwise.
_DECIMAL_COMMA = r"^([-+]?\d*),(\d+(?:[eE][-+]?\d+)?)$"
_BOTH_MARKS = r",\d{3}\.\d|\.\d{3},\d"


def data_columns(items: list[LasItem], body: str, separator: str, wrapped: bool) -> list[SheetColumn]:
    """A column for each of the curves that `items` lists."""
    if not items:
        raise Refusal("the file lists no curves (~Curve), so its columns have no names.")
    body = _without_comments(body)
    if not body or body.isspace():
        raise Refusal("the header is complete, but no data rows follow it.")
    width = len(items)
    line_count = body.count("\n")
    fewest_rows = line_count // width if wrapped else line_count
    limits.require_table_within(fewest_rows, width)

    cells_by_column = _split_into_columns(body, separator, width, wrapped)
    if separator != "," and "," in body and not re.search(_BOTH_MARKS, body):
        cells_by_column = [cells.str.replace(_DECIMAL_COMMA, r"\1.\2", regex=True) for cells in cells_by_column]
    return [_named_column(item, cells) for item, cells in zip(items, cells_by_column, strict=True)]


def _without_comments(body: str) -> str:
    if "#" not in body:  # much quicker than the search below
        return body
    return re.sub(r"(?m)^[ \t]*#.*\n?", "", body)


def _named_column(item: LasItem, cells: pd.Series) -> SheetColumn:
    """A LAS 3 section's own mnemonics, such as CORT, are explained by their descriptions."""
    name = tidy(item.name)
    description = tidy(item.description)
    described_depth = re.search(r"(?i)\b(top|base|bottom) depth", description)
    if described_depth and not meaning(name):
        name = described_depth[1]
    return SheetColumn(name, cells, item.unit, description)


def _split_into_columns(body: str, separator: str, width: int, wrapped: bool) -> list[pd.Series]:
    if separator == ALIGNED and _has_undeclared_commas(body, width):
        separator = ","
    if separator == ALIGNED and '"' not in body:
        return _split_on_spaces(body, width, wrapped)
    cells = read_cells(body, separator, width)
    return [column.reset_index(drop=True) for _, column in cells.items()]


def _has_undeclared_commas(body: str, width: int) -> bool:
    """Whether commas part the values. A decimal point shows that they are not decimal commas."""
    first_row = body[:100_000].strip().partition("\n")[0]
    return width > 1 and first_row.count(",") == width - 1 and "." in first_row


def _split_on_spaces(body: str, width: int, wrapped: bool) -> list[pd.Series]:
    lines = _filled_lines(body)
    values_by_line = pc.ascii_split_whitespace(lines)
    if _misfit(values_by_line, width, wrapped):
        # A negative number that fills its column touches the one before.
        parted = pc.replace_substring_regex(lines, r"([.,]\d+)-", r"\1 -")
        values_by_line = pc.ascii_split_whitespace(parted)
    misfit = _misfit(values_by_line, width, wrapped)
    if misfit:
        raise Refusal(misfit)

    values = values_by_line.flatten()
    columns = []
    for index in range(width):
        places = np.arange(index, len(values), width)
        columns.append(pd.Series(values.take(places), dtype="str"))
    return columns


def _filled_lines(body: str) -> pa.Array:
    text = pa.array([body], pa.large_string())
    lines = pc.split_pattern(text, "\n").flatten()
    lines = pc.ascii_trim_whitespace(lines)
    return lines.filter(pc.not_equal(lines, ""))


def _misfit(values_by_line: pa.ListArray, width: int, wrapped: bool) -> str:
    """Why the values do not make whole rows, or "" if they do."""
    counts = pc.list_value_length(values_by_line).to_numpy()
    if wrapped:
        if _wraps_into_whole_rows(counts, width):
            return ""
        return f"the wrapped rows are incomplete: {width} values are expected at each depth. Lines may have been cut."
    wrong_rows = np.flatnonzero(counts != width)
    if not len(wrong_rows):
        return ""
    row = wrong_rows[0]
    return f"data row {row + 1} has {counts[row]} values, but {width} are expected."


def _wraps_into_whole_rows(counts: np.ndarray, width: int) -> bool:
    """`counts` is the number of values on each line. A row may span lines, but must end at the end of one."""
    if not len(counts):
        return False
    values_before = np.cumsum(counts) - counts
    opening_counts = counts[values_before % width == 0]  # of the lines that begin a row
    if counts.sum() != len(opening_counts) * width:
        return False
    depth_stands_alone = counts[0] == 1  # then it must in every row
    return not depth_stands_alone or bool((opening_counts == 1).all())
