"""A support vector machine."""

from dataclasses import dataclass
from math import comb

import numpy as np

from litho_core.learn.classifiers.checks import FLOATS, INTEGERS, check_array, require

_ROWS_AT_ONCE = 256
_GREATEST_GAMMA = 1000  # far beyond any that is tuned; a much greater one magnifies rounding until it overflows
_LEAST_EXPONENT = -40  # far points would give subnormal numbers, which are very slow


@dataclass(frozen=True, eq=False)
class Kernel:
    """A radial-basis SVM with one column of `weights` for each pair of classes, evaluated as matrix products."""

    support: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    gamma: np.ndarray

    def check(self, features: int, classes: int) -> None:
        pairs = comb(classes, 2)
        require(pairs > 0, "an SVM needs two classes")
        check_array("the SVM's support vectors", self.support, (None, features))
        check_array("the SVM's weights", self.weights, (len(self.support), pairs))
        check_array("the SVM's bias", self.bias, (pairs,))
        check_array("the SVM's gamma", self.gamma, (), FLOATS + INTEGERS)
        require(0 <= float(self.gamma) <= _GREATEST_GAMMA, "the SVM's gamma is out of range")

    def margins(self, x: np.ndarray) -> np.ndarray:
        """For each pair of classes, how far each row lies on the side of the first."""
        # -gamma |x - s|² is gamma (2 x·s - |s|² - |x|²). Two more columns on each side make that one product.
        gamma = np.float32(self.gamma)
        support_squared = (self.support**2).sum(axis=1)
        support = np.c_[2 * gamma * self.support, -gamma * support_squared, np.full(len(self.support), -gamma)]
        points = np.c_[x, np.ones(len(x), np.float32), (x**2).sum(axis=1)]
        blocks = []
        for start in range(0, len(x), _ROWS_AT_ONCE):
            exponent = points[start : start + _ROWS_AT_ONCE] @ support.T
            np.maximum(exponent, _LEAST_EXPONENT, out=exponent)
            closeness = np.exp(exponent, out=exponent)
            blocks.append(closeness @ self.weights)
        return np.concatenate(blocks) + self.bias

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        """Each pair's odds are coupled into class probabilities by Price's formula."""
        pairs = len(self.bias)
        classes = round((1 + np.sqrt(1 + 8 * pairs)) / 2)  # solves pairs = classes (classes - 1) / 2
        first, second = np.triu_indices(classes, 1)
        odds_on_first = np.exp(np.clip(2 * self.margins(x), -30, 30))
        against_as_first = (1 / odds_on_first) @ np.eye(classes)[first]
        against_as_second = odds_on_first @ np.eye(classes)[second]
        shares = 1 / (1 + against_as_first + against_as_second)
        return shares / shares.sum(axis=1, keepdims=True)
