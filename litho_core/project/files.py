"""Files that are whole or absent, never half written."""

import os
import socket
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import psutil

# A partial file names its computer and its process, so that one still being written can be told from one left behind.
_PARTIAL_PREFIX = f".lithoscope-{zlib.crc32(socket.gethostname().encode()):08x}-"


@contextmanager
def atomically(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f"{_PARTIAL_PREFIX}{os.getpid()}-{uuid.uuid4().hex[:12]}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if partial.exists():
            partial.unlink()


def clear_abandoned(folder: Path) -> None:
    """Remove the partial files of writers that were killed."""
    for partial in folder.glob(f"{_PARTIAL_PREFIX}*.partial"):
        process = partial.name.removeprefix(_PARTIAL_PREFIX).partition("-")[0]
        if process.isdecimal() and not psutil.pid_exists(int(process)):
            with suppress(OSError):  # it may be another user's
                partial.unlink()
