"""Choices that Compare and Tune share."""

from dataclasses import dataclass

import streamlit as st

from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.models.recipes import recipe_for
from litho_core.project.snapshot import Snapshot
from litho_core.ui import widgets

_IMBALANCE_HELP = (
    "Weights count rare classes more. SMOTE invents samples of them, and SMOTEENN then drops the doubtful ones. "
    "All act inside the training wells only."
)


@dataclass(frozen=True)
class RecipeChoices:
    snapshot: Snapshot
    curves: list[str]
    imbalance: str
    context: bool
    blind_wells: tuple[str, ...]

    def recipe(self, model: str, preset: str = "") -> Recipe:
        return recipe_for(self.snapshot, model, self.curves, self.imbalance, preset, self.context)


def algorithm_title(name: str) -> str:
    algorithm = ALGORITHMS[name]
    return algorithm.title if algorithm.installed else f"{algorithm.title} (not installed)"


def recipe_choices(snapshot: Snapshot) -> RecipeChoices:
    curves = widgets.choose_some("Curves", list(snapshot.curves), f"curves {snapshot.inputs}", snapshot.inputs)
    with widgets.row():
        imbalance = widgets.choose(
            "Rare classes", list(IMBALANCE), "imbalance", format_func=IMBALANCE.__getitem__, help=_IMBALANCE_HELP
        )
        blind = widgets.choose_some(
            "Blind wells",
            snapshot.labelled,
            "blind wells",
            [],
            placeholder="Chosen for you",
            help="Hold out just these.",
        )
        context = st.checkbox("Depth context", help="Also read the logs above and below each sample. Auto always does.")
    return RecipeChoices(snapshot, curves, imbalance, context, tuple(blind))
