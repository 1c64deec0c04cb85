"""Choices that Compare and Tune share."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.folds import Fold
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.tasks.comparing import blind_fold
from litho_core.tasks.data import Data
from litho_core.ui import widgets


def model_title(name: str) -> str:
    return ALGORITHMS[name].title + ("" if ALGORITHMS[name].installed else " (not installed)")


def recipe_options(data: Data) -> tuple[Callable[[str], Recipe], Fold | None]:
    """A maker of recipes with the chosen options, and the blind wells if any are named."""
    curves = widgets.choose_some("Curves", list(data.curves), f"curves {data.inputs}", data.inputs)
    with widgets.row():
        imbalance = widgets.choose(
            "Rare classes", list(IMBALANCE), "imbalance", format_func=IMBALANCE.__getitem__,
            help="Weights count rare classes more. SMOTE invents samples of them, and SMOTEENN then drops the doubtful "
            "ones. All act inside the training wells only.",
        )  # fmt: skip
        blind = widgets.choose_some(
            "Blind wells",
            data.labelled,
            "blind wells",
            [],
            placeholder="Chosen for you",
            help="Hold out just these wells.",
        )
        context = st.checkbox("Depth context", help="Also read the logs above and below each sample. Auto always does.")

    def recipe(model: str) -> Recipe:
        return replace(data.recipe(model, curves), imbalance=imbalance, context=context)

    return recipe, blind_fold(data, blind) if len(blind) < len(data.labelled) else None
