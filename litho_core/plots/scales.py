"""Which curves share a track, on what scale and with which pen, as a geologist expects them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from litho_core.plots.style import MUTED, WRONG
from litho_core.wells.curves import Curve
from litho_core.wells.settings import Scale

Layout = tuple[tuple[Scale, ...], ...]


class Pen(NamedTuple):
    colour: str
    dash: str = "solid"


PENS = {
    "GR": Pen("#2f9e44"),
    "CALI": Pen(MUTED, "dash"),
    "SP": Pen("#4c8dd6"),
    "RDEP": Pen("#d9480f"),
    "RMED": Pen("#4c8dd6", "dash"),
    "RSHA": Pen("#2f9e44", "dot"),
    "RXO": Pen(MUTED, "dot"),
    "RHOB": Pen(WRONG),
    "NPHI": Pen("#3b7ddd", "dash"),
    "PEF": Pen("#c255c9", "dot"),
    "DT": Pen("#a08a2c"),
}
SYNTHETIC_PEN = Pen("#f08c00", "dashdot")

# Equal ends mean that the scale comes from the well's own percentiles.
_STANDARD_TRACKS: Layout = (
    (Scale("GR", 0, 150), Scale("CALI", 6, 16), Scale("SP", 0, 0)),
    tuple(Scale(name, 0.2, 2000, logarithmic=True) for name in ("RDEP", "RMED", "RSHA", "RXO")),
    (Scale("RHOB", 1.95, 2.95), Scale("NPHI", 0.45, -0.15), Scale("PEF", 0, 10), Scale("DT", 140, 40)),
)
_MOST_OTHER_TRACKS = 4
_READ_TOGETHER = {"NPHI": "RHOB", "RMED": "RDEP", "RSHA": "RDEP", "RXO": "RDEP"}
# The per cent of a curve that may lie past each end of its scale.
_OFF_SCALE = 35.0
_OFF_A_CLOSE_SCALE = 5.0
_OFF_A_TRIMMED_SCALE = 0.2  # a thin resistive bed may be the pay
_WIDEST = 3  # standard scales; a curve that needs more is not in the standard unit
_LEAST_USED = 0.1  # of a track's width
_DECADES = 10.0 ** np.arange(-3, 7)
_FIFTHS = np.arange(1, 5) / 5


def standard_layout(curves: Mapping[str, Curve]) -> Layout:
    """The standard tracks that have a curve, and then a track for each other curve."""
    tracks = _standard_tracks_of(curves)
    others = [name for name in _not_on(tracks, curves) if not curves[name].left_out]
    has_full_suite = len(tracks) == len(_STANDARD_TRACKS)
    if has_full_suite and len(others) > _MOST_OTHER_TRACKS:
        return tracks  # the many other curves of a modern log would only crowd it
    return tracks + _other_tracks({name: curves[name] for name in others[:_MOST_OTHER_TRACKS]})


def layout_with(curves: Mapping[str, Curve], chosen: Layout = ()) -> Layout:
    """Every one of these curves: on the tracks that the user has `chosen`, or else the standard ones, and on more."""
    tracks = chosen or _standard_tracks_of(curves)
    return tracks + _other_tracks({name: curves[name] for name in _not_on(tracks, curves)})


def _standard_tracks_of(curves: Mapping[str, Curve]) -> Layout:
    tracks = (tuple(scale for scale in track if scale.curve in curves) for track in _STANDARD_TRACKS)
    return tuple(track for track in tracks if track)


def _not_on(tracks: Layout, curves: Mapping[str, Curve]) -> list[str]:
    placed = {scale.curve for track in tracks for scale in track}
    return [name for name in curves if name not in placed]


def _other_tracks(curves: Mapping[str, Curve]) -> Layout:
    """A track each, unless there are so many that they must share."""
    scales = [Scale(name, 0, 0, curve.logarithmic) for name, curve in curves.items()]
    sharing = max(1, math.ceil(len(scales) / _MOST_OTHER_TRACKS))
    return tuple(tuple(scales[first : first + sharing]) for first in range(0, len(scales), sharing))


def suited(track: tuple[Scale, ...], readings: Callable[[str], np.ndarray], close: bool = False) -> tuple[Scale, ...]:
    """A standard track, with any scale changed that would hide much of its curve.

    Curves that are read against one another change together. With `close`, less may be hidden, and a scale also loses
    what its curve leaves empty.
    """
    groups: dict[str, list[Scale]] = {}
    for scale in track:
        if scale.left != scale.right and np.isfinite(readings(scale.curve)).any():
            groups.setdefault(_READ_TOGETHER.get(scale.curve, scale.curve), []).append(scale)
    changed = {scale.curve: scale for group in groups.values() for scale in _suited_group(group, readings, close)}
    return tuple(changed.get(scale.curve, scale) for scale in track)


def _suited_group(group: list[Scale], readings: Callable[[str], np.ndarray], close: bool) -> list[Scale]:
    shares = [share_across(readings(scale.curve), scale) for scale in group]
    is_logarithmic = group[0].logarithmic
    step = 1 / math.log10(group[0].right / group[0].left) if is_logarithmic else 0.5  # a decade, or half the track
    trims = close and is_logarithmic
    outside = _OFF_A_CLOSE_SCALE if close else _OFF_SCALE
    if trims:
        outside = _OFF_A_TRIMMED_SCALE
    low = min(np.nanpercentile(each, outside) for each in shares)
    high = max(np.nanpercentile(each, 100 - outside) for each in shares)
    left = step * math.floor(low / step)
    right = max(step * math.ceil(high / step), left + step)
    if not trims:
        left, right = min(left, 0), max(right, 1)
    is_squashed = max(np.ptp(np.nanpercentile(each, [1, 99])) for each in shares) < _LEAST_USED and close
    if not is_logarithmic and (right - left > _WIDEST or is_squashed):
        return [scale_for_readings(scale, readings(scale.curve)) for scale in group]
    return [replace(scale, left=_value_at(left, scale), right=_value_at(right, scale)) for scale in group]


def _value_at(share: float, scale: Scale) -> float:
    left, right = _as_plotted(scale.left, scale), _as_plotted(scale.right, scale)
    plotted = left + share * (right - left)
    return float(f"{10**plotted if scale.logarithmic else plotted:.6g}")


def scale_for_readings(scale: Scale, values: np.ndarray) -> Scale:
    """The scale with round ends just outside all but the most extreme of the readings."""
    low, high = np.nanpercentile(values, [1, 99])
    if scale.logarithmic:
        low_decade, high_decade = np.floor(np.log10(np.clip([low, high], 0.001, None)))
        return replace(scale, left=float(10**low_decade), right=float(10 ** (high_decade + 1)))
    spread = (high - low) or 1
    step = 10 ** np.floor(np.log10(spread) - 0.3)  # a power of ten that goes into the spread 2 to 20 times
    clearance = 0.01  # of a step, so that a flat curve does not lie on the frame
    left = np.floor(low / step - clearance) * step
    right = np.ceil(high / step + clearance) * step
    return replace(scale, left=float(f"{left:.12g}") + 0, right=float(f"{right:.12g}") + 0)  # + 0 makes -0 plain 0


def share_across(values: np.ndarray, scale: Scale) -> np.ndarray:
    """Where readings lie in their track: 0 at its left edge and 1 at its right."""
    left = _as_plotted(scale.left, scale)
    right = _as_plotted(scale.right, scale)
    span = (right - left) or 1
    return (_as_plotted(values, scale) - left) / span


def _as_plotted(values: np.ndarray | float, scale: Scale) -> np.ndarray:
    if scale.logarithmic:
        return np.log10(np.clip(values, 1e-6, None))
    return np.asarray(values)


def grid_shares(scale: Scale) -> np.ndarray:
    """Where a track's inner lines lie, from 0 to 1."""
    if not scale.logarithmic:
        return _FIFTHS
    shares = share_across(_DECADES, scale)
    return shares[(shares > 0) & (shares < 1)]
