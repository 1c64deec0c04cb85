"""Finish a fit by its probes: calibrate it, score it, and let Auto make its choices."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from litho_core.learn.calibration import Calibration
from litho_core.learn.fit import Fit
from litho_core.learn.fitting import auto
from litho_core.learn.fitting.probing import Probes
from litho_core.learn.fitting.samples import Samples
from litho_core.wells.prepared_well import PreparedWell

_WEIGHT_OF_BLANKED = 0.25
_CLEAR_LEAD = 0.02


def finished(fit: Fit, probes: Probes | None, training: Samples, beds: int, wells: Sequence[PreparedWell]) -> Fit:
    """`probes` number their classes as the fit does. `beds` is how many the labels have in all."""
    if not fit.card.fallback:
        return _finished(fit, probes, training, beds, wells)
    fallback = fit.card.fallback
    of_the_logs = probes and replace(
        probes, whole=probes.whole.first(fallback.members), blanked=probes.blanked.first(fallback.members)
    )
    card = _finished(fit.without_geology(), of_the_logs, training, beds, wells).card
    fallback = replace(fallback, postprocessing=card.postprocessing, inner_accuracy=card.inner_accuracy)
    if of_the_logs:
        fallback = replace(fallback, veto=fallback.veto * _merit(fit.without_geology(), of_the_logs))
    return _finished(replace(fit, card=replace(fit.card, fallback=fallback)), probes, training, beds, wells)


def _merit(fit: Fit, probes: Probes) -> float:
    """From 0 if it does no better than calling the commonest class, to 1 once it clearly does."""
    truth = probes.samples.y
    lead = np.mean(fit.pooled(probes.whole).argmax(axis=1) == truth) - np.bincount(truth).max() / len(truth)
    return float(np.clip(lead / _CLEAR_LEAD, 0, 1))


def _finished(fit: Fit, probes: Probes | None, training: Samples, beds: int, wells: Sequence[PreparedWell]) -> Fit:
    curves = len(fit.card.inputs.curves)
    calibration = Calibration(coverage=tuple((np.isfinite(training.x[:, :curves]).mean(axis=0) + 1e-6).tolist()))
    postprocessing = fit.card.postprocessing
    if not probes:
        return replace(fit, card=replace(fit.card, postprocessing=replace(postprocessing, calibration=calibration)))

    samples = probes.samples
    p = fit.pooled(probes.whole)
    if fit.card.recipe.model == "auto":
        postprocessing = auto.with_smoothing_chosen(postprocessing, p, probes)
    p = postprocessing.apply(p, samples.runs())
    right = p.argmax(axis=1) == samples.y
    p_if_blanked = postprocessing.apply(fit.pooled(probes.blanked))
    calibration = calibration.learning_from(
        p=np.concatenate([p, p_if_blanked]),
        lacking=calibration.lacking(np.concatenate([samples.x[:, :curves], probes.blanked_values])),
        right=np.append(right, p_if_blanked.argmax(axis=1) == samples.y),
        weight=np.repeat([1, _WEIGHT_OF_BLANKED], len(samples)),
        beds=beds,
    )
    card = replace(fit.card, postprocessing=replace(postprocessing, calibration=calibration))
    tuned_on = card.recipe.tuned_on
    if tuned_on.seen or not tuned_on.complete or len(card.wells) > len(wells):
        return replace(fit, card=card)  # a search or a base model may have seen the probes, so they give no score
    card = replace(
        card,
        inner_accuracy=_accuracy_by_well(wells, samples, right),
        inner_baseline=_baseline(wells, samples, commonest=int(np.argmax(fit.card.counts))),
    )
    return replace(fit, card=card)


def _baseline(wells: Sequence[PreparedWell], probes: Samples, commonest: int) -> float:
    by_well = _accuracy_by_well(wells, probes, right=probes.y == commonest)
    return float(np.mean(list(by_well.values()))) if by_well else 0.0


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
