"""A predicted column as LAS 2.0."""

import io
from collections.abc import Sequence

import lasio
import numpy as np

from litho_core.wells.classes import LabelClass
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well

_DEPTH_UNITS = {"m": "M", "ft": "F"}
_UNEVEN_STEP = 0.0


def lithology_las(
    well: Well,
    unit: str,
    classes: Sequence[LabelClass],
    called: np.ndarray,
    p: np.ndarray,
    blind: np.ndarray,
    doubt: np.ndarray,
    remarks: Sequence[str],
) -> bytes:
    """LITH has the classes' codes, with its legend in ~Parameter. `called` numbers the classes, and is -1 for none."""
    depth = from_metres(well.depth, unit)
    has_class = called >= 0
    codes = np.array([each.code for each in classes])[called]
    confidence = p[np.arange(len(p)), called]

    las = lasio.LASFile()
    del las.version["DLM"]  # a LAS 3 item
    las.well["NULL"].value = -999.25
    las.well["WELL"].value = well.name
    las.well["UWI"].value = well.uwi
    las.append_curve("DEPT", depth, _DEPTH_UNITS[unit], "Measured depth")
    las.append_curve("LITH", np.where(has_class, codes, np.nan), descr="Predicted lithology, see the LITH parameters")
    las.append_curve("CONFIDENCE", np.where(has_class, confidence, np.nan), descr="Probability of LITH")
    las.append_curve("BLIND", np.where(has_class, blind, np.nan), descr="1 where the model never saw this core")
    for number, each in enumerate(classes):
        name = each.name.replace(":", ";")  # a colon would end the field
        las.append_curve(f"P_{each.code}", p[:, number].astype(float), descr=f"Probability of {name}")
        las.params.append(lasio.HeaderItem(f"LITH{each.code}", "", each.code, name))
    las.append_curve("DOUBT", doubt.astype(float), descr="0, or a sum of reasons, see the notes")
    las.other = "\n".join(f"Note {number}. {remark}" for number, remark in enumerate(remarks, 1))

    text = io.StringIO()
    formats = {0: "%.5f", 1: "%d", 3: "%d", len(las.curves) - 1: "%d"}  # DEPT, LITH, BLIND and DOUBT
    ends = {"STRT": f"{depth[0]:.5f}", "STOP": f"{depth[-1]:.5f}", "STEP": f"{_step(depth):.5f}"}
    las.write(text, version=2, wrap=False, fmt="%.4f", column_fmt=formats, **ends)
    written = text.getvalue().replace("\n", "\r\n")
    return written.encode("ascii" if written.isascii() else "utf-8-sig")


def _step(depth: np.ndarray) -> float:
    steps = np.diff(depth)
    is_even = len(steps) > 0 and np.ptp(steps) < 2e-4
    return round(float(steps.mean()), 5) if is_even else _UNEVEN_STEP
