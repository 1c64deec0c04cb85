"""A small convolutional network along depth."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from litho_core.learn.classifiers.checks import check_array, require
from litho_core.learn.classifiers.softmax import softmax
from litho_core.learn.features import WINDOW

_TAPS = 3


def layer_shapes(features: int, filters: int, hidden: int, classes: int) -> list[tuple[int, ...]]:
    """The shape of each layer's weights. Its bias is as long as the last axis."""
    curves = features // (WINDOW + 1)
    pooled = filters * WINDOW // 4
    return [(_TAPS, curves, filters), (_TAPS, filters, filters), (pooled + curves, hidden), (hidden, classes)]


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

    def check(self, features: int, classes: int) -> None:
        require(features % (WINDOW + 1) == 0, "the network's features are not a sample and its window")
        check_array("the network's bias", self.bias_1, (None,))
        check_array("the network's bias", self.dense_bias, (None,))
        shapes = layer_shapes(features, len(self.bias_1), len(self.dense_bias), classes)
        layers = [
            (self.kernel_1, self.bias_1),
            (self.kernel_2, self.bias_2),
            (self.dense, self.dense_bias),
            (self.out, self.out_bias),
        ]
        for (weights, bias), shape in zip(layers, shapes, strict=True):
            check_array("the network's weights", weights, shape)
            check_array("the network's bias", bias, shape[-1:])

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(self.scores(x))

    def scores(self, x: Any, arrays: Any = np) -> Any:
        """`arrays` is NumPy to predict and jax.numpy to train."""
        curves = self.kernel_1.shape[1]
        sample = x[:, :curves]
        signal = x[:, curves:].reshape(len(x), WINDOW, curves)
        signal = _convolved_and_pooled(signal, self.kernel_1, self.bias_1, arrays)
        signal = _convolved_and_pooled(signal, self.kernel_2, self.bias_2, arrays)
        joined = arrays.concatenate([signal.reshape(len(x), -1), sample], axis=1)
        hidden = arrays.maximum(joined @ self.dense + self.dense_bias, 0)
        return hidden @ self.out + self.out_bias


def _convolved_and_pooled(signal: Any, kernel: Any, bias: Any, arrays: Any) -> Any:
    rows, length, channels = signal.shape
    filters = len(bias)
    padded = arrays.pad(signal, ((0, 0), (1, 1), (0, 0)))
    patches = arrays.concatenate([padded[:, tap : tap + length] for tap in range(_TAPS)], axis=2)
    response = patches.reshape(-1, _TAPS * channels) @ kernel.reshape(-1, filters) + bias
    rectified = arrays.maximum(response, 0)
    return rectified.reshape(rows, length // 2, 2, filters).max(axis=2)
