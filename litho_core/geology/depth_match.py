"""Suggest how far core should move to line up with the logs."""

import numpy as np

from litho_core.wells.curves import on_scale
from litho_core.wells.intervals import Intervals
from litho_core.wells.sampling import typical_step
from litho_core.wells.well import Well

_MOST_SHIFTS_EACH_WAY = 100
_FEWEST_SAMPLES = 10


def match_by_shift(well: Well, core: Intervals, curves: list[str], reach: float = 5.0) -> tuple[np.ndarray, np.ndarray]:
    """Shifts in metres, smallest first, and the share of the curves' variance that the classes explain at each."""
    shifts = _shifts_to_try(typical_step(well.depth), reach)
    near_core = (well.depth >= core.top.min() - reach) & (well.depth <= core.base.max() + reach)
    depth = well.depth[near_core]
    present = [name for name in curves if name in well.logs]
    logs = [on_scale(well.readings(name)[near_core], well.curves[name].logarithmic) for name in present]
    _, class_of_bed = np.unique(core.label, return_inverse=True)

    scores = []
    for shift in shifts:
        bed = core.shifted(shift).index_at(depth)
        is_cored = bed >= 0
        classes = class_of_bed[bed[is_cored]]
        shares = [_variance_explained(values[is_cored], classes) for values in logs]
        scores.append(np.mean(shares) if shares else 0.0)
    return shifts, np.array(scores)


def _shifts_to_try(log_step: float, reach: float) -> np.ndarray:
    """Smallest first, so that the smallest of several equally good shifts is the one found."""
    step = max(log_step, reach / _MOST_SHIFTS_EACH_WAY)
    each_way = int(reach / step)
    shifts = np.round(np.arange(-each_way, each_way + 1) * step, 4)
    return np.array(sorted(shifts, key=abs))


def _variance_explained(values: np.ndarray, classes: np.ndarray) -> float:
    """The share of a curve's variance that lies between the classes' means."""
    known = np.isfinite(values)
    values = values[known]
    classes = classes[known]
    if len(values) < _FEWEST_SAMPLES or values.std() == 0:
        return 0.0
    sums = np.bincount(classes, weights=values)
    counts = np.bincount(classes).clip(min=1)
    class_means = sums / counts
    return float(class_means[classes].var() / values.var())
