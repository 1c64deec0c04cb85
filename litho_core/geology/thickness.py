"""True vertical depth, and net reservoir thickness."""

from collections.abc import Callable, Collection

import numpy as np

from litho_core.wells.intervals import Intervals
from litho_core.wells.well import Well

DepthMap = Callable[[np.ndarray], np.ndarray]


def vertical_depth(well: Well) -> tuple[DepthMap, str]:
    """Measured depth to TVD where the well has a TVD curve or a survey, else to itself; and which it is."""
    for name in ("TVD", "TVDKB", "TVDRT", "TVDSS", "SSTVD"):
        if (known := np.isfinite(well.readings(name))).sum() > 1:
            tvd = well.readings(name)[known]
            return _along(well.depth[known], tvd if tvd[-1] > tvd[0] else -tvd), "TVD"
    if len(well.survey) > 1:
        import wellpathpy

        md, inclination, azimuth = np.array(well.survey).T
        # A station every metre keeps the straight lines drawn between stations close to the arc.
        fine = np.linspace(md[0], md[-1], int(min(md[-1] - md[0], 20_000)) + 2)
        path = wellpathpy.deviation(md, inclination, azimuth % 360).minimum_curvature().resample(depths=fine)
        return _along(fine[: len(path.depth)], path.depth + md[0]), "TVD"
    return lambda depth: depth, "MD"


def _along(md: np.ndarray, tvd: np.ndarray) -> DepthMap:
    """Beyond its ends the hole goes straight on."""
    slopes = np.diff(tvd)[[0, -1]] / np.diff(md)[[0, -1]]
    md, tvd = np.r_[md[0] - 1e5, md, md[-1] + 1e5], np.r_[tvd[0] - 1e5 * slopes[0], tvd, tvd[-1] + 1e5 * slopes[1]]
    return lambda depth: np.interp(depth, md, tvd)


def net_and_gross(beds: Intervals, reservoir: Collection[str], vertical: DepthMap) -> tuple[float, float]:
    thickness = np.abs(vertical(beds.base) - vertical(beds.top))
    return float(thickness[np.isin(beds.label, list(reservoir))].sum()), float(thickness.sum())
