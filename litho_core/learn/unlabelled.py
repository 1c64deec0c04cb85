"""Learning that needs no core: rebuilding a curve, and electrofacies."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from litho_core.learn.features import Inputs
from litho_core.learn.folds import Fold, make_folds
from litho_core.learn.parallel import in_parallel
from litho_core.learn.scaling import Scaler
from litho_core.wells.curves import on_scale
from litho_core.wells.problems import Refusal
from litho_core.wells.sampling import evenly
from litho_core.wells.well import Well

Reader = Callable[[Well], np.ndarray]


def _features(
    well: Well, inputs: Inputs, wanted: np.ndarray | bool = True, most: int = 10**9
) -> tuple[np.ndarray, np.ndarray]:
    readings = inputs.readings(well)
    rows = np.flatnonzero(inputs.logged(readings) & wanted)
    rows = rows[evenly(len(rows), most)]
    return rows, inputs.matrix(well, readings, rows)


def rebuild(wells: Sequence[Well], curve: str, others: Sequence[str]) -> tuple[Reader, dict[str, float]]:
    """A maker of the curve from the others, and its root-mean-square error in each well while that was held out.

    Resistivity is rebuilt, and its error given, in decades.
    """
    from xgboost import XGBRegressor

    target = Inputs.learnt_from(wells, [curve], "point")
    having = [well for well in wells if target.curves and np.isfinite(target.readings(well)).any()]
    inputs = Inputs.learnt_from(having, others, "point") if having else None
    if not inputs or not inputs.curves:
        raise Refusal(f"No well has both {curve} and other curves to rebuild it from.")
    logarithmic, examples = target.curves[0].logarithmic, {}
    for well in having:
        values = on_scale(well.readings(curve), logarithmic)
        rows, x = _features(well, inputs, np.isfinite(values), 40_000 // len(having))
        examples[well.name] = well.depth[rows], x, values[rows]
    if sum(len(depth) for depth, _, _ in examples.values()) < 50:
        raise Refusal(f"Fewer than 50 samples have both {curve} and other curves.")

    def fit(fold: Fold) -> Callable[[np.ndarray], np.ndarray]:
        seen = [(x[keep := ~fold.holds(name, depth, True)], y[keep]) for name, (depth, x, y) in examples.items()]
        x, y = map(np.concatenate, zip(*seen, strict=True))
        scaler = Scaler.learnt_from(x)
        trees = XGBRegressor(
            n_estimators=150, learning_rate=0.08, max_depth=5, min_child_weight=20, subsample=0.7, n_jobs=1
        )
        trees.fit(scaler.transform(x), y.clip(*np.percentile(y, [0.5, 99.5])))
        return lambda x: trees.predict(scaler.transform(x))

    folds = make_folds({name: depth for name, (depth, _, _) in examples.items()})
    *blind, final = in_parallel(partial(fit, fold) for fold in (*folds, Fold({})))
    misses: dict[str, list[float]] = {}
    for fold, predict in zip(folds, blind, strict=True):
        for name in fold.held:
            depth, x, y = examples[name]
            misses.setdefault(name, []).extend((predict(x) - y)[fold.holds(name, depth)])

    def read(well: Well) -> np.ndarray:
        """Beside a measured curve, as beside core, the fit is one that left those depths out."""
        rows, x = _features(well, inputs)
        values = np.full(len(well.logs), np.nan)
        if len(rows):
            values[rows] = final(x)
            for fold, predict in zip(folds, blind, strict=True):
                if (held := fold.holds(well.name, well.depth[rows])).any():
                    values[rows[held]] = predict(x[held])
        return 10**values if logarithmic else values

    return read, {name: float(np.sqrt(np.mean(np.square(each)))) for name, each in misses.items()}


def electrofacies(wells: Sequence[Well], curves: Sequence[str], count: int) -> Reader:
    """k-means. The reader gives each sample's cluster, from 0 up in order of the first curve, or -1."""
    from sklearn.cluster import KMeans

    if not wells or not (inputs := Inputs.learnt_from(wells, curves, "point")).curves:
        raise Refusal("No well has any of the chosen curves.")
    x = np.concatenate([_features(well, inputs, most=30_000 // len(wells) + 1)[1] for well in wells])
    if len(x) < 5 * count:
        raise Refusal(f"There are too few readings of the chosen curves for {count} electrofacies.")
    scaler = Scaler.learnt_from(x)
    clusters = KMeans(count, n_init=3, random_state=0).fit(scaler.transform(x).clip(-3, 3))
    rank = np.argsort(np.argsort(clusters.cluster_centers_[:, 0]))

    def read(well: Well) -> np.ndarray:
        rows, x = _features(well, inputs)
        numbers = np.full(len(well.logs), -1)
        if len(rows):
            numbers[rows] = rank[clusters.predict(scaler.transform(x).clip(-3, 3))]
        return numbers

    return read
