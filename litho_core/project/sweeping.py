"""Remove the files of a project that no row names."""

import time
from contextlib import suppress

from litho_core.project.database import DATA, ORIGINALS, Project

_DATA_FILE = "[0-9a-f]" * 32 + ".*"
_GRACE = 3600  # seconds


def sweep(project: Project) -> None:
    """Holding the write lock, since no file is being written then. Logs stay a while, for runs that began with them."""
    with project.transaction():
        in_use = project.files_in_use()
        strays = [path for path in (project.folder / DATA).glob(_DATA_FILE) if path.name not in in_use]
        partials = [path for folder in (DATA, ORIGINALS) for path in (project.folder / folder).glob(".*.partial")]
        for path in (*strays, *partials):
            with suppress(OSError):  # Windows keeps a file that is open, until the next sweep
                may_be_read = path.suffix == ".parquet" and time.time() - path.stat().st_mtime < _GRACE
                if not may_be_read:
                    path.unlink()
