"""How Auto adapts to a field: cheap validation on the training wells chooses its postprocessing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from litho_core.learn.fit import Postprocessing, blend
from litho_core.learn.fitting.members import member_jobs
from litho_core.learn.fitting.samples import Samples, thinned
from litho_core.learn.folds import Fold, make_folds
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import Recipe
from litho_core.learn.scores import confusion, macro_f1
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.sampling import evenly, runs

_PROBE_LENGTH, _PROBE_COUNT = 64, 320
_CHEAP_SAMPLES = 3_500
_SMALL_FIELD = 6_000  # samples
_FEWEST_PROBES = 30
_SMOOTHINGS = (0, 0.5, 0.7, 1, 1.5, 2.5, 4, 7)
_RARE_CLASS_POWERS = (-0.3, -0.15, 0, 0.15, 0.3)
_SHARPNESSES = np.geomspace(0.5, 2.5, 17).tolist()
_USUAL_SHARPNESS = 1.1  # an average of unlike models is a little too timid
_BEDS_RATIO = (0.85, 1.2)


def probe_rows(count: int) -> np.ndarray:
    """Evenly spaced runs of neighbouring rows: few enough to be cheap, and long enough to show beds."""
    all_starts = np.arange(0, count, _PROBE_LENGTH)
    starts = all_starts[evenly(len(all_starts), _PROBE_COUNT)]
    rows = (starts[:, None] + np.arange(_PROBE_LENGTH)).ravel()
    return rows[rows < count]


def choose_postprocessing(
    recipe: Recipe, groups: list[str], wells: Sequence[PreparedWell], training: Samples, probes: Samples
) -> tuple[Postprocessing, dict[str, float]]:
    """The postprocessing, and the accuracy it gave in each training well while that well was held out."""
    p = _held_out_probabilities(recipe, groups, wells, training, probes)
    predicted = np.isfinite(p[:, 0])
    probes, p = probes[predicted], p[predicted]
    if len(probes) < _FEWEST_PROBES:
        return Postprocessing(), {}
    shares = np.bincount(training.y) / len(training)
    run = probes.run_numbers()
    pieces = [slice(start, stop) for start, stop in zip(*runs(run), strict=True)]

    def leaning(smoothing: float, power: float) -> Postprocessing:
        return Postprocessing(tuple((shares**-power).tolist()), smoothing)

    def merit(smoothing: float, power: float) -> float:
        """A few wells are a noisy guide, so leaning towards or away from rare classes has to earn its place."""
        called = leaning(smoothing, power).apply(p, pieces).argmax(axis=1)
        return _merit(called, probes.y, run) - 0.03 * abs(power)

    smoothing = max(_SMOOTHINGS, key=lambda each: merit(each, 0))
    power = max(_RARE_CLASS_POWERS, key=lambda each: merit(smoothing, each))
    chosen = leaning(smoothing, power)
    right = chosen.apply(p, pieces).argmax(axis=1) == probes.y

    def brier_score(sharpness: float) -> float:
        confidence = replace(chosen, sharpness=sharpness).apply(p, pieces).max(axis=1)
        return float(np.mean((confidence - right) ** 2))

    trust = len(wells) / (len(wells) + 5)  # a few wells only move it part of the way from the usual
    sharpness = min(_SHARPNESSES, key=brier_score) ** trust * _USUAL_SHARPNESS ** (1 - trust)
    return replace(chosen, sharpness=sharpness), _accuracy_by_well(wells, probes, right)


def _held_out_probabilities(
    recipe: Recipe, groups: list[str], wells: Sequence[PreparedWell], training: Samples, probes: Samples
) -> np.ndarray:
    """Each probe's probabilities from a cheap fit that left it out; missing where there was nothing to fit."""
    classes = training.y.max() + 1
    depths = {well.name: probes.depth[probes.well == number] for number, well in enumerate(wells)}
    # In a small field every well left out is missed, and fits are cheap, so it gets more folds.
    count = 6 if len(probes) < _SMALL_FIELD else 4
    jobs, places = [], []
    for fold in make_folds(wells, depths, count):
        held = _held(fold, wells, probes, with_gap=False)
        seen = training[~_held(fold, wells, training, with_gap=True)]
        if held.any() and len(seen):
            seen = seen[thinned(seen.y, _CHEAP_SAMPLES)]
            jobs.append(partial(_predict, recipe, groups, seen, probes.x[held], classes))
            places.append(held)
    p = np.full((len(probes), classes), np.nan, np.float32)
    for held, predicted in zip(places, in_parallel(jobs), strict=True):
        p[held] = predicted
    return p


def _held(fold: Fold, wells: Sequence[PreparedWell], samples: Samples, with_gap: bool) -> np.ndarray:
    held = [fold.holds(well.name, samples.depth[samples.well == number], with_gap) for number, well in enumerate(wells)]
    return np.concatenate(held)


def _predict(recipe: Recipe, groups: list[str], seen: Samples, z: np.ndarray, classes: int) -> np.ndarray:
    jobs = member_jobs(recipe, groups, seen.x, seen.y, classes, hurried=True)
    return blend([job() for job in jobs], z)


def _merit(called: np.ndarray, truth: np.ndarray, run: np.ndarray) -> float:
    """Accuracy first, rare classes a little, and a penalty for far more or fewer beds than the core has."""
    ratio = _bed_count(called, run) / _bed_count(truth, run)
    unlike_core = abs(np.log(ratio / np.clip(ratio, *_BEDS_RATIO)))
    return float(np.mean(called == truth) + 0.15 * macro_f1(confusion(truth, called)) - 0.1 * unlike_core)


def _bed_count(classes: np.ndarray, run: np.ndarray) -> int:
    boundaries = (np.diff(classes) != 0) & (np.diff(run) == 0)
    return int(np.count_nonzero(boundaries)) + 1


def _accuracy_by_well(wells: Sequence[PreparedWell], probes: Samples, right: np.ndarray) -> dict[str, float]:
    """Against core only: a correction is learnt from, but never scored."""
    accuracy = {}
    for number, well in enumerate(wells):
        own = probes.well == number
        depth = probes.depth[own]
        is_core = (well.core.index_at(depth) >= 0) & (well.corrections.index_at(depth) < 0)
        if is_core.any():
            accuracy[well.name] = float(right[own][is_core].mean())
    return accuracy
