"""Train a model on every labelled well, and make it the current one."""

from litho_core.learn.fitting.giveaways import notes_on_final_fit
from litho_core.learn.folds import FINAL
from litho_core.learn.recipe import Recipe
from litho_core.models import fits, transfer, tuning
from litho_core.models.evaluation import blind_evaluation, score_blind
from litho_core.models.expectation import expectation
from litho_core.models.leaderboard import resampling_notes
from litho_core.models.predictor import Predictor
from litho_core.models.progress import Progress, part_of
from litho_core.models.recipes import brought_up_to_date
from litho_core.models.stored_model import MODELS, StoredModel, get_model, make_current, register
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Calling


class TrainModel(Task[StoredModel]):
    """With `score`, it is also scored blind, which makes the fits that the cored wells' columns need."""

    recipe: Recipe
    score: bool = False

    title = "Training"

    def run(self, snapshot: Snapshot, progress: Progress) -> StoredModel:
        return _adopt(snapshot, register(snapshot, self.recipe), self.score, progress)


class RetrainModel(Task[StoredModel]):
    """A new model from a stored model's recipe, for the data as it stands."""

    key: str
    score: bool = False

    title = "Training"

    def run(self, snapshot: Snapshot, progress: Progress) -> StoredModel:
        return _adopt(snapshot, _for_todays_data(snapshot, get_model(snapshot.project, self.key)), self.score, progress)


class TrainTunedModel(Task[StoredModel]):
    """With the parameters of the last search of the algorithm named `model`."""

    model: str

    title = "Training"

    def run(self, snapshot: Snapshot, progress: Progress) -> StoredModel:
        stored = tuning.last_search(snapshot.project, self.model)
        search = stored.value.search
        assert search.best, "the last search is one that has a best trial"
        recipe = search.tuned_recipe(search.best)
        name = tuning.tuned_name(search, snapshot)
        if snapshot.has_outdated(stored.fingerprint):
            inputs_then = stored.value.project_inputs or recipe.curves  # a search of format 1 did not record them
            model = register(snapshot, brought_up_to_date(recipe, inputs_then, snapshot), name)
        else:
            model = register(snapshot, recipe, name, stored.value.held)
        return _adopt(snapshot, model, False, progress)


def _for_todays_data(snapshot: Snapshot, old: StoredModel) -> StoredModel:
    if old.description:
        raise Refusal(f"{old.name} has no data here to be retrained on. Adapt it, or train a new model.")
    if not snapshot.has_outdated(old.fingerprint):
        return old
    if old.base:
        if old.base.key not in MODELS.names(snapshot.project):
            raise Refusal(f"The model that {old.name} was adapted from has been removed. Open its file again.")
        return transfer.register_adapted(snapshot, get_model(snapshot.project, old.base.key))
    name = old.name.partition(" #")[0] if old.recipe.tuned_on.seen else ""
    return register(snapshot, brought_up_to_date(old.recipe, old.project_inputs, snapshot), name)


def _adopt(snapshot: Snapshot, model: StoredModel, score: bool, progress: Progress) -> StoredModel:
    fits.make_fits(snapshot, model, [FINAL], part_of(progress, 0, 0.2))
    make_current(snapshot.project, model.key)
    if score:
        score_blind(snapshot, [model], part_of(progress, 0.2, 1))
    if snapshot.settings.calling != Calling():  # then only the columns themselves can say what to expect
        Predictor(snapshot, model).make_fits(snapshot.labelled, part_of(progress, 0.2, 1))
    return model


def training_notes(snapshot: Snapshot, model: StoredModel) -> list[str]:
    """What the user should know of how the model was fitted."""
    card = fits.final_card(snapshot.project, model)
    if not card or model.description:
        return list(model.notes)
    blind = blind_evaluation(snapshot.project, model)
    notes = notes_on_final_fit(card, blind.notes) if blind else card.notes
    return [*model.notes, *notes, *resampling_notes(card.not_resampled, snapshot.table_named(model.class_table))]


def training_report(snapshot: Snapshot, model: StoredModel) -> list[str]:
    lines = []
    card = fits.final_card(snapshot.project, model)
    if card:
        curves = ", ".join(curve.name for curve in card.inputs.curves)
        lines.append(f"Trained {model.name} on {len(model.wells)} wells with {curves}.")
    if card and card.thinned_to:
        lines.append(f"Thinned to {card.thinned_to:,} evenly spaced samples.")
    return [*lines, *training_notes(snapshot, model), expectation(snapshot, model)]
