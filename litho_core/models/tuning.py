"""Tune a model on some wells, and score it on wells that the search never saw."""

import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fitting.learning import learn
from litho_core.learn.folds import Fold, can_be_scored, fold_of_wells, folds_of
from litho_core.learn.recipe import Recipe
from litho_core.learn.scores import METRICS, score
from litho_core.learn.search.searching import run_search
from litho_core.learn.search.trials import OPTIMIZERS, TUNING_METRICS, Search
from litho_core.learn.validation import cross_validate, pooled
from litho_core.models.dataset import current_dataset
from litho_core.models.evaluation import blind_evaluation, score_blind
from litho_core.models.progress import Progress, Stopped, quietly
from litho_core.models.recipes import name_of
from litho_core.models.stored_model import register
from litho_core.project import Project
from litho_core.project.results import Result, ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.wells.problems import Refusal

_MOST_TRIALS_IN_A_TIMED_SEARCH = 10_000


@dataclass(frozen=True)
class Tuning:
    """A search, what it never saw, and how its best (`model`, by key) and the untuned model scored there.

    `project_inputs` are the curves that the project was set to learn from at the time.
    """

    search: Search
    held: Fold
    model: str = ""
    blind_score: float | None = None
    untuned_score: float | None = None
    project_inputs: tuple[str, ...] = ()


TUNINGS = ResultTable("tuning", Tuning)


@dataclass(frozen=True)
class Budget:
    """With `minutes`, a search runs until they are up, and `trials` is only how many to plan for."""

    trials: int
    minutes: float = 0

    def share_spent(self, trials: int, seconds: float) -> float:
        return seconds / 60 / self.minutes if self.minutes else trials / self.trials


def blind_fold(snapshot: Snapshot, recipe: Recipe, names: Sequence[str]) -> Fold:
    """The wells that the user names as blind, with any that share their readings."""
    wells = current_dataset(snapshot).wells(recipe)
    scorable = {well.name for well in wells if can_be_scored(well, recipe.curves).any()}
    named = {snapshot.find_well(name) for name in names}
    fold = fold_of_wells(named, wells)
    if not named <= scorable or scorable <= fold.held.keys():
        raise Refusal("Blind wells must have core, and must leave at least one other cored well to learn from.")
    return fold


def unseen_fold(snapshot: Snapshot, recipe: Recipe) -> Fold:
    """A third of the cored wells; or, with too few wells, the middle fifth of each."""
    wells = current_dataset(snapshot).wells(recipe)
    _, middle_third, _ = folds_of(wells, recipe.curves, count=3)
    if middle_third.whole_wells:
        return middle_third
    return folds_of(wells, recipe.curves, count=5)[2]


def begin(snapshot: Snapshot, search: Search, held: Fold) -> Result[Tuning]:
    """A search with no trials. It is stored with its first ones."""
    if not search.space:
        raise Refusal(f"{algorithm_of(search.recipe.model).title} has no parameters to tune: it adapts by itself.")
    if search.optimizer not in OPTIMIZERS or search.metric not in TUNING_METRICS:
        raise Refusal(f"Choose a tuner from {', '.join(OPTIMIZERS)}, and a metric from {', '.join(TUNING_METRICS)}.")
    for parameter, span in search.space.items():
        if span.low > span.high or (span.log and span.low <= 0):
            raise Refusal(f"The range of {parameter}, {span.low:g} to {span.high:g}, must run upward from above zero.")
    name = f"{name_of(search.recipe, snapshot)}, {OPTIMIZERS[search.optimizer]}"
    return Result(uuid.uuid4().hex, name, snapshot.fingerprint, Tuning(search, held, project_inputs=snapshot.inputs))


def add_trials(
    snapshot: Snapshot, stored: Result[Tuning], budget: Budget, progress: Progress = quietly
) -> Result[Tuning]:
    """Stopping a search keeps its best."""
    if snapshot.has_outdated(stored.fingerprint):
        raise Refusal("There is no search on the current data to continue. Start a new one.")
    if budget.trials < 1:
        raise Refusal("A search needs at least one trial.")
    search, held = stored.value.search, stored.value.held
    wells = held.training(current_dataset(snapshot).wells(search.recipe))
    began = time.monotonic()
    before = len(search.trials)
    most = _MOST_TRIALS_IN_A_TIMED_SEARCH if budget.minutes else budget.trials
    with suppress(Stopped):
        progress(0, "Searching")
        for longer in run_search(search, wells, before + most, horizon=before + budget.trials):
            stored = _store(snapshot.project, stored, Tuning(longer, held, project_inputs=snapshot.inputs))
            share = budget.share_spent(len(longer.trials) - before, time.monotonic() - began)
            progress(0.95 * min(share, 1), f"{stored.name}: {len(longer.trials)} trials")
            if share >= 1:
                break
    return _with_blind_scores(snapshot, stored)


def _with_blind_scores(snapshot: Snapshot, stored: Result[Tuning]) -> Result[Tuning]:
    search, held = stored.value.search, stored.value.held
    if not search.best:
        return stored
    model = register(snapshot, search.tuned_recipe(search.best), tuned_name(search, snapshot), held)
    score_blind(snapshot, [model])
    tuned = blind_evaluation(snapshot.project, model)
    wells = current_dataset(snapshot).wells(search.recipe)
    untuned_rounds = list(cross_validate([(partial(learn, search.recipe), held)], wells))
    untuned = score(pooled(untuned_rounds, wells), with_roc=search.metric == "auc")
    tuning = replace(
        stored.value,
        model=model.key,
        blind_score=tuned.test.values.get(search.metric) if tuned else None,
        untuned_score=untuned.values.get(search.metric),
    )
    return _store(snapshot.project, stored, tuning)


def _store(project: Project, stored: Result[Tuning], tuning: Tuning) -> Result[Tuning]:
    return TUNINGS.put(project, stored.key, tuning, stored.name, stored.fingerprint)


def tuned_name(search: Search, snapshot: Snapshot) -> str:
    return f"{name_of(search.recipe, snapshot)} tuned by {OPTIMIZERS[search.optimizer]}"


def last_search(project: Project, model: str, optimizer: str = "") -> Result[Tuning]:
    for stored in reversed(TUNINGS.all(project)):
        search = stored.value.search
        if search.recipe.model == model.lower() and optimizer in ("", search.optimizer) and search.best:
            return stored
    raise Refusal(f"There is no earlier search of {model}. Run litho tune {model} first.")


def tuning_summary(tuning: Tuning) -> dict[str, object]:
    best = tuning.search.best
    return {
        "best_params": best.params if best else None,
        "best_score": best.score if best else None,
        "blind_score": tuning.blind_score,
        "untuned_blind_score": tuning.untuned_score,
        "blind_wells": list(tuning.held.held),
        "history": [trial.score for trial in tuning.search.trials],
    }


def searches_table(searches: Sequence[Result[Tuning]]) -> pd.DataFrame:
    def row(name: str, tuning: Tuning) -> dict[str, object]:
        best = tuning.search.best
        params = best.params if best else {}
        metric_title, _ = METRICS[tuning.search.metric]
        return {
            "Search": name,
            "Metric": metric_title,
            "Trials": len(tuning.search.trials),
            "Its own score": best.score if best else None,
            "Blind, tuned": tuning.blind_score,
            "Blind, untuned": tuning.untuned_score,
            "Best parameters": ", ".join(f"{parameter} {value:.3g}" for parameter, value in params.items()),
        }

    return pd.DataFrame(row(each.name, each.value) for each in searches)
