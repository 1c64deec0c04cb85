"""Fit a recipe to wells. All that is learnt from data is learnt here, so a fold never sees what it holds out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.learn.classifiers.algorithms import algorithm_of, view_of
from litho_core.learn.features import Inputs
from litho_core.learn.fit import Card, Fit, Member
from litho_core.learn.fitting import auto
from litho_core.learn.fitting.adapting import joined
from litho_core.learn.fitting.giveaways import giveaways, left_out_note
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.members import member_jobs
from litho_core.learn.fitting.samples import labelled_rows, thinned, with_features
from litho_core.learn.parallel import in_parallel
from litho_core.learn.provenance import Provenance, Road
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal
from litho_core.wells.profile import mismatches
from litho_core.wells.sampling import evenly

_REFERENCE_ROWS = 1000


def learn(recipe: Recipe, wells: Sequence[PreparedWell], base: Fit | None = None) -> Fit:
    """With a `base` from another field, the result reads the logs as that does and gives it half the vote."""
    inputs, notes = (base.card.inputs, []) if base else choose_inputs(recipe, wells)
    notes += [mismatch.text for well in wells for mismatch in mismatches(well, inputs.curves)]
    rows, classes = labelled_rows(wells, inputs)
    if not len(rows):
        raise Refusal("No labelled sample is left to learn from. Check the zones, flags and curves under Prepare.")

    most = algorithm_of(recipe.model).most_samples
    validates_itself = recipe.model == "auto" and not base
    learnt = thinned(rows.y, most)
    probed = auto.probe_rows(len(rows)) if validates_itself else learnt[:0]
    needed = np.union1d(learnt, probed)
    samples = with_features(rows[needed], wells, inputs)
    is_learnt = np.isin(needed, learnt)
    scaler = base.scaler if base else Scaler.learnt_from(samples.x[is_learnt])
    samples = replace(samples, x=scaler.transform(samples.x))
    training = samples[is_learnt]

    groups = feature_groups(inputs)
    ensemble = fit_members(recipe, groups, training.x, training.y, len(classes))
    card = Card(
        recipe=recipe,
        classes=tuple(classes),
        inputs=inputs,
        wells=tuple(well.name for well in wells),
        counts=tuple(np.bincount(training.y).tolist()),
        resampled=ensemble.resampled,
        not_resampled=tuple(classes[code] for code in ensemble.not_resampled),
        thinned_to=most if len(rows) > most else 0,
        notes=tuple(notes),
    )
    if validates_itself:
        probes = samples[np.isin(needed, probed)]
        postprocessing, accuracy = auto.choose_postprocessing(recipe, groups, wells, training, probes)
        card = replace(card, postprocessing=postprocessing, inner_accuracy=accuracy)

    provenance = Provenance.of(wells, Road.TRAINING) + recipe.tuned_on
    reference = training[evenly(len(training), _REFERENCE_ROWS)]
    fit = Fit(card, provenance, scaler, ensemble.members, reference.x, reference.well)
    return joined(base, fit, training) if base else fit


def choose_inputs(recipe: Recipe, wells: Sequence[PreparedWell]) -> tuple[Inputs, list[str]]:
    """The recipe's curves as these wells have them, and a note on each that is left out."""
    left_out = giveaways(wells, recipe.curves)
    notes = [left_out_note(name) for name in left_out]
    curves = [name for name in recipe.curves if name not in left_out]
    if left_out and not curves:
        raise Refusal(f"{notes[0]} Choose other curves.")
    inputs = Inputs.learnt_from(wells, curves, view_of(recipe)) if wells else None
    if not inputs or not inputs.curves:
        raise Refusal(f"The wells to learn from have none of the curves {', '.join(curves)}. Choose others.")
    return inputs, notes


def feature_groups(inputs: Inputs) -> list[str]:
    return [group for _, group in inputs.columns()]


@dataclass(frozen=True)
class Ensemble:
    """Fitted members, the class counts after any resampling, and the classes that resampling passed over."""

    members: tuple[Member, ...]
    resampled: tuple[int, ...]
    not_resampled: list[int]


def fit_members(recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int) -> Ensemble:
    z, y, not_resampled = resample(z, y, recipe.imbalance, recipe.seed)
    counts: tuple[int, ...] = ()
    if recipe.imbalance in ("smote", "smoteenn"):
        counts = tuple(np.bincount(y).tolist())
        kept = thinned(y, 2 * algorithm_of(recipe.model).most_samples)  # SMOTE can multiply the rows many times
        z, y = z[kept], y[kept]
    members = tuple(in_parallel(member_jobs(recipe, groups, z, y, classes)))
    return Ensemble(members, counts, not_resampled)
