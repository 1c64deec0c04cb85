"""DLIS, through dlisio: the frames indexed by depth, without their array channels."""

import tempfile
from pathlib import Path

import pandas as pd
from dlisio import dlis

from litho_core.formats.sheet import Column, Sheet
from litho_core.wells import limits
from litho_core.wells.names import tidy
from litho_core.wells.problems import Dialogue, Refusal


def read_dlis(raw: bytes, source: str, stem: str, dialogue: Dialogue) -> list[Sheet]:
    sheets = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload.dlis")  # dlisio needs a real file
        path.write_bytes(raw)
        with dlis.load(str(path)) as files:
            for file in files:
                origin = next(iter(file.origins), None)
                well = tidy(str(origin.well_name or "")) if origin else ""
                for frame in file.frames:
                    named = f"{source} [{frame.name}]"
                    if "DEPTH" not in str(frame.index_type):
                        dialogue.note(named, "Left out: the frame is not indexed by depth.")
                        continue
                    columns = _columns(frame, named, dialogue)
                    sheets.append(Sheet(named, columns, stem, well, other_names=(stem,), from_log_file=True))
    if not sheets:
        raise Refusal("the DLIS file has no frame indexed by depth.")
    return sheets


def _columns(frame: dlis.Frame, source: str, dialogue: Dialogue) -> list[Column]:
    data = frame.curves(strict=False)
    limits.require_table_within(len(data), len(frame.channels))
    columns = []
    for channel, field in zip(frame.channels, data.dtype.names[1:], strict=True):  # the first field counts frames
        if data[field].ndim > 1 or data[field].dtype.kind not in "fiu":
            dialogue.note(source, f"{channel.name} is left out: it is not a single number at each depth.")
            continue
        values = pd.Series(data[field].astype(float))
        description = channel.long_name if isinstance(channel.long_name, str) else ""
        columns.append(Column(tidy(channel.name), values, str(channel.units or ""), tidy(description)))
    if columns:
        columns[0].name = "DEPTH"
    return columns
