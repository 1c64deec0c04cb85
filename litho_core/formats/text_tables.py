"""CSV, TSV and aligned text."""

import csv
import io
import re
from itertools import islice

import pandas as pd

from litho_core.formats.headings import meaning, split_unit
from litho_core.formats.sheet import Sheet
from litho_core.formats.tables import (
    HEADER_WITHIN,
    NOTES_WITHIN,
    count_notes_below,
    find_header_row,
    header_merit,
    sheet_from_cells,
    with_notes_below,
)
from litho_core.wells import limits
from litho_core.wells.problems import Refusal

ALIGNED = r"\s+"
_SEPARATORS = ("\t", ";", ",", "|", ALIGNED)
_LONGEST_LINE = 100_000
_ROWS_AT_A_TIME = 100_000
_COMMENT_OR_RULE = r"#(\s|[A-Za-z]{2}|[-=*#]{3})|```|[-=]{3,}\s*$"
_EXCEL_ERROR = "#N/A|#[A-Z]+[!?]"  # begins like a comment, but is a cell
_PETREL_HEADER = r"(?ms)^BEGIN HEADER *\n(?P<headings>.*?)^END HEADER *$"


def read_text_table(text: str, source: str, stem: str) -> Sheet:
    petrel_header = re.search(_PETREL_HEADER, text[:_LONGEST_LINE])
    if petrel_header:
        return _read_petrel_table(text, petrel_header, source, stem)
    lines = [line[:_LONGEST_LINE] for line in islice(io.StringIO(text), HEADER_WITHIN)]
    separator, rows = _best_split(lines)
    if _is_matrix_without_corner(rows):
        across_the_top, *below = (row for row in rows if row)
        return sheet_from_cells(["", *across_the_top], pd.DataFrame(below, dtype="str"), [], source, stem)
    header = find_header_row(rows)
    has_body = len(lines) > header + 1
    body = text.split("\n", header + 1)[-1] if has_body else ""
    body, notes = _without_notes(body, separator)

    headings = rows[header]
    title_rows = rows[:header]
    if separator == ALIGNED:
        headings = _aligned_headings(lines[header])
        title_rows = _aligned_title_rows(lines[:header])
        first_lines = islice(io.StringIO(body), HEADER_WITHIN)
        widest_row = max((len(_split_line(line[:_LONGEST_LINE], ALIGNED)) for line in first_lines), default=0)
        if widest_row != len(headings):
            headings, cells = _fixed_width_cells(lines[header], body)
            return with_notes_below(sheet_from_cells(headings, cells, title_rows, source, stem), notes)

    limits.require_table_within(body.count("\n"), len(headings))
    cells = read_cells(body, separator, len(headings), _depth_after_names(headings))
    return with_notes_below(sheet_from_cells(headings, cells, title_rows, source, stem), notes)


def _is_matrix_without_corner(rows: list[list[str]]) -> bool:
    """Where spaces separate, an empty corner is no cell at all, and the header is one short."""
    filled = [row for row in rows if row]
    if len(filled) < 3:
        return False
    across_the_top, *below = filled
    down_the_side = [row[0] for row in below]
    return across_the_top == down_the_side and all(len(row) == len(below) + 1 for row in below)


def _read_petrel_table(text: str, header: re.Match[str], source: str, stem: str) -> Sheet:
    """Petrel lists the headings one a line, some after their type, as in "FLOAT,Porosity"."""
    headings = [line.rpartition(",")[2] for line in header["headings"].splitlines() if line.strip()]
    if not headings:
        raise Refusal("no columns are named between BEGIN HEADER and END HEADER.")
    body = text[header.end() :]
    limits.require_table_within(body.count("\n"), len(headings))
    cells = read_cells(body, ALIGNED, len(headings))
    return sheet_from_cells(headings, cells, _aligned_title_rows(text[: header.start()].splitlines()), source, stem)


def _without_notes(body: str, separator: str) -> tuple[str, list[list[str]]]:
    """The table's rows, and the notes below them. Comments and rules are not worth reporting."""
    last_lines = body.rsplit("\n", NOTES_WITHIN)[-NOTES_WITHIN:]
    rows = [_split_line(line[:_LONGEST_LINE], separator) for line in last_lines]
    if separator == ALIGNED:  # a line without a number is one run of words
        rows = [row if any(re.match(r"[-+.]?\d", cell) for cell in row) else [" ".join(row)] for row in rows]
    count = count_notes_below(rows)
    notes = rows[len(rows) - count :]
    if not any(cell for row in notes for cell in row):
        return body, []
    table = body.rsplit("\n", count)[0]
    ends_inside_quotes = table.count('"') % 2 == 1
    if ends_inside_quotes:
        return body, []
    return table + "\n", [row for row in notes if not _is_comment(row)]


def _is_comment(row: list[str]) -> bool:
    return bool(row) and re.match(_COMMENT_OR_RULE, row[0] + " ") is not None


def _depth_after_names(headings: list[str]) -> int | None:
    """Where the depths are, in a table that begins with another column."""
    meanings = [meaning(split_unit(heading[:100])[0]) for heading in headings]
    depths = [index for index, each in enumerate(meanings) if each in ("depth", "top")]
    if depths:
        return depths[0] or None
    return len(headings) - 1 if meanings[:1] == ["well"] else None


def read_cells(body: str, separator: str, width: int, depth_column: int | None = None) -> pd.DataFrame:
    """Rows of text cells. Short rows are padded, but a long or (where spaces separate) short one has slipped.

    A row with a number in `depth_column` is no comment, though it begin with a name such as "# 2 Smith".
    """
    cells = _cells_with_spare_columns(body, separator, width)
    is_comment = cells[0].str.match(_COMMENT_OR_RULE) & ~cells[0].str.match(_EXCEL_ERROR)
    if depth_column and is_comment.any():
        has_depth = cells[depth_column].str.fullmatch(r"-?\d[\d., ]*")
        is_comment &= ~has_depth | (cells[0] == "#")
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
    index = find_header_row(rows)
    header = rows[index]
    names_a_depth = header_merit(header) > 0
    below = [row for row in rows[index + 1 :] if row and not _is_comment(row)]
    # A comma in a comment or a note does not part the table's columns.
    parts_the_rows = any(len(row) > 1 for row in below) if below else names_a_depth or index == 0
    is_delimited = len(header) > 1 and separator != ALIGNED and parts_the_rows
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


def _aligned_title_rows(lines: list[str]) -> list[list[str]]:
    """A line such as "Well name: Elm 1" stays whole."""
    return [[" ".join(line.split())] if re.search("[:=]", line) else line.split() for line in lines]


def _fixed_width_cells(header_line: str, body: str) -> tuple[list[str], pd.DataFrame]:
    """Aligned columns whose cells hold single spaces, as in "Flint 6", are parted by two or more."""
    headings = re.split(r" {2,}", header_line.rstrip("\n").strip(" "))
    trimmed = re.sub(r"(?m)^ +| +$", "", body)
    tabbed = re.sub(r" {2,}", "\t", trimmed)
    cells = read_cells(tabbed, "\t", len(headings), _depth_after_names(headings))
    if cells.iloc[:, -1].isna().any():
        raise Refusal(f"some rows have fewer values than the {len(headings)} columns of the header.")
    return headings, cells
