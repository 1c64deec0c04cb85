"""How Auto adapts to a field: cheap validation on the training wells chooses its finish."""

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
from litho_core.wells.sampling import evenly, runs

_PROBE_RUN, _PROBE_RUNS, _CHEAP_SAMPLES = 64, 320, 3_500
_USUAL_SHARPNESS = 1.1  # an average of unlike models is a little too timid
_BEDS_RATIO = (0.85, 1.2)


def probe_rows(count: int) -> np.ndarray:
    """Evenly spaced runs of neighbouring rows: few enough to be cheap, and long enough to show beds."""
    starts = evenly(-(-count // _PROBE_RUN), _PROBE_RUNS) * _PROBE_RUN
    rows = (starts[:, None] + np.arange(_PROBE_RUN)).ravel()
    return rows[rows < count]


def choose_finish(
    recipe: Recipe, groups: list[str], wells: Sequence[str], training: Samples, probes: Samples
) -> tuple[Postprocessing, dict[str, float]]:
    """The finish, and the accuracy it gave in each training well while that well was held out."""
    shares = np.bincount(training.y) / len(training)
    p = np.full((len(probes), len(shares)), np.nan, np.float32)
    # In a small field every well left out is missed, and fits are cheap, so it gets more folds.
    count = 6 if len(probes) < 6_000 else 4
    folds = make_folds({name: probes.depth[probes.well == number] for number, name in enumerate(wells)}, count)
    jobs, places = [], []
    for fold in folds:
        held, seen = _held(fold, wells, probes, False), training[~_held(fold, wells, training, True)]
        if held.any() and len(seen):
            seen = seen[thinned(seen.y, _CHEAP_SAMPLES)]
            jobs.append(partial(_predict, recipe, groups, seen, probes.x[held], len(shares)))
            places.append(held)
    for held, predicted in zip(places, in_parallel(jobs), strict=True):
        p[held] = predicted
    probes, p = probes[np.isfinite(p[:, 0])], p[np.isfinite(p[:, 0])]
    if len(probes) < 30:
        return Postprocessing(), {}
    run = probes.well * 10**9 + probes.row - np.arange(len(probes))
    pieces = [slice(start, stop) for start, stop in zip(*runs(run), strict=True)]

    def merit(smoothing: float, power: float) -> float:
        """A few wells are a noisy guide, so leaning towards or away from rare classes has to earn its place."""
        called = Postprocessing(tuple((shares**-power).tolist()), smoothing).apply(p, pieces).argmax(axis=1)
        return _merit(called, probes.y, run) - 0.03 * abs(power)

    smoothing = max((0, 0.5, 0.7, 1, 1.5, 2.5, 4, 7), key=lambda each: merit(each, 0))
    power = max((-0.3, -0.15, 0, 0.15, 0.3), key=lambda each: merit(smoothing, each))
    finish = Postprocessing(tuple((shares**-power).tolist()), smoothing)
    right = finish.apply(p, pieces).argmax(axis=1) == probes.y
    calibrated = min(
        np.geomspace(0.5, 2.5, 17),
        key=lambda each: np.mean((replace(finish, sharpness=float(each)).apply(p, pieces).max(axis=1) - right) ** 2),
    )
    trust = len(wells) / (len(wells) + 5)  # a few wells only move it part of the way from the usual
    finish = replace(finish, sharpness=float(calibrated**trust * _USUAL_SHARPNESS ** (1 - trust)))
    return finish, {wells[number]: float(right[probes.well == number].mean()) for number in np.unique(probes.well)}


def _held(fold: Fold, wells: Sequence[str], samples: Samples, with_gap: bool) -> np.ndarray:
    return np.concatenate(
        [fold.holds(name, samples.depth[samples.well == n], with_gap) for n, name in enumerate(wells)]
    )


def _predict(recipe: Recipe, groups: list[str], seen: Samples, z: np.ndarray, classes: int) -> np.ndarray:
    return blend([job() for job in member_jobs(recipe, groups, seen.x, seen.y, classes, hurried=True)], z)


def _merit(called: np.ndarray, truth: np.ndarray, run: np.ndarray) -> float:
    """Accuracy first, rare classes a little, and a penalty for far more or fewer beds than the core has."""
    beds, true_beds = (np.count_nonzero((np.diff(each) != 0) & (np.diff(run) == 0)) + 1 for each in (called, truth))
    ratio = beds / true_beds
    unlike_core = abs(np.log(ratio / np.clip(ratio, *_BEDS_RATIO)))
    return float(np.mean(called == truth) + 0.15 * macro_f1(confusion(truth, called)) - 0.1 * unlike_core)
