"""Samples whose readings should not be trusted."""

from collections.abc import Collection

import numpy as np

from litho_core import importing
from litho_core.wells import cleaning
from litho_core.wells.curves import ROLES
from litho_core.wells.well import Well

FLAGS = {
    "Washout": "The hole is over 2 in wider than the bit, so density and neutron read mud.",
    "Impossible": "A reading that no rock gives.",
    "Flat line": "A curve repeats one value for 3 m and 20 samples or more: a stuck tool, or padding.",
}

_WASHOUT_INCHES = 2
_CAVE_INCHES = 3
_MOST_CORRECTION = 0.15  # g/cm3
_READ_BY_A_PAD = ("RHOB", "NPHI", "PEF", "RXO")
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
        impossible |= cleaning.impossible(name, values)
        if name not in cleaning.OF_THE_HOLE:
            flat |= cleaning.padded(well.depth, values)
    return {"Washout": _over_gauge(well) > _WASHOUT_INCHES, "Impossible": impossible, "Flat line": flat}


def bad_hole(well: Well, curves: Collection[str]) -> np.ndarray:
    """Where one of these curves needs the wall of the hole, and has lost it. Most washouts are not so bad."""
    needs_wall = np.any([np.isfinite(well.readings(name)) & (name in curves) for name in _READ_BY_A_PAD], axis=0)
    is_corrected = np.abs(well.readings("DRHO")) > _MOST_CORRECTION
    return needs_wall & (is_corrected | (_over_gauge(well) > _CAVE_INCHES))


def _over_gauge(well: Well) -> np.ndarray:
    """How many inches wider than the bit the hole is."""
    caliper = well.readings("CALI")
    bit = well.readings("BS")
    bit = np.where(bit > _WIDEST_BIT_INCHES, bit / _MILLIMETRES_AN_INCH, bit)
    lacks_bit = np.isnan(bit)
    if np.isfinite(caliper[lacks_bit]).any():
        bit = np.where(lacks_bit, _bit_from_caliper(caliper), bit)
    return caliper - bit


def _bit_from_caliper(caliper: np.ndarray) -> np.ndarray:
    """Tight hole stands for the bit size. Taking the wider of above and below allows for a change of bit."""
    with importing:
        from scipy.ndimage import minimum_filter1d

    open_caliper = np.where(caliper > _NARROWEST_HOLE_INCHES, caliper, np.inf)
    tightest = minimum_filter1d(open_caliper, size=2 * _TIGHT_HOLE_REACH + 1)
    rows = np.arange(len(caliper))
    above = tightest.take(rows - _TIGHT_HOLE_REACH, mode="clip")
    below = tightest.take(rows + _TIGHT_HOLE_REACH, mode="clip")
    return np.maximum(above, below)
