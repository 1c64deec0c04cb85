"""Carry format 1's models, scores, searches and reports over, each to the data that it was made from."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from litho_core.learn.provenance import Provenance
from litho_core.migration import format_1_models
from litho_core.migration.format_1_models import OldModel
from litho_core.models.evaluation import BLIND, EVALUATIONS, blind_evaluation
from litho_core.models.importance import ELIMINATIONS
from litho_core.models.stored_model import StoredModel
from litho_core.models.tuning import TUNINGS
from litho_core.project import Project
from litho_core.project.results import checksum, digest
from litho_core.project.snapshot import Snapshot
from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.prepare_curves import synthetic_name
from litho_core.wells.settings import Preparation, Settings

_PREPARATION_FIELDS = (
    *("label_set", "keywords", "keywords_set", "edits", "shifts", "roles", "recodes", "normalised", "filled"),
    *("derived", "skip_flags", "wells_left_out", "zones", "curves"),
)


def migrate_results(project: Project, old_models: Sequence[OldModel], history: Sequence[Settings]) -> None:
    """Undo can bring back the data of any step of the history, so a result may belong to any of them."""
    project.execute("DELETE FROM results WHERE kind IN ('model', 'fit')")
    models = {old.key: format_1_models.migrate_model_from_a_file(project, old) for old in old_models if old.cover}
    past = [Snapshot(project, settings) for settings in history]
    by_fingerprint = {_fingerprint(each, each.preparation): each for each in reversed(past)}
    for old in old_models:
        then = by_fingerprint.get(old.fingerprint) or _adapted_for(old, past)
        if not old.cover:
            models[old.key] = format_1_models.migrate_local_model(old, past[0], then)
            if then:
                by_fingerprint[old.fingerprint] = then
        _drop_flattering_results(project, old, models[old.key], then)
    _add_rock_to_searches(project, models)
    for fingerprint, snapshot in by_fingerprint.items():
        sql = "UPDATE results SET fingerprint = ? WHERE fingerprint = ? AND kind != 'model'"
        if project.query("SELECT 1 FROM results WHERE fingerprint = ?", fingerprint):
            project.execute(sql, snapshot.fingerprint, fingerprint)
    for key, file in project.query("SELECT key, file FROM results WHERE file IS NOT NULL AND checksum IS NULL"):
        if project.path(file).exists():
            sql = "UPDATE results SET checksum = ? WHERE key = ?"
            project.execute(sql, checksum(project.path(file).read_bytes()), key)


def _fingerprint(snapshot: Snapshot, preparation: Preparation) -> str:
    """Just as format 1 worked it out."""
    corrected = {well for edit in preparation.edits if edit.is_correction for well, _, _ in edit.ranges}
    in_use = {*map(synthetic_name, preparation.filled), *preparation.curves, *preparation.roles.values()}
    wells = {}
    for name in snapshot.logged:
        entry = snapshot.entries[name]
        has_labels = preparation.label_set in entry.label_sets or name in corrected
        if has_labels and name not in preparation.wells_left_out:
            curves = [each for each, curve in entry.curves.items() if curve.left_out != SYNTHETIC or each in in_use]
            parts = ["depth", "tops", f"labels {preparation.label_set}", *(f"curve {each}" for each in curves)]
            wells[name] = {part: entry.digests.get(part) for part in parts}
    preparation = replace(preparation, recodes=tuple(each for each in preparation.recodes if each.well in wells))
    fields = msgspec.to_builtins(preparation, str_keys=True)
    return digest(wells, {name: fields[name] for name in _PREPARATION_FIELDS}, snapshot.legend)


def _adapted_for(old: OldModel, past: Sequence[Snapshot]) -> Snapshot | None:
    """An adapted model's fingerprint was taken with the curves prepared as its base reads them."""
    if not old.base:
        return None
    matching = (each for each in past if _fingerprint(each, old.recipe.preparing(each.preparation)) == old.fingerprint)
    return next(matching, None)


def _drop_flattering_results(project: Project, old: OldModel, model: StoredModel, then: Snapshot | None) -> None:
    """Scores that format 1 called blind, and that were not or cannot be shown to be."""
    flatters = format_1_models.would_flatter(format_1_models.training_wells(old, then), old.recipe)
    unproven = bool(old.base or old.cover) or not model.recipe.tuned_on.complete
    blind = blind_evaluation(project, model)
    counts_search_wells = bool(
        old.tuned_on and blind and model.test_fold and len(blind.test.by_group) > len(model.test_fold.held)
    )
    if flatters or unproven or counts_search_wells:
        EVALUATIONS[BLIND].delete(project, old.key)
    if flatters or unproven or old.tuned_on:
        ELIMINATIONS.delete(project, old.key)


def _add_rock_to_searches(project: Project, models: dict[str, StoredModel]) -> None:
    for stored in TUNINGS.all(project):
        tuning = stored.value
        seen = models[tuning.model].recipe.tuned_on if tuning.model in models else Provenance(complete=False)
        tuning = replace(tuning, search=replace(tuning.search, seen=seen))
        TUNINGS.put(project, stored.key, tuning, stored.name, stored.fingerprint)
