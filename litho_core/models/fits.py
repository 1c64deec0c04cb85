"""The fits kept for each model: the final one, and one for each fold. Only this module writes them.

A missing fit is made from the model's own dataset, or not at all.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from litho_core.learn import model_file
from litho_core.learn.fit import Card, Fit
from litho_core.learn.fitting.learning import learn
from litho_core.learn.folds import FINAL, Fold
from litho_core.learn.parallel import side_by_side
from litho_core.learn.validation import Learner, Round, already, cross_validate
from litho_core.models.dataset import kept_dataset
from litho_core.models.progress import Progress, quietly
from litho_core.models.stored_model import MODELS, StoredModel, get_model
from litho_core.project import Project
from litho_core.project.results import Attachment, ResultTable, digest
from litho_core.project.snapshot import Snapshot
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Damage, Refusal

FITS = ResultTable("fit", Card)  # each is named by its model's key


def kept_folds(project: Project, model: StoredModel) -> list[Fold]:
    """The folds, FINAL among them, whose fits are made."""
    keys = FITS.names(project)
    return [fold for fold in (FINAL, *model.column_folds) if digest(model.key, fold) in keys]


def final_card(project: Project, model: StoredModel) -> Card | None:
    result = FITS.get(project, digest(model.key, FINAL))
    return result.value if result else None


def load_fit(project: Project, model: StoredModel, fold: Fold) -> Fit:
    """A fit is dropped only if its own bytes are wrong, and only if it can be made again."""
    key = digest(model.key, fold)
    try:
        content = FITS.read_attachment(project, key)
    except Damage as damage:
        get_model(project, model.key)  # refuses if the whole model has been removed
        if model.description:
            raise Damage(f"The stored copy of {model.name} is damaged or missing. Open its file again.") from damage
        if not model.dataset:
            raise Damage(f"A stored fit of {model.name} is damaged or missing. Retrain the model.") from damage
        _drop_damaged(project, model)
        raise Damage(f"A stored fit of {model.name} was damaged or missing. Try again, to make it anew.") from damage
    fit, _ = model_file.from_bytes(content, checked_before=True)
    return fit


def _drop_damaged(project: Project, model: StoredModel) -> None:
    for fold in kept_folds(project, model):
        key = digest(model.key, fold)
        try:
            FITS.read_attachment(project, key)
        except Damage:
            FITS.delete(project, key)


def keep_fit(project: Project, model: StoredModel, fold: Fold, fit: Fit) -> None:
    attachment = Attachment(model_file.to_bytes(fit), ".zip")
    with project.transaction():
        if model.key not in MODELS.names(project):
            raise Refusal(f"{model.name} was removed while it was being fitted.")
        FITS.put(project, digest(model.key, fold), fit.card, name=model.key, attachment=attachment)


def wells_of(snapshot: Snapshot, model: StoredModel) -> list[PreparedWell]:
    """The wells as they were when the model was made."""
    if not model.dataset:
        raise Refusal(f"The project does not hold the data that {model.name} was made from. Retrain it.")
    return kept_dataset(snapshot, model.dataset).wells(model.recipe)


def learner_of(project: Project, model: StoredModel) -> Learner:
    if not model.base:
        return partial(learn, model.recipe)
    base = load_fit(project, get_model(project, model.base.key), FINAL)
    return partial(learn, model.recipe, base=base.with_classes(model.base.classes))


def make_fits(snapshot: Snapshot, model: StoredModel, folds: Sequence[Fold], progress: Progress = quietly) -> None:
    """Fit and keep those of these that are not kept yet."""
    kept = kept_folds(snapshot.project, model)
    missing = [fold for fold in folds if fold not in kept]
    if not missing:
        return
    progress(0, f"Fitting {model.name}")
    wells = wells_of(snapshot, model)
    learner = learner_of(snapshot.project, model)
    fits = side_by_side([partial(learner, fold.training(wells)) for fold in missing])
    for done, (fold, fit) in enumerate(zip(missing, fits, strict=True), 1):
        keep_fit(snapshot.project, model, fold, fit)
        progress(done / len(missing), f"Fitting {model.name}: {done} of {len(missing)}")


def play_folds(snapshot: Snapshot, plan: Sequence[tuple[StoredModel, Fold]]) -> Iterator[Round]:
    """Predict each fold by its model's fit, in order. The models must read the same wells."""
    project = snapshot.project
    first, _ = plan[0]
    wells = wells_of(snapshot, first)
    if any(reads(model) != reads(first) for model, _ in plan):
        raise ValueError("models made from different data cannot be played together")
    is_kept = [fold in kept_folds(project, model) for model, fold in plan]
    learners = [
        (already(load_fit(project, model, fold)) if kept else learner_of(project, model), fold)
        for (model, fold), kept in zip(plan, is_kept, strict=True)
    ]
    for (model, fold), kept, played in zip(plan, is_kept, cross_validate(learners, wells), strict=True):
        if fold in model.column_folds and not kept:
            keep_fit(project, model, fold, played.fit)
        yield played


def reads(model: StoredModel) -> str:
    """The same for models that read the same wells, prepared alike."""
    return digest(model.dataset, model.recipe.normalised, model.recipe.derived)
