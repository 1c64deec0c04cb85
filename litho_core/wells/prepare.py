"""Lay the user's settings over a stored well."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from litho_core.wells import quality
from litho_core.wells.classes import by_keyword
from litho_core.wells.curves import ROLES, Curve, codes_of, on_scale
from litho_core.wells.intervals import Intervals
from litho_core.wells.sampling import read_at, typical_step
from litho_core.wells.settings import Preparation
from litho_core.wells.units import FACTORS
from litho_core.wells.well import PreparedWell, Well


@dataclass(frozen=True)
class Derived:
    description: str
    needs: set[str]
    formula: Callable[[dict[str, np.ndarray]], np.ndarray]


DERIVED = {
    "VSH": Derived(
        "Shale volume: gamma ray scaled between the well's 5th and 95th percentiles",
        {"GR"},
        lambda logs: _normalised(logs["GR"], False, (0, 1)).clip(0, 1),
    ),
    "ND_SEP": Derived(
        "Neutron-density separation: neutron minus limestone density porosity",
        {"NPHI", "RHOB"},
        lambda logs: logs["NPHI"] - (2.71 - logs["RHOB"]) / 1.71,
    ),
}


def prepare(stored: Well, how: Preparation) -> PreparedWell:
    well = _with_curves(stored, how)
    core, labels, corrections = prepare_labels(well, how)
    aside = np.zeros(len(well.logs), dtype=bool)
    if how.skip_flags:
        flags = quality.flags(well)
        aside |= np.any([flags[name] for name in how.skip_flags], axis=0)
    if how.zones:
        aside |= ~np.isin(well.formations.at(well.depth), how.zones)
    set_aside = Intervals.from_samples(well.depth, np.where(aside, "aside", "")) if aside.any() else Intervals()
    scored = core.clipped_to(well.formations[np.isin(well.formations.label, how.zones)]) if how.zones else core
    return PreparedWell(
        **vars(well), core=core, labels=labels, corrections=corrections, set_aside=set_aside, scored=scored
    )


def prepare_labels(well: Well, how: Preparation) -> tuple[Intervals, Intervals, Intervals]:
    """The core, the labels to learn from, and the corrections that lie between the two."""
    core, corrections = well.label_sets.get(how.label_set, Intervals()), Intervals()
    if how.keywords and how.keywords_set == how.label_set:
        core = core.renamed(lambda text: by_keyword(text, how.keywords))
    core = _shifted(core, well.name, how)
    for edit in how.edits:
        own = [(top, base, edit.label) for name, top, base in edit.ranges if name in ("", well.name)]
        if edit.label_set != how.label_set or not own:
            continue
        ranges = Intervals.of(own).flattened()[0]
        if edit.only is None:
            corrections = corrections.overlaid(ranges)
        else:
            core, corrections = (_redefined(each, edit.only, edit.label, ranges) for each in (core, corrections))
    return core, core.overlaid(corrections), corrections


def _redefined(beds: Intervals, old: str, new: str, where: Intervals) -> Intervals:
    changing = beds[beds.label == old].clipped_to(where)
    return beds.erased(changing).overlaid(changing.renamed(lambda _: new))


def _shifted(core: Intervals, well: str, how: Preparation) -> Intervals:
    moved, rest = Intervals(), core
    for shift in reversed([shift for shift in how.shifts if shift.well == well]):
        moved += rest.within(shift.top, shift.base).shifted(shift.metres)
        rest = rest.erased(Intervals.of([(shift.top, shift.base, "")]))
    return rest.overlaid(moved) if len(moved) else core


def _with_curves(well: Well, how: Preparation) -> Well:
    depth, curves = well.depth, dict(well.curves)
    logs = {name: _bridged(depth, well.readings(name)) for name in well.logs}
    for role, name in how.roles.items():
        if name in logs:
            factor = FACTORS[ROLES[role].unit].get(curves[name].unit, 1.0)
            logs[role], curves[role] = logs.pop(name) * factor, replace(curves.pop(name), unit=ROLES[role].unit)
    for recode in how.recodes:
        if recode.well == well.name and recode.curve in logs:
            if recode.codes:
                logs[recode.curve] = pd.Series(logs[recode.curve]).replace(recode.codes).to_numpy()
            else:
                del logs[recode.curve], curves[recode.curve]
    for name in how.filled:
        if (rebuilt := synthetic_name(name)) in logs:
            measured = logs.get(name, logs[rebuilt])
            logs[name] = np.where(np.isnan(measured), logs[rebuilt], measured)
            curves.setdefault(name, replace(curves[rebuilt], left_out=""))
    for name, target in how.normalised.items():
        if name in logs:
            logs[name] = _normalised(logs[name], curves[name].logarithmic, target)
    derived = {name: DERIVED[name].formula(logs) for name in how.derived if DERIVED[name].needs <= logs.keys()}
    curves |= {name: Curve("v/v", name, "v/v", DERIVED[name].description) for name in derived}
    return replace(well, logs=pd.DataFrame(logs | derived, index=well.logs.index, copy=False), curves=curves)


def synthetic_name(curve: str) -> str:
    return f"{curve}_SYN"


def _bridged(depth: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Runs logged on different steps interleave when merged; read each curve at the other's samples too."""
    known = np.isfinite(values)
    if np.count_nonzero(known[:-1] & ~known[1:]) < max(5, known.sum() / 10):
        return values
    if typical_step(depth[known]) < 1.2 * typical_step(depth):
        return values
    between = read_at(depth, values, depth)
    if codes_of(values):  # there is nothing between two codes
        between = np.where(np.isfinite(between), pd.Series(values).ffill(), np.nan)
    return between


def reference_range(wells: Sequence[Well], curve: str) -> tuple[float, float]:
    """The 5th and 95th percentiles that normalising gives every well, on the curve's scale."""
    having = [well for well in wells if curve in well.curves]
    ends = [np.nanpercentile(on_scale(w.readings(curve), w.curves[curve].logarithmic), [5, 95]) for w in having]
    low, high = np.mean(ends, axis=0)
    return float(low), float(high)


def _normalised(values: np.ndarray, logarithmic: bool, target: tuple[float, float]) -> np.ndarray:
    scaled = on_scale(values, logarithmic)
    low, high = np.nanpercentile(scaled, [5, 95])
    scaled = target[0] + (scaled - low) * (target[1] - target[0]) / ((high - low) or 1)
    return 10**scaled if logarithmic else scaled
