"""Search a model's parameters. Asking and telling stay here, and only the fits are sent out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from litho_core.learn.classifiers.algorithms import Span, view_of
from litho_core.learn.fitting.learning import fit
from litho_core.learn.folds import folds_of
from litho_core.learn.parallel import in_parallel
from litho_core.learn.published import PROTOCOLS, split_rows
from litho_core.learn.recipe import Params, Recipe
from litho_core.learn.scores import Scored, score
from litho_core.learn.validation import cross_validate, pooled
from litho_core.wells.problems import Refusal
from litho_core.wells.well import PreparedWell

if TYPE_CHECKING:
    import optuna

OPTIMIZERS = {"tpe": "Optuna TPE", "hba": "Honey badger", "random": "Random search"}
TUNING_METRICS = ("accuracy", "macro_f1", "weighted_f1", "auc")
SEARCH_SAMPLES = 8_000
# Trials go out in batches of a fixed size, so that the result does not depend on the number of cores.
_BATCH = 4


@dataclass(frozen=True)
class Trial:
    """`first` is the score on the first fold. A trial that trailed there was pruned, and has no `score`."""

    params: Params
    first: float
    score: float | None


@dataclass(frozen=True)
class Search:
    recipe: Recipe
    space: dict[str, Span]
    optimizer: str = "tpe"
    metric: str = "accuracy"
    validation: str = "wells"
    population: int = 0
    trials: tuple[Trial, ...] = ()

    @property
    def best(self) -> Trial | None:
        return max((each for each in self.trials if each.score is not None), key=lambda t: t.score or 0, default=None)

    def recipe_with(self, params: Params) -> Recipe:
        return replace(self.recipe, params=self.recipe.params | params)


def run_search(search: Search, wells: Sequence[PreparedWell], budget: int, horizon: int = 0) -> Iterator[Search]:
    """Carry on until there are `budget` trials, yielding after each batch. `horizon` is how many to plan for."""
    from optuna.trial import TrialState

    from litho_core.learn.search.honey_badger import population_for

    search = replace(search, population=search.population or population_for(horizon or budget))
    study, judge = _study(search, horizon or budget), _judge(search, _thinned(wells, search.recipe))

    def value(*parts: Scored) -> float:
        values = [score(part, with_roc=search.metric == "auc").values.get(search.metric, 0.5) for part in parts]
        return float(np.average(values, weights=[len(part.truth) for part in parts]))

    while (count := min(_BATCH, budget - len(search.trials))) > 0:
        asked = [study.ask(dict(_distributions(search))) for _ in range(count)]
        recipes = [search.recipe_with(trial.params) for trial in asked]
        firsts = judge(recipes, [0])
        first_scores = [value(first) for first in firsts]
        for trial, first_score in zip(asked, first_scores, strict=True):
            trial.report(first_score, 0)
        going_on = [index for index, trial in enumerate(asked) if not trial.should_prune()]
        rests = dict(zip(going_on, judge([recipes[index] for index in going_on], [1, 2]), strict=True))
        for index, (trial, first) in enumerate(zip(asked, firsts, strict=True)):
            result = value(first, rests[index]) if index in rests else None
            study.tell(trial, result, TrialState.PRUNED if result is None else TrialState.COMPLETE)
            search = replace(search, trials=(*search.trials, Trial(trial.params, first_scores[index], result)))
        yield search


def _judge(search: Search, wells: Sequence[PreparedWell]) -> Callable[[list[Recipe], list[int]], list[Scored]]:
    """Predicts some of three folds with each of some recipes."""
    if search.validation in PROTOCOLS:
        split = split_rows(PROTOCOLS[search.validation], search.recipe, wells)
        return lambda recipes, numbers: list(in_parallel(partial(split.validate, each, numbers) for each in recipes))
    folds = folds_of(wells, 3)

    def judge(recipes: list[Recipe], numbers: list[int]) -> list[Scored]:
        rounds = list(cross_validate([(partial(fit, each), folds[n]) for each in recipes for n in numbers], wells))
        return [pooled(rounds[start : start + len(numbers)], wells) for start in range(0, len(rounds), len(numbers))]

    return judge


def parameter_importance(search: Search) -> dict[str, float]:
    """How much of the spread in score each parameter explains. Every trial has a first-fold score, so that is used."""
    from optuna.importance import get_param_importances

    if len({trial.first for trial in search.trials}) < 4:
        return {}
    study = _study(
        replace(search, optimizer="random", trials=tuple(replace(t, score=t.first) for t in search.trials)), 1
    )
    return {name: float(share) for name, share in get_param_importances(study).items()}


def _distributions(
    search: Search,
) -> dict[str, "optuna.distributions.FloatDistribution | optuna.distributions.IntDistribution"]:
    from optuna.distributions import FloatDistribution, IntDistribution

    for name, span in search.space.items():
        if span.low > span.high or (span.log and span.low <= 0):
            raise Refusal(f"The range of {name}, {span.low:g} to {span.high:g}, must run upward from above zero.")
    return {
        name: IntDistribution(span.low, span.high, span.log)
        if isinstance(span.low, int) and isinstance(span.high, int)
        else FloatDistribution(span.low, span.high, span.log)
        for name, span in search.space.items()
    }


def _study(search: Search, horizon: int) -> "optuna.Study":
    import optuna
    from optuna.trial import TrialState

    from litho_core.learn.search.honey_badger import HoneyBadgerSampler

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space, seed = _distributions(search), search.recipe.seed + 1000 * len(search.trials)
    sampler = {
        "tpe": lambda: optuna.samplers.TPESampler(seed=seed, n_startup_trials=8),
        "hba": lambda: HoneyBadgerSampler(space, search.population, horizon, search.recipe.seed),
        "random": lambda: optuna.samplers.RandomSampler(seed),
    }[search.optimizer]()
    study = optuna.create_study(direction="maximize", sampler=sampler, pruner=optuna.pruners.MedianPruner(_BATCH))
    for trial in search.trials:
        study.add_trial(
            optuna.create_trial(
                state=TrialState.PRUNED if trial.score is None else TrialState.COMPLETE,
                value=trial.score, params=trial.params, distributions=dict(space), intermediate_values={0: trial.first},
            )
        )  # fmt: skip
    return study


def _thinned(wells: Sequence[PreparedWell], recipe: Recipe) -> Sequence[PreparedWell]:
    """Every nth labelled sample, unless the model needs each sample's neighbours."""
    if view_of(recipe) != "point":
        return wells
    rows = [np.flatnonzero(well.labels.index_at(well.depth) >= 0) for well in wells]
    every = -(-sum(map(len, rows)) // SEARCH_SAMPLES) or 1
    kept = [replace(well, logs=well.logs.iloc[own[::every]]) for well, own in zip(wells, rows, strict=True) if len(own)]
    return [replace(well, logs=well.logs.filter(recipe.curves)) for well in kept]
