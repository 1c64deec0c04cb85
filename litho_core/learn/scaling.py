"""Standardise features, and fill the missing ones from those that are there."""

from dataclasses import dataclass

import numpy as np

from litho_core.wells.sampling import evenly


@dataclass(frozen=True, eq=False)
class Scaler:
    centre: np.ndarray
    scale: np.ndarray
    covariance: np.ndarray

    @classmethod
    def learnt_from(cls, x: np.ndarray) -> "Scaler":
        x = x[evenly(len(x), 6000)].astype(float)
        known = np.isfinite(x)
        count = known.sum(axis=0).clip(min=1)
        centre, scale = np.zeros(x.shape[1]), np.full(x.shape[1], 1e30)
        for _ in range(3):  # each pass clips outliers by the one before, so that spikes do not flatten a curve
            clipped = np.where(known, x.clip(centre - 6 * scale, centre + 6 * scale), 0)
            centre = clipped.sum(axis=0) / count
            scale = np.sqrt((((clipped - centre) * known) ** 2).sum(axis=0) / count)
        scale = np.where(scale > 1e-6 * (1 + np.abs(centre)), scale, 1e30)  # a constant column becomes zeros
        scaler = cls(
            centre.astype(np.float32), scale.astype(np.float32), np.zeros((x.shape[1], x.shape[1]), np.float32)
        )
        for _ in range(1 if known.all() else 2):
            z = scaler.transform(x)
            scaler = cls(scaler.centre, scaler.scale, z.T @ z / len(z))
        return scaler

    def transform(self, x: np.ndarray) -> np.ndarray:
        """A missing value becomes its expectation given the others, so a well that lacks a curve is still read."""
        z = np.clip((x.astype(np.float32, copy=False) - self.centre) / self.scale, -8, 8)
        missing = np.isnan(z)
        rows = np.flatnonzero(missing.any(axis=1))
        if not len(rows):
            return z
        z[missing] = 0
        packed = np.packbits(missing[rows], axis=1)
        _, pattern, counts = np.unique(
            packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True, return_counts=True
        )
        for group in np.split(rows[np.argsort(pattern, kind="stable")], np.cumsum(counts)[:-1]):
            lost, block = missing[group[0]], z[group]
            among_known = self.covariance[np.ix_(~lost, ~lost)] + 0.1 * np.eye((~lost).sum(), dtype=np.float32)
            block[:, lost] = block[:, ~lost] @ np.linalg.solve(among_known, self.covariance[np.ix_(~lost, lost)])
            z[group] = block
        return z
