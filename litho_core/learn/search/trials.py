"""A search for a model's parameters, as a value that can be stored and continued."""

from dataclasses import dataclass, replace

from litho_core.learn.classifiers.algorithms import Span
from litho_core.learn.provenance import Provenance
from litho_core.learn.recipe import Params, Recipe

OPTIMIZERS = {"tpe": "Optuna TPE", "hba": "Honey badger", "random": "Random search"}
TUNING_METRICS = ("accuracy", "macro_f1", "weighted_f1", "auc")


@dataclass(frozen=True)
class Trial:
    """`first` is the score on the first fold. A trial that trailed there was pruned, and has no `score`."""

    params: Params
    first: float
    score: float | None


@dataclass(frozen=True)
class Search:
    """`seen` is the rock whose labels have scored its trials."""

    recipe: Recipe
    space: dict[str, Span]
    optimizer: str = "tpe"
    metric: str = "accuracy"
    validation: str = "wells"
    population: int = 0
    trials: tuple[Trial, ...] = ()
    seen: Provenance = Provenance()

    @property
    def best(self) -> Trial | None:
        finished = [trial for trial in self.trials if trial.score is not None]
        return max(finished, key=lambda trial: trial.score or 0, default=None)

    def tuned_recipe(self, trial: Trial) -> Recipe:
        """The recipe with a trial's parameters, and the record of the rock that chose them."""
        return replace(self.recipe, params=self.recipe.params | trial.params, tuned_on=self.recipe.tuned_on + self.seen)
