"""Open a project, bringing one that an earlier release saved up to date."""

from pathlib import Path

from litho_core.project import Project
from litho_core.project.database import OlderFormat
from litho_core.project.sweeping import sweep


def open_project(folder: Path | str) -> Project:
    project = Project(folder)
    try:
        project.query("SELECT 1")
    except OlderFormat:
        from litho_core.migration import migrate  # it needs the learning libraries, which most commands do not

        migrate(project.folder)
        sweep(project)
    return project
