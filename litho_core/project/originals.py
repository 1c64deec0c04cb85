"""Every imported file, kept as it came. Its name ends with a hash of its content."""

import hashlib
from pathlib import Path, PurePath

from litho_core.project.database import ORIGINALS, Project
from litho_core.project.files import atomically
from litho_core.wells.names import file_name


def kept_name(name: str, content: bytes) -> str:
    stem, suffix = _stem_and_suffix(name)
    return f"{stem}-{_hash(content)}.{suffix}"


def _stem_and_suffix(name: str) -> tuple[str, str]:
    return file_name(PurePath(name).stem), file_name(PurePath(name).suffix)[:8]


def named(project: Project, name: str) -> list[Path]:
    """The files that were imported under this name, oldest first."""
    wanted = ".".join(_stem_and_suffix(name)).casefold()
    return [path for path in kept(project) if name_as_imported(path).casefold() == wanted]


def keep(project: Project, kept_as: str, content: bytes) -> None:
    path = project.folder / ORIGINALS / kept_as
    if not (path.exists() and is_intact(path)):
        with atomically(path) as file:
            file.write(content)


def read(project: Project, kept_as: str) -> bytes:
    return (project.folder / ORIGINALS / Path(kept_as).name).read_bytes()


def kept(project: Project) -> list[Path]:
    """Oldest first."""
    paths = project.folder.glob(f"{ORIGINALS}/[!.]*-{'[0-9a-f]' * 12}.*")
    return sorted(paths, key=lambda path: (path.stat().st_mtime, path.name))


def name_as_imported(path: Path) -> str:
    return path.stem.rpartition("-")[0] + path.suffix


def is_intact(path: Path) -> bool:
    return path.stem.endswith(_hash(path.read_bytes()))


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def damaged(project: Project) -> list[Path]:
    return [path for path in kept(project) if not is_intact(path)]


def mark_as_damaged(path: Path) -> None:
    """Most of it may still be of use to someone, so it stays."""
    path.replace(path.with_stem(f"{path.stem} (damaged)"))
