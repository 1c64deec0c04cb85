"""Why a model calls what it calls, in terms of the original curves; and where it has seen nothing like the logs."""

from collections.abc import Sequence

import numpy as np

from litho_core.learn.fit import Model
from litho_core.learn.validation import Round, scored_rows
from litho_core.wells.sampling import evenly
from litho_core.wells.well import PreparedWell, Well


def _columns_by_curve(model: Model) -> dict[str, np.ndarray]:
    sources = np.array([curve for curve, _ in model.card.inputs.columns()])
    return {str(curve): sources == curve for curve in dict.fromkeys(sources)}


def importance(rounds: Sequence[Round], wells: Sequence[PreparedWell]) -> dict[str, float]:
    """The blind accuracy lost when all that comes from one curve is shuffled, largest first."""
    lost: dict[str, float] = {}
    total, rng = 0, np.random.default_rng(0)
    for each in rounds:
        model, parts = each.model, []
        for well in (well for well in wells if well.name in each.fold.held):
            rows, z = model.features(well, scored_rows(well, each.fold))
            kept = evenly(len(rows), 4000 // len(each.fold.held) + 1)
            parts.append((z[kept], well.core.codes_at(well.depth[rows[kept]], model.card.classes)))
        z, truth = map(np.concatenate, zip(*parts, strict=True))
        right, shuffled = np.sum(model.blended(z).argmax(axis=1) == truth), rng.permutation(z)
        for curve, columns in _columns_by_curve(model).items():
            still_right = np.sum(model.blended(np.where(columns, shuffled, z)).argmax(axis=1) == truth)
            lost[curve] = lost.get(curve, 0) + float(right - still_right)
        total += len(truth)
    return {curve: lost[curve] / total for curve in sorted(lost, key=lambda curve: -lost[curve])}


def pushes(model: Model, well: Well, row: int, called: str) -> dict[str, float]:
    """How far each curve moved the probability of the called class from its usual value: sampled Shapley values."""
    _, z = model.features(well, np.arange(len(well.logs)) == row)
    curves, rng = _columns_by_curve(model), np.random.default_rng(0)
    background = model.reference[evenly(len(model.reference), 150)]
    turns = np.argsort(rng.random((len(background), len(curves))), axis=1)
    column_turns = turns @ np.array(list(curves.values()), dtype=int)
    code = model.card.classes.index(called)
    path = np.array(
        [model.blended(np.where(column_turns < turn, z, background))[:, code] for turn in range(len(curves) + 1)]
    )
    gains = np.take_along_axis(np.diff(path, axis=0).T, turns, axis=1).mean(axis=0)
    return dict(sorted(zip(curves, gains.tolist(), strict=True), key=lambda item: -item[1]))


def novelty(model: Model, well: Well) -> np.ndarray:
    """Distance to the nearest training sample. One in 100 of those is over 1 from any other well's."""
    from scipy.spatial.distance import cdist

    readings = model.card.inputs.readings(well)
    count, logged = len(readings), model.card.inputs.logged(readings)
    reference, owner = model.reference[:, :count], model.reference_wells
    z = np.clip((readings.T - model.scaler.centre[:count]) / model.scaler.scale[:count], -50, 50)
    same = owner[:, None] == owner if len(set(owner)) > 1 else np.eye(len(owner), dtype=bool)
    result = np.full(len(z), np.nan)
    patterns, pattern = np.unique(np.isfinite(z), axis=0, return_inverse=True)
    for number, has in enumerate(patterns):
        rows = np.flatnonzero((pattern == number) & logged)
        if len(rows) and len(owner) > 1:
            usual = np.percentile(np.where(same, np.inf, cdist(reference[:, has], reference[:, has])).min(axis=1), 99)
            for chunk in np.array_split(rows, len(rows) // 5000 + 1):
                result[chunk] = cdist(z[chunk][:, has], reference[:, has]).min(axis=1) / max(usual, 1e-6)
    return result
