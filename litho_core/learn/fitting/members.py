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
        builders.xgboost,
        _BOOSTING | {"n_estimators": 40, "max_depth": 4, "colsample_bytree": 0.15},
        groups=_RELATIVE,
        balance=0.25,
        weight=2,
    ),
    Design(
        builders.extra_trees,
        {"n_estimators": 40, "min_samples_leaf": 4, "max_features": 0.3},
        groups=(*_PLACED, "z mean"),
        balance=1,
    ),
    Design(
        builders.xgboost,
        _BOOSTING | {"n_estimators": 30, "max_depth": 6, "colsample_bytree": 0.2, "subsample": 0.5},
        groups=(*_PLACED, "spread", "far"),
        balance=0.25,
    ),
    Design(builders.extra_trees, {"n_estimators": 40, "min_samples_leaf": 5, "max_features": 0.15}, balance=1),
    Design(
        builders.xgboost,
        _BOOSTING | {"n_estimators": 60, "max_depth": 3, "colsample_bytree": 0.4},
        groups=_PLAIN,
        balance=0.25,
        weight=2,
    ),
    Design(builders.lda, {"shrinkage": 0.1}, balance=0.3),
)


def member_jobs(
    recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int, hurried: bool = False
) -> list[Callable[[], Member]]:
    """A job for each member of the recipe's model. `groups` names the group of each column of `z`."""
    designs = _designs_of(recipe)
    if hurried:
        designs = [_hurried(design) for design in designs]
    return [partial(_fit, design, recipe, groups, z, y, classes) for design in designs]


def _designs_of(recipe: Recipe) -> list[Design]:
    algorithm = algorithm_of(recipe.model)
    if not algorithm.installed:
        raise Refusal(INSTALL_CNN)
    if algorithm.build is None:
        return list(AUTO)
    return [Design(algorithm.build, algorithm.defaults | recipe.params)]


def _hurried(design: Design) -> Design:
    """Half the trees and longer steps: much the same model in half the time."""
    params = dict(design.params)
    if "n_estimators" in params:
        params["n_estimators"] = int(params["n_estimators"]) // 2
    if "learning_rate" in params:
        params["learning_rate"] = float(params["learning_rate"]) * 1.7
    return replace(design, params=params)


def _fit(design: Design, recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int) -> Member:
    columns = np.flatnonzero(np.isin(groups, design.groups or groups))
    # The rows may lack some of the model's classes, and builders want theirs numbered from zero.
    seen, y = np.unique(y, return_inverse=True)
    votes = np.eye(classes, dtype=np.float32)[seen]
    if len(seen) == 1:
        always_that_class = Linear(np.zeros((len(columns), 1), np.float32), np.zeros(1))
        return Member(always_that_class, columns, votes, design.weight)
    balance = 1.0 if recipe.imbalance == "weights" else design.balance
    rows = builders.TrainingSet(z.take(columns, axis=1), y, class_weights(y, balance), recipe.seed)
    classifier = design.build(rows, **design.params)
    return Member(classifier, columns, votes, design.weight)
