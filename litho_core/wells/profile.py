"""What each curve is like in the training wells, and whether another well agrees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.wells.curves import ROLES, codes_of
from litho_core.wells.well import Well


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
        logs = [values for well in wells if np.isfinite(values := well.readings(name)).any()]
        if not logs:
            continue
        ranges = sorted((np.nanpercentile(values, [5, 95]) for values in logs), key=lambda ends: np.abs(ends).max())
        low, high = ranges[len(ranges) // 2]  # a real well's range: an average of two scales would be neither
        codings = Counter(codes_of(values) for values in logs)
        coding, count = codings.most_common(1)[0]
        discrete = name not in ROLES and () not in codings
        unit = next(well.curves[name].unit for well in wells if name in well.curves)
        shared = coding if discrete and 2 * count >= len(logs) else ()
        profiles.append(CurveProfile(name, unit, float(low), float(high), discrete, shared))
    return tuple(profiles)


def mismatches(well: Well, profiles: Sequence[CurveProfile]) -> list[Mismatch]:
    found = []
    for profile in profiles:
        values = well.readings(profile.name)
        values = values[np.isfinite(values)]
        if len(values) and (mismatch := (_other_codes if profile.discrete else _other_scale)(well, values, profile)):
            found.append(mismatch)
    return found


def _other_codes(well: Well, values: np.ndarray, profile: CurveProfile) -> Mismatch | None:
    """A code more or a code fewer is geology. As many codes but other ones, or mostly unseen ones, is a recoding."""
    codes = codes_of(values)
    if not profile.codes or not codes or set(codes) <= set(profile.codes) or set(codes) > set(profile.codes):
        return None
    if len(codes) != len(profile.codes) and np.isin(values, profile.codes).mean() > 0.5:
        return None
    own, usual = ("/".join(map(str, each)) for each in (codes, profile.codes))
    text = f"{profile.name} is coded {own} in {well.name} but {usual} in the training wells."
    return Mismatch(well.name, profile.name, text, codes, profile.codes)


def _other_scale(well: Well, values: np.ndarray, profile: CurveProfile) -> Mismatch | None:
    if profile.name == "SP":  # its baseline is arbitrary
        return None
    low, high = np.percentile(values, [5, 95])
    sizes = max(abs(low), abs(high)) + 1e-12, max(abs(profile.low), abs(profile.high)) + 1e-12
    apart = low > profile.high or high < profile.low
    spans_decades = profile.logarithmic or 0 < 30 * profile.low < profile.high
    if max(sizes) / min(sizes) < (5000 if spans_decades else 10 if apart else 60):
        return None
    text = (
        f"{profile.name} reads {low:.3g} to {high:.3g} in {well.name} but is on a wholly different scale "
        "in the training wells, so it is treated as missing there."
    )
    return Mismatch(well.name, profile.name, text)
