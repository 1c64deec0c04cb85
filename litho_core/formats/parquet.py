"""Parquet tables, read as the same table would be from CSV."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from litho_core.formats.sheet import Sheet
from litho_core.formats.tables import sheet_from_cells
from litho_core.wells import limits
from litho_core.wells.problems import Dialogue, Refusal

_UNNAMED_INDEX = "__index_level_"  # how pandas begins the name that it makes up for one
_NOT_A_CELL = "is left out: it is not a single number or text in each row."


def read_parquet(raw: bytes, source: str, stem: str, dialogue: Dialogue) -> Sheet:
    try:
        file = pq.ParquetFile(pa.BufferReader(raw), page_checksum_verification=True)
        _require_within_limits(file.metadata)
        nested = [field.name for field in file.schema_arrow if pa.types.is_nested(field.type)]
        flat = [name for name in dict.fromkeys(file.schema_arrow.names) if name not in nested]
        table = file.read(flat, use_threads=False)  # one row of a list column can hold any number of values
        table.validate(full=True)
        columns = list(_index_first(table))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise Refusal("the Parquet file is damaged or cut short. Copy or export it again.") from error

    for heading in nested:
        dialogue.note(source, f"{heading} {_NOT_A_CELL}")
    headings = []
    kept = []
    for heading, values in columns:
        cells = _cells(values)
        if cells is None:
            dialogue.note(source, f"{heading} {_NOT_A_CELL}")
        else:
            headings.append(heading)
            kept.append(cells)
    return sheet_from_cells(headings, pd.DataFrame(dict(enumerate(kept)), copy=False), [], source, stem)


def _require_within_limits(metadata: pq.FileMetaData) -> None:
    """A small file can unpack to a huge table.

    The sizes are those of whole row groups: asking pyarrow about a damaged column chunk aborts the process.
    """
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    limits.require_table_within(sum(group.num_rows for group in groups), metadata.num_columns)
    unpacked_bytes = sum(group.total_byte_size for group in groups)
    limits.require_within(unpacked_bytes, limits.UNPACKED_BYTES, "unpacked bytes")


def _index_first(table: pa.Table) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """Each heading and column. pandas stores its index last or, if it counts in even steps, only as a range."""
    levels = (table.schema.pandas_metadata or {}).get("index_columns", [])
    for level in levels:
        if level in table.column_names:
            yield "" if level.startswith(_UNNAMED_INDEX) else level, table[level]
        elif isinstance(level, dict) and level.get("name") is not None:
            steps = range(level["start"], level["stop"], level["step"])
            if len(steps) == table.num_rows:  # other programs keep the range when they drop rows
                yield str(level["name"]), pa.chunked_array([steps], pa.int64())
    for name, values in zip(table.column_names, table.columns, strict=True):
        if name not in levels:
            yield name, values


def _cells(values: pa.ChunkedArray) -> pd.Series | None:
    """Floats stay numbers, and the rest is text. None for what no cell can hold, such as an image."""
    if pa.types.is_float64(values.type):
        return pd.Series(values.to_numpy())
    try:
        texts = values.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
    if pa.types.is_floating(values.type):
        return _cells(texts.cast(pa.float64()))  # by way of text, a single-precision 0.1 stays 0.1
    if pa.types.is_boolean(values.type):
        texts = pc.utf8_capitalize(texts)
    return pd.Series(texts, dtype="str").replace("", None)
