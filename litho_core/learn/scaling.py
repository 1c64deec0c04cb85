"""Standardise features, and fill the missing ones from those that are there."""

from dataclasses import dataclass, replace

import numpy as np

from litho_core.learn.classifiers.checks import check_array, require
from litho_core.wells.sampling import evenly

_MOST_ROWS = 6000
_HUGE = 1e30
_RIDGE = 0.1  # keeps the filling steady where features nearly repeat one another


@dataclass(frozen=True, eq=False)
class Scaler:
    """`covariance` is that of the standardised features. It is empty if missing values are to stay missing."""

    centre: np.ndarray
    scale: np.ndarray
    covariance: np.ndarray

    @classmethod
    def learnt_from(cls, x: np.ndarray, fills_gaps: bool = True) -> "Scaler":
        x = x[evenly(len(x), _MOST_ROWS)].astype(float)
        centre, scale = _centre_and_scale(x)
        if not fills_gaps:
            return cls(centre.astype(np.float32), scale.astype(np.float32), np.zeros(0, np.float32))
        unrelated = np.zeros((x.shape[1], x.shape[1]), np.float32)
        scaler = cls(centre.astype(np.float32), scale.astype(np.float32), unrelated)
        scaler = scaler._with_covariance_of(x)
        if not np.isfinite(x).all():  # the first pass filled the gaps with zeros, and the second can do better
            scaler = scaler._with_covariance_of(x)
        return scaler

    @property
    def leaves_gaps(self) -> bool:
        return not self.covariance.size

    def check(self, features: int) -> None:
        """Raise ValueError unless the arrays make a sound scaler of that many feature columns."""
        check_array("the scaler's centre", self.centre, (features,))
        check_array("the scaler's scale", self.scale, (features,))
        require((self.scale > 0).all(), "the scaler's scale is not positive")
        if self.leaves_gaps:
            return
        check_array("the scaler's covariance", self.covariance, (features, features))
        # Filling solves for any subset of the features. With a true covariance, the ridge makes that always possible.
        covariance = self.covariance.astype(float)
        require(np.allclose(covariance, covariance.T, atol=1e-3), "the scaler's covariance is not symmetric")
        require((np.linalg.eigvalsh(covariance) > -_RIDGE / 2).all(), "the scaler's covariance is impossible")

    def transform(self, x: np.ndarray) -> np.ndarray:
        """A missing value becomes its expectation given the others, so a well that lacks a curve is still read."""
        z = (x.astype(np.float32, copy=False) - self.centre) / self.scale
        z = np.clip(z, -8, 8)
        if self.leaves_gaps:
            return z
        missing = np.isnan(z)
        for rows in _rows_lacking_alike(missing):
            z[rows] = self._filled(z[rows], missing[rows[0]])
        return z

    def restored(self, z: np.ndarray) -> np.ndarray:
        return self.centre + z * np.where(self.scale < _HUGE / 2, self.scale, 0)

    def _filled(self, z: np.ndarray, lost: np.ndarray) -> np.ndarray:
        """The rows, with the `lost` columns found by ridge regression on the rest."""
        known = ~lost
        among_known = self.covariance[np.ix_(known, known)] + _RIDGE * np.eye(known.sum(), dtype=np.float32)
        slopes = np.linalg.solve(among_known, self.covariance[np.ix_(known, lost)])
        z[:, lost] = z[:, known] @ slopes
        return z

    def _with_covariance_of(self, x: np.ndarray) -> "Scaler":
        z = self.transform(x)
        return replace(self, covariance=z.T @ z / len(z))


def _centre_and_scale(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation, with outliers clipped so that spikes do not flatten a curve."""
    known = np.isfinite(x)
    count = known.sum(axis=0).clip(min=1)
    centre = np.zeros(x.shape[1])
    scale = np.full(x.shape[1], _HUGE)
    for _ in range(3):  # each pass clips by the one before
        clipped = x.clip(centre - 6 * scale, centre + 6 * scale)
        centre = np.where(known, clipped, 0).sum(axis=0) / count
        deviations = np.where(known, clipped - centre, 0)
        scale = np.sqrt((deviations**2).sum(axis=0) / count)
    varies = scale > 1e-6 * (1 + np.abs(centre))
    return centre, np.where(varies, scale, _HUGE)  # a constant column becomes zeros


def _rows_lacking_alike(missing: np.ndarray) -> list[np.ndarray]:
    """The incomplete rows, in groups that lack the same columns."""
    rows = np.flatnonzero(missing.any(axis=1))
    if not len(rows):
        return []
    # Each row's pattern as one string of bytes, which sorts far faster than a row of flags.
    packed = np.packbits(missing[rows], axis=1)
    patterns = packed.view(f"V{packed.shape[1]}").ravel()
    _, group, sizes = np.unique(patterns, return_inverse=True, return_counts=True)
    by_group = rows[np.argsort(group, kind="stable")]
    return np.split(by_group, np.cumsum(sizes)[:-1])
