"""A linear classifier that can bend: beside the features, it reads their distances from some random planes."""

from dataclasses import dataclass

import numpy as np

from litho_core.learn.classifiers.checks import check_array
from litho_core.learn.classifiers.softmax import softmax

_FARTHEST = 5  # standard deviations; a spike must not decide a linear score
_MOST_PLANES, _ROWS_A_PLANE, _FEATURES_A_PLANE = 500, 6, 6


@dataclass(frozen=True, eq=False)
class Folded:
    """`directions` has features down and planes across. `weights` has a row for each feature and then each plane."""

    directions: np.ndarray
    creases: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    def check(self, features: int, classes: int) -> None:
        check_array("the planes' directions", self.directions, (features, None))
        planes = self.directions.shape[1]
        check_array("the planes' places", self.creases, (planes,))
        check_array("the linear weights", self.weights, (features + planes, classes))
        check_array("the linear bias", self.bias, (classes,))

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(widened(x, self.directions, self.creases) @ self.weights + self.bias)


def random_planes(x: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Their directions and creases. Each cuts across a few features, and passes through one of the rows."""
    random = np.random.default_rng(seed)
    features = x.shape[1]
    planes = int(np.clip(len(x) // _ROWS_A_PLANE, 1, _MOST_PLANES))
    is_cut = random.random((features, planes)) < _FEATURES_A_PLANE / features
    directions = random.normal(size=(features, planes)) * is_cut
    directions = (directions / (np.linalg.norm(directions, axis=0) + 1e-6)).astype(np.float32)
    through = x[random.integers(len(x), size=planes)]
    return directions, (through * directions.T).sum(axis=1)


def widened(x: np.ndarray, directions: np.ndarray, creases: np.ndarray) -> np.ndarray:
    x = x.clip(-_FARTHEST, _FARTHEST)
    return np.hstack([x, np.abs(x @ directions - creases)])
