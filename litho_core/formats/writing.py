"""Tables out, as CSV and Excel. A name that looks like a formula stays text in both."""

import codecs
from collections.abc import Iterable
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

_EXCEL_ROWS = 1_048_576


def write_csv(tables: Iterable[pa.Table], out: BinaryIO, names: Iterable[str] = ()) -> None:
    """Tables with the same columns, one after another. Excel needs a mark to read non-ASCII `names` as UTF-8."""
    if not all(name.isascii() for name in names):
        out.write(codecs.BOM_UTF8)
    for number, table in enumerate(tables):
        if number == 0:
            out.write(_csv_header(table))
        out.write(_csv_rows(table))


def _csv_header(table: pa.Table) -> bytes:
    names = _inert(pa.chunked_array([table.column_names])).to_pylist()
    quoted = ('"' + name.replace('"', '""') + '"' if set(name) & set('",;\n') else name for name in names)
    return ",".join(quoted).encode() + b"\n"


def _csv_rows(table: pa.Table) -> bytes:
    sink, safe = pa.BufferOutputStream(), pa.table([_inert(column) for column in table.columns], table.column_names)
    pyarrow.csv.write_csv(safe, sink, pyarrow.csv.WriteOptions(include_header=False))
    return bytes(sink.getvalue())


def _inert(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """A leading apostrophe stops a spreadsheet from running a cell. Import takes it off again."""
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    coded = pc.dictionary_encode(column.combine_chunks())
    texts = coded.dictionary
    risky = pc.and_not(pc.match_substring_regex(texts, r"^[=+\-@]"), pc.match_substring_regex(texts, r"^[-+][\d.]+$"))
    return pc.if_else(risky, pc.replace_substring_regex(texts, "^(.)", r"'\1"), texts).take(coded.indices)


def write_excel(tables: Iterable[pa.Table], out: BinaryIO) -> None:
    from xlsxwriter import Workbook

    with Workbook(out, {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        row, bold = _EXCEL_ROWS, workbook.add_format({"bold": True})
        for table in tables:
            for values in zip(*(column.to_pylist() for column in table.columns), strict=True):
                if row == _EXCEL_ROWS:
                    sheet, row = workbook.add_worksheet(), 1
                    sheet.add_write_handler(str, lambda own, *cell: own.write_string(*cell))  # even {=1+1}
                    sheet.write_row(0, 0, table.column_names, bold)
                    sheet.set_column(0, len(values) - 1, 16)
                    sheet.freeze_panes(1, 0)
                sheet.write_row(row, 0, values)
                row += 1
