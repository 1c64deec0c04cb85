"""What is done to a fit's pooled probabilities down a well."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from litho_core.learn.blending import as_shares
from litho_core.learn.calibration import Calibration


@dataclass(frozen=True)
class Postprocessing:
    """A factor for each class, and smoothing over some samples; a negative number sharpens the beds instead.

    Release 1.0 calibrated by raising the probabilities to the power `sharpness`.
    """

    factors: tuple[float, ...] = ()
    smoothing: float = 0.0
    sharpness: float = 1.0
    calibration: Calibration | None = None

    def apply(self, p: np.ndarray, runs: Sequence[slice] = (), stride: float = 1.0) -> np.ndarray:
        """All but the calibration, which needs the readings too."""
        if replace(self, calibration=None) == Postprocessing():
            return p
        p = p * np.array(self.factors or 1, np.float32)
        if self.smoothing:
            for run in runs:
                blurred = gaussian_filter1d(p[run], abs(self.smoothing) * stride, axis=0, mode="nearest")
                p[run] = blurred if self.smoothing > 0 else np.maximum(2 * p[run] - blurred, 0)
        p **= self.sharpness
        return as_shares(p)

    def with_classes(self, moves: np.ndarray) -> Postprocessing:
        if not self.factors:
            return self
        return replace(self, factors=tuple((np.array(self.factors) @ moves / moves.sum(axis=0)).tolist()))
