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

_WASHOUT_INCHES = 2
_FLAT_METRES = 3
_FLAT_SAMPLES = 20
_RIGHTLY_FLAT = ("CALI", "DRHO")  # in good hole
_WIDEST_BIT_INCHES = 40  # a larger size is in millimetres
_NARROWEST_HOLE_INCHES = 2  # below this the caliper is closed
_MILLIMETRES_AN_INCH = 25.4
_TIGHT_HOLE_REACH = 100  # samples


def flags(well: Well) -> dict[str, np.ndarray]:
    """For each kind of flag, the samples that have it."""
    impossible = np.zeros(len(well.logs), dtype=bool)
    flat = np.zeros(len(well.logs), dtype=bool)
    for name in ROLES.keys() & well.curves.keys():
        values = well.readings(name)
        lowest, highest = ROLES[name].possible
        impossible |= (values < lowest) | (values > highest)
        if name not in _RIGHTLY_FLAT:
            flat |= _flat_line(well.depth, values)
    return {"Washout": _washout(well), "Impossible": impossible, "Flat line": flat}


def _flat_line(depth: np.ndarray, values: np.ndarray) -> np.ndarray:
    starts, stops = runs(values)
    samples = stops - starts
    metres = depth[stops - 1] - depth[starts]
    is_long = (samples >= _FLAT_SAMPLES) & (metres >= _FLAT_METRES)
    return np.repeat(is_long, samples)


def _washout(well: Well) -> np.ndarray:
    caliper = well.readings("CALI")
    bit = well.readings("BS")
    bit = np.where(bit > _WIDEST_BIT_INCHES, bit / _MILLIMETRES_AN_INCH, bit)
    lacks_bit = np.isnan(bit)
    if np.isfinite(caliper[lacks_bit]).any():
        bit = np.where(lacks_bit, _bit_from_caliper(caliper), bit)
    return caliper - bit > _WASHOUT_INCHES


def _bit_from_caliper(caliper: np.ndarray) -> np.ndarray:
    """Tight hole stands for the bit size. Taking the wider of above and below allows for a change of bit."""
    from scipy.ndimage import minimum_filter1d

    open_caliper = np.where(caliper > _NARROWEST_HOLE_INCHES, caliper, np.inf)
    tightest = minimum_filter1d(open_caliper, size=2 * _TIGHT_HOLE_REACH + 1)
    rows = np.arange(len(caliper))
    above = tightest.take(rows - _TIGHT_HOLE_REACH, mode="clip")
    below = tightest.take(rows + _TIGHT_HOLE_REACH, mode="clip")
    return np.maximum(above, below)
