"""CSV, TSV, aligned text and Excel sheets."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import pandas as pd

from litho_core.formats.headings import meaning, split_unit
from litho_core.formats.sheet import Column, Sheet, Unrecognised
from litho_core.wells import limits, units
from litho_core.wells.names import fold, tidy
from litho_core.wells.problems import Refusal

ALIGNED = r"\s+"
_HEADER_WITHIN = 100
_SUMMARY_ROW = r"(?i)\s*((grand |sub)?totals?|sum|average|合计|итого):?\s*"


def read_text_table(text: str, source: str, stem: str) -> Sheet:
    lines = [line[:100_000] for line in islice(io.StringIO(text), _HEADER_WITHIN)]
    options = {mark: [_cells(line, mark) for line in lines] for mark in ("\t", ";", ",", "|", ALIGNED)}
    mark = max(options, key=lambda mark: _separator_merit(options[mark], mark))
    header = _header_row(options[mark])
    body = text.split("\n", header + 1)[-1] if len(lines) > header + 1 else ""
    names = options[mark][header]
    if mark == ALIGNED:  # "GR (gAPI)" is one heading, and a comment mark is none
        names = _cells(re.sub(r"\s+(?=[(\[])|^\s*#\s", "", lines[header]), mark)
        if max(map(len, options[mark][header + 1 :]), default=0) != len(names):
            return _sheet(*_fixed_width("\n".join([lines[header].rstrip("\n"), body])), [], source, stem)
    limits.require_table_within(body.count("\n"), len(names))
    return _sheet(names, read_cells(body, mark, len(names)), options[mark][:header], source, stem)


def read_cells(body: str, separator: str, width: int) -> pd.DataFrame:
    """Rows of text cells. Short rows are padded, but a long or (where spaces separate) short one has slipped."""
    padded = (" x" if separator == ALIGNED else separator + "x") * (width + 1)  # fixes the width pandas expects
    try:
        chunks = pd.read_csv(
            io.StringIO(f"x{padded}\n{body}"), sep=separator, dtype="str", header=None, skipinitialspace=True,
            keep_default_na=False, na_values=[""], chunksize=100_000,
        )  # fmt: skip
        cells = pd.concat(chunks, ignore_index=True).iloc[1:]
    except pd.errors.ParserError as error:
        raise Refusal(f"the rows do not match the {width} columns of the header ({str(error).strip()}).") from error
    cells = cells[~cells[0].str.match(r"#(\s|[A-Za-z]{2})|```|[-=]{3,}\s*$") | cells[0].str.match("#N/A|#[A-Z]+[!?]")]
    slipped = cells.iloc[:, width:].apply(lambda column: column.str.strip().str.len() > 0).any(axis=1)
    if separator == ALIGNED:
        slipped |= cells[width - 1].isna()
    if slipped.any():
        found = cells[slipped].iloc[0].notna().sum()
        raise Refusal(f"data row {slipped.idxmax()} has {found} values, but {width} columns are expected.")
    return cells.iloc[:, :width]


def read_workbook(raw: bytes, source: str, stem: str) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    filled = [
        sheet
        for name in workbook.sheet_names
        if (sheet := workbook.get_sheet_by_name(name, load_merged_cells=False)).height
    ]
    for sheet in filled:
        limits.require_table_within(sheet.height, sheet.width)
        rows = [[_as_text(cell) for cell in row] for row in sheet.to_python()]
        header = _header_row(rows[:_HEADER_WITHIN])
        cells = pd.DataFrame(rows[header + 1 :], columns=range(len(rows[0])), dtype="str").replace("", None)
        generic = re.fullmatch(
            r"(sheet|tabelle|feuil|hoja|ark|лист|工作表|data|logs?|core.*|lith.*)\s*\d*", fold(sheet.name)
        )
        named = source if len(filled) == 1 else f"{source} [{sheet.name}]"
        yield _sheet(rows[header], cells, rows[:header], named, stem if generic else tidy(sheet.name))


def _as_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _cells(line: str, separator: str) -> list[str]:
    if separator == ALIGNED:
        line, separator = " ".join(line.split()), " "
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _separator_merit(rows: list[list[str]], mark: str) -> tuple[bool, bool, int]:
    header = rows[_header_row(rows)]
    return len(header) > 1 and mark != ALIGNED, _header_merit(header) > 0, len(header)


def _header_merit(row: list[str]) -> int:
    meanings = {meaning(split_unit(cell[:100])[0]) for cell in row[: limits.COLUMNS]}
    filled = [cell for cell in row if cell.strip()]
    has_number = any(re.fullmatch(r"\s*-?\d+[.,]\d+\s*", cell) for cell in filled)
    return len(filled) if meanings & {"depth", "top"} and len(filled) > 1 and not has_number else 0


def _header_row(rows: list[list[str]]) -> int:
    """The last row above the numbers that names a depth; failing that, the first of the widest."""
    header = None
    for index, row in enumerate(rows):
        is_full = header is not None and 2 * sum(map(bool, row)) > _header_merit(rows[header])
        if _header_merit(row) and (header is None or not _has_number(row)):
            header = index
        elif is_full and _has_number(row):
            break
    return max(range(len(rows)), key=lambda index: sum(map(bool, rows[index]))) if header is None else header


def _fixed_width(text: str) -> tuple[list[str], pd.DataFrame]:
    """Aligned columns whose cells hold single spaces, as in "Flint 6", are parted by two or more."""
    heading, _, body = re.sub(r"(?m)^ +| +$", "", text).partition("\n")
    names = re.split(r" {2,}", heading)
    cells = read_cells(re.sub(r" {2,}", "\t", body), "\t", len(names))
    if cells.iloc[:, -1].isna().any():
        raise Refusal(f"some rows have fewer values than the {len(names)} columns of the header.")
    return names, cells


def _sheet(names: list[str], cells: pd.DataFrame, above: list[list[str]], source: str, name: str) -> Sheet:
    cells = cells.dropna(how="all")
    headings = [split_unit(tidy(heading)) for heading in names]
    skipped = pd.Series(False, cells.index)
    for index, (heading, _) in enumerate(headings):
        if index == 0 or meaning(heading) in ("well", "depth", "top"):
            skipped |= cells[index].str.fullmatch(_SUMMARY_ROW) | (cells[index].str.strip() == names[index].strip())
    cells = cells[~skipped]
    if len(cells) and _is_units_row(first := cells.iloc[0].fillna("").tolist()):
        headings = [
            (heading, unit or cell.strip("()[] ")) for (heading, unit), cell in zip(headings, first, strict=True)
        ]
        cells = cells.iloc[1:]
    columns = [
        Column(heading or "Unnamed", cells[index].reset_index(drop=True), unit)
        for index, (heading, unit) in enumerate(headings)
        if heading or cells[index].notna().any()
    ]
    return _with_title_facts(Sheet(source, columns, name), above)


def _has_number(row: list[str]) -> bool:
    return any(re.fullmatch(r"\s*-?\d[\d.,]*\s*", cell) for cell in row)


def _is_units_row(row: list[str]) -> bool:
    return any(map(units.is_known, row)) and not _has_number(row)


def _with_title_facts(sheet: Sheet, above: list[list[str]]) -> Sheet:
    """Rows above the header sometimes state the well or the depth unit."""
    for row in above:
        cells = [cell.strip() for cell in row if cell.strip()]
        fact = re.fullmatch(r"[# ]*([^:=\t]+)[:=\t][:=\s]*([^\t]+)", "\t".join(cells)[:200])
        if fact and meaning(fact[1]) == "well":
            sheet = replace(sheet, well=tidy(fact[2]))
        elif fact and re.fullmatch(r"(depth )?units?", fold(fact[1])):
            sheet = replace(sheet, depth_units=(fact[2],))
    return sheet


def require_rows(sheet: Sheet) -> None:
    if not sheet.columns or not len(sheet.columns[0].cells):
        raise Unrecognised("there are no data rows below the header.")
