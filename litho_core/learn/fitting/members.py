"""Fit the members of a model on standardised rows."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from litho_core.learn.classifiers import Classifier, Linear, builders
from litho_core.learn.classifiers.algorithms import INSTALL_CNN, algorithm_of
from litho_core.learn.fit import Member
from litho_core.learn.fitting.imbalance import class_weights
from litho_core.learn.recipe import Params, Recipe
from litho_core.wells.problems import Refusal

# Fixed budgets of iterations are deliberate, and a class of one sample is the user's data, not a fault.
warnings.filterwarnings("ignore", module="sklearn")


@dataclass(frozen=True)
class Design:
    """A member to fit: which groups of features it reads (all, if none is named), and how far it evens the classes."""

    build: Callable[..., Classifier]
    params: Params = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    balance: float = 0.0
    weight: float = 1.0


_PLAIN = ("code", "zone", "value", "step", "near")
_PLACED = (*_PLAIN, "z", "contrast", "thickness", "depth")
_RELATIVE = ("code", "zone", "z", "z mean", "range", "step", "contrast", "trend", "spread", "thickness")
_BOOSTING: Params = {"learning_rate": 0.2, "max_bin": 32, "subsample": 0.7, "min_child_weight": 4, "reg_lambda": 10}
# Unlike views of the logs fail in unlike wells, so their average is steadier than the best of them. Slowest first.
AUTO = (
    Design(
        builders.xgboost, _BOOSTING | {"n_estimators": 40, "max_depth": 4, "colsample_bytree": 0.15}, _RELATIVE, 0.25, 2
    ),
    Design(
        builders.extra_trees, {"n_estimators": 40, "min_samples_leaf": 4, "max_features": 0.3}, (*_PLACED, "z mean"), 1
    ),
    Design(
        builders.xgboost,
        _BOOSTING | {"n_estimators": 30, "max_depth": 6, "colsample_bytree": 0.2, "subsample": 0.5},
        (*_PLACED, "spread", "far"),
        0.25,
    ),
    Design(builders.extra_trees, {"n_estimators": 40, "min_samples_leaf": 5, "max_features": 0.15}, (), 1),
    Design(
        builders.xgboost, _BOOSTING | {"n_estimators": 60, "max_depth": 3, "colsample_bytree": 0.4}, _PLAIN, 0.25, 2
    ),
    Design(builders.lda, {"shrinkage": 0.1}, (), 0.3),
)


def _hurried(design: Design) -> Design:
    """Half the trees and longer steps: much the same model in half the time."""
    factors = {"n_estimators": 0.5, "learning_rate": 1.7}
    changed = {
        name: type(value)(float(value) * factors[name]) for name, value in design.params.items() if name in factors
    }
    return replace(design, params=design.params | changed)


def member_jobs(
    recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int, hurried: bool = False
) -> list[Callable[[], Member]]:
    """A job for each member of the recipe's model. `groups` names the group of each column of `z`."""
    entry = algorithm_of(recipe.model)
    if not entry.installed:
        raise Refusal(INSTALL_CNN)
    designs = [Design(entry.build, entry.defaults | recipe.params)] if entry.build else AUTO
    return [partial(_fit, _hurried(design) if hurried else design, recipe, groups, z, y, classes) for design in designs]


def _fit(design: Design, recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int) -> Member:
    columns = np.flatnonzero(np.isin(groups, design.groups or groups))
    seen, y = np.unique(y, return_inverse=True)
    votes = np.eye(classes, dtype=np.float32)[seen]
    if len(seen) == 1:
        return Member(Linear(np.zeros((len(columns), 1), np.float32), np.zeros(1)), columns, votes, design.weight)
    weights = class_weights(y, 1.0 if recipe.imbalance == "weights" else design.balance)
    rows = builders.TrainingSet(z.take(columns, axis=1), y, weights, recipe.seed)
    return Member(design.build(rows, **design.params), columns, votes, design.weight)
