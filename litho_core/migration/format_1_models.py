"""Format 1 kept neither a model's data nor a record of what its fits had seen.

Where the project still holds that data, and every fit is what it gives, both are made now. Any other model keeps its
fits and predicts as it did, but is out of date and is never called blind.
"""

from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from litho_core.learn import model_file
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fit import Fit
from litho_core.learn.fitting.giveaways import giveaways
from litho_core.learn.fitting.samples import labelled_rows, thinned
from litho_core.learn.folds import FINAL, WHOLE, Fold
from litho_core.learn.model_file import Description
from litho_core.learn.provenance import Provenance, Road, Seen
from litho_core.learn.recipe import Recipe
from litho_core.models import transfer
from litho_core.models.dataset import current_dataset
from litho_core.models.fits import keep_fit
from litho_core.models.stored_model import Base, StoredModel, enter, get_model, meanings_of
from litho_core.project import Project
from litho_core.project.results import digest
from litho_core.project.snapshot import Snapshot
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Damage, Refusal
from litho_core.wells.rock import Rock, rock_of

_USUAL_FOLDS = 5


@dataclass
class OldModel:
    """A model's row as format 1 had it. `fit_files` are by the keys of their rows."""

    recipe: Recipe
    wells: tuple[str, ...]
    folds: tuple[Fold, ...]
    classes: tuple[str, ...]
    tuned_on: tuple[str, ...] = ()
    base: str = ""
    cover: Description | None = None
    key: str = ""
    name: str = ""
    fingerprint: str = ""
    fit_files: dict[str, str] = field(default_factory=dict)
    every_class: set[str] = field(default_factory=set)

    @property
    def test_fold(self) -> Fold | None:
        """Wells that were chosen to be blind stood before the usual folds, which do not overlap one another."""
        if not self.folds:
            return None
        first, *rest = self.folds
        overlaps = first.whole_wells and any(first.held.keys() & fold.held.keys() for fold in rest)
        return first if overlaps or len(self.folds) > _USUAL_FOLDS else None

    def fits(self, project: Project) -> list[tuple[Fold, Fit]]:
        """Those that are there and whole."""
        found: list[tuple[Fold, Fit]] = []
        for fold in (FINAL, *self.folds):
            file = self.fit_files.get(f"fit:{digest(self.key, fold)}")
            if file and fold not in [each for each, _ in found]:
                try:
                    fit, _ = model_file.from_bytes(project.path(file).read_bytes(), checked_before=True)
                except (Damage, FileNotFoundError):
                    continue
                found.append((fold, fit))
        return found


def old_models(project: Project) -> list[OldModel]:
    """Oldest first, and those from files before any that were adapted from them."""
    models = []
    for row_key, name, fingerprint, body in project.query(
        "SELECT key, name, fingerprint, body FROM results WHERE kind = 'model' ORDER BY fingerprint != '', created"
    ):
        key = row_key.partition(":")[2]
        fits = project.query("SELECT key, file, body FROM results WHERE kind = 'fit' AND name = ?", key)
        model = replace(msgspec.json.decode(body, type=OldModel), key=key, name=name, fingerprint=fingerprint)
        model.fit_files = {fit_key: file for fit_key, file, _ in fits}
        model.every_class = {
            *model.classes,
            *(each for *_, card in fits for each in msgspec.json.decode(card)["classes"]),
        }
        models.append(model)
    return models


def migrate_model_from_a_file(project: Project, old: OldModel) -> StoredModel:
    """Its one fit is the file's. The local fits that format 1 put in its place were another model's."""
    recipe = replace(old.recipe, tuned_on=Provenance(complete=not old.recipe.params))
    model = StoredModel(old.key, old.name, recipe, old.wells, old.classes, description=old.cover)
    enter(project, model)
    transfer.register_classes(Snapshot(project), model)
    for fold, fit in old.fits(project):
        keep_fit(project, model, fold, fit)
    return model


def migrate_local_model(old: OldModel, now: Snapshot, then: Snapshot | None) -> StoredModel:
    """`then` is the project as the model was made for it, if that can be had again."""
    project = now.project
    fits = old.fits(project)
    recipe = replace(old.recipe, tuned_on=_tuned_on(old, now))
    model = StoredModel(
        key=old.key,
        name=old.name,
        recipe=recipe,
        wells=old.wells,
        classes=tuple(sorted(old.every_class)),
        class_table=(then or now).preparation.class_table,
        fingerprint=old.fingerprint,
        folds=old.folds[1:] if old.test_fold else old.folds,
        test_fold=old.test_fold,
        base=_base(old, then or now),
    )
    wells = training_wells(old, then)
    has_its_base = not model.base or bool(model.base.classes)
    if then and wells and has_its_base and not would_flatter(wells, recipe) and _all_match(fits, wells, old):
        dataset = current_dataset(then)
        dataset.keep(recipe)
        classes = {*model.classes, *(model.base.classes.values() if model.base else ())}
        model = replace(model, classes=tuple(sorted(classes)), project_inputs=then.inputs)
        model = replace(model, fingerprint=then.fingerprint, dataset=dataset.key)
    enter(project, model)
    for fold, fit in fits:
        if model.dataset:
            provenance = Provenance.of(fold.training(wells), Road.TRAINING)
            provenance += _by_name(fit.card.wells[len(fold.training(wells)) :], FINAL) if model.base else Provenance()
        else:
            provenance = _by_name(fit.card.wells, fold)
        card = replace(fit.card, recipe=recipe)
        keep_fit(project, model, fold, replace(fit, card=card, provenance=provenance + recipe.tuned_on))
    return model


def training_wells(old: OldModel, then: Snapshot | None) -> list[PreparedWell]:
    try:
        return current_dataset(then).wells(old.recipe) if then else []
    except Refusal:  # a well's logs are damaged
        return []


def would_flatter(wells: list[PreparedWell], recipe: Recipe) -> bool:
    """Format 1 let twins test one another, and read curves that give the label away."""
    return any(well.twin_of for well in wells) or bool(giveaways(wells, recipe.curves))


def _all_match(fits: list[tuple[Fold, Fit]], wells: list[PreparedWell], old: OldModel) -> bool:
    """Format 1 made a missing fit from whatever the project held at the time."""
    for fold, fit in fits:
        training = fold.training(wells)
        names = tuple(well.name for well in training)
        if old.base:  # its counts are mixed with the base's, and it is never called blind in any case
            matches = fit.card.wells[: len(names)] == names
        else:
            rows, classes = labelled_rows(training, fit.card.inputs)
            counts = np.bincount(rows.y[thinned(rows.y, algorithm_of(old.recipe.model).most_samples)]).tolist()
            matches = (fit.card.wells, fit.card.classes, fit.card.counts) == (names, tuple(classes), tuple(counts))
        if not matches:
            return False
    return True


def _by_name(wells: tuple[str, ...], fold: Fold) -> Provenance:
    seen = [Seen(Rock(name), Road.TRAINING, _hidden(name, fold)) for name in wells]
    return Provenance(tuple(seen), complete=False)


def _hidden(well: str, fold: Fold | None) -> tuple[tuple[float, float], ...]:
    block = fold.held.get(well, WHOLE) if fold else WHOLE
    return () if block == WHOLE else (block,)


def _tuned_on(old: OldModel, now: Snapshot) -> Provenance:
    seen = []
    for name in old.tuned_on:
        try:
            rock = rock_of(now.imported(name)).sampled()
        except (KeyError, Damage):
            rock = Rock(name)
        seen.append(Seen(rock, Road.TUNING, _hidden(name, old.test_fold)))
    all_are_here = all(name in now.logged for name in old.tuned_on)
    presets = algorithm_of(old.recipe.model).presets.values()
    tuned_elsewhere = bool(old.recipe.params) and not old.tuned_on and old.recipe.params not in presets
    return Provenance(tuple(seen), complete=all_are_here and not tuned_elsewhere)


def _base(old: OldModel, snapshot: Snapshot) -> Base | None:
    """A base that has been removed has no classes."""
    if not old.base:
        return None
    try:
        original = get_model(snapshot.project, old.base)
    except Refusal:
        return Base(old.base, {})
    return Base(old.base, {name: each.identity for name, each in meanings_of(original, snapshot).items()})
