"""Fitted classifiers as plain arrays. They save without pickle, and outlive the library versions that fitted them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from litho_core.learn.features import WINDOW


class Classifier(Protocol):
    def probabilities(self, x: np.ndarray) -> np.ndarray: ...


def softmax(scores: np.ndarray) -> np.ndarray:
    exponentials = np.exp(scores - scores.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Linear:
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, weights: np.ndarray, bias: np.ndarray) -> "Linear":
        """For two classes scikit-learn keeps one score, that of the second against the first."""
        if len(bias) == 1:
            weights, bias = np.c_[np.zeros_like(weights), weights], np.r_[0, bias]
        return cls(weights.astype(np.float32), bias.astype(np.float32))

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return softmax(x @ self.weights + self.bias)


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees laid end to end. Their leaves' votes add up: to probabilities, or with a `bias` to scores for softmax."""

    sizes: np.ndarray
    children: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    votes: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, trees: list[Any], votes: list[np.ndarray], bias: np.ndarray | None = None) -> "Trees":
        """From scikit-learn's trees, with a row of votes for each node."""
        leaf_votes = [each * (tree.children_left < 0)[:, None] for tree, each in zip(trees, votes, strict=True)]
        return cls(
            np.array([tree.node_count for tree in trees]),
            np.concatenate([np.c_[tree.children_left, tree.children_right] for tree in trees], dtype=np.int32),
            np.concatenate([tree.feature for tree in trees], dtype=np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate(leaf_votes, dtype=np.float32),
            np.zeros(0) if bias is None else bias,
        )

    @cached_property
    def _compiled(self) -> list[Any]:
        """scikit-learn's own traversal, which trusts its arrays: so check that every path leads down to a leaf."""
        from sklearn.tree._tree import NODE_DTYPE, Tree

        trees = []
        for size, stop in zip(self.sizes, np.cumsum(self.sizes), strict=True):
            own = slice(stop - size, stop)
            children, inner = self.children[own], self.children[own, 0] != -1
            descends = (children > np.arange(size)[:, None]) & (children < size)
            if size < 1 or not descends[inner].all() or (self.feature[own][inner] < 0).any():
                raise ValueError("a tree is malformed")
            nodes = np.zeros(size, NODE_DTYPE)
            nodes["left_child"], nodes["right_child"] = children.T
            nodes["feature"], nodes["threshold"] = self.feature[own], self.threshold[own]
            tree = Tree(1, np.ones(1, np.intp), 1)
            tree.__setstate__({"max_depth": 0, "node_count": size, "nodes": nodes, "values": np.zeros((size, 1, 1))})
            trees.append((tree, self.votes[own]))
        return trees

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        if self.feature.max() >= x.shape[1]:
            raise ValueError("a tree reads a feature that is not there")
        x = np.ascontiguousarray(x, dtype=np.float32)
        total = np.zeros((len(x), self.votes.shape[1]), np.float32)
        for tree, votes in self._compiled:
            total += votes.take(tree.apply(x), axis=0)
        return softmax(total + self.bias) if len(self.bias) else total / total.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Boosted:
    """XGBoost's own UBJSON."""

    ubjson: np.ndarray

    @cached_property
    def _booster(self) -> Any:
        from xgboost import Booster

        booster = Booster(model_file=bytearray(self.ubjson.tobytes()))
        booster.set_param({"nthread": 1})
        return booster

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self._booster.inplace_predict(x)).reshape(len(x), -1)


@dataclass(frozen=True, eq=False)
class Neighbours:
    points: np.ndarray
    votes: np.ndarray
    count: np.ndarray

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        from sklearn.neighbors import NearestNeighbors

        search = NearestNeighbors(n_neighbors=min(int(self.count), len(self.points)), algorithm="brute")
        total = sum(self.votes[nearest] for nearest in search.fit(self.points).kneighbors(x, return_distance=False).T)
        return total / np.sum(total, axis=1, keepdims=True)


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


KINDS: dict[str, type] = {kind.__name__: kind for kind in (Linear, Trees, Boosted, Neighbours, Kernel, Convolutional)}
