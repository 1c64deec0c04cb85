"""A curve's levels over lengths far greater than a bed: within a unit, and within a long moving window."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.learn.features.field_geology import Site

LEVELS = (0.1, 0.5, 0.9)
_KNOTS_A_REACH = 8
_MOST_SAMPLES = 300  # in a window; more would not move its percentiles


@dataclass(frozen=True, eq=False)
class WholeWell:
    """`measured` has a row for each curve that is not a code, and `usual_spans` its range in the training wells."""

    site: Site
    depth: np.ndarray
    measured: np.ndarray
    usual_spans: np.ndarray
    reach: float

    def unit_medians(self, at: np.ndarray) -> np.ndarray:
        """Each curve's median in the finest unit that holds each depth."""
        medians = np.full((len(self.measured), len(at)), np.nan, np.float32)
        for level in self.site.levels:
            entries = level.intervals.index_at(at)
            for entry in np.unique(entries[entries >= 0]):
                first, stop = np.searchsorted(self.depth, [level.intervals.top[entry], level.intervals.base[entry]])
                medians[:, entries == entry] = percentiles(self.measured[:, first:stop], [0.5])
        return medians


def moving_percentiles(depth: np.ndarray, curves: np.ndarray, at: np.ndarray, reach: float) -> np.ndarray:
    """By percentile, curve and depth: the 10th, 50th and 90th within `reach` metres.

    They are worked out at round depths and interpolated, so they do not depend on where the log begins.
    """
    spacing = reach / _KNOTS_A_REACH
    above = np.floor(at / spacing)
    knots = np.union1d(above, above + 1)
    windows = np.searchsorted(depth, knots[:, None] * spacing + [-reach, reach])
    at_knots = np.array([percentiles(curves[:, first:stop], LEVELS) for first, stop in windows])
    knot = np.searchsorted(knots, above)
    share = (at / spacing - above).astype(np.float32)[:, None, None]
    return (at_knots[knot] * (1 - share) + at_knots[knot + 1] * share).T


def percentiles(curves: np.ndarray, shares: Sequence[float]) -> np.ndarray:
    """A row for each curve. Sorting puts missing values last, and is many times quicker than nanpercentile."""
    ordered = np.sort(curves[:, :: max(1, curves.shape[1] // _MOST_SAMPLES)])
    places = np.isfinite(ordered).sum(axis=1, keepdims=True) * shares
    return np.take_along_axis(ordered, places.astype(int), axis=1)
