"""Lay the user's settings over a well's curves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from litho_core.wells.curves import ROLES, Curve, codes_of, on_scale
from litho_core.wells.sampling import read_at, typical_step
from litho_core.wells.settings import Preparation
from litho_core.wells.units import FACTORS
from litho_core.wells.well import Well

_LIMESTONE_DENSITY, _WATER_DENSITY = 2.71, 1.0  # g/cm3


@dataclass(frozen=True)
class Derived:
    description: str
    needs: set[str]
    formula: Callable[[dict[str, np.ndarray]], np.ndarray]


def _shale_volume(logs: dict[str, np.ndarray]) -> np.ndarray:
    return _normalised(logs["GR"], logarithmic=False, target=(0, 1)).clip(0, 1)


def _neutron_density_separation(logs: dict[str, np.ndarray]) -> np.ndarray:
    density_porosity = (_LIMESTONE_DENSITY - logs["RHOB"]) / (_LIMESTONE_DENSITY - _WATER_DENSITY)
    return logs["NPHI"] - density_porosity


DERIVED = {
    "VSH": Derived("Shale volume: gamma ray scaled between the well's 5th and 95th percentiles", {"GR"}, _shale_volume),
    "ND_SEP": Derived(
        "Neutron-density separation: neutron minus limestone density porosity",
        {"NPHI", "RHOB"},
        _neutron_density_separation,
    ),
}


def synthetic_name(curve: str) -> str:
    return f"{curve}_SYN"


def prepared_curves(well: str, stored: Mapping[str, Curve], preparation: Preparation) -> dict[str, Curve]:
    """The curves that a well has after the settings. This needs none of its samples."""
    curves = dict(stored)
    for role, name in preparation.roles.items():
        if name in curves:
            curves[role] = replace(curves.pop(name), unit=ROLES[role].unit)
    for recode in preparation.recodes:
        if recode.well == well and not recode.codes:
            curves.pop(recode.curve, None)
    for name in preparation.filled:
        if synthetic_name(name) in curves:
            curves.setdefault(name, replace(curves[synthetic_name(name)], left_out=""))
    for name in preparation.derived:
        if DERIVED[name].needs <= curves.keys():
            curves[name] = Curve("v/v", name, "v/v", DERIVED[name].description)
    return curves


def with_prepared_curves(well: Well, preparation: Preparation) -> Well:
    curves = prepared_curves(well.name, well.curves, preparation)
    logs = {name: _bridged(well.depth, well.readings(name)) for name in well.logs}
    for role, name in preparation.roles.items():
        if name in logs:
            logs[role] = logs.pop(name) * FACTORS[ROLES[role].unit].get(well.curves[name].unit, 1.0)
    for recode in preparation.recodes:
        if recode.well == well.name and recode.curve in logs:
            if recode.codes:
                logs[recode.curve] = pd.Series(logs[recode.curve]).replace(recode.codes).to_numpy()
            else:
                del logs[recode.curve]
    for name in preparation.filled:
        if synthetic_name(name) in logs:
            rebuilt = logs[synthetic_name(name)]
            measured = logs.get(name, rebuilt)
            logs[name] = np.where(np.isnan(measured), rebuilt, measured)
    for name, target in preparation.normalised.items():
        if name in logs:
            logs[name] = _normalised(logs[name], curves[name].logarithmic, target)
    for name in preparation.derived:
        if DERIVED[name].needs <= logs.keys():
            logs[name] = DERIVED[name].formula(logs)
    return replace(well, logs=pd.DataFrame(logs, index=well.logs.index, copy=False), curves=curves)


def _bridged(depth: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Runs logged on different steps interleave when merged; read each curve at the other's samples too."""
    known = np.isfinite(values)
    breaks = np.count_nonzero(known[:-1] & ~known[1:])
    if breaks < max(5, known.sum() / 10):
        return values
    if typical_step(depth[known]) < 1.2 * typical_step(depth):
        return values
    between = read_at(depth, values, depth)
    if codes_of(values):  # there is nothing between two codes
        return np.where(np.isfinite(between), pd.Series(values).ffill(), np.nan)
    return between


def reference_range(wells: Sequence[Well], curve: str) -> tuple[float, float]:
    """The 5th and 95th percentiles that normalising gives every well, on the curve's scale."""
    scaled = [on_scale(well.readings(curve), well.curves[curve].logarithmic) for well in wells]
    low, high = np.mean([np.nanpercentile(values, [5, 95]) for values in scaled], axis=0)
    return float(low), float(high)


def _normalised(values: np.ndarray, logarithmic: bool, target: tuple[float, float]) -> np.ndarray:
    scaled = on_scale(values, logarithmic)
    low, high = np.nanpercentile(scaled, [5, 95])
    target_low, target_high = target
    scaled = target_low + (scaled - low) * (target_high - target_low) / ((high - low) or 1)
    return 10**scaled if logarithmic else scaled
