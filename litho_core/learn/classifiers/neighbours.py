"""The nearest training samples vote."""

from dataclasses import dataclass

import numpy as np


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
