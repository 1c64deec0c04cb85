"""Find in any log the part that is most like a training well, so that its levels can be set beside theirs.

Levels over a whole well cancel its calibration better than local ones, but would change with how much of it was logged.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.learn.features.whole_well import LEVELS, percentiles

_WINDOWS_A_LENGTH = 16
_SHORTEST = 1.0  # metres
_ROUNDING = 1e-6  # metres; keeps a sample at the very edge within its window
_MISFIT_IF_MISSING = 1.0  # spans


@dataclass(frozen=True)
class UsualWell:
    """The training wells' median logged `length` in metres, and for each measured curve their median `levels`."""

    length: float
    levels: tuple[tuple[float, float, float], ...]

    @classmethod
    def among(cls, logs: Sequence[np.ndarray], length: float) -> "UsualWell":
        """Each well's logs have a row for each curve."""
        by_well = np.ma.masked_invalid([percentiles(curves, LEVELS) for curves in logs])
        levels = np.ma.median(by_well, axis=0).filled(0)
        return cls(max(length, _SHORTEST), tuple(map(tuple, levels.tolist())))

    def is_possible(self, curves: int) -> bool:
        return _SHORTEST <= self.length < np.inf and len(self.levels) == curves

    def levels_around(self, depth: np.ndarray, curves: np.ndarray, at: np.ndarray) -> np.ndarray:
        """By level, curve and depth: those of the most usual window of the usual length that holds the depth."""
        tops = self._window_tops(depth)
        bases = tops + self.length + _ROUNDING
        windows = np.searchsorted(depth, np.column_stack([tops, bases]))
        levels = np.array([percentiles(curves[:, first:stop], LEVELS) for first, stop in windows])

        last = np.searchsorted(tops, at, side="right") - 1
        candidates = (last[:, None] - np.arange(_WINDOWS_A_LENGTH + 2)).clip(min=0)
        holds = bases[candidates] > at[:, None]
        best = np.where(holds, self._misfits(levels)[candidates], np.inf).argmin(axis=1)
        return levels[candidates[np.arange(len(at)), best]].T

    def _window_tops(self, depth: np.ndarray) -> np.ndarray:
        """At round depths, and kept within the log. No window is empty, however long a gap."""
        spacing = self.length / _WINDOWS_A_LENGTH
        with_readings = np.unique(np.floor((depth - _ROUNDING / 2) / spacing))
        tops = np.unique(with_readings[:, None] - np.arange(_WINDOWS_A_LENGTH)) * spacing
        return np.unique(tops.clip(depth[0], max(depth[0], depth[-1] - self.length)))

    def _misfits(self, levels: np.ndarray) -> np.ndarray:
        usual = np.array(self.levels)
        spans = np.ptp(usual, axis=1, keepdims=True) + 1e-9
        return np.nan_to_num(np.abs(levels - usual) / spans, nan=_MISFIT_IF_MISSING).mean(axis=(1, 2))
