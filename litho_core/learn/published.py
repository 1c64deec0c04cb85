"""The papers' own validations. Both split rows at random, so they flatter; they are shown only beside a blind score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fit import blend
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.learning import fit_members, inputs_for
from litho_core.learn.fitting.samples import labelled_rows, thinned, with_features
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.learn.scores import Scored
from litho_core.wells.well import PreparedWell

FOLDS = 5


@dataclass(frozen=True)
class Protocol:
    test_share: float
    resample_first: bool
    most_samples: int
    why_higher: str


PROTOCOLS = {
    "mahu": Protocol(
        0.1, False, 60_000,
        "The Mahu protocol tests on samples whose neighbours, centimetres away, were learnt from, so it scores higher "
        "than a new well will.",
    ),
    "hongche": Protocol(
        0.3, True, 6_000,
        "The Hongche protocol resamples before it splits, so its test samples are blends of training samples and it "
        "scores far higher than a new well will.",
    ),
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class RowSplit:
    """The rows of one protocol. `fold` numbers each training row's fold, and is -1 for the test rows."""

    protocol: Protocol
    x: np.ndarray
    y: np.ndarray
    fold: np.ndarray
    classes: tuple[str, ...]
    groups: list[str]
    before: tuple[int, ...]
    notes: tuple[str, ...]

    def validate(self, recipe: Recipe, folds: Sequence[int]) -> Scored:
        """Predict these folds, or the test rows for -1, each by a fit to the other training rows."""
        folds = [fold for fold in folds if (self.fold == fold).any()]
        p = np.concatenate(list(in_parallel(partial(self._predict, recipe, fold) for fold in folds)))
        truth = np.concatenate([self.y[self.fold == fold] for fold in folds])
        return Scored(self.classes, truth, p.argmax(axis=1), p, np.zeros(len(truth), dtype=int))

    def _predict(self, recipe: Recipe, fold: int) -> np.ndarray:
        recipe = replace(recipe, imbalance="none") if self.protocol.resample_first else recipe
        seen = np.flatnonzero((self.fold != fold) & (self.fold >= 0))
        seen = seen[thinned(self.y[seen], algorithm_of(recipe.model).most_samples)]
        scaler = Scaler.learnt_from(self.x[seen])
        members = fit_members(recipe, self.groups, scaler.transform(self.x[seen]), self.y[seen], len(self.classes))[0]
        return blend(members, scaler.transform(self.x[self.fold == fold]))


def split_rows(protocol: Protocol, recipe: Recipe, wells: Sequence[PreparedWell]) -> RowSplit:
    inputs = inputs_for(recipe, wells)
    rows, classes = labelled_rows([replace(well, labels=well.core) for well in wells], inputs)
    samples = with_features(rows[thinned(rows.y, protocol.most_samples)], wells, inputs)
    x, y = samples.x, samples.y
    notes = [f"The protocol ran on {len(y):,} evenly spaced samples of {len(rows):,}."] if len(y) < len(rows) else []
    if protocol.resample_first:
        x, y, spared = resample(Scaler.learnt_from(x).transform(x), y, "smoteenn", recipe.seed)
        notes += [f"{classes[code]} has too few clean samples for SMOTEENN, and is kept as it is." for code in spared]
    # Dealing out rows that are shuffled within each class stratifies the split, however small a class is.
    order = np.lexsort((np.random.default_rng(recipe.seed).random(len(y)), y))
    is_test = np.diff(np.floor(np.arange(len(y) + 1) * protocol.test_share + 1e-9)) > 0
    fold = np.full(len(y), -1)
    fold[order[~is_test]] = np.arange(np.count_nonzero(~is_test)) % FOLDS
    groups = [group for _, group in inputs.columns()]
    return RowSplit(protocol, x, y, fold, tuple(classes), groups, tuple(np.bincount(samples.y).tolist()), tuple(notes))
