"""Take back the last change: to the settings, or to the wells."""

from litho_core.project import Project, history
from litho_core.project.changing import changing


def undo_last_change(project: Project) -> str:
    """Returns what was undone, or "" if there was nothing."""
    with changing(project):
        return history.drop_latest(project)


def last_change_is_of_data(project: Project) -> bool:
    return history.last_step(project) in history.changes_of_data(project)
