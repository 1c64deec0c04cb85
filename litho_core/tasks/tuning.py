"""Tune a model on some wells, and score it on wells that the search never saw."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

from litho_core.learn.classifiers.algorithms import INSTALL_CNN, algorithm_of
from litho_core.learn.fitting.learning import fit
from litho_core.learn.folds import Fold, folds_of
from litho_core.learn.scores import score
from litho_core.learn.search.trials import OPTIMIZERS, Search, run_search
from litho_core.learn.validation import cross_validate, pooled
from litho_core.project.results import Result, Shelf, digest
from litho_core.tasks import comparing, training
from litho_core.tasks.data import Data, Progress, Stopped, quietly
from litho_core.wells.problems import Refusal


@dataclass(frozen=True)
class Tuning:
    """A search, what it never saw, and how its best (`model`) and the untuned model scored there."""

    search: Search
    held: Fold
    model: str = ""
    blind_score: float | None = None
    untuned_score: float | None = None


TUNINGS = Shelf("tuning", Tuning)


def unseen_fold(data: Data) -> Fold:
    """A third of the wells; or, with too few wells, the middle fifth of each."""
    thirds = folds_of(data.training, 3)
    return thirds[1] if thirds[1].whole_wells else folds_of(data.training)[2]


def tune(
    data: Data, search: Search, trials: int, minutes: float = 0, held: Fold | None = None, progress: Progress = quietly
) -> Result[Tuning]:
    """Start a search. With `minutes`, it runs until they are up rather than for `trials`."""
    entry = algorithm_of(search.recipe.model)
    if not entry.installed or not search.space:
        raise Refusal(INSTALL_CNN if search.space else f"{entry.title} has no parameters to tune: it adapts by itself.")
    name = f"{training.name_of(search.recipe, data)}, {OPTIMIZERS[search.optimizer]}"
    started = TUNINGS.put(
        data.project, digest(time.time_ns()), name, data.fingerprint, Tuning(search, held or unseen_fold(data))
    )
    return resume(data, started.key, trials, minutes, progress)


def resume(data: Data, key: str, trials: int, minutes: float = 0, progress: Progress = quietly) -> Result[Tuning]:
    """Add trials to a search. Stopping it keeps its best."""
    stored = TUNINGS.get(data.project, key)
    if not stored or stored.fingerprint != data.fingerprint:
        raise Refusal("There is no search on the current data to continue. Start a new one.")
    if trials < 1:
        raise Refusal("A search needs at least one trial.")
    tuning, began, before = stored.body, time.monotonic(), len(stored.body.search.trials)
    wells = tuning.held.training(data.training)
    with suppress(Stopped):
        progress(0, "Searching")
        for search in run_search(tuning.search, wells, before + (10_000 if minutes else trials), before + trials):
            tuning = Tuning(search, tuning.held)
            stored = TUNINGS.put(data.project, key, stored.name, stored.fingerprint, tuning)
            share = (time.monotonic() - began) / 60 / minutes if minutes else (len(search.trials) - before) / trials
            progress(0.95 * min(share, 1), f"{stored.name}: {len(search.trials)} trials")
            if share >= 1:
                break
    if not (best := tuning.search.best):
        return stored
    recipe, metric = tuning.search.recipe, tuning.search.metric
    name = f"{training.name_of(recipe, data)} tuned by {OPTIMIZERS[tuning.search.optimizer]}"
    model = training.register(data, tuning.search.recipe_with(best.params), name, tuning.held, [w.name for w in wells])
    comparing.score_blind(data, [model], tuning.held)
    blind = comparing.EVALUATIONS["wells"].get(data.project, model.key)
    untuned = list(cross_validate([(lambda seen: fit(recipe, seen), tuning.held)], data.training))
    tuning = replace(
        tuning,
        model=model.key,
        blind_score=blind.body.test.values.get(metric) if blind else None,
        untuned_score=score(pooled(untuned, data.training), metric == "auc").values.get(metric),
    )
    return TUNINGS.put(data.project, key, stored.name, stored.fingerprint, tuning)
