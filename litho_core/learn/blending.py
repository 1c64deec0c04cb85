"""The members of a fit, and how their probabilities are pooled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from litho_core.learn.classifiers import Boosted, Classifier
from litho_core.learn.nearby import Nearby


@dataclass(frozen=True, eq=False)
class Member:
    """One classifier of a fit: the feature columns it reads, and how each of its classes votes for the fit's."""

    classifier: Classifier
    columns: np.ndarray
    votes: np.ndarray
    weight: float = 1.0

    def probabilities(self, z: np.ndarray) -> np.ndarray:
        x = z.take(self.columns, axis=1)
        if not len(x):
            return np.zeros((0, self.votes.shape[1]), np.float32)
        if not isinstance(self.classifier, Boosted):  # the others read a missing value as the mean
            x[np.isnan(x)] = 0
        return as_shares(self.classifier.probabilities(x) @ self.votes).astype(np.float32)


def blend(members: Sequence[Member], z: np.ndarray) -> np.ndarray:
    """The members' weighted mean probabilities for standardised rows."""
    return Views.of(members, z).pooled([member.weight for member in members])


@dataclass(frozen=True, eq=False)
class Views:
    """By member, sample and class, the probabilities; and by scale, the log ratios of the nearby wells' shares."""

    members: np.ndarray
    nearby: np.ndarray

    @classmethod
    def of(cls, members: Sequence[Member], z: np.ndarray, nearby: Nearby | None = None) -> Views:
        p = np.stack([member.probabilities(z) for member in members])
        return cls(p, nearby.log_ratios(z[:, -nearby.columns :]) if nearby else p[:0])

    @classmethod
    def joined(cls, parts: Sequence[Views]) -> Views:
        return cls(np.hstack([part.members for part in parts]), np.hstack([part.nearby for part in parts]))

    def first(self, members: int) -> Views:
        return Views(self.members[:members], self.nearby[:0])

    def pooled(self, weights: ArrayLike, trust: ArrayLike = ()) -> np.ndarray:
        """The members' weighted mean, times each scale's ratios to the power of its trust."""
        weights = np.asarray(weights, self.members.dtype)
        mean = np.tensordot(weights / weights.sum(), self.members, axes=1)
        if not len(self.nearby):
            return mean
        return as_shares(mean * np.exp(np.tensordot(np.asarray(trust, mean.dtype), self.nearby, axes=1)))


def as_shares(p: np.ndarray) -> np.ndarray:
    return p / p.sum(axis=1, keepdims=True)
