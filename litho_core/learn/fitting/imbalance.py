"""Give rare classes more say. This runs on training rows only, after standardising."""

import numpy as np

_NEIGHBOURS = 5


def class_weights(y: np.ndarray, power: float) -> np.ndarray:
    """Each row's weight: equal at power 0, and with every class weighing the same at power 1."""
    weights = np.bincount(y)[y] ** -float(power)
    return weights / weights.mean()


def resample(x: np.ndarray, y: np.ndarray, method: str, seed: int) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """The new rows, and the classes left as they were: too small for SMOTE, or else wiped out by ENN."""
    counts = np.bincount(y)
    spared = [code for code, count in enumerate(counts) if 0 < count <= _NEIGHBOURS]
    large = ~np.isin(y, spared)
    if method not in ("smote", "smoteenn"):
        return x, y, []
    if len(set(y[large])) < 2:
        return x, y, sorted(set(y.tolist()))
    from imblearn.combine import SMOTEENN
    from imblearn.over_sampling import SMOTE

    sampler = (SMOTE if method == "smote" else SMOTEENN)(random_state=seed)
    new_x, new_y = sampler.fit_resample(x[large], y[large])
    spared += sorted(set(y[large].tolist()) - set(new_y.tolist()))
    kept = np.isin(y, spared)
    return np.r_[new_x, x[kept]].astype(np.float32), np.r_[new_y, y[kept]], spared
