"""DLIS, through dlisio: the frames indexed by depth, without their array channels."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from dlisio import common, dlis

from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells import limits, units
from litho_core.wells.curves import MATRIX_PARAMETERS, VERTICAL_DEPTHS, stated_matrix
from litho_core.wells.names import is_placeholder, tidy
from litho_core.wells.problems import Dialogue, Refusal

_ENCODINGS = ["cp1252", "latin1"]  # tried in turn where text is not UTF-8
_SCALED_UNIT = r"(?P<scale>\d*\.?\d+) *(?P<unit>\D+)"  # such as 0.5 mm


def read_dlis(raw: bytes, source: str, stem: str, dialogue: Dialogue) -> list[Sheet]:
    common.set_encodings(_ENCODINGS)
    sheets: list[Sheet] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload.dlis")  # dlisio needs a real file
        path.write_bytes(raw)
        with dlis.load(str(path)) as logical_files:
            for file in logical_files:
                sheets.extend(_depth_frames(file, source, stem, dialogue))
    if not sheets:
        raise Refusal("the DLIS file has no frame indexed by depth.")
    return sheets


def _depth_frames(file: dlis.LogicalFile, source: str, stem: str, dialogue: Dialogue) -> Iterator[Sheet]:
    well = _well_name(file)
    matrix = _neutron_matrix(file)
    for frame in file.frames:
        frame_source = f"{source} [{frame.name}]"
        if "DEPTH" not in str(frame.index_type):
            dialogue.note(frame_source, "Left out: the frame is not indexed by depth.")
            continue
        columns = _channel_columns(frame, frame_source, dialogue)
        yield Sheet(
            frame_source,
            columns,
            fallback_name=stem,
            well=well,
            other_names=(stem,),
            from_log_file=True,
            neutron_matrix=matrix,
        )


def _well_name(file: dlis.LogicalFile) -> str:
    origin = next(iter(file.origins), None)
    if not origin:
        return ""
    name = tidy(str(origin.well_name or ""))
    return "" if is_placeholder(name) else name


def _neutron_matrix(file: dlis.LogicalFile) -> str:
    parameters = file.find("PARAMETER", "|".join(f"{name}$" for name in MATRIX_PARAMETERS))
    return stated_matrix({each.name.upper(): str(each.values.flat[0]) for each in parameters if each.values.size})


def _channel_columns(frame: dlis.Frame, source: str, dialogue: Dialogue) -> list[SheetColumn]:
    data = frame.curves(strict=False)
    limits.require_table_within(len(data), len(frame.channels))
    fields = data.dtype.names[1:]  # the first field counts frames
    columns = []
    for channel, field in zip(frame.channels, fields, strict=True):
        if not _is_one_number_a_row(data[field]):
            dialogue.note(source, f"{channel.name} is left out: it is not a single number at each depth.")
            continue
        values = pd.Series(data[field].astype(float))
        unit = str(channel.units or "")
        description = channel.long_name if isinstance(channel.long_name, str) else ""
        columns.append(SheetColumn(tidy(channel.name), values, unit, tidy(description)))
    if columns:
        columns[0] = _as_index(columns[0], str(frame.index_type))
    return columns


def _as_index(first: SheetColumn, index_type: str) -> SheetColumn:
    """A frame's first channel is its index, whatever its name."""
    is_vertical = "VERTICAL" in index_type or first.name.upper() in VERTICAL_DEPTHS
    index = replace(first, name="TVD" if is_vertical else "DEPTH")
    scaled = re.fullmatch(_SCALED_UNIT, index.unit.strip())
    if scaled and not units.is_known(index.unit):
        return replace(index, cells=index.cells * float(scaled["scale"]), unit=scaled["unit"])
    return index


def _is_one_number_a_row(values: np.ndarray) -> bool:
    return values.ndim == 1 and values.dtype.kind in ("f", "i", "u")  # floats, or signed or unsigned integers
