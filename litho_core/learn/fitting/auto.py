"""How Auto adapts to a field: its probes choose how far to trust each view, and how much to smooth."""

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from litho_core import importing
from litho_core.learn.blending import Views
from litho_core.learn.fit import Fit
from litho_core.learn.fitting.probing import Probes
from litho_core.learn.postprocessing import Postprocessing
from litho_core.wells.sampling import evenly

USUAL_TRUST = 0.08  # the power of each scale's nearby shares
_MOST_TRUST = 0.3
_RESTRAINT = 10.0  # wells; with so many, the evidence and the usual choice have an equal say
_LEAST_WEIGHT = 1e-3
_ROWS_TO_CHOOSE_BY = 3000
_RARE_CLASS_POWER = 0.15
_SMOOTHINGS = (0, 0.7, -1, 1, 1.5, 2.5, 4, 7, 12)  # the mildest first, which wins a tie
_BEDS_RATIO = (0.85, 1.25)


def with_trust_chosen(fit: Fit, probes: Probes) -> Fit:
    """The least log loss, drawn towards equal weights and the usual trust, and the more so the fewer the wells."""
    with importing:
        from scipy.optimize import minimize

    rows = evenly(len(probes.samples), _ROWS_TO_CHOOSE_BY)
    views = Views(probes.whole.members[:, rows].astype(float), probes.whole.nearby[:, rows].astype(float))
    truth = probes.samples.y[rows]
    members, scales = len(views.members), len(views.nearby)
    usual = np.append(np.full(members, 1 / members), np.full(scales, USUAL_TRUST))
    restraint = _RESTRAINT / len(np.unique(probes.samples.well))

    def loss(choice: np.ndarray) -> float:
        weights, trust, sharpness = choice[:members], choice[members:-1], choice[-1]
        p = softmax(sharpness * np.log(views.pooled(weights, trust) + 1e-9), axis=1)
        misfit = -np.log(p[np.arange(len(truth)), truth] + 1e-3).mean()
        return float(misfit + restraint * ((choice[:-1] - usual) ** 2).sum())

    bounds = [(_LEAST_WEIGHT, 1)] * members + [(0, _MOST_TRUST)] * scales + [(0.2, 2)]
    choice = minimize(loss, np.append(usual, 1), bounds=bounds).x.tolist()
    weighted = tuple(replace(member, weight=weight) for member, weight in zip(fit.members, choice, strict=False))
    return replace(fit, members=weighted, card=replace(fit.card, trust=tuple(choice[members:-1])))


def leaning(counts: tuple[int, ...]) -> Postprocessing:
    """A little towards rare classes, which finds many more of them at almost no cost in accuracy."""
    shares = (np.array(counts) + 0.5) / sum(counts)
    return Postprocessing(factors=tuple((shares**-_RARE_CLASS_POWER).tolist()))


def with_smoothing_chosen(postprocessing: Postprocessing, p: np.ndarray, probes: Probes) -> Postprocessing:
    """Accuracy first, with a penalty for far more or fewer beds than the core has."""
    truth = probes.samples.y
    runs = probes.samples.runs()

    def merit(candidate: Postprocessing) -> float:
        called = candidate.apply(p, runs).argmax(axis=1)
        ratio = _bed_count(called, runs) / _bed_count(truth, runs)
        unlike_core = abs(np.log(ratio / np.clip(ratio, *_BEDS_RATIO)))
        return float(np.mean(called == truth) - 0.1 * unlike_core)

    return max((replace(postprocessing, smoothing=smoothing) for smoothing in _SMOOTHINGS), key=merit)


def _bed_count(classes: np.ndarray, runs: list[slice]) -> int:
    return 1 + sum(int(np.count_nonzero(np.diff(classes[run]))) for run in runs)
