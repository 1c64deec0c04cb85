"""What each curve is like in the training wells, and whether another well agrees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.wells.curves import ROLES, codes_of
from litho_core.wells.well import Well

# How many times larger or smaller than in the training wells a curve must read to be on another scale.
_RATIO_IF_APART = 10
_RATIO_IF_OVERLAPPING = 60
_RATIO_IF_OVER_DECADES = 5000
_SPAN_OF_DECADES = 30  # a curve's high over its low


@dataclass(frozen=True)
class CurveProfile:
    """`low` and `high` are the typical well's 5th and 95th percentiles. `codes` is the coding most wells share."""

    name: str
    unit: str
    low: float
    high: float
    discrete: bool = False
    codes: tuple[int, ...] = ()

    @property
    def logarithmic(self) -> bool:
        return self.unit == "ohm.m"


@dataclass(frozen=True)
class Mismatch:
    """A curve that a model cannot use in one well. Only one with other `codes` stops the prediction."""

    well: str
    curve: str
    text: str
    codes: tuple[int, ...] = ()
    expected: tuple[int, ...] = ()


def profile_of(wells: Sequence[Well], curves: Sequence[str]) -> tuple[CurveProfile, ...]:
    """One profile for each curve that any of the wells has."""
    profiles = []
    for name in curves:
        logs = [well.readings(name) for well in wells]
        logs = [values for values in logs if np.isfinite(values).any()]
        if logs:
            unit = next(well.curves[name].unit for well in wells if name in well.curves)
            profiles.append(_curve_profile(name, unit, logs))
    return tuple(profiles)


def _curve_profile(name: str, unit: str, logs: list[np.ndarray]) -> CurveProfile:
    """`logs` holds the curve's readings in each well that has it."""
    low, high = _typical_range(logs)
    codings = [codes_of(values) for values in logs]
    discrete = name not in ROLES and all(codings)
    if not discrete:
        return CurveProfile(name, unit, low, high)
    commonest, well_count = Counter(codings).most_common(1)[0]
    is_shared = well_count >= len(logs) / 2
    return CurveProfile(name, unit, low, high, discrete=True, codes=commonest if is_shared else ())


def _typical_range(logs: list[np.ndarray]) -> tuple[float, float]:
    """The range of the middle well by size. An average of two scales would be neither."""
    ranges = [np.nanpercentile(values, [5, 95]) for values in logs]
    ranges.sort(key=lambda ends: np.abs(ends).max())
    low, high = ranges[len(ranges) // 2]
    return float(low), float(high)


def mismatches(well: Well, profiles: Sequence[CurveProfile]) -> list[Mismatch]:
    found = []
    for profile in profiles:
        values = well.readings(profile.name)
        values = values[np.isfinite(values)]
        if not len(values):
            continue
        check = _other_codes if profile.discrete else _other_scale
        mismatch = check(well, values, profile)
        if mismatch is not None:
            found.append(mismatch)
    return found


def _other_codes(well: Well, values: np.ndarray, profile: CurveProfile) -> Mismatch | None:
    """A code more or a code fewer is geology. As many codes but other ones, or mostly unseen ones, is a recoding."""
    codes = codes_of(values)
    if not profile.codes or not codes:
        return None
    if set(codes).issubset(profile.codes) or set(codes).issuperset(profile.codes):
        return None
    share_seen = np.isin(values, profile.codes).mean()
    if len(codes) != len(profile.codes) and share_seen > 0.5:
        return None
    own = "/".join(str(code) for code in codes)
    usual = "/".join(str(code) for code in profile.codes)
    text = f"{profile.name} is coded {own} in {well.name} but {usual} in the training wells."
    return Mismatch(well.name, profile.name, text, codes, profile.codes)


def _other_scale(well: Well, values: np.ndarray, profile: CurveProfile) -> Mismatch | None:
    if profile.name == "SP":  # its baseline is arbitrary
        return None
    low, high = np.percentile(values, [5, 95])
    smaller, larger = sorted([_size(low, high), _size(profile.low, profile.high)])
    if larger / smaller < _ratio_of_another_scale(low, high, profile):
        return None
    text = (
        f"{profile.name} reads {low:.3g} to {high:.3g} in {well.name} but is on a wholly different scale "
        "in the training wells, so it is treated as missing there."
    )
    return Mismatch(well.name, profile.name, text)


def _size(low: float, high: float) -> float:
    """How large the readings in a range are. Never quite zero, so that it can divide."""
    return max(abs(low), abs(high)) + 1e-12


def _ratio_of_another_scale(low: float, high: float, profile: CurveProfile) -> int:
    spans_decades = profile.low > 0 and profile.high > _SPAN_OF_DECADES * profile.low
    if profile.logarithmic or spans_decades:
        return _RATIO_IF_OVER_DECADES
    if low > profile.high or high < profile.low:
        return _RATIO_IF_APART
    return _RATIO_IF_OVERLAPPING
