"""Projects as folders."""

import os
import shutil
from pathlib import Path

from litho_core.project import runs
from litho_core.project.database import DATA, DATABASE, OWN_ENTRIES, Project
from litho_core.wells.names import file_name
from litho_core.wells.problems import Refusal


def projects_in(parent: Path) -> list[Path]:
    # os.path passes over a folder that the user may not look into.
    return sorted(path for path in parent.glob("*") if os.path.isfile(path / DATABASE) or os.path.isdir(path / DATA))


def free_folder(parent: Path, name: str) -> Path:
    folder = parent / file_name(name)
    if folder.exists():
        raise Refusal(f"There is already a folder named {folder.name}. Choose another name.")
    return folder


def create(parent: Path, name: str) -> Path:
    folder = free_folder(parent, name)
    Project(folder).touch()
    return folder


def delete(project: Project) -> None:
    """Only the project's own files go; anything else in its folder stays."""
    if runs.active(project):
        raise Refusal("A run is going in this project. Cancel it first.")
    for name in OWN_ENTRIES:
        path = project.folder / name
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    if not any(project.folder.iterdir()):
        project.folder.rmdir()


def require_outside(project: Project, path: Path) -> None:
    """An export must not replace the files of this project or of any other."""
    path = path.resolve()
    for inner in (path, *path.parents):
        if inner.name.lower() in OWN_ENTRIES and (inner.parent == project.folder or Project(inner.parent).exists):
            raise Refusal(f"{path} is among a project's own files. Choose another place to write.")
