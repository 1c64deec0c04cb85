"""Give rare classes more say. This runs on training rows only, after standardising."""

import numpy as np

from litho_core import importing

_NEIGHBOURS = 5  # SMOTE draws new rows between a row and this many others of its class


def class_weights(y: np.ndarray, power: float) -> np.ndarray:
    """Each row's weight: equal at power 0, and with every class weighing the same at power 1."""
    class_size = np.bincount(y)[y]
    weights = class_size ** -float(power)
    return weights / weights.mean()


def resample(x: np.ndarray, y: np.ndarray, method: str, seed: int) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """The new rows, and the classes left as they were: too small for SMOTE, or else wiped out by ENN."""
    if method not in ("smote", "smoteenn"):
        return x, y, []
    classes, sizes = np.unique(y, return_counts=True)
    small = classes[sizes <= _NEIGHBOURS]
    large = classes[sizes > _NEIGHBOURS]
    if len(large) < 2:
        return x, y, classes.tolist()

    with importing:
        from imblearn.combine import SMOTEENN
        from imblearn.over_sampling import SMOTE

    sampler = SMOTE(random_state=seed) if method == "smote" else SMOTEENN(random_state=seed)
    resampled = np.isin(y, large)
    new_x, new_y = sampler.fit_resample(x[resampled], y[resampled])
    wiped_out = np.setdiff1d(large, new_y)
    spared = small.tolist() + wiped_out.tolist()
    kept = np.isin(y, spared)
    return np.r_[new_x, x[kept]].astype(np.float32), np.r_[new_y, y[kept]], spared
