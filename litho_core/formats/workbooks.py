"""Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator

import pandas as pd

from litho_core import importing
from litho_core.formats.archives import ZIP_SIGNATURE
from litho_core.formats.sheet import Sheet
from litho_core.formats.tables import (
    HEADER_WITHIN,
    NOTES_WITHIN,
    count_notes_below,
    find_header_row,
    sheet_from_cells,
    with_notes_below,
)
from litho_core.wells import limits
from litho_core.wells.names import fold, tidy

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_DEFAULT_TAB_NAMES = (
    "sheet|worksheet|tabelle|feuil|feuille|hoja|planilha|plan|folha|foglio|full|blad|ark|taul|arkusz|list|hárok|munka"
    "|munkalap|foaie|sayfa|leht|lapa|lapas|lembar|trang[ _]tính|лист|аркуш|φύλλο|工作表|シート|시트|ورقة|גיליון|แผ่นงาน"
)
_CONTENTS = "data|dados|datos|daten|données|данные|数据|table|logs?|curves|tops|surveys?|core.*|lith.*"
_NAMES_NO_WELL = rf"({_DEFAULT_TAB_NAMES}|{_CONTENTS})\s*\d*( \(\d+\))?"  # a copy is "Sheet1 (2)"


def looks_like_workbook(raw: bytes) -> bool:
    """To be asked once a zip of files has been ruled out."""
    return raw.startswith((ZIP_SIGNATURE, _XLS_SIGNATURE))


def read_workbook(raw: bytes, source: str, stem: str) -> Iterator[Sheet]:
    with importing:
        from python_calamine import CalamineWorkbook

    if raw.startswith(ZIP_SIGNATURE):
        _require_tabs_within_limits(raw)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    tabs = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    filled_tabs = [tab for tab in tabs if tab.height]
    for tab in filled_tabs:
        limits.require_table_within(tab.height, tab.width)
        rows = [[_as_text(cell) for cell in row] for row in tab.to_python()]
        tab_source = source if len(filled_tabs) == 1 else f"{source} [{tab.name}]"
        yield _sheet_from_rows(rows, tab_source, _fallback_name(tab.name, stem))


def _sheet_from_rows(rows: list[list[str]], source: str, fallback_name: str) -> Sheet:
    header = find_header_row(rows[:HEADER_WITHIN])
    width = len(rows[0])
    end = len(rows) - count_notes_below(rows[header + 1 :][-NOTES_WITHIN:])
    cells = pd.DataFrame(rows[header + 1 : end], columns=range(width), dtype="str").replace("", None)
    sheet = sheet_from_cells(rows[header], cells, rows[:header], source, fallback_name)
    return with_notes_below(sheet, rows[end:])


def _fallback_name(tab_name: str, stem: str) -> str:
    """A tab is often named for its well. One called "Sheet1" is not, and the file's name is the better guess."""
    if re.fullmatch(_NAMES_NO_WELL, fold(tab_name)):
        return stem
    return tidy(tab_name)


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def _require_tabs_within_limits(raw: bytes) -> None:
    """The Excel reader makes room for every cell up to the furthest, so one stray cell could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                xml = archive.read(name)
                limits.require_table_within(_last_row(xml), _last_column(xml))


def _last_row(xml: bytes) -> int:
    row_numbers = re.findall(rb'row r="(\d{1,9})', xml)
    return max(map(int, row_numbers), default=0)


def _last_column(xml: bytes) -> int:
    """Never less than Z: the columns of one letter are too few to matter, and their cells too many to list."""
    beyond_z = set(re.findall(rb' r="([A-Z]{2,3})\d', xml))
    return max(_column_number(letters) for letters in {b"Z", *beyond_z})


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + (letter - ord("A") + 1)
    return number
