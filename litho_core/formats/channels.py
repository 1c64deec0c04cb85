"""What DLIS and LIS have in common: dlisio opens them, and gives each channel as an array."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from dlisio import common

from litho_core.formats.sheet import SheetColumn
from litho_core.wells import units
from litho_core.wells.curves import VERTICAL_DEPTHS

NOT_ONE_NUMBER = "is left out: it is not a single number at each depth."
_ENCODINGS = ["cp1252", "latin1"]  # tried in turn where text is not UTF-8
_SCALED_UNIT = r"(?P<scale>\d*\.?\d+) *(?P<unit>\D+)"  # such as 0.5 mm


@contextmanager
def path_for_dlisio(raw: bytes) -> Iterator[str]:
    """dlisio needs a real file."""
    common.set_encodings(_ENCODINGS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(raw)
        yield str(path)


def is_one_number_a_row(values: np.ndarray) -> bool:
    return values.ndim == 1 and values.dtype.kind in ("f", "i", "u")  # floats, or signed or unsigned integers


def as_index(first: SheetColumn, index_type: str = "") -> SheetColumn:
    """The first channel is the index, whatever its name."""
    is_vertical = "VERTICAL" in index_type or first.name.upper() in VERTICAL_DEPTHS
    scale, unit = scale_and_unit(first.unit)
    return replace(first, name="TVD" if is_vertical else "DEPTH", cells=first.cells * scale, unit=unit)


def scale_and_unit(written: str) -> tuple[float, str]:
    """A unit such as 0.5 mm, as 0.5 and mm."""
    scaled = re.fullmatch(_SCALED_UNIT, written.strip())
    if scaled and not units.is_known(written):
        return float(scaled["scale"]), scaled["unit"]
    return 1.0, written
