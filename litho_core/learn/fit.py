"""A fit: what was learnt from some wells, and its probabilities down another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from litho_core.learn.classifiers import Classifier
from litho_core.learn.features import Inputs
from litho_core.learn.provenance import Provenance
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.sampling import stretches
from litho_core.wells.well import Well

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Member:
    """One classifier of a fit: the feature columns it reads, and how each of its classes votes for the fit's."""

    classifier: Classifier
    columns: np.ndarray
    votes: np.ndarray
    weight: float = 1.0


def blend(members: Sequence[Member], z: np.ndarray) -> np.ndarray:
    """The members' weighted mean probabilities for standardised rows."""
    total = np.zeros((len(z), members[0].votes.shape[1]), np.float32)
    if not len(z):
        return total
    for member in members:
        own = member.classifier.probabilities(z.take(member.columns, axis=1))
        total += own @ (member.weight * member.votes)
    return total / sum(member.weight for member in members)


@dataclass(frozen=True)
class Postprocessing:
    """A factor for each class, smoothing over some samples, and sharpening to calibrate."""

    factors: tuple[float, ...] = ()
    smoothing: float = 0.0
    sharpness: float = 1.0

    def apply(self, p: np.ndarray, runs: Sequence[slice] = (), stride: float = 1.0) -> np.ndarray:
        if self == Postprocessing():
            return p
        p = p * np.array(self.factors or 1, np.float32)
        if self.smoothing:
            for run in runs:
                p[run] = gaussian_filter1d(p[run], self.smoothing * stride, axis=0, mode="nearest")
        p **= self.sharpness
        return p / p.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Card:
    """What a fit is. `classes` are sorted; `counts` are their samples, and `resampled` those after SMOTE.

    `inner_accuracy` is by well, from Auto's own quick validation.
    """

    recipe: Recipe
    classes: tuple[str, ...]
    inputs: Inputs
    wells: tuple[str, ...]
    counts: tuple[int, ...]
    resampled: tuple[int, ...] = ()
    not_resampled: tuple[str, ...] = ()
    thinned_to: int = 0
    postprocessing: Postprocessing = Postprocessing()
    inner_accuracy: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Fit:
    """`reference` is a few standardised training rows, and `reference_wells` the number of each one's well."""

    card: Card
    provenance: Provenance
    scaler: Scaler
    members: tuple[Member, ...]
    reference: np.ndarray
    reference_wells: np.ndarray

    def features(self, well: Well, wanted: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The wanted rows that have a reading, and their standardised features."""
        inputs = self.card.inputs
        readings = inputs.readings(well)
        logged = inputs.logged(readings)
        rows = np.flatnonzero(logged if wanted is None else logged & wanted)
        return rows, self.scaler.transform(inputs.matrix(well, readings, rows))

    def blended(self, z: np.ndarray) -> np.ndarray:
        chunks = np.array_split(z, len(z) // _ROWS_AT_ONCE + 1)
        return np.concatenate([blend(self.members, chunk) for chunk in chunks])

    def probabilities(self, well: Well, wanted: np.ndarray | None = None) -> np.ndarray:
        """A row for each of the well's samples, missing where there are no readings or none was wanted."""
        postprocessing = self.card.postprocessing
        needs_neighbours = postprocessing.smoothing > 0
        rows, z = self.features(well, None if needs_neighbours else wanted)
        depth = well.depth[rows]
        p = np.full((len(well.logs), len(self.card.classes)), np.nan, np.float32)
        p[rows] = postprocessing.apply(self.blended(z), stretches(depth), self.card.inputs.stride(depth))
        return p

    def with_classes(self, meanings: Mapping[str, str]) -> Fit:
        """The same fit with its classes called something else. Two that get one meaning are added together."""
        card = self.card
        renamed = [meanings[each] for each in card.classes]
        classes = tuple(sorted(set(renamed)))
        moves = class_matrix(renamed, classes)

        def added(counts: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(int(total) for total in counts @ moves.astype(int)) if counts else ()

        factors = card.postprocessing.factors
        if factors:
            factors = tuple((np.array(factors) @ moves / moves.sum(axis=0)).tolist())
        card = replace(
            card,
            classes=classes,
            counts=added(card.counts),
            resampled=added(card.resampled),
            not_resampled=tuple(meanings[each] for each in card.not_resampled),
            postprocessing=replace(card.postprocessing, factors=factors),
        )
        members = tuple(replace(member, votes=member.votes @ moves) for member in self.members)
        return replace(self, card=card, members=members)


def class_matrix(own: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """Multiplying by this lays values out by another list of classes. A class that `own` lacks gets zero."""
    return np.array([[name == other for other in classes] for name in own], np.float32)
