"""Fit a recipe to wells. All that is learnt from data is learnt here, so a fold never sees what it holds out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from litho_core.learn.classifiers.algorithms import algorithm_of, view_of
from litho_core.learn.features import Inputs
from litho_core.learn.fit import Card, Member, Model, Postprocessing
from litho_core.learn.fitting import auto
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.members import member_jobs
from litho_core.learn.fitting.samples import Samples, labelled_rows, thinned, with_features
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.names import label_key
from litho_core.wells.problems import Refusal
from litho_core.wells.profile import mismatches
from litho_core.wells.sampling import evenly
from litho_core.wells.well import PreparedWell

_TRUST_IN_NAMES = 20  # how many local samples it takes to half doubt that a class means the same in both fields


def inputs_for(recipe: Recipe, wells: Sequence[PreparedWell]) -> Inputs:
    inputs = Inputs.learnt_from(wells, recipe.curves, view_of(recipe)) if wells else None
    if not inputs or not inputs.curves:
        raise Refusal(f"The wells to learn from have none of the curves {', '.join(recipe.curves)}. Choose others.")
    return inputs


def fit(recipe: Recipe, wells: Sequence[PreparedWell], base: Model | None = None) -> Model:
    """With a `base` from another field, the result reads the logs as that does and gives it half the vote."""
    inputs = base.card.inputs if base else inputs_for(recipe, wells)
    rows, classes = labelled_rows(wells, inputs)
    if not len(rows):
        raise Refusal("No labelled sample is left to learn from. Check the zones, flags and curves under Prepare.")
    most = algorithm_of(recipe.model).most_samples
    learnt = thinned(rows.y, most)
    probed = auto.probe_rows(len(rows)) if recipe.model == "auto" and not base else learnt[:0]
    needed = np.union1d(learnt, probed)
    samples = with_features(rows[needed], wells, inputs)
    scaler = base.scaler if base else Scaler.learnt_from(samples.x[np.isin(needed, learnt)])
    samples = replace(samples, x=scaler.transform(samples.x))
    training, groups = samples[np.isin(needed, learnt)], [group for _, group in inputs.columns()]
    members, resampled, spared = fit_members(recipe, groups, training.x, training.y, len(classes))
    notes = [mismatch.text for well in wells for mismatch in mismatches(well, inputs.curves)]
    notes += [f"{classes[code]} has too few clean samples to resample, and is kept as it is." for code in spared]
    names = tuple(well.name for well in wells)
    card = Card(
        recipe,
        tuple(classes),
        inputs,
        names,
        tuple(np.bincount(training.y).tolist()),
        resampled,
        most * (len(rows) > most),
        notes=tuple(notes),
    )
    if len(probed):
        finish, accuracy = auto.choose_finish(recipe, groups, names, training, samples[np.isin(needed, probed)])
        card = replace(card, finish=finish, inner_accuracy=accuracy)
    reference = training[evenly(len(training), 1000)]
    model = Model(card, scaler, members, reference.x, reference.well)
    return _joined(base, model, training) if base else model


def fit_members(
    recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int
) -> tuple[tuple[Member, ...], tuple[int, ...], list[int]]:
    """The members, the class counts after any resampling, and the classes that resampling passed over."""
    z, y, spared = resample(z, y, recipe.imbalance, recipe.seed)
    counts = tuple(np.bincount(y).tolist()) if recipe.imbalance.startswith("smote") else ()
    if counts:  # SMOTE can multiply the rows by the number of classes
        rows = thinned(y, 2 * algorithm_of(recipe.model).most_samples)
        z, y = z[rows], y[rows]
    return tuple(in_parallel(member_jobs(recipe, groups, z, y, classes))), counts, spared


def _joined(base: Model, local: Model, examples: Samples) -> Model:
    """The base's vote for a class that the local core lacks is shared out among what the core has in its place."""
    spelling = {label_key(name): name for name in (*base.card.classes, *local.card.classes)}
    classes = sorted(spelling.values())
    base_is, local_is = (
        np.eye(len(classes))[[classes.index(spelling[label_key(name)]) for name in model.card.classes]]
        for model in (base, local)
    )
    found = base.blended(examples.x).T @ local_is[examples.y] + _TRUST_IN_NAMES * base_is
    found = np.where(base_is @ local_is.sum(axis=0)[:, None] > 0, base_is, found)
    members = [
        replace(
            each,
            votes=(each.votes @ meaning).astype(np.float32),
            weight=each.weight / sum(m.weight for m in model.members),
        )
        for model, meaning in ((base, found / found.sum(axis=1, keepdims=True)), (local, local_is))
        for each in model.members
    ]
    counts = np.array(base.card.counts) @ base_is + np.array(local.card.counts) @ local_is
    card = replace(
        local.card, classes=tuple(classes), wells=local.card.wells + base.card.wells, counts=tuple(map(int, counts)),
        resampled=(), finish=Postprocessing(smoothing=base.card.finish.smoothing),
    )  # fmt: skip
    return replace(local, card=card, members=tuple(members))
