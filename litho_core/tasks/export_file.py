"""The one way that any export reaches the disk, or a download."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from litho_core.project import Project
from litho_core.project.files import atomically, clear_abandoned
from litho_core.project.folders import require_outside


@contextmanager
def export_to(project: Project, path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all. What a killed export left in the same folder is cleared away."""
    require_outside(project, path)
    clear_abandoned(path.resolve().parent)
    with atomically(path.resolve()) as file:
        yield file


def as_bytes(write: Callable[[BinaryIO], None]) -> bytes:
    out = io.BytesIO()
    write(out)
    return out.getvalue()
