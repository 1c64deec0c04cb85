"""Which curves share a track, on what scale and with which pen, as a geologist expects them."""

from collections.abc import Mapping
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
_DECADES = 10.0 ** np.arange(-3, 7)
_FIFTHS = np.arange(1, 5) / 5


def standard_layout(curves: Mapping[str, Curve]) -> Layout:
    """The standard tracks that have a curve, and then a track for each other curve."""
    tracks = []
    for standard_track in _STANDARD_TRACKS:
        track = tuple(scale for scale in standard_track if scale.curve in curves)
        if track:
            tracks.append(track)

    placed = {scale.curve for track in tracks for scale in track}
    others = [name for name, curve in curves.items() if name not in placed and not curve.left_out]
    has_full_suite = len(tracks) == len(_STANDARD_TRACKS)
    if has_full_suite and len(others) > _MOST_OTHER_TRACKS:
        return tuple(tracks)  # the many other curves of a modern log would only crowd it
    for name in others[:_MOST_OTHER_TRACKS]:
        tracks.append((Scale(name, 0, 0, curves[name].logarithmic),))
    return tuple(tracks)


def scale_for_readings(scale: Scale, values: np.ndarray) -> Scale:
    """The scale with round ends just outside all but the most extreme of the readings."""
    low, high = np.nanpercentile(values, [1, 99])
    if scale.logarithmic:
        low_decade, high_decade = np.floor(np.log10(np.clip([low, high], 0.001, None)))
        return replace(scale, left=10**low_decade, right=10 ** (high_decade + 1))
    spread = (high - low) or 1
    step = 10 ** np.floor(np.log10(spread) - 0.3)  # a power of ten that goes into the spread 2 to 20 times
    clearance = 0.01  # of a step, so that a flat curve does not lie on the frame
    left = np.floor(low / step - clearance) * step
    right = np.ceil(high / step + clearance) * step
    return replace(scale, left=left, right=right)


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
