"""A linear classifier that can bend: beside the features, it reads their distances from some random planes."""

from dataclasses import dataclass

import numpy as np

from litho_core.learn.classifiers.checks import check_array
from litho_core.learn.classifiers.softmax import softmax

_FARTHEST = 5  # standard deviations; a spike must not decide a linear score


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


def widened(x: np.ndarray, directions: np.ndarray, creases: np.ndarray) -> np.ndarray:
    x = x.clip(-_FARTHEST, _FARTHEST)
    return np.hstack([x, np.abs(x @ directions - creases)])
