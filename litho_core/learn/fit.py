"""A fitted model, and its probabilities down a well."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.ndimage import gaussian_filter1d

from litho_core.learn.classifiers import Classifier
from litho_core.learn.features import Inputs
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.sampling import stretches
from litho_core.wells.well import Well

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Member:
    """One classifier of a model: the feature columns it reads, and how each of its classes votes for the model's."""

    predictor: Classifier
    columns: np.ndarray
    votes: np.ndarray
    weight: float = 1.0


def blend(members: Sequence[Member], z: np.ndarray) -> np.ndarray:
    total = np.zeros((len(z), members[0].votes.shape[1]), np.float32)
    for member in members if len(z) else ():
        total += member.predictor.probabilities(z.take(member.columns, axis=1)) @ (member.weight * member.votes)
    return total / sum(member.weight for member in members)


@dataclass(frozen=True)
class Postprocessing:
    """The last steps: a factor for each class, smoothing over some samples, and sharpening to calibrate."""

    factors: tuple[float, ...] = ()
    smoothing: float = 0.0
    sharpness: float = 1.0

    def apply(self, p: np.ndarray, runs: Sequence[slice] = (), stride: float = 1.0) -> np.ndarray:
        if self == Postprocessing():
            return p
        p = p * np.array(self.factors or 1, np.float32)
        for run in runs if self.smoothing else ():
            p[run] = gaussian_filter1d(p[run], self.smoothing * stride, axis=0, mode="nearest")
        p **= self.sharpness
        return p / p.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Card:
    """What a model is and what it learnt from. `counts` are samples by class, and `resampled` those after SMOTE."""

    recipe: Recipe
    classes: tuple[str, ...]
    inputs: Inputs
    wells: tuple[str, ...]
    counts: tuple[int, ...]
    resampled: tuple[int, ...] = ()
    thinned_to: int = 0
    finish: Postprocessing = Postprocessing()
    inner_accuracy: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Model:
    """`reference` is a few standardised training rows, and `reference_wells` the number of each one's well."""

    card: Card
    scaler: Scaler
    members: tuple[Member, ...]
    reference: np.ndarray
    reference_wells: np.ndarray

    def features(self, well: Well, wanted: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The wanted rows that have a reading, and their standardised features."""
        readings = self.card.inputs.readings(well)
        rows = np.flatnonzero(self.card.inputs.logged(readings) & (True if wanted is None else wanted))
        return rows, self.scaler.transform(self.card.inputs.matrix(well, readings, rows))

    def blended(self, z: np.ndarray) -> np.ndarray:
        chunks = np.array_split(z, len(z) // _ROWS_AT_ONCE + 1)
        return np.concatenate([blend(self.members, chunk) for chunk in chunks])

    def probabilities(self, well: Well, wanted: np.ndarray | None = None) -> np.ndarray:
        """A row for each of the well's samples, missing where there are no readings or none was wanted."""
        rows, z = self.features(well, None if self.card.finish.smoothing else wanted)
        depth = well.depth[rows]
        p = np.full((len(well.logs), len(self.card.classes)), np.nan, np.float32)
        p[rows] = self.card.finish.apply(self.blended(z), stretches(depth), self.card.inputs.stride(depth))
        return p


def on_classes(p: np.ndarray, own: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """Probabilities laid out by another list of classes. A class that the model never saw gets zero."""
    return p @ np.array([[name == other for other in classes] for name in own], np.float32)
