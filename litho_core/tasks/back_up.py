"""Write a project as a zip, and make a project from one. Both check every file first."""

import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from litho_core.project import Project
from litho_core.project.database import ALIASES, DATA, DATABASE, ORIGINALS, OWN_ENTRIES
from litho_core.tasks.mend_project import find_damage
from litho_core.tasks.open_project import open_project
from litho_core.wells.problems import Damage, Refusal
from litho_core.wells.wording import listed


def require_whole(project: Project) -> None:
    damage = find_damage(project)
    if damage:
        raise Damage(
            f"No backup was written, since it would hold damage: {listed(damage)}. Mend the project first: "
            "litho mend, or Project in the dashboard."
        )


def back_up(project: Project, out: BinaryIO) -> None:
    """A zip that unpacks to a working project. Holding the write lock keeps the database and its files in step."""
    with project.transaction():
        require_whole(project)
        data_files = [project.path(file) for file in sorted(project.files_in_use())]
        others = [*project.folder.glob(f"{ORIGINALS}/[!.]*"), *project.folder.glob(ALIASES)]
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(f"{project.folder.name}/{DATABASE}", project.database_copy())
            for path in (*data_files, *others):
                archive.write(path, path.relative_to(project.folder.parent))


def restore(backup: Path | BinaryIO, folder: Path) -> Project:
    """The folder must hold nothing of a project. It becomes one only when all of the backup has proved whole."""
    folder = folder.expanduser().resolve()
    if any((folder / name).exists() for name in OWN_ENTRIES):
        raise Refusal(f"There is already a project in {folder}. A backup is restored only into a new one.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".lithoscope-restoring-", dir=folder.parent) as holder:
        unpacked = Path(holder, "project")
        _unpack(backup, unpacked)
        damage = find_damage(open_project(unpacked))
        if damage:
            raise Damage(f"Nothing was restored, since the backup holds damage: {listed(damage)}.")
        folder.mkdir(exist_ok=True)
        for name in DATA, ORIGINALS, ALIASES, DATABASE:
            if (unpacked / name).exists():
                shutil.move(unpacked / name, folder / name)
    return Project(folder)


def _unpack(backup: Path | BinaryIO, folder: Path) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            members = _own_members(archive)
            if sum(member.file_size for member in members.values()) > shutil.disk_usage(folder.parent).free:
                raise Refusal("There is not room on the disk to restore this backup.")
            for inner, member in members.items():
                (folder / inner).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / inner).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise Damage(f"This is not a Lithoscope backup, or it is damaged ({error}).") from error


def _own_members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """A project's files, by their places within its folder. No name in the zip can lead anywhere else."""
    paths = {PurePosixPath(member.filename): member for member in archive.infolist() if not member.is_dir()}
    roots = [path.parent for path, member in paths.items() if path.name == DATABASE and member.file_size]
    if len(roots) != 1:
        raise Refusal(f"This is not a backup of one Lithoscope project: it should hold one {DATABASE}.")
    own = {}
    for path, member in paths.items():
        is_at_the_top = path.parent == roots[0] and path.name in (DATABASE, ALIASES)
        is_in_a_folder = path.parent in (roots[0] / DATA, roots[0] / ORIGINALS)
        is_plain_name = not path.name.startswith(".") and not set(path.name) & set("\\:")
        if is_at_the_top or (is_in_a_folder and is_plain_name):
            own[path.relative_to(roots[0])] = member
    return own
