"""Open a model from another project, and adapt it with this one's core."""

from litho_core.models import transfer
from litho_core.models.progress import Progress
from litho_core.models.stored_model import StoredModel, get_model, make_current
from litho_core.models.transfer import Adaptation
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.project.sweeping import sweep
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal


def open_model(project: Project, raw: bytes) -> StoredModel:
    """The file's model becomes the current one."""
    model = transfer.from_file(project, raw)
    make_current(project, model.key)
    sweep(project)  # the file may have been opened before
    return model


class AdaptModel(Task[Adaptation]):
    """The adapted model becomes the current one if it beats the original, and otherwise the original does."""

    key: str

    title = "Adapting"

    def run(self, snapshot: Snapshot, progress: Progress) -> Adaptation:
        original = get_model(snapshot.project, self.key)
        if original.base:
            original = get_model(snapshot.project, original.base.key)
        if not original.description:
            raise Refusal(f"{original.name} was trained in this project. Only a model from a file can be adapted.")
        adaptation = transfer.adapt(snapshot, original, progress)
        make_current(snapshot.project, adaptation.adapted_model if adaptation.beats_unadapted else original.key)
        return adaptation
