"""What a fit keeps of the logs it learnt from, which is summaries and never samples; and how far other logs stray."""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from litho_core.learn.classifiers.checks import INTEGERS, check_array, require
from litho_core.learn.confidence import with_confidence
from litho_core.learn.scaling import Scaler
from litho_core.wells.sampling import evenly

_MOST_ROWS = 6000
_FEWEST_IN_A_CLUSTER = 5
_MOST_CLUSTERS_A_SIDE = 48
_LEAST_SPREAD = 0.3  # of a curve's standard deviation
_FURTHEST = 50  # standard deviations
_MADE_UP_ROWS = 600
_USUAL_PERCENTILE = 95
_LEAST_USUAL_DISTANCE = 2.0  # spreads
_SURROUNDINGS = 50  # metres above and below
_MOST_FROM_A_NEIGHBOUR = 3
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Clusters:
    """Clusters of standardised training rows: the `means` of every feature, the `spreads` of the curves, and `sizes`.

    The wells are dealt into two `sides` that are clustered apart, which shows how far wells usually are from others.
    """

    means: np.ndarray
    spreads: np.ndarray
    sizes: np.ndarray
    sides: np.ndarray

    @classmethod
    def of(cls, z: np.ndarray, wells: np.ndarray, curves: int) -> "Clusters":
        """`wells` numbers each row's well. The first columns of `z` are the curves' own values."""
        kept = evenly(len(z), _MOST_ROWS)
        z, side = z[kept], _sides(wells[kept])
        groups = []
        for each in np.unique(side):
            groups += _bisected(z[:, :curves], np.flatnonzero(side == each))
        return cls(
            means=np.array([z[rows].mean(axis=0) for rows in groups], np.float32),
            spreads=np.array([z[rows, :curves].std(axis=0) for rows in groups], np.float32),
            sizes=np.array([len(rows) for rows in groups]),
            sides=np.array([side[rows[0]] for rows in groups]),
        )

    def check(self, features: int, curves: int) -> None:
        check_array("the clusters' means", self.means, (None, features))
        count = len(self.means)
        check_array("the clusters' spreads", self.spreads, (count, curves))
        check_array("the clusters' sizes", self.sizes, (count,), INTEGERS)
        check_array("the clusters' sides", self.sides, (count,), INTEGERS)
        require(count > 0 and (self.sizes > 0).all(), "a cluster is empty")

    def drawn(self, count: int) -> np.ndarray:
        """The numbers of that many clusters, each about as often as its size deserves."""
        shares = np.cumsum(self.sizes, dtype=float) / self.sizes.sum(dtype=float)
        return np.searchsorted(shares, (np.arange(count) + 0.5) / count)

    def unfamiliarity(self, depth: np.ndarray, readings: np.ndarray, scaler: Scaler) -> np.ndarray:
        """Each sample's distance to the nearest cluster, in the curves that it has. Few training rows are past 1."""
        curves = len(readings)
        z = ((readings.T - scaler.centre[:curves]) / scaler.scale[:curves]).clip(-_FURTHEST, _FURTHEST)
        result = np.full(len(z), np.nan, np.float32)
        for rows, has_curve in _rows_with_the_same_curves(z):
            if has_curve.tobytes() not in self._usual_distances:
                self._usual_distances[has_curve.tobytes()] = self._usual_distance(has_curve)
            usual = self._usual_distances[has_curve.tobytes()]
            for chunk in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1):
                result[chunk] = _root(self._squared_distances(z[chunk], has_curve).min(axis=0)) / usual
        return np.maximum(result, _of_the_surroundings(depth, result))

    @cached_property
    def _usual_distances(self) -> dict[bytes, float]:
        """By set of curves, filled as wells need them."""
        return {}

    def _usual_distance(self, has_curve: np.ndarray) -> float:
        """How far rows like one side's stray from the other side. The rows are made up from the summaries."""
        own = self.drawn(_MADE_UP_ROWS)
        scatter = np.random.default_rng(0).standard_normal((len(own), len(has_curve)), np.float32)
        squared = self._squared_distances(self.means[own, : len(has_curve)] + scatter * self.spreads[own], has_curve)
        if np.ptp(self.sides):
            squared[self.sides[:, None] == self.sides[own]] = np.inf
        return max(float(np.percentile(_root(squared.min(axis=0)), _USUAL_PERCENTILE)), _LEAST_USUAL_DISTANCE)

    def _squared_distances(self, z: np.ndarray, has_curve: np.ndarray) -> np.ndarray:
        """Clusters down and rows across, in each cluster's own spreads. The square is multiplied out, for speed."""
        columns = np.flatnonzero(has_curve)
        z, means = z[:, columns], self.means[:, columns]
        weights = 1 / (self.spreads[:, columns] ** 2 + _LEAST_SPREAD**2)
        of_clusters = np.c_[weights, -2 * weights * means, (weights * means**2).sum(axis=1)]
        return of_clusters @ np.c_[z**2, z, np.ones(len(z), z.dtype)].T


def humbled(p: np.ndarray, unfamiliarity: np.ndarray) -> np.ndarray:
    """The same calls. Past an unfamiliarity of 1, confidence falls towards that of a guess."""
    rows = (unfamiliarity > 1) & np.isfinite(p[:, 0])
    guess = 1 / p.shape[1]
    p = p.copy()
    p[rows] = with_confidence(p[rows], guess + (p[rows].max(axis=1) - guess) / unfamiliarity[rows])
    return p


def _of_the_surroundings(depth: np.ndarray, unfamiliarity: np.ndarray) -> np.ndarray:
    """Amid strange rock, a sample that looks familiar does so by chance."""
    is_known = np.isfinite(unfamiliarity)
    totals = np.r_[0, np.cumsum(np.where(is_known, unfamiliarity.clip(max=_MOST_FROM_A_NEIGHBOUR), 0), dtype=float)]
    counts = np.r_[0, np.cumsum(is_known)]
    first, stop = np.searchsorted(depth, [depth - _SURROUNDINGS, depth + _SURROUNDINGS])
    return (totals[stop] - totals[first]) / (counts[stop] - counts[first]).clip(min=1)


def _root(squares: np.ndarray) -> np.ndarray:
    return np.sqrt(squares.clip(min=0))  # rounding can leave a square just below zero


def _sides(wells: np.ndarray) -> np.ndarray:
    """Every other well; failing that, the upper and lower rows; and with very few rows, one side."""
    _, number = np.unique(wells, return_inverse=True)
    for side in number % 2, 2 * np.arange(len(wells)) // len(wells):
        if np.bincount(side, minlength=2).min() >= _FEWEST_IN_A_CLUSTER:
            return side
    return np.zeros(len(wells), dtype=int)


def _bisected(z: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """The most scattered cluster is cut at the mean of its widest curve, again and again."""

    def entry(rows: np.ndarray) -> tuple[float, int, int, np.ndarray]:
        variances = z[rows].var(axis=0)
        can_be_cut = len(rows) >= 2 * _FEWEST_IN_A_CLUSTER
        scatter = float(variances.sum()) * len(rows) if can_be_cut else 0.0
        return -scatter, int(rows[0]), int(variances.argmax()), rows  # the first row settles ties

    clusters = [entry(rows)]
    while len(clusters) < _MOST_CLUSTERS_A_SIDE and clusters[0][0] < 0:
        _, _, widest, rows = heapq.heappop(clusters)
        rows = rows[np.argsort(z[rows, widest], kind="stable")]
        values = z[rows, widest]
        cut = np.searchsorted(values, values.mean()).clip(_FEWEST_IN_A_CLUSTER, len(rows) - _FEWEST_IN_A_CLUSTER)
        heapq.heappush(clusters, entry(rows[:cut]))
        heapq.heappush(clusters, entry(rows[cut:]))
    return [rows for *_, rows in clusters]


def _rows_with_the_same_curves(z: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Rows, and which curves they have. Curves come and go in long runs, so only the first row of each is compared."""
    if not len(z):
        return []
    known = np.isfinite(z)
    starts = np.r_[0, np.flatnonzero((known[1:] != known[:-1]).any(axis=1)) + 1]
    patterns, of_run = np.unique(known[starts], axis=0, return_inverse=True)
    of_row = np.repeat(of_run, np.diff(starts, append=len(z)))
    return [(np.flatnonzero(of_row == number), pattern) for number, pattern in enumerate(patterns) if pattern.any()]
