"""A support vector machine."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Kernel:
    """A radial-basis SVM with one column of `weights` for each pair of classes, evaluated as matrix products."""

    support: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    gamma: np.ndarray

    def margins(self, x: np.ndarray) -> np.ndarray:
        gamma, blocks = np.float32(self.gamma), []
        support = np.c_[
            2 * gamma * self.support, -gamma * (self.support**2).sum(axis=1), np.full(len(self.support), -gamma)
        ]
        points = np.c_[x, np.ones(len(x), np.float32), (x**2).sum(axis=1)]
        for start in range(0, len(x), 256):
            kernel = points[start : start + 256] @ support.T
            # Far points would give subnormal numbers, which are very slow.
            blocks.append(np.exp(np.maximum(kernel, -40, out=kernel), out=kernel) @ self.weights)
        return np.concatenate(blocks) + self.bias

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        """Each pair's odds are coupled into class probabilities by Price's formula."""
        classes = round((1 + np.sqrt(1 + 8 * len(self.bias))) / 2)
        first, second = (np.eye(classes)[side] for side in np.triu_indices(classes, 1))
        odds = np.exp(np.clip(2 * self.margins(x), -30, 30))
        shares = 1 / (1 + (1 / odds) @ first + odds @ second)
        return shares / shares.sum(axis=1, keepdims=True)
