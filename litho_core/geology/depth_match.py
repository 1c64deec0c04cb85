"""Suggest how far core should move to line up with the logs."""

import numpy as np

from litho_core.wells.curves import on_scale
from litho_core.wells.intervals import Intervals
from litho_core.wells.sampling import typical_step
from litho_core.wells.well import Well


def match_by_shift(well: Well, core: Intervals, curves: list[str], reach: float = 5.0) -> tuple[np.ndarray, np.ndarray]:
    """Shifts in metres, smallest first, and the share of the curves' variance that the classes explain at each."""
    step = max(typical_step(well.depth), reach / 100)
    shifts = np.array(sorted(np.round(np.arange(-int(reach / step), int(reach / step) + 1) * step, 4), key=abs))
    near = (well.depth >= core.top.min() - reach) & (well.depth <= core.base.max() + reach)
    logs = [on_scale(well.readings(name)[near], well.curves[name].logarithmic) for name in curves if name in well.logs]
    codes = np.unique(core.label, return_inverse=True)[1]
    scores = []
    for shift in shifts:
        index = core.shifted(shift).index_at(well.depth[near])
        scores.append(np.mean([_explained(values[index >= 0], codes[index[index >= 0]]) for values in logs] or [0]))
    return shifts, np.array(scores)


def _explained(values: np.ndarray, codes: np.ndarray) -> float:
    codes, values = codes[np.isfinite(values)], values[np.isfinite(values)]
    if len(values) < 10 or not values.std():
        return 0.0
    means = np.bincount(codes, values) / np.bincount(codes).clip(min=1)
    return float(means[codes].var() / values.var())
