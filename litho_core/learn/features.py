"""What a model sees of a well. Nothing here looks at a label, another well or the far side of a gap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d, uniform_filter1d

from litho_core.wells.curves import on_scale
from litho_core.wells.names import fold
from litho_core.wells.profile import CurveProfile, mismatches, profile_of
from litho_core.wells.sampling import is_regular, stretches, typical_step
from litho_core.wells.well import Well

WINDOW = 16
DEPTH, TOPS = "Depth", "Formation tops"
# Each group of context features, and how many columns it has for a curve.
_CONTEXT = {
    "step": 3,
    "near": 2,
    "mean": 3,
    "contrast": 3,
    "spread": 3,
    "trend": 2,
    "far": 4,
    "z": 1,
    "z mean": 3,
    "range": 2,
}


@dataclass(frozen=True)
class Inputs:
    """`view` is point, window or context. `step` is the training wells' sample step, or 0 where a row is a bed."""

    view: str
    curves: tuple[CurveProfile, ...]
    step: float
    zones: tuple[str, ...] = ()

    @classmethod
    def learnt_from(cls, wells: Sequence[Well], curves: Sequence[str], view: str) -> "Inputs":
        steps = [typical_step(well.depth) if is_regular(well.depth) else 0.0 for well in wells]
        zones = _zones_in_order(wells) if view == "context" else ()
        return cls(view, profile_of(wells, curves), float(sorted(steps)[len(steps) // 2]), zones)

    def columns(self) -> list[tuple[str, str]]:
        """The curve that each column comes from, and its group."""
        columns = [(curve.name, "code" if curve.discrete else "value") for curve in self.curves]
        if self.view == "window":
            columns += [(curve.name, "window") for _ in range(WINDOW) for curve in self.curves]
        if self.view == "context":
            smooth = [curve.name for curve in self.curves if not curve.discrete]
            columns += [(name, group) for group, count in _CONTEXT.items() for _ in range(count) for name in smooth]
            columns += [(DEPTH, "depth")] + [(DEPTH, "thickness")] * (0 if self.step else 3)
            columns += [(TOPS, "zone")] * (3 if self.zones else 0)
        return columns

    def readings(self, well: Well) -> np.ndarray:
        """One row a curve. A curve that does not match the training wells counts as missing."""
        values = np.array([on_scale(well.readings(curve.name), curve.logarithmic) for curve in self.curves], np.float32)
        unusable = {mismatch.curve for mismatch in mismatches(well, self.curves)}
        values[[curve.name in unusable for curve in self.curves]] = np.nan
        return values

    def logged(self, readings: np.ndarray) -> np.ndarray:
        """The samples with a reading. A code that carries on past the end of the logs is not one."""
        measured = [not curve.discrete for curve in self.curves]
        return np.isfinite(readings[measured] if any(measured) else readings).any(axis=0)

    def stride(self, depth: np.ndarray) -> float:
        """How many of this well's samples make one of the training wells'."""
        return self.step / typical_step(depth) if self.step and is_regular(depth) else 1.0

    def matrix(self, well: Well, readings: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The features at `rows`, which must each have a reading. Context comes from the whole log."""
        if self.view == "point":
            return np.ascontiguousarray(readings[:, rows].T)
        logged = np.flatnonzero(self.logged(readings))
        depth, readings, rows = well.depth[logged], readings[:, logged], np.searchsorted(logged, rows)
        smooth = readings[[not curve.discrete for curve in self.curves]]
        low, middle, high = (
            np.array([_percentiles(values) for values in smooth], np.float32).reshape(-1, 3).T[:, :, None]
        )
        x, stride = np.empty((len(self.columns()), len(rows)), np.float32), self.stride(depth)
        for stretch in stretches(depth):
            first, last = np.searchsorted(rows, [stretch.start, stretch.stop])
            own = rows[first:last] - stretch.start
            if not len(own):
                continue
            blocks = [readings[:, stretch][:, own]]
            if self.view == "window":
                blocks += [_offset(readings[:, stretch], own, k * stride) for k in range(-WINDOW // 2, WINDOW // 2)]
            else:
                blocks += _context(smooth[:, stretch], own, stride, middle, np.maximum(high - low, 1e-6))
                blocks.append(self._position(well, depth[stretch], own))
            np.concatenate(blocks, out=x[:, first:last], casting="same_kind")
        return np.ascontiguousarray(x.T)

    def _position(self, well: Well, depth: np.ndarray, rows: np.ndarray) -> np.ndarray:
        features = [depth[rows]]
        if not self.step:
            spacing = np.log(np.pad(np.diff(depth), 1, "edge")) if len(depth) > 1 else np.zeros(2)
            features += [spacing[rows], spacing[rows + 1], np.minimum(spacing[rows], spacing[rows + 1])]
        if self.zones:
            zones = well.formations.within(-np.inf, well.depth[-1] + 0.01)
            order = [self.zones.index(name) if name in self.zones else np.nan for name in map(fold, zones.label)]
            order, top, thickness = (
                np.r_[values, np.nan][zones.index_at(depth[rows])] for values in (order, zones.top, zones.thickness)
            )
            features += [order, (depth[rows] - top) / thickness, np.log1p(depth[rows] - top)]
        return np.array(features)


def _zones_in_order(wells: Sequence[Well]) -> tuple[str, ...]:
    """Top to bottom, by how often each formation lies below the others."""
    below: dict[str, list[float]] = {}
    for well in wells:
        for rank, name in enumerate(well.formations.label):
            below.setdefault(fold(name), []).append((rank + 0.5) / len(well.tops))
    return tuple(sorted(below, key=lambda name: (np.mean(below[name]), name)))


def _percentiles(values: np.ndarray) -> np.ndarray:
    known = values[np.isfinite(values)]
    return np.percentile(known, [10, 50, 90]) if len(known) else np.full(3, np.nan)


def _offset(values: np.ndarray, rows: np.ndarray, samples: float) -> np.ndarray:
    """The reading some samples away, or the sample's own where that is missing."""
    whole = int(np.sign(samples) * np.ceil(abs(samples) - 0.05))
    own, other = values[:, rows], values[:, np.clip(rows + whole, 0, values.shape[1] - 1)]
    return own + np.nan_to_num(other - own) * np.float32(samples / whole if whole else 0)


def _blur(values: np.ndarray, width: float) -> np.ndarray:
    """A triangular moving average, at the same cost for any width."""
    size = 2 * int(width / 2) + 1
    return uniform_filter1d(uniform_filter1d(values, size, mode="constant"), size, mode="constant")


def _context(
    values: np.ndarray, rows: np.ndarray, stride: float, middle: np.ndarray, span: np.ndarray
) -> Iterator[np.ndarray]:
    """The groups of _CONTEXT, in order. `middle` and `span` are the well's own, which cancels its calibration."""
    known, own = np.isfinite(values), values[:, rows]
    weight, centred = known.astype(np.float32), np.where(known, values - middle, 0)
    means, spreads = [], []
    for width in (5, 15, 49, 197):
        total = np.where(known, _blur(weight, width * stride), np.nan)
        mean = _blur(centred, width * stride) / total
        means.append(mean + middle)
        if width < 100:
            square = _blur(centred**2, width * stride)[:, rows] / total[:, rows]
            spreads.append(np.sqrt(np.maximum(square - mean[:, rows] ** 2, 0)))
    *local, far = (mean[:, rows] for mean in means)
    above, below = own - _offset(values, rows, -stride), own - _offset(values, rows, stride)
    yield from (above, below, above + below)
    yield from (_offset(values, rows, samples * stride) for samples in (-2, 2))
    yield from local
    yield from (own - mean for mean in local)
    yield from spreads
    for mean, samples in (means[0], 4 * stride), (means[1], 12 * stride):
        yield _offset(mean, rows, samples) - _offset(mean, rows, -samples)
    yield from (far, own - far)
    yield from (_offset(means[3], rows, samples * stride) - far for samples in (-250, 250))
    yield from ((each - middle) / span for each in (own, *local))
    for width in (21, 201):
        size = 2 * int(width * stride / 2) + 1
        least = minimum_filter1d(np.where(known, values, 1e30), size)[:, rows]
        most = maximum_filter1d(np.where(known, values, -1e30), size)[:, rows]
        yield (own - least) / (most - least + 1e-9)
