"""A search as an Optuna study."""

from dataclasses import replace

import optuna
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.importance import get_param_importances
from optuna.trial import TrialState

from litho_core.learn.search.honey_badger import HoneyBadgerSampler
from litho_core.learn.search.trials import Search

_TRIALS_BEFORE_PRUNING = 4
_RANDOM_TRIALS_BEFORE_TPE = 8
_FEWEST_FOR_IMPORTANCE = 4


def distributions(search: Search) -> dict[str, FloatDistribution | IntDistribution]:
    found: dict[str, FloatDistribution | IntDistribution] = {}
    for name, span in search.space.items():
        if isinstance(span.low, int) and isinstance(span.high, int):
            found[name] = IntDistribution(span.low, span.high, log=span.log)
        else:
            found[name] = FloatDistribution(span.low, span.high, log=span.log)
    return found


def study_of(search: Search, horizon: int) -> optuna.Study:
    """A study that holds the search's trials so far. `horizon` is how many trials to plan for."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    pruner = optuna.pruners.MedianPruner(n_startup_trials=_TRIALS_BEFORE_PRUNING)
    study = optuna.create_study(direction="maximize", sampler=_sampler(search, horizon), pruner=pruner)
    space: dict[str, BaseDistribution] = dict(distributions(search))
    for trial in search.trials:
        finished = optuna.create_trial(
            state=state_of(trial.score),
            value=trial.score,
            params=trial.params,
            distributions=space,
            intermediate_values={0: trial.first},
        )
        study.add_trial(finished)
    return study


def state_of(score: float | None) -> TrialState:
    return TrialState.PRUNED if score is None else TrialState.COMPLETE


def _sampler(search: Search, horizon: int) -> optuna.samplers.BaseSampler:
    if search.optimizer == "hba":
        return HoneyBadgerSampler(distributions(search), search.population, horizon, search.recipe.seed)
    seed = search.recipe.seed + 1000 * len(search.trials)  # a search that is continued must not repeat itself
    if search.optimizer == "tpe":
        return optuna.samplers.TPESampler(seed=seed, n_startup_trials=_RANDOM_TRIALS_BEFORE_TPE)
    return optuna.samplers.RandomSampler(seed)


def parameter_importance(search: Search) -> dict[str, float]:
    """How much of the spread in score each parameter explains. Every trial has a first-fold score, so that is used."""
    if len({trial.first for trial in search.trials}) < _FEWEST_FOR_IMPORTANCE:
        return {}
    trials = tuple(replace(trial, score=trial.first) for trial in search.trials)
    study = study_of(replace(search, optimizer="random", trials=trials), len(trials))
    return {name: float(share) for name, share in get_param_importances(study).items()}
