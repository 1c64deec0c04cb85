"""Projects as folders: listing, backing up and deleting them."""

import os
import shutil
import zipfile
from pathlib import Path
from typing import BinaryIO

from litho_core.project import runs
from litho_core.project.database import DATABASE, ORIGINALS, OWN_ENTRIES, Project
from litho_core.wells.names import file_name
from litho_core.wells.problems import Refusal


def projects_in(parent: Path) -> list[Path]:
    return sorted(path for path in parent.glob("*") if os.path.isfile(path / DATABASE))


def create(parent: Path, name: str) -> Path:
    folder = parent / file_name(name)
    if folder.exists():
        raise Refusal(f"There is already a folder named {folder.name}. Choose another name.")
    Project(folder).touch()
    return folder


def back_up(project: Project, out: BinaryIO) -> None:
    """A zip that unpacks to a working project. Holding the write lock keeps the database and its files in step."""
    with project.transaction(), zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"{project.folder.name}/{DATABASE}", project.snapshot())
        used = [project.path(file) for file in project.files_in_use()]
        for path in (*used, *project.folder.glob(f"{ORIGINALS}/[!.]*"), *project.folder.glob("aliases.csv")):
            archive.write(path, path.relative_to(project.folder.parent))


def delete(project: Project) -> None:
    """Only the project's own files go; anything else in its folder stays."""
    if any(run.status in runs.ACTIVE for run in runs.recent(project)):
        raise Refusal("A run is going in this project. Cancel it first.")
    for path in (project.folder / name for name in OWN_ENTRIES):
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
