"""Rebuild one curve from the others, read with their context as Auto reads them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from litho_core import importing
from litho_core.learn.classifiers.folded import random_planes, widened
from litho_core.learn.features import Inputs
from litho_core.learn.folds import FINAL, Fold, make_folds
from litho_core.learn.parallel import in_parallel
from litho_core.learn.scaling import Scaler
from litho_core.learn.unlabelled.rows import logged_rows
from litho_core.wells.curves import on_scale
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal

Regressor = Callable[[np.ndarray], np.ndarray]
_FEWEST_SAMPLES, _MOST_SAMPLES = 50, 40_000
_GROUPS_FOR_TREES = ("code", "value", "mean", "spread", "contrast", "depth", "zone")
_GROUPS_FOR_RIDGE = ("code", "value", "near", "mean", "spread", "level", "in unit", "depth", "zone")
_SHARE_OF_TREES = 2 / 3


@dataclass(frozen=True, eq=False)
class Rebuilt:
    """Each well's rebuilt curve, and the RMS error in each that was held out: in decades for resistivity."""

    values: dict[str, np.ndarray]
    errors: dict[str, float]


@dataclass(frozen=True, eq=False)
class _Examples:
    depth: np.ndarray
    x: np.ndarray
    y: np.ndarray


def rebuild(wells: Sequence[PreparedWell], curve: str, others: Sequence[str]) -> Rebuilt:
    """Beside a measured curve, as beside core, the fit is one that left those depths out."""
    target = Inputs.learnt_from(wells, [curve], "point")
    having = [well for well in wells if target.curves and np.isfinite(target.readings(well)).any()]
    inputs = Inputs.learnt_from(having, others, "context") if having else None
    if not inputs or not inputs.curves:
        raise Refusal(f"No well has both {curve} and other curves to rebuild it from.")
    logarithmic = target.curves[0].logarithmic
    examples = {}
    for well in having:
        measured = on_scale(well.readings(curve), logarithmic)
        rows, x = logged_rows(well, inputs, np.isfinite(measured), _MOST_SAMPLES // len(having))
        examples[well.name] = _Examples(well.depth[rows], x, measured[rows])
    if sum(len(each.y) for each in examples.values()) < _FEWEST_SAMPLES:
        raise Refusal(f"Fewer than {_FEWEST_SAMPLES} samples have both {curve} and other curves.")

    folds = make_folds(having, {name: each.depth for name, each in examples.items()})
    groups = np.array([group for _, group in inputs.columns()])
    if not folds[0].whole_wells:  # one or two wells cannot show what depth means in another
        groups[groups == "depth"] = ""
    final, *regressors = in_parallel(partial(_regressor, examples, groups, fold) for fold in (FINAL, *folds))
    blind = list(zip(folds, regressors, strict=True))
    rebuilt = in_parallel(partial(_predicted, well, inputs, final, blind) for well in wells)
    values = {well.name: own for well, own in zip(wells, rebuilt, strict=True)}
    if logarithmic:
        values = {name: 10**own for name, own in values.items()}
    return Rebuilt(values, _errors(examples, blind))


def _regressor(examples: Mapping[str, _Examples], groups: np.ndarray, fold: Fold) -> Regressor:
    """Trees follow the rock closely, and a ridge regression carries on where they have seen nothing like it."""
    seen = {name: ~fold.holds(name, each.depth, with_gap=True) for name, each in examples.items()}
    x = np.concatenate([each.x[seen[name]] for name, each in examples.items()])
    y = np.concatenate([each.y[seen[name]] for name, each in examples.items()])
    y = y.clip(*np.percentile(y, [0.5, 99.5]))
    scaler = Scaler.learnt_from(x, fills_gaps=False)
    z = scaler.transform(x)
    for_trees, for_ridge = np.isin(groups, _GROUPS_FOR_TREES), np.isin(groups, _GROUPS_FOR_RIDGE)
    trees, ridge = _trees(z[:, for_trees], y), _folded_ridge(z[:, for_ridge], y)

    def predict(x: np.ndarray) -> np.ndarray:
        z = scaler.transform(x)
        return _SHARE_OF_TREES * trees(z[:, for_trees]) + (1 - _SHARE_OF_TREES) * ridge(z[:, for_ridge])

    return predict


def _trees(z: np.ndarray, y: np.ndarray) -> Regressor:
    with importing:
        from xgboost import XGBRegressor

    trees = XGBRegressor(n_estimators=150, learning_rate=0.08, max_depth=6, min_child_weight=20, max_bin=64, n_jobs=1)
    return trees.set_params(subsample=0.7, colsample_bytree=0.4).fit(z, y).predict


def _folded_ridge(z: np.ndarray, y: np.ndarray) -> Regressor:
    with importing:
        from sklearn.linear_model import Ridge

    planes = random_planes(np.nan_to_num(z), seed=0)
    ridge = Ridge(alpha=0.1 * len(y)).fit(widened(np.nan_to_num(z), *planes), y)
    return lambda z: ridge.predict(widened(np.nan_to_num(z), *planes)).clip(y.min(), y.max())


def _predicted(
    well: PreparedWell, inputs: Inputs, final: Regressor, blind: Sequence[tuple[Fold, Regressor]]
) -> np.ndarray:
    rows, x = logged_rows(well, inputs)
    values = np.full(len(well.logs), np.nan)
    for fold, regressor in blind:
        held = fold.holds(well.name, well.depth[rows])
        if held.any():
            values[rows[held]] = regressor(x[held])
    rest = np.isnan(values[rows])
    if rest.any():
        values[rows[rest]] = final(x[rest])
    return values


def _errors(examples: Mapping[str, _Examples], blind: Sequence[tuple[Fold, Regressor]]) -> dict[str, float]:
    misses: dict[str, list[float]] = {}
    for fold, regressor in blind:
        for name in fold.held:
            own = examples[name]
            held = fold.holds(name, own.depth)
            if held.any():
                misses.setdefault(name, []).extend(regressor(own.x[held]) - own.y[held])
    return {name: float(np.sqrt(np.mean(np.square(own)))) for name, own in misses.items()}
