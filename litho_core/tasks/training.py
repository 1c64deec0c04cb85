"""The project's models, and the fits kept for each: the final one, and one for each fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from litho_core.learn import model_file
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fit import Card, Model
from litho_core.learn.fitting.learning import fit
from litho_core.learn.folds import Fold, folds_of
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.learn.validation import Learner
from litho_core.project import Project
from litho_core.project.results import Result, Shelf, digest
from litho_core.tasks.data import Data, Progress, quietly
from litho_core.wells.problems import Refusal

FINAL = Fold({})


@dataclass(frozen=True)
class Record:
    """A recipe and the data it is for.

    `tuned_on` names the wells that chose its parameters. `base` is the key of the model it was adapted from, and
    `cover` is there if it came from a file.
    """

    recipe: Recipe
    wells: tuple[str, ...]
    folds: tuple[Fold, ...]
    classes: tuple[str, ...]
    tuned_on: tuple[str, ...] = ()
    base: str = ""
    cover: model_file.Cover | None = field(default=None)


Stored = Result[Record]
MODELS = Shelf("model", Record)
FITS = Shelf("fit", Card)  # named by their model's key


def name_of(recipe: Recipe, data: Data) -> str:
    entry = algorithm_of(recipe.model)
    presets = [f"{paper} preset" for paper, params in entry.presets.items() if params == recipe.params]
    tags = presets or ["tuned"] * bool(recipe.params)
    tags += [IMBALANCE[recipe.imbalance]] * (recipe.imbalance != "none") + ["context"] * recipe.context
    tags += [f"{len(recipe.curves)} curves"] * (set(recipe.curves) != set(data.inputs))
    return f"{entry.title} ({', '.join(tags)})" if tags else entry.title


def register(
    data: Data, recipe: Recipe, name: str = "", held: Fold | None = None, tuned_on: Sequence[str] = (), base: str = ""
) -> Stored:
    """Enter a model for the current data, without fitting it. `held` comes before the usual folds."""
    if algorithm_of(recipe.model).view:
        recipe = replace(recipe, context=False)
    key = digest(recipe, data.fingerprint, held, base)
    if known := MODELS.get(data.project, key):
        return known
    wells = data.training
    classes = tuple(sorted({each for well in wells for each in well.sampled_classes}))
    folds = (*([held] if held else []), *folds_of(wells))
    record = Record(recipe, tuple(well.name for well in wells), folds, classes, tuple(tuned_on), base)
    name = name or name_of(recipe, data)
    taken = {each.name for each in MODELS.all(data.project) if each.fingerprint == data.fingerprint}
    name = next(each for n in range(1, len(taken) + 2) if (each := f"{name} #{n}" if n > 1 else name) not in taken)
    return MODELS.put(data.project, key, name, data.fingerprint, record)


def stored_model(project: Project, key: str) -> Stored:
    if not (model := MODELS.get(project, key)):
        raise Refusal("There is no trained model yet. Train one first: litho train, or Predict in the dashboard.")
    return model


def current_key(project: Project) -> str:
    return project.fact("current model", str, "")


def current_model(project: Project) -> Stored:
    return stored_model(project, current_key(project))


def make_current(project: Project, key: str) -> None:
    project.set_fact("current model", key)


def is_out_of_date(result: Result[Any], data: Data) -> bool:
    """A model from a file owes nothing to this project's data, and has no fingerprint."""
    return result.fingerprint not in ("", data.fingerprint)


def learner_for(project: Project, model: Stored) -> Learner:
    base = load_fit(project, model.body.base, FINAL) if model.body.base else None
    return partial(fit, model.body.recipe, base=base)


def keep_fit(project: Project, key: str, fold: Fold, fitted: Model) -> None:
    FITS.put(project, digest(key, fold), key, "", fitted.card, model_file.to_bytes(fitted))


def has_fit(project: Project, key: str, fold: Fold) -> bool:
    return FITS.get(project, digest(key, fold)) is not None


def load_card(project: Project, key: str) -> Card | None:
    """The card of a model's final fit, if that has been made."""
    return kept.body if (kept := FITS.get(project, digest(key, FINAL))) else None


def load_fit(project: Project, key: str, fold: Fold) -> Model:
    kept = FITS.get(project, digest(key, fold))
    try:
        return model_file.from_bytes(project.path(kept.file).read_bytes() if kept and kept.file else b"")[0]
    except (Refusal, FileNotFoundError) as error:
        if kept:
            FITS.delete(project, kept.key)
        raise Refusal(
            "A stored fit of this model was damaged or missing, and has been dropped. Train it again."
        ) from error


def make_fits(data: Data, model: Stored, folds: Sequence[Fold], progress: Progress = quietly) -> None:
    """Fit and keep those of these that are not kept yet."""
    missing = [fold for fold in folds if not has_fit(data.project, model.key, fold)]
    if not missing:
        return
    wells, learner = data.prepared_for(model.body.recipe).training, learner_for(data.project, model)
    progress(0, f"Fitting {model.name}")
    jobs = [partial(learner, fold.training(wells)) for fold in missing]
    # A lone fit is not sent out as a job, which leaves it free to fit its members in parallel.
    for done, (fold, fitted) in enumerate(zip(missing, in_parallel(jobs) if jobs[1:] else [jobs[0]()], strict=True), 1):
        keep_fit(data.project, model.key, fold, fitted)
        progress(done / len(missing), f"Fitting {model.name}: {done} of {len(missing)}")


def train(data: Data, recipe: Recipe, progress: Progress = quietly) -> Stored:
    """Fit on every labelled well, and make that the current model."""
    return adopt(data, register(data, recipe), progress)


def adopt(data: Data, model: Stored, progress: Progress = quietly) -> Stored:
    make_fits(data, model, [FINAL], progress)
    make_current(data.project, model.key)
    return model
