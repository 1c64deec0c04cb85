"""Group samples that read alike."""

from collections.abc import Sequence

import numpy as np

from litho_core import importing
from litho_core.learn.features import Inputs
from litho_core.learn.scaling import Scaler
from litho_core.learn.unlabelled.rows import logged_rows
from litho_core.wells.problems import Refusal
from litho_core.wells.well import Well

_MOST_SAMPLES = 30_000
_FEWEST_IN_A_CLUSTER = 5
_FURTHEST = 3  # standard deviations: a spike must not get a cluster to itself


def clusters(wells: Sequence[Well], curves: Sequence[str], count: int) -> dict[str, np.ndarray]:
    """Each sample's k-means cluster, well by well: from 0 up in order of the first curve, or -1."""
    with importing:
        from sklearn.cluster import KMeans

    inputs = Inputs.learnt_from(wells, curves, "point") if wells else None
    if not inputs or not inputs.curves:
        raise Refusal("No well has any of the chosen curves.")
    x = np.concatenate([logged_rows(well, inputs, most=_MOST_SAMPLES // len(wells) + 1)[1] for well in wells])
    if len(x) < _FEWEST_IN_A_CLUSTER * count:
        raise Refusal(f"There are too few readings of the chosen curves for {count} electrofacies.")
    scaler = Scaler.learnt_from(x)
    k_means = KMeans(count, n_init=3, random_state=0).fit(scaler.transform(x).clip(-_FURTHEST, _FURTHEST))
    rank = np.argsort(np.argsort(k_means.cluster_centers_[:, 0]))
    found = {}
    for well in wells:
        rows, x = logged_rows(well, inputs)
        found[well.name] = np.full(len(well.logs), -1)
        if len(rows):
            found[well.name][rows] = rank[k_means.predict(scaler.transform(x).clip(-_FURTHEST, _FURTHEST))]
    return found
