"""Write a model as one file."""

from pathlib import Path

from litho_core.learn.disclosure import revealed_by
from litho_core.learn.folds import FINAL
from litho_core.models import fits, transfer
from litho_core.models.evaluation import blind_evaluation, score_blind
from litho_core.models.progress import Progress, part_of
from litho_core.models.stored_model import StoredModel, get_model
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.export_file import export_to
from litho_core.tasks.run_tasks import run_here
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal


class FinishModel(Task[None]):
    """Make what a model's file holds: its final fit, and a blind score for its card."""

    key: str

    title = "Fitting and scoring the model"

    def run(self, snapshot: Snapshot, progress: Progress) -> None:
        model = get_model(snapshot.project, self.key)
        fits.make_fits(snapshot, model, [FINAL], part_of(progress, 0, 0.2))
        if model.dataset:
            score_blind(snapshot, [model], part_of(progress, 0.2, 1))


def saving_question(project: Project, model: StoredModel) -> str:
    """What to ask before saving a model that carries the user's data, or ""."""
    if FINAL not in fits.kept_folds(project, model):
        _finish(project, model)
    revealed = revealed_by(fits.load_fit(project, model, FINAL))
    if not revealed:
        return ""
    return f"The file of {model.name} holds {', and '.join(revealed)}. Anyone who has it can read them. Save it?"


def save_model_file(project: Project, model: StoredModel, path: Path, confirmed: bool, how_to_confirm: str) -> None:
    if not confirmed and (question := saving_question(project, model)):
        raise Refusal(f"{question} {how_to_confirm}")
    with export_to(project, path) as out:
        out.write(model_as_bytes(project, model))


def model_as_bytes(project: Project, model: StoredModel) -> bytes:
    _finish(project, model)
    return transfer.as_file(Snapshot(project), model)


def _finish(project: Project, model: StoredModel) -> None:
    is_fitted = FINAL in fits.kept_folds(project, model)
    awaits_score = model.dataset and not blind_evaluation(project, model)
    if not model.description and (awaits_score or not is_fitted):
        run_here(project, FinishModel(model.key))
