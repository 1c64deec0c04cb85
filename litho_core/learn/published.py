"""The papers' own validations. Both split rows at random, so they flatter; they are shown only beside a blind score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from litho_core.learn.blending import blend
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.learning import choose_inputs
from litho_core.learn.fitting.samples import labelled_rows, thinned, with_features
from litho_core.learn.fitting.trainer import fit_members
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.learn.scores import Scored
from litho_core.wells.prepared_well import PreparedWell

FOLDS = 5
TEST = -1  # the fold number of the test rows


@dataclass(frozen=True)
class Protocol:
    test_share: float
    resample_first: bool
    most_samples: int
    why_higher: str


PROTOCOLS = {
    "mahu": Protocol(
        test_share=0.1,
        resample_first=False,
        most_samples=60_000,
        why_higher="The Mahu protocol tests on samples whose neighbours, centimetres away, were learnt from, so it "
        "scores higher than a new well will.",
    ),
    "hongche": Protocol(
        test_share=0.3,
        resample_first=True,
        most_samples=6_000,
        why_higher="The Hongche protocol resamples before it splits, so its test samples are blends of training "
        "samples and it scores far higher than a new well will.",
    ),
}


@dataclass(frozen=True, eq=False)
class RowSplit:
    """The rows of one protocol. `fold` numbers each row's fold, and `counts` each class's rows before resampling."""

    protocol: Protocol
    x: np.ndarray
    y: np.ndarray
    fold: np.ndarray
    classes: tuple[str, ...]
    groups: list[str]
    counts: tuple[int, ...]
    not_resampled: tuple[str, ...]
    notes: tuple[str, ...]

    def validate(self, recipe: Recipe, folds: Sequence[int]) -> Scored:
        """Predict these folds, each by a fit to the other training rows."""
        folds = [fold for fold in folds if (self.fold == fold).any()]
        p = np.concatenate(list(in_parallel(partial(self._predict, recipe, fold) for fold in folds)))
        truth = np.concatenate([self.y[self.fold == fold] for fold in folds])
        return Scored(self.classes, truth, p.argmax(axis=1), p, np.zeros(len(truth), dtype=int))

    def _predict(self, recipe: Recipe, fold: int) -> np.ndarray:
        if self.protocol.resample_first:
            recipe = replace(recipe, imbalance="none")
        seen = np.flatnonzero((self.fold != fold) & (self.fold != TEST))
        seen = seen[thinned(self.y[seen], algorithm_of(recipe.model).most_samples)]
        scaler = Scaler.learnt_from(self.x[seen])
        ensemble = fit_members(recipe, self.groups, scaler.transform(self.x[seen]), self.y[seen], len(self.classes))
        return blend(ensemble.members, scaler.transform(self.x[self.fold == fold]))


def split_rows(protocol: Protocol, recipe: Recipe, wells: Sequence[PreparedWell]) -> RowSplit:
    inputs, notes = choose_inputs(recipe, wells)
    rows, classes = labelled_rows([replace(well, labels=well.core) for well in wells], inputs)
    samples = with_features(rows[thinned(rows.y, protocol.most_samples)], wells, inputs)
    if len(samples) < len(rows):
        notes.append(f"The protocol ran on {len(samples):,} evenly spaced samples of {len(rows):,}.")
    x, y = samples.x, samples.y
    not_resampled: list[int] = []
    if protocol.resample_first:
        x, y, not_resampled = resample(Scaler.learnt_from(x).transform(x), y, "smoteenn", recipe.seed)
    return RowSplit(
        protocol=protocol,
        x=x,
        y=y,
        fold=_stratified_folds(y, protocol.test_share, recipe.seed),
        classes=tuple(classes),
        groups=[group for _, group in inputs.columns()],
        counts=tuple(np.bincount(samples.y).tolist()),
        not_resampled=tuple(classes[code] for code in not_resampled),
        notes=tuple(notes),
    )


def _stratified_folds(y: np.ndarray, test_share: float, seed: int) -> np.ndarray:
    """Dealing out rows that are shuffled within each class stratifies the split, however small a class is."""
    order = np.lexsort((np.random.default_rng(seed).random(len(y)), y))
    test_rows_so_far = np.floor(np.arange(len(y) + 1) * test_share + 1e-9)
    training_rows = order[np.diff(test_rows_so_far) == 0]
    fold = np.full(len(y), TEST)
    fold[training_rows] = np.arange(len(training_rows)) % FOLDS
    return fold
