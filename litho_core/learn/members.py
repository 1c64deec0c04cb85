"""Fit the members of a model on standardised rows."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from litho_core.learn import builders
from litho_core.learn.imbalance import class_weights
from litho_core.learn.model import Member
from litho_core.learn.models import INSTALL_CNN, entry_of
from litho_core.learn.predictors import Linear, Predictor
from litho_core.learn.recipe import Params, Recipe
from litho_core.wells.problems import Refusal

# Fixed budgets of iterations are deliberate, and a class of one sample is the user's data, not a fault.
warnings.filterwarnings("ignore", module="sklearn")


@dataclass(frozen=True)
class Design:
    """A member to fit: which groups of features it reads (all, if none is named), and how far it evens the classes."""

    build: Callable[..., Predictor]
    params: Params = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    balance: float = 0.0
    weight: float = 1.0


_SHAPE = ("code", "zone", "step", "contrast", "trend", "spread", "thickness")
_ABSOLUTE = ("value", "near", "mean", "far", "depth")
_RELATIVE = ("z", "z mean", "range")
_BOOSTING: Params = {
    "n_estimators": 60, "learning_rate": 0.15, "max_depth": 4, "max_bin": 32,
    "subsample": 0.7, "colsample_bytree": 0.15, "min_child_weight": 4, "reg_lambda": 10,
}  # fmt: skip
# Unlike views of the logs fail in unlike wells, so their average is steadier than the best of them.
AUTO = (
    Design(builders.extra_trees, {"n_estimators": 60, "min_samples_leaf": 5, "max_features": 0.2}, (), 1.0, 2.0),
    Design(builders.xgboost, _BOOSTING, _SHAPE + _ABSOLUTE, 0.25),
    Design(builders.xgboost, _BOOSTING, _SHAPE + _RELATIVE, 0.25),
    Design(
        builders.xgboost,
        _BOOSTING | {"n_estimators": 80, "max_depth": 3, "colsample_bytree": 0.4},
        ("code", "zone", "value", "step", "near"),
        0.25,
    ),
    Design(
        builders.perceptron,
        {"steps": 1200, "hidden_layer_sizes": 64, "alpha": 0.3, "learning_rate_init": 0.003},
        ("code", "zone", "value", "z", "contrast", "step", "thickness"),
    ),
)


def member_jobs(recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray) -> list[Callable[[], Member]]:
    """A job for each member of the recipe's model. `groups` names the group of each column of `z`."""
    entry = entry_of(recipe.model)
    if not entry.installed:
        raise Refusal(INSTALL_CNN)
    designs = [Design(entry.build, entry.defaults | recipe.params)] if entry.build else AUTO
    return [partial(_fit, design, recipe, groups, z, y) for design in designs]


def _fit(design: Design, recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray) -> Member:
    columns = np.flatnonzero(np.isin(groups, design.groups or groups))
    classes, y = np.unique(y, return_inverse=True)
    if len(classes) == 1:
        return Member(Linear(np.zeros((len(columns), 1), np.float32), np.zeros(1)), columns, classes, design.weight)
    weights = class_weights(y, 1.0 if recipe.imbalance == "weights" else design.balance)
    lesson = builders.Lesson(z.take(columns, axis=1), y, weights, recipe.seed)
    return Member(design.build(lesson, **design.params), columns, classes, design.weight)
