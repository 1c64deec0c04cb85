"""Scores that are linear in the features: logistic regression and LDA."""

from dataclasses import dataclass

import numpy as np

from litho_core.learn.classifiers.checks import check_array
from litho_core.learn.classifiers.softmax import softmax


@dataclass(frozen=True, eq=False)
class Linear:
    """`weights` has features down and classes across."""

    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, weights: np.ndarray, bias: np.ndarray) -> "Linear":
        """For two classes scikit-learn keeps one score, that of the second against the first."""
        if len(bias) == 1:
            weights = np.c_[np.zeros_like(weights), weights]
            bias = np.r_[0, bias]
        return cls(weights.astype(np.float32), bias.astype(np.float32))

    def check(self, features: int, classes: int) -> None:
        check_array("the linear weights", self.weights, (features, classes))
        check_array("the linear bias", self.bias, (classes,))

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(x @ self.weights + self.bias)
