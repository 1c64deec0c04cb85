"""Why a fit calls what it calls, in terms of the original curves; and where it has seen nothing like the logs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from litho_core.learn.fit import Fit
from litho_core.learn.validation import Round
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.sampling import evenly
from litho_core.wells.well import Well

_SHUFFLED_ROWS = 4000  # in each round
_BACKGROUND_ROWS = 150
_ROWS_AT_ONCE = 5000


def _columns_by_curve(fit: Fit) -> dict[str, np.ndarray]:
    sources = np.array([curve for curve, _ in fit.card.inputs.columns()])
    return {str(curve): sources == curve for curve in dict.fromkeys(sources)}


def importance(rounds: Sequence[Round], wells: Sequence[PreparedWell]) -> dict[str, float]:
    """The blind accuracy lost when all that comes from one curve is shuffled, largest first."""
    rng = np.random.default_rng(0)
    lost: Counter[str] = Counter()
    total = 0
    for each in rounds:
        z, truth = _scored_samples(each, wells)
        right = _count_right(each.fit, z, truth)
        shuffled = rng.permutation(z)
        for curve, columns in _columns_by_curve(each.fit).items():
            lost[curve] += right - _count_right(each.fit, np.where(columns, shuffled, z), truth)
        total += len(truth)
    return {curve: count / total for curve, count in lost.most_common()}


def _scored_samples(played: Round, wells: Sequence[PreparedWell]) -> tuple[np.ndarray, np.ndarray]:
    features, truths = [], []
    for well in wells:
        if well.name in played.probabilities:
            rows, z = played.fit.features(well, played.scored_rows(well.name))
            kept = evenly(len(rows), _SHUFFLED_ROWS // len(played.probabilities) + 1)
            features.append(z[kept])
            truths.append(well.core.codes_at(well.depth[rows[kept]], played.fit.card.classes))
    return np.concatenate(features), np.concatenate(truths)


def _count_right(fit: Fit, z: np.ndarray, truth: np.ndarray) -> int:
    return int(np.count_nonzero(fit.blended(z).argmax(axis=1) == truth))


def pushes(fit: Fit, well: Well, row: int, called: str) -> dict[str, float]:
    """How far each curve moved the probability of the called class from its usual value: sampled Shapley values."""
    _, z = fit.features(well, np.arange(len(well.logs)) == row)
    curves = _columns_by_curve(fit)
    background = fit.reference[evenly(len(fit.reference), _BACKGROUND_ROWS)]
    # Each background row turns into this sample one curve at a time, in an order of its own.
    turns = np.argsort(np.random.default_rng(0).random((len(background), len(curves))), axis=1)
    column_turns = turns @ np.array(list(curves.values()), dtype=int)
    code = fit.card.classes.index(called)
    path = [fit.blended(np.where(column_turns < turn, z, background))[:, code] for turn in range(len(curves) + 1)]
    gain_by_turn = np.diff(path, axis=0).T
    gains = np.take_along_axis(gain_by_turn, turns, axis=1).mean(axis=0)
    return dict(sorted(zip(curves, gains.tolist(), strict=True), key=lambda item: -item[1]))


def novelty(fit: Fit, well: Well) -> np.ndarray:
    """Distance to the nearest training sample. One in 100 of those is over 1 from any other well's."""
    from scipy.spatial.distance import cdist

    result = np.full(len(well.logs), np.nan)
    owner = fit.reference_wells
    if len(owner) < 2:
        return result
    readings = fit.card.inputs.readings(well)
    logged = fit.card.inputs.logged(readings)
    count = len(readings)
    z = np.clip((readings.T - fit.scaler.centre[:count]) / fit.scaler.scale[:count], -50, 50)
    has_other_wells = len(set(owner)) > 1
    is_own = owner[:, None] == owner if has_other_wells else np.eye(len(owner), dtype=bool)
    patterns, pattern = np.unique(np.isfinite(z), axis=0, return_inverse=True)
    for number, has_curve in enumerate(patterns):
        rows = np.flatnonzero((pattern == number) & logged)
        if not len(rows):
            continue
        reference = fit.reference[:, :count][:, has_curve]
        to_other_wells = np.where(is_own, np.inf, cdist(reference, reference)).min(axis=1)
        usual = max(np.percentile(to_other_wells, 99), 1e-6)
        for chunk in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1):
            result[chunk] = cdist(z[chunk][:, has_curve], reference).min(axis=1) / usual
    return result
