"""Run a search's trials. Asking and telling stay here, and only the fits are sent out."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from litho_core import importing
from litho_core.learn.classifiers.algorithms import view_of
from litho_core.learn.fitting.learning import learn
from litho_core.learn.folds import folds_of
from litho_core.learn.parallel import in_parallel
from litho_core.learn.provenance import Provenance, Road
from litho_core.learn.published import PROTOCOLS, split_rows
from litho_core.learn.recipe import Recipe
from litho_core.learn.scores import Scored, score
from litho_core.learn.search.trials import Search, Trial
from litho_core.learn.validation import cross_validate, pooled
from litho_core.wells.prepared_well import PreparedWell

SEARCH_SAMPLES = 8_000
# Trials go out in batches of a fixed size, so that the result does not depend on the number of cores.
_BATCH = 4
_FIRST_FOLD, _OTHER_FOLDS = [0], [1, 2]
_CHANCE_AUC = 0.5

Judge = Callable[[list[Recipe], list[int]], list[Scored]]


def run_search(search: Search, wells: Sequence[PreparedWell], budget: int, horizon: int) -> Iterator[Search]:
    """Carry on until there are `budget` trials, yielding after each batch. `horizon` is how many to plan for."""
    with importing:
        from litho_core.learn.search import studies
        from litho_core.learn.search.honey_badger import population_for

    population = search.population or population_for(horizon)
    search = replace(search, population=population, seen=Provenance.of(wells, Road.TUNING))
    study = studies.study_of(search, horizon)
    judge = _judge(search, _thinned(wells, search.recipe))
    while len(search.trials) < budget:
        count = min(_BATCH, budget - len(search.trials))
        asked = [study.ask(dict(studies.distributions(search))) for _ in range(count)]
        recipes = [replace(search.recipe, params=search.recipe.params | each.params) for each in asked]
        firsts = judge(recipes, _FIRST_FOLD)
        first_scores = [_mean_score(search.metric, first) for first in firsts]
        for each, first_score in zip(asked, first_scores, strict=True):
            each.report(first_score, 0)
        going_on = [number for number, each in enumerate(asked) if not each.should_prune()]
        rests = judge([recipes[number] for number in going_on], _OTHER_FOLDS)
        scores = {
            number: _mean_score(search.metric, firsts[number], rest)
            for number, rest in zip(going_on, rests, strict=True)
        }
        for number, each in enumerate(asked):
            trial = Trial(each.params, first_scores[number], scores.get(number))
            study.tell(each, trial.score, studies.state_of(trial.score))
            search = replace(search, trials=(*search.trials, trial))
        yield search


def _mean_score(metric: str, *parts: Scored) -> float:
    """A part with one class has no AUC, and counts as chance."""
    values = [score(part, with_roc=metric == "auc").values.get(metric, _CHANCE_AUC) for part in parts]
    return float(np.average(values, weights=[len(part.truth) for part in parts]))


def _judge(search: Search, wells: Sequence[PreparedWell]) -> Judge:
    """Predicts some of three folds with each of some recipes."""
    if search.validation in PROTOCOLS:
        split = split_rows(PROTOCOLS[search.validation], search.recipe, wells)
        return lambda recipes, numbers: list(in_parallel(partial(split.validate, each, numbers) for each in recipes))
    folds = folds_of(wells, search.recipe.curves, count=3)

    def judge(recipes: list[Recipe], numbers: list[int]) -> list[Scored]:
        plan = [(partial(learn, recipe, calibrated=False), folds[number]) for recipe in recipes for number in numbers]
        rounds = list(cross_validate(plan, wells))
        return [pooled(rounds[start : start + len(numbers)], wells) for start in range(0, len(rounds), len(numbers))]

    return judge


def _thinned(wells: Sequence[PreparedWell], recipe: Recipe) -> Sequence[PreparedWell]:
    """Every nth labelled sample, unless the model needs each sample's neighbours."""
    if view_of(recipe) != "point":
        return wells
    labelled = [np.flatnonzero(well.labels.index_at(well.depth) >= 0) for well in wells]
    every = max(1, math.ceil(sum(map(len, labelled)) / SEARCH_SAMPLES))
    return [
        replace(well, logs=well.logs.iloc[rows[::every]].filter(recipe.curves))
        for well, rows in zip(wells, labelled, strict=True)
        if len(rows)
    ]
