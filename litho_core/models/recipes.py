"""Recipes for a project's data."""

from collections.abc import Sequence
from dataclasses import replace

from litho_core.learn.classifiers.algorithms import INSTALL_CNN, algorithm_of
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.project.snapshot import Snapshot
from litho_core.wells.curves import curve_name
from litho_core.wells.problems import Refusal


def recipe_for(
    snapshot: Snapshot,
    model: str,
    curves: Sequence[str] = (),
    imbalance: str = "none",
    preset: str = "",
    context: bool = False,
    seed: int = 0,
) -> Recipe:
    """`preset` names a paper, whose optimum is used if it has one for this model."""
    algorithm = algorithm_of(model.lower())
    if not algorithm.installed:
        raise Refusal(INSTALL_CNN)
    if imbalance not in IMBALANCE:
        raise Refusal(f"There is no treatment of rare classes named {imbalance}. Choose from: {', '.join(IMBALANCE)}.")
    return Recipe(
        model=model.lower(),
        curves=known_curves(snapshot, curves) or snapshot.inputs,
        params=algorithm.presets.get(preset.title(), {}),
        imbalance=imbalance,
        context=context and not algorithm.view,  # some algorithms always read the logs their own way
        seed=seed,
        normalised=snapshot.preparation.normalised,
        derived=snapshot.preparation.derived,
    )


def known_curves(snapshot: Snapshot, names: Sequence[str]) -> tuple[str, ...]:
    """The curves as the project spells them, each once."""
    curves = tuple(dict.fromkeys(map(curve_name, names)))
    for name in curves:
        if name not in snapshot.curves:
            raise Refusal(f"No well has a curve named {name}. The project has: {', '.join(snapshot.curves)}.")
    return curves


def brought_up_to_date(recipe: Recipe, inputs_then: Sequence[str], snapshot: Snapshot) -> Recipe:
    """The same recipe, with the curves prepared as they are now.

    One that read the project's inputs follows them. One with curves of its own keeps them, less any that the user has
    since taken out of the project's.
    """
    if set(recipe.curves) == set(inputs_then):
        curves = snapshot.inputs
    else:
        taken_out = set(inputs_then) - set(snapshot.inputs)
        curves = tuple(name for name in recipe.curves if name not in taken_out)
    if not curves:
        raise Refusal(f"The model's curves, {', '.join(recipe.curves)}, are no longer inputs. Train a new model.")
    preparation = snapshot.preparation
    still_read = [name for name in recipe.derived if name in curves and name not in preparation.derived]
    return replace(
        recipe, curves=curves, normalised=preparation.normalised, derived=(*preparation.derived, *still_read)
    )


def name_of(recipe: Recipe, snapshot: Snapshot) -> str:
    algorithm = algorithm_of(recipe.model)
    tags = [f"{paper} preset" for paper, params in algorithm.presets.items() if params == recipe.params]
    if recipe.params and not tags:
        tags.append("tuned")
    if recipe.imbalance != "none":
        tags.append(IMBALANCE[recipe.imbalance])
    if recipe.context:
        tags.append("context")
    if set(recipe.curves) != set(snapshot.inputs):
        tags.append(f"{len(recipe.curves)} curves")
    return f"{algorithm.title} ({', '.join(tags)})" if tags else algorithm.title
