"""A predicted column as LAS 2.0."""

import io
from collections.abc import Sequence

import lasio
import numpy as np

from litho_core.wells.units import from_metres
from litho_core.wells.well import Well


def lithology_las(
    well: Well,
    unit: str,
    classes: Sequence[str],
    called: np.ndarray,
    p: np.ndarray,
    blind: np.ndarray,
    remarks: Sequence[str],
) -> bytes:
    """LITH counts the classes from 1, with its legend in ~Parameter. `called` counts from 0, and is -1 for none."""
    las, depth, known = lasio.LASFile(), from_metres(well.depth, unit), called >= 0
    del las.version["DLM"]  # a LAS 3 item
    las.well["NULL"].value, las.well["WELL"].value, las.well["UWI"].value = -999.25, well.name, well.uwi
    las.append_curve("DEPT", depth, {"m": "M", "ft": "F"}[unit], "Measured depth")
    las.append_curve("LITH", np.where(known, called + 1, np.nan), descr="Predicted lithology, see the LITH parameters")
    las.append_curve("CONFIDENCE", np.where(known, p[np.arange(len(p)), called], np.nan), descr="Probability of LITH")
    las.append_curve("BLIND", np.where(known, blind, np.nan), descr="1 where a fit that left this depth out is used")
    for code, name in enumerate((name.replace(":", ";") for name in classes), 1):  # a colon would end the field
        las.append_curve(f"P_{code}", p[:, code - 1].astype(float), descr=f"Probability of {name}")
        las.params.append(lasio.HeaderItem(f"LITH{code}", "", code, name))
    las.other = "\n".join(f"Note {number}. {remark}" for number, remark in enumerate(remarks, 1))
    steps = np.diff(depth)
    step = round(float(steps.mean()), 5) if len(steps) and np.ptp(steps) < 2e-4 else 0.0  # 0 means uneven
    ends = {"STRT": f"{depth[0]:.5f}", "STOP": f"{depth[-1]:.5f}", "STEP": f"{step:.5f}"}
    las.write(
        text := io.StringIO(), version=2, wrap=False, fmt="%.4f", column_fmt={0: "%.5f", 1: "%d", 3: "%d"}, **ends
    )
    written = text.getvalue().replace("\n", "\r\n")
    return written.encode("ascii" if written.isascii() else "utf-8-sig")
