"""What the training wells have at the same place in the same unit, weighted by how near they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from litho_core.learn.classifiers.checks import INTEGERS, check_array, check_indices, check_votes, require
from litho_core.learn.features.field_geology import UNKNOWN_UNIT, Site

NEARBY = "Nearby wells"


class Scale(NamedTuple):
    """Half a window, as a share of its unit or else in metres; and how steeply distance and unlike logs count."""

    share: float
    metres: float
    by_distance: int
    by_likeness: int


SCALES = (Scale(0.2, 30.0, by_distance=1, by_likeness=0), Scale(0.04, 5.0, by_distance=2, by_likeness=2))
_MOST_WELLS = 32
_MOST_VOTERS = 6  # further wells say little that is new
_DOUBTING_VOTERS = 0.5  # the say that the coarser tier keeps
_FIELD_REACH = 50.0  # kilometres; a well within this of a training well is in its field, however small that is
_ROWS_AT_ONCE = 2000
_WELLS_APART = 1e8  # metres; lays all the wells end to end on one axis, so that one search serves them all
_LEAST_WINDOW = 2  # steps


class _Windows(NamedTuple):
    """For each other well and each sample, a range on one of the two axes. It is missing where there is none."""

    axis: np.ndarray
    top: np.ndarray
    middle: np.ndarray
    base: np.ndarray


@dataclass(frozen=True, eq=False)
class Nearby:
    """The training wells' labels, by place. Wells are numbered as on the fit's card.

    The first four arrays have a row for each well: the number of its family of twins, its place, and its top and base
    of each of the field's units. The next five have a row for each labelled sample, whose `logs` are smoothed and
    standardised. `votes` says how each of the classes that `label` numbers votes for the fit's.
    """

    family: np.ndarray
    place: np.ndarray
    unit_top: np.ndarray
    unit_base: np.ndarray
    well: np.ndarray
    depth: np.ndarray
    below_sea: np.ndarray
    label: np.ndarray
    logs: np.ndarray
    votes: np.ndarray

    def check(self, wells: int, units: int, curves: int, classes: int) -> None:
        check_array("the nearby wells' families", self.family, (wells,), INTEGERS)
        check_array("the nearby wells' places", _or_zero(self.place), (wells, 2))
        for picks in self.unit_top, self.unit_base:
            check_array("the nearby wells' units", _or_zero(picks), (wells, units))
        check_array("the nearby samples' wells", self.well, (None,), INTEGERS)
        check_indices("the nearby samples' wells", self.well, wells)
        samples = len(self.well)
        for depths in self.depth, self.below_sea:
            check_array("the nearby samples' depths", depths, (samples,))
        require((np.diff(self._by_depth) >= 0).all(), "the nearby samples are out of order")
        check_array("the nearby samples' logs", _or_zero(self.logs), (samples, curves))
        check_array("the nearby classes' votes", self.votes, (None, classes))
        check_votes(self.votes)
        check_array("the nearby samples' labels", self.label, (samples,), INTEGERS)
        check_indices("the nearby samples' labels", self.label, len(self.votes))

    @property
    def columns(self) -> int:
        return len(SCALES) * len(self.votes)

    def is_in_the_field(self, site: Site) -> bool:
        """A well with no place may be anywhere."""
        distance = self._distances_from(site.place)
        if np.isnan(distance).all():
            return True
        return bool(np.nanmin(distance) <= max(_FIELD_REACH, np.nanmax(self._distances)))

    def features(self, site: Site, depth: np.ndarray, logs: np.ndarray, left_out: np.ndarray) -> np.ndarray:
        """At each scale, how far each class's share is from the whole field's. `left_out` marks wells with no say."""
        wells, distance = self._nearest(site, left_out)
        features = np.zeros((len(depth), len(SCALES), len(self.votes)), np.float32)
        for start in range(0, len(depth), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            for number, scale in enumerate(SCALES):
                nearness = (1 + 4 * distance**2) ** (-scale.by_distance / 2)
                shares = self._field_shares
                for windows in self._tiers(site, depth[rows], wells, scale):
                    shares = self._updated(shares, windows, nearness, logs[rows], scale)
                features[rows, number] = (shares - self._field_shares) / self._usual_difference
        return features.reshape(len(depth), self.columns)

    def log_ratios(self, features: np.ndarray) -> np.ndarray:
        """By scale, sample and the fit's class: the logarithm of the share nearby over the whole field's."""
        by_scale = features.reshape(len(features), len(SCALES), len(self.votes)).swapaxes(0, 1)
        shares = self._field_shares + by_scale * self._usual_difference
        ratios = (shares @ self.votes + 1e-9) / (self._field_shares @ self.votes + 1e-9)
        return np.log(ratios.clip(np.exp(-4), np.exp(4)))

    def _nearest(self, site: Site, left_out: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The wells with a say, and their distances in usual spacings. An unknown distance counts as a middling one."""
        wells = np.flatnonzero(~left_out)
        distance = self._distances_from(site.place)[wells] / self._spacing
        known = distance[np.isfinite(distance)]
        distance = np.nan_to_num(distance, nan=np.median(known) if len(known) else 0)
        nearest = np.argsort(distance, kind="stable")[:_MOST_WELLS]
        return wells[nearest], distance[nearest].astype(np.float32)

    def _tiers(self, site: Site, depth: np.ndarray, wells: np.ndarray, scale: Scale) -> Iterator[_Windows]:
        """From the least telling to the most: depth below sea level, and then each level down to the finest."""
        start = wells[:, None] * _WELLS_APART
        middle = start + site.below_sea(depth)
        yield _Windows(self._by_depth_below_sea, middle - scale.metres, middle, middle + scale.metres)
        for level in site.levels:
            own = level.at(depth)
            is_known = own.number != UNKNOWN_UNIT
            if not is_known.any():
                continue
            top = start + np.where(is_known, self.unit_top[wells][:, own.number], np.nan)
            base = start + self.unit_base[wells][:, own.number]
            middle = top + own.share_above * (base - top)
            half = np.maximum(scale.share * (base - top), _LEAST_WINDOW * self._step)
            yield _Windows(self._by_depth, np.maximum(middle - half, top), middle, np.minimum(middle + half, base))

    def _updated(
        self, shares: np.ndarray, windows: _Windows, nearness: np.ndarray, logs: np.ndarray, scale: Scale
    ) -> np.ndarray:
        """The shares within these windows, falling back on the earlier ones where few wells have labels there."""
        first = np.searchsorted(windows.axis, windows.top)
        stop = np.searchsorted(windows.axis, windows.base)
        labelled = np.where(np.isfinite(windows.middle), stop - first, 0)
        weight = nearness[:, None] * (labelled > 0)
        if scale.by_likeness:
            there = np.searchsorted(windows.axis, windows.middle).clip(first, stop - 1)
            weight = weight / (0.1 + _unlikeness(logs, self.logs.take(there, axis=0))) ** scale.by_likeness
        counts = self._counts_above.take(stop, axis=0) - self._counts_above.take(first, axis=0)
        votes = np.einsum("wr,wrc->rc", (weight / labelled.clip(min=1)).astype(np.float32), counts)
        votes /= votes.sum(axis=1, keepdims=True) + 1e-20
        voters = np.minimum((labelled > 0).sum(axis=0), _MOST_VOTERS)[:, None]
        return (voters * votes + _DOUBTING_VOTERS * shares) / (voters + _DOUBTING_VOTERS)

    def _distances_from(self, place: np.ndarray) -> np.ndarray:
        return np.linalg.norm(self.place - place, axis=1)

    @cached_property
    def _distances(self) -> np.ndarray:
        return np.array([self._distances_from(place) for place in self.place])

    @cached_property
    def _spacing(self) -> float:
        """The usual distance from a training well to the next."""
        to_the_next = np.where(self._distances > 0, self._distances, np.inf).min(axis=1)
        known = to_the_next[np.isfinite(to_the_next)]
        return float(np.median(known)) if len(known) else 1.0

    @cached_property
    def _by_depth(self) -> np.ndarray:
        return self.well * _WELLS_APART + self.depth

    @cached_property
    def _by_depth_below_sea(self) -> np.ndarray:
        return np.maximum.accumulate(self.well * _WELLS_APART + self.below_sea)  # a hole may climb

    @cached_property
    def _step(self) -> float:
        steps = np.diff(self.depth)[np.diff(self.well) == 0]
        return float(np.median(steps)) if len(steps) else 0.0

    @cached_property
    def _counts_above(self) -> np.ndarray:
        """For each sample, and lastly for the end, how many of each class come before it."""
        is_of_class = np.append(-1, self.label)[:, None] == np.arange(len(self.votes))
        return np.cumsum(is_of_class, axis=0, dtype=np.float32)

    @cached_property
    def _field_shares(self) -> np.ndarray:
        counts = self._counts_above[-1] + 0.5
        return counts / counts.sum()

    @cached_property
    def _usual_difference(self) -> np.ndarray:
        """Roughly how far a share strays from the field's, which puts the features on the scale of the others."""
        return 0.5 * np.sqrt(self._field_shares * (1 - self._field_shares)) + 1e-6


def _or_zero(values: np.ndarray) -> np.ndarray:
    """For checking an array that may have missing values, but no infinite ones."""
    return np.where(np.isnan(values), 0, values)


def _unlikeness(logs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The mean square difference over the curves that both have. One wild curve counts only so far."""
    squares = np.minimum((others - logs) ** 2, 4)
    is_known = np.isfinite(squares)
    ones = np.ones(logs.shape[1], np.float32)  # a product adds up a short last axis far faster than sum does
    count = is_known @ ones
    return np.where(count > 0, np.where(is_known, squares, 0) @ ones / count.clip(min=1), 1)
