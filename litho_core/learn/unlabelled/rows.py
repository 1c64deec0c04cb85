"""A well's readings as rows."""

import numpy as np

from litho_core.learn.features import Inputs
from litho_core.wells.sampling import evenly
from litho_core.wells.well import Well


def logged_rows(
    well: Well, inputs: Inputs, wanted: np.ndarray | bool = True, most: int | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the wanted rows that have a reading, and their features."""
    readings = inputs.readings(well)
    rows = np.flatnonzero(inputs.logged(readings) & wanted)
    if most is not None:
        rows = rows[evenly(len(rows), most)]
    return rows, inputs.matrix(well, readings, rows)
