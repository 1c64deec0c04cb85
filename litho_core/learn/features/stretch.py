"""The arithmetic of features, on a stretch of log without gaps."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from scipy.ndimage import maximum_filter1d, minimum_filter1d, uniform_filter1d

from litho_core.learn.features.field_geology import UNKNOWN_UNIT, InUnits
from litho_core.learn.features.usual_well import UsualWell
from litho_core.learn.features.whole_well import WholeWell, moving_percentiles
from litho_core.wells.names import fold
from litho_core.wells.well import Well

T = TypeVar("T")
_HUGE = 1e30
_LEAST_SPAN = 0.006  # of the usual; keeps the noise of a quiet stretch small


@dataclass(frozen=True, eq=False)
class Levels:
    """Each curve's median in one well, and the span from its 10th to its 90th percentile, with a row for each curve."""

    middle: np.ndarray
    span: np.ndarray

    @classmethod
    def of(cls, curves: np.ndarray) -> "Levels":
        percentiles = np.full((len(curves), 3), np.nan, np.float32)
        for number, values in enumerate(curves):
            known = values[np.isfinite(values)]
            if len(known):
                percentiles[number] = np.percentile(known, [10, 50, 90])
        low, middle, high = np.hsplit(percentiles, 3)
        return cls(middle, np.maximum(high - low, 1e-6))


@dataclass(frozen=True, eq=False)
class _Place:
    """For each sample, its formation's number in the model's order, the metres below its top, and its thickness."""

    order: np.ndarray
    below_top: np.ndarray
    thickness: np.ndarray


def _remembered(method: Callable[..., T]) -> Callable[..., T]:
    """Work a result out once for each stretch. Python 3.11's cached_property would make threads take turns."""

    @wraps(method)
    def remembering(stretch: "Stretch", *arguments: int) -> T:
        key = (method.__name__, *arguments)
        if key not in stretch.results:
            stretch.results[key] = method(stretch, *arguments)
        result: T = stretch.results[key]
        return result

    return remembering


@dataclass(frozen=True, eq=False)
class Stretch:
    """`readings` has a row for each curve, and `measured` for each that is not a code. `levels` are those of the well.

    Public methods give values at the wanted `rows`. Their widths and distances count the training wells' samples, each
    of which is `stride` samples here. A positive distance is down the well.
    """

    well: Well
    zones: tuple[str, ...]
    depth: np.ndarray
    readings: np.ndarray
    measured: np.ndarray
    levels: Levels
    whole: WholeWell
    usual: UsualWell | None
    stride: float
    rows: np.ndarray
    results: dict[tuple[Any, ...], Any] = field(default_factory=dict)

    # Every curve

    def value(self) -> np.ndarray:
        return self.readings[:, self.rows]

    def value_at(self, distance: int) -> np.ndarray:
        return self._offset(self.readings, distance)

    # Measured curves

    @_remembered
    def own(self) -> np.ndarray:
        return self.measured[:, self.rows]

    def neighbour(self, distance: int) -> np.ndarray:
        return self._offset(self.measured, distance)

    @_remembered
    def step_from(self, distance: int) -> np.ndarray:
        return self.own() - self.neighbour(distance)

    def curvature(self) -> np.ndarray:
        return self.step_from(-1) + self.step_from(1)

    @_remembered
    def mean(self, width: int) -> np.ndarray:
        return self._mean_log(width)[:, self.rows]

    def contrast(self, width: int) -> np.ndarray:
        return self.own() - self.mean(width)

    def spread(self, width: int) -> np.ndarray:
        """The standard deviation about the mean of that width."""
        sum_of_squares = self._blur(self._centred_squared(), width)[:, self.rows]
        mean_square = sum_of_squares / self._coverage(width)[:, self.rows]
        variance = mean_square - self._centred_mean_log(width)[:, self.rows] ** 2
        return np.sqrt(np.maximum(variance, 0))

    def trend(self, width: int, distance: int) -> np.ndarray:
        """The mean that far below, less the mean that far above."""
        mean = self._mean_log(width)
        return self._offset(mean, distance) - self._offset(mean, -distance)

    def change_in_mean(self, width: int, distance: int) -> np.ndarray:
        return self._offset(self._mean_log(width), distance) - self.mean(width)

    def relative(self, values: np.ndarray) -> np.ndarray:
        """Measured against the well's own levels, which cancels its calibration."""
        return (values - self.levels.middle) / self.levels.span

    def within_reach(self, values: np.ndarray) -> np.ndarray:
        """Measured against the curve's levels nearby, which cancels its calibration however much else was logged."""
        return self._against(values, self._local_levels())

    def within_usual_well(self, values: np.ndarray) -> np.ndarray:
        """Measured against the curve's levels in the part of the log that is most like a training well."""
        return self._against(values, self._usual_levels())

    @_remembered
    def unit_median(self) -> np.ndarray:
        return self.whole.unit_medians(self.own_depth())

    def place_in_range(self, width: int) -> np.ndarray:
        """From 0 at the least reading nearby to 1 at the greatest."""
        size = self._odd_size(width)
        least = minimum_filter1d(np.where(self._known(), self.measured, _HUGE), size)[:, self.rows]
        most = maximum_filter1d(np.where(self._known(), self.measured, -_HUGE), size)[:, self.rows]
        return (self.own() - least) / (most - least + 1e-9)

    # Depth and formations

    def own_depth(self) -> np.ndarray:
        return self.depth[self.rows]

    def depth_below_sea(self) -> np.ndarray:
        return self.whole.site.below_sea(self.own_depth())

    def place(self) -> np.ndarray:
        return np.repeat(self.whole.site.place[:, None], len(self.rows), axis=1)

    def unit_number(self) -> np.ndarray:
        return np.array([np.where(own.number == UNKNOWN_UNIT, np.nan, own.number) for own in self._units()])

    def share_of_unit_above(self) -> np.ndarray:
        return np.array([own.share_above for own in self._units()])

    def log_depth_in_unit(self) -> np.ndarray:
        return np.log1p([self.own_depth() - own.top for own in self._units()])

    def log_height_in_unit(self) -> np.ndarray:
        return np.log1p([np.maximum(own.base - self.own_depth(), 0) for own in self._units()])

    def spacing_above(self) -> np.ndarray:
        return self._log_spacing()[self.rows]

    def spacing_below(self) -> np.ndarray:
        return self._log_spacing()[self.rows + 1]

    def least_spacing(self) -> np.ndarray:
        return np.minimum(self.spacing_above(), self.spacing_below())

    def zone_order(self) -> np.ndarray:
        return self._place().order

    def share_of_zone_above(self) -> np.ndarray:
        return self._place().below_top / self._place().thickness

    def log_depth_in_zone(self) -> np.ndarray:
        return np.log1p(self._place().below_top)

    # What several features share

    @_remembered
    def _units(self) -> list[InUnits]:
        return [level.at(self.own_depth()) for level in self.whole.site.levels]

    @_remembered
    def _local_levels(self) -> np.ndarray:
        return moving_percentiles(self.depth, self.measured, self.own_depth(), self.whole.reach)

    @_remembered
    def _usual_levels(self) -> np.ndarray:
        assert self.usual  # without it, these features have no columns
        return self.usual.levels_around(self.whole.depth, self.whole.measured, self.own_depth())

    def _against(self, values: np.ndarray, levels: np.ndarray) -> np.ndarray:
        low, middle, high = levels
        return (values - middle) / (high - low + _LEAST_SPAN * self.whole.usual_spans + 1e-9)

    @_remembered
    def _known(self) -> np.ndarray:
        return np.isfinite(self.measured)

    @_remembered
    def _centred(self) -> np.ndarray:
        """About the median, so that squares keep their precision. A missing reading adds nothing to a sum."""
        return np.where(self._known(), self.measured - self.levels.middle, 0)

    @_remembered
    def _centred_squared(self) -> np.ndarray:
        return self._centred() ** 2

    @_remembered
    def _weights(self) -> np.ndarray:
        return self._known().astype(np.float32)

    @_remembered
    def _coverage(self, width: int) -> np.ndarray:
        """The share of each average's weight that falls on readings. Missing where the sample itself is."""
        share = self._blur(self._weights(), width)
        return np.where(self._known(), share, np.nan)

    @_remembered
    def _centred_mean_log(self, width: int) -> np.ndarray:
        return self._blur(self._centred(), width) / self._coverage(width)

    @_remembered
    def _mean_log(self, width: int) -> np.ndarray:
        """The moving average at every sample of the stretch."""
        return self._centred_mean_log(width) + self.levels.middle

    @_remembered
    def _log_spacing(self) -> np.ndarray:
        """The logarithm of the distance above each sample, and lastly of that below the last."""
        if len(self.depth) < 2:
            return np.zeros(2)
        return np.log(np.pad(np.diff(self.depth), 1, "edge"))

    @_remembered
    def _place(self) -> _Place:
        formations = self.well.formations.within(-np.inf, self.well.depth[-1] + 0.01)
        names = [fold(name) for name in formations.label]
        order = [self.zones.index(name) if name in self.zones else np.nan for name in names]
        formation = formations.index_at(self.own_depth())

        def at_samples(values: Any) -> np.ndarray:
            return np.r_[values, np.nan][formation]  # a sample outside every formation has index -1

        below_top = self.own_depth() - at_samples(formations.top)
        return _Place(at_samples(order), below_top, at_samples(formations.thickness))

    def _offset(self, log: np.ndarray, distance: int) -> np.ndarray:
        """The reading that far away, or the sample's own where that is missing."""
        samples = distance * self.stride
        # Go to the next whole sample, forgiving a slightly different step, and interpolate back.
        whole = int(np.sign(samples) * np.ceil(abs(samples) - 0.05))
        share = np.float32(samples / whole if whole else 0)
        own = log[:, self.rows]
        other = log[:, np.clip(self.rows + whole, 0, log.shape[1] - 1)]
        return own + np.nan_to_num(other - own) * share

    def _blur(self, log: np.ndarray, width: int) -> np.ndarray:
        """A triangular moving average, at the same cost for any width."""
        size = self._odd_size(width)
        once = uniform_filter1d(log, size, mode="constant")
        return uniform_filter1d(once, size, mode="constant")

    def _odd_size(self, width: int) -> int:
        """A width in this well's samples. An odd one has a middle."""
        return 2 * int(width * self.stride / 2) + 1
