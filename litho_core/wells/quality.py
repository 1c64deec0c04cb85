"""Samples whose readings should not be trusted."""

import numpy as np

from litho_core.wells.curves import ROLES
from litho_core.wells.sampling import runs
from litho_core.wells.well import Well

FLAGS = {
    "Washout": "The hole is over 2 in wider than the bit, so density and neutron read mud.",
    "Impossible": "A reading that no rock gives.",
    "Flat line": "A curve repeats one value for 3 m and 20 samples or more: a stuck tool, or padding.",
}


def flags(well: Well) -> dict[str, np.ndarray]:
    """For each kind of flag, the samples that have it."""
    impossible, flat = np.zeros((2, len(well.logs)), dtype=bool)
    for name in ROLES.keys() & well.curves.keys():
        values, (lowest, highest) = well.readings(name), ROLES[name].possible
        impossible |= (values < lowest) | (values > highest)
        if name not in ("CALI", "DRHO"):  # these are rightly flat in good hole
            starts, stops = runs(values)
            long = (stops - starts >= 20) & (well.depth[stops - 1] - well.depth[starts] >= 3)
            flat |= np.repeat(long, stops - starts)
    return dict(zip(FLAGS, (_washout(well), impossible, flat), strict=True))


def _washout(well: Well) -> np.ndarray:
    caliper, bit = well.readings("CALI"), well.readings("BS")
    bit = np.where(bit > 40, bit / 25.4, bit)  # no bit is 40 in wide, so that is millimetres
    if np.isfinite(caliper[np.isnan(bit)]).any():
        from scipy.ndimage import minimum_filter1d

        # Tight hole stands for the bit size. Taking the wider of above and below allows for a change of bit.
        tightest = minimum_filter1d(np.where(caliper > 2, caliper, np.inf), 201)
        rows = np.arange(len(caliper))
        above, below = (tightest[(rows + offset).clip(0, len(rows) - 1)] for offset in (-100, 100))
        bit = np.where(np.isnan(bit), np.maximum(above, below), bit)
    return caliper - bit > 2
