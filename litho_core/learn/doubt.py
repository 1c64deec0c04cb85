"""Why a sample's call should not be trusted, or why it has none."""

from dataclasses import replace
from enum import IntFlag

import numpy as np

from litho_core.learn.coverage import Coverage
from litho_core.learn.fit import Fit
from litho_core.wells import cleaning, quality
from litho_core.wells.names import fold
from litho_core.wells.well import Well

_ENOUGH_CURVES = 1 / 3  # of those that the typical training sample had
_CLOSE_SECOND = 0.5  # of the likeliest class's probability
_MOST_CLOSE_CALLS = 0.05  # of a well


class Doubt(IntFlag):
    """LAS files hold these numbers, so they never change."""

    FEW_CURVES = 1
    UNFAMILIAR = 2
    BAD_HOLE = 4
    CASING = 8
    ZONE_WITH_NO_CORE = 16
    FLAT_LINE = 32
    NO_READINGS = 64
    CLOSE_CALL = 128


def in_words(doubt: int) -> str:
    """The reasons joined by semicolons, or ""."""
    return "; ".join(str(reason.name).lower().replace("_", " ") for reason in Doubt(doubt))


WORDS = np.array([in_words(doubt) for doubt in range(2 ** len(Doubt))], dtype=object)


def doubts(fit: Fit, well: Well, p: np.ndarray) -> np.ndarray:
    """The sum of each sample's reasons, given the fit's probabilities.

    A model of release 1.0 calls casing and flat lines, and is doubted there.
    """
    inputs = replace(fit.card.inputs, cleaned=True)
    readings = inputs.readings(well)
    count = np.isfinite(readings[inputs.of_the_rock()]).sum(axis=0)
    coverage = _coverage_of(fit)
    reasons = {
        Doubt.FEW_CURVES: _are_few(count, coverage),
        Doubt.UNFAMILIAR: fit.clusters.unfamiliarity(well.depth, readings, fit.scaler) > 1,
        Doubt.BAD_HOLE: quality.bad_hole(well, [curve.name for curve in inputs.curves]),
        Doubt.ZONE_WITH_NO_CORE: _in_a_zone_with_no_core(well, coverage),
        Doubt.CLOSE_CALL: _close_calls(p),
    }
    found = np.zeros(len(p), np.uint8)
    for reason, holds in reasons.items():
        found[holds] += reason.value
    if not count.all():
        names = [curve.name for curve, counts in zip(inputs.curves, inputs.of_the_rock(), strict=True) if counts]
        found[count == 0] = _why_unread(well, names)[count == 0]
    return found


def _coverage_of(fit: Fit) -> Coverage:
    return fit.card.coverage or Coverage(sum(fit.card.inputs.of_the_rock()))


def _are_few(count: np.ndarray, coverage: Coverage) -> np.ndarray:
    is_alone = (count == 1) & (coverage.curves > 1)
    return is_alone | (count < _ENOUGH_CURVES * coverage.curves)


def _close_calls(p: np.ndarray) -> np.ndarray:
    """Only the least confident are marked: where a model is torn everywhere, its score says so better than a mark."""
    is_called = np.isfinite(p[:, 0])
    if p.shape[1] < 2 or not is_called.any():
        return np.zeros(len(p), dtype=bool)
    second, first = np.sort(p, axis=1)[:, -2:].T
    return (second >= _CLOSE_SECOND * first) & (first < np.quantile(first[is_called], _MOST_CLOSE_CALLS))


def _why_unread(well: Well, curves: list[str]) -> np.ndarray:
    is_flat = [cleaning.spoilt(well, name) & ~cleaning.impossible(name, well.readings(name)) for name in curves]
    return np.select(
        [cleaning.casing(well), np.any(is_flat, axis=0)], [Doubt.CASING, Doubt.FLAT_LINE], Doubt.NO_READINGS
    )


def _in_a_zone_with_no_core(well: Well, coverage: Coverage) -> np.ndarray:
    """A fit that knows none of the well's units is from another field, and its units say nothing here."""
    known = {*coverage.cored_units, *coverage.other_units}
    if not coverage.cored_units or known.isdisjoint(fold(top.name) for top in well.tops):
        return np.zeros(len(well.logs), dtype=bool)
    zones = well.formations
    is_uncored = np.array([fold(name) not in coverage.cored_units for name in zones.label], dtype=bool)
    return zones[is_uncored].index_at(well.depth) >= 0
