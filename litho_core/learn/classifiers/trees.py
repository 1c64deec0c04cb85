"""Decision trees: one, a forest, GBDT or AdaBoost."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from litho_core.learn.classifiers.softmax import softmax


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
