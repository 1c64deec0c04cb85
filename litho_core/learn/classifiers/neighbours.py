"""The nearest training samples vote."""

from dataclasses import dataclass

import numpy as np

from litho_core import importing
from litho_core.learn.classifiers.checks import FLOATS, INTEGERS, check_array, check_votes, require


@dataclass(frozen=True, eq=False)
class Neighbours:
    """`points` and `votes` have a row for each training sample. The nearest `count` of them vote."""

    points: np.ndarray
    votes: np.ndarray
    count: np.ndarray

    def check(self, features: int, classes: int) -> None:
        check_array("the neighbours' points", self.points, (None, features))
        check_array("the neighbours' votes", self.votes, (len(self.points), classes))
        check_votes(self.votes)
        check_array("the count of neighbours", self.count, (), INTEGERS + FLOATS)
        require(int(self.count) >= 1, "no neighbour votes")

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        with importing:
            from sklearn.neighbors import NearestNeighbors

        count = min(int(self.count), len(self.points))
        search = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(self.points)
        nearest = search.kneighbors(x, return_distance=False)
        total = np.zeros((len(x), self.votes.shape[1]), self.votes.dtype)
        for neighbour in nearest.T:
            total += self.votes[neighbour]
        return total / total.sum(axis=1, keepdims=True)
