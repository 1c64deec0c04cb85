"""A small convolutional network along depth."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from litho_core.learn.classifiers.softmax import softmax
from litho_core.learn.features import WINDOW


@dataclass(frozen=True, eq=False)
class Convolutional:
    """Two convolutions along depth, each pooled by two, then a dense layer that also sees the sample itself."""

    kernel_1: np.ndarray
    bias_1: np.ndarray
    kernel_2: np.ndarray
    bias_2: np.ndarray
    dense: np.ndarray
    dense_bias: np.ndarray
    out: np.ndarray
    out_bias: np.ndarray

    def scores(self, x: Any, arrays: Any = np) -> Any:
        """`arrays` is NumPy to predict and jax.numpy to train."""
        curves = self.kernel_1.shape[1]
        signal = x[:, curves:].reshape(len(x), WINDOW, curves)
        for kernel, bias in (self.kernel_1, self.bias_1), (self.kernel_2, self.bias_2):
            length, padded = signal.shape[1], arrays.pad(signal, ((0, 0), (1, 1), (0, 0)))
            patches = arrays.concatenate([padded[:, tap : tap + length] for tap in range(3)], axis=2)
            signal = arrays.maximum(patches.reshape(-1, patches.shape[2]) @ kernel.reshape(-1, len(bias)) + bias, 0)
            signal = signal.reshape(len(x), length // 2, 2, len(bias)).max(axis=2)
        joined = arrays.concatenate([signal.reshape(len(x), -1), x[:, :curves]], axis=1)
        return arrays.maximum(joined @ self.dense + self.dense_bias, 0) @ self.out + self.out_bias

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(self.scores(x))
