"""Write a model as one file."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class Disclosure:
    """What a model's file would reveal. If that `is_optional`, the model can be saved to read the logs alone."""

    text: str
    is_optional: bool


def disclosure_of(project: Project, model: StoredModel) -> Disclosure | None:
    if FINAL not in fits.kept_folds(project, model):
        _finish(project, model)
    fit = fits.load_fit(project, model, FINAL)
    revealed = revealed_by(fit)
    if not revealed:
        return None
    text = f"The whole of {model.name} holds {', and '.join(revealed)}. Anyone who has its file can read them."
    return Disclosure(text, is_optional=not revealed_by(fit.without_geology()))


def save_model_file(project: Project, model: StoredModel, path: Path, confirmed: bool, how_to_confirm: str) -> str:
    """No data is given away unless that is `confirmed`. Returns a remark if something was therefore left out."""
    disclosure = None if confirmed else disclosure_of(project, model)
    if disclosure and not disclosure.is_optional:
        raise Refusal(f"{disclosure.text} Save it? {how_to_confirm}")
    with export_to(project, path) as out:
        out.write(model_as_bytes(project, model, with_geology=not disclosure))
    if not disclosure:
        return ""
    return f"Saved to read the logs alone, as for another field. {disclosure.text} Save it whole? {how_to_confirm}"


def model_as_bytes(project: Project, model: StoredModel, with_geology: bool = True) -> bytes:
    if with_geology:
        _finish(project, model)
    return transfer.as_file(Snapshot(project), model, with_geology)


def _finish(project: Project, model: StoredModel) -> None:
    is_fitted = FINAL in fits.kept_folds(project, model)
    awaits_score = model.dataset and not blind_evaluation(project, model)
    if not model.description and (awaits_score or not is_fitted):
        run_here(project, FinishModel(model.key))
