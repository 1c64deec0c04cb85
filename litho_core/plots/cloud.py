"""The samples of a crossplot as points: which of them are in view, which are drawn, and which a lasso holds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from litho_core.plots.quantity import Quantity
from litho_core.wells.sampling import evenly

UNLABELLED = "No label"
MOST_POINTS = 5_000
MOST_OUTLIERS = 1_000

_USUAL_PERCENTILES = (0.2, 99.8)
_PADDING = 0.05

Outline = tuple[Sequence[float], Sequence[float]]  # the readings at its corners: across, and up


class Bounds(NamedTuple):
    """The ends of both axes, the lower first. They are scaled, so in decades for resistivity."""

    x: tuple[float, float]
    y: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Groups:
    """A name for each sample, and a colour for each name in the legend's order. `neither` is the entry for ""."""

    names: pd.Categorical
    colours: Mapping[str, str]
    neither: str = UNLABELLED


@dataclass(frozen=True, eq=False)
class Cloud:
    """`table` has Well, Depth, Class and the curves, for samples that have both `x` and `y`."""

    table: pd.DataFrame
    x: Quantity
    y: Quantity
    colouring: Groups | Quantity

    @cached_property
    def points(self) -> np.ndarray:
        """Each sample's distances along the two axes."""
        return np.column_stack([each.scaled(self.table[each.name].to_numpy(float)) for each in (self.x, self.y)])

    @cached_property
    def usual_bounds(self) -> Bounds:
        """They leave spikes off the ends."""
        return self._bounds(_USUAL_PERCENTILES)

    @cached_property
    def whole_bounds(self) -> Bounds:
        return self._bounds((0, 100))

    def _bounds(self, percentiles: tuple[float, float]) -> Bounds:
        ends = []
        for low, high in np.percentile(self.points, percentiles, axis=0).T.tolist():
            padding = _PADDING * ((high - low) or 1)
            ends.append((low - padding, high + padding))
        return Bounds(*ends)

    def within(self, bounds: Bounds) -> np.ndarray:
        lowest, highest = np.array(bounds).T
        return np.all((self.points >= lowest) & (self.points <= highest), axis=1)

    def outside_groups(self, names: Collection[str]) -> np.ndarray:
        if isinstance(self.colouring, Quantity):
            return np.ones(len(self.table), dtype=bool)
        return ~self.colouring.names.isin(list(names))

    def inside(self, outline: Outline) -> np.ndarray:
        """Every sample within a lasso, drawn or not. Its edges are straight on screen, so on the axes' own scales."""
        from matplotlib.path import Path

        across, up = outline
        corners = np.column_stack([self.x.scaled(np.array(across)), self.y.scaled(np.array(up))])
        return Path(corners).contains_points(self.points)

    def rows_to_draw(self, wanted: np.ndarray) -> np.ndarray:
        """All that are wanted, unless there are too many. Outliers, the extremes and rare groups then still show."""
        rows = np.flatnonzero(wanted)
        if len(rows) <= MOST_POINTS:
            return rows
        is_usual = self.within(self.usual_bounds)[rows]
        outliers = rows[~is_usual]
        kept = [rows[self.points[rows].argmin(axis=0)], rows[self.points[rows].argmax(axis=0)]]
        kept.append(outliers[evenly(len(outliers), max(MOST_OUTLIERS, MOST_POINTS - int(is_usual.sum())))])
        kept += self._share_of_each_group(rows[is_usual])
        return np.unique(np.concatenate(kept))

    def _share_of_each_group(self, rows: np.ndarray) -> list[np.ndarray]:
        """Groups share the points by the square roots of their sizes."""
        codes = self.colouring.names.codes[rows] if isinstance(self.colouring, Groups) else np.zeros(len(rows))
        groups = [rows[codes == code] for code in np.unique(codes)]
        weights = np.sqrt([len(group) for group in groups])
        allowances = np.ceil(MOST_POINTS * weights / weights.sum()).astype(int)
        return [group[evenly(len(group), most)] for group, most in zip(groups, allowances, strict=True)]
