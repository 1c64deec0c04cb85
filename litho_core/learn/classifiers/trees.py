"""Decision trees: one, a forest, GBDT or AdaBoost."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from litho_core.learn.classifiers.checks import INTEGERS, check_array, check_indices, check_votes
from litho_core.learn.classifiers.nodes import NO_CHILD, Nodes
from litho_core.learn.classifiers.softmax import softmax

_WALKS_AT_ONCE = 64_000  # enough to hide the cost of calling NumPy, and few enough to stay in the processor's cache
_STEPS_AT_ONCE = 3  # setting finished walks aside costs about as much as a step


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees laid end to end. Their leaves' votes add up: to probabilities, or with a `bias` to scores for softmax.

    `sizes` counts each tree's nodes. The next four arrays have a row for each node. A sample goes to the left child
    if its `feature` is at most the `threshold`.
    """

    sizes: np.ndarray
    children: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    votes: np.ndarray
    bias: np.ndarray

    @classmethod
    def of(cls, trees: list[Any], votes: list[np.ndarray], bias: np.ndarray | None = None) -> "Trees":
        """From the `tree_` of scikit-learn's estimators, with a row of votes for each node."""
        children = np.concatenate([np.c_[tree.children_left, tree.children_right] for tree in trees], dtype=np.int32)
        leaf_votes = np.concatenate(votes, dtype=np.float32)
        leaf_votes[children[:, 0] != NO_CHILD] = 0  # never read, and zeros make a smaller file
        return cls(
            sizes=np.array([tree.node_count for tree in trees]),
            children=children,
            feature=np.concatenate([tree.feature for tree in trees], dtype=np.int32),
            threshold=np.concatenate([tree.threshold for tree in trees]),
            votes=leaf_votes,
            bias=np.zeros(0) if bias is None else bias,
        )

    def check(self, features: int, classes: int) -> None:
        check_array("the trees' sizes", self.sizes, (None,), INTEGERS)
        check_array("the trees' children", self.children, (None, 2), INTEGERS)
        count = len(self.children)
        check_array("the trees' features", self.feature, (count,), INTEGERS)
        check_array("the trees' thresholds", self.threshold, (count,))
        check_array("the trees' votes", self.votes, (count, classes))
        is_split = self._nodes.is_split
        check_indices("the trees' features", self.feature[is_split], features)
        if self.bias.size:
            check_array("the trees' bias", self.bias, (classes,))
        else:
            check_array("the trees' bias", self.bias, (0,))
            check_votes(self.votes[~is_split])

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        # A column that is not there would be read from the next row, unnoticed.
        check_indices("the trees' features", self._columns, x.shape[1])
        x = np.ascontiguousarray(x, dtype=np.float32)
        total = np.empty((len(x), self.votes.shape[1]), np.float32)
        rows_at_once = max(1, _WALKS_AT_ONCE // len(self.sizes))
        for start in range(0, len(x), rows_at_once):
            rows = slice(start, start + rows_at_once)
            total[rows] = self.votes.take(self._leaves(x[rows]), axis=0).sum(axis=0)
        if len(self.bias):
            return softmax(total + self.bias)
        return total / total.sum(axis=1, keepdims=True)

    @cached_property
    def _nodes(self) -> Nodes:
        return Nodes.linked(self.sizes, self.children)

    @cached_property
    def _columns(self) -> np.ndarray:
        """The column that each node reads. A leaf leads to itself either way, so any will do."""
        return np.where(self._nodes.is_split, self.feature, 0).astype(np.intp)

    def _leaves(self, x: np.ndarray) -> np.ndarray:
        """The leaf that each row reaches in each tree: trees down, rows across. All the walks take a step together."""
        trees = len(self.sizes)
        node = np.repeat(self._nodes.roots, len(x))
        row_start = np.tile(np.arange(len(x)) * x.shape[1], trees)
        walk = np.arange(len(node))
        leaves = np.empty_like(node)
        while len(walk):
            for _ in range(_STEPS_AT_ONCE):
                node = self._step(x, row_start, node)
            leaves[walk] = node
            unfinished = np.flatnonzero(self._nodes.is_split.take(node))
            node = node.take(unfinished)
            row_start = row_start.take(unfinished)
            walk = walk.take(unfinished)
        return leaves.reshape(trees, len(x))

    def _step(self, x: np.ndarray, row_start: np.ndarray, node: np.ndarray) -> np.ndarray:
        """The child that each walk goes to. `take` counts through a table row by row, and is faster than indexing."""
        value = x.take(row_start + self._columns.take(node))
        # As in scikit-learn, the value is float32 and the threshold float64. Rounding the threshold changes leaves.
        goes_right = value > self.threshold.take(node)
        return self._nodes.children.take(2 * node + goes_right)
