"""Files that the user brings, from the browser or from the disk."""

import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from litho_core.wells import limits
from litho_core.wells.problems import Refusal

# Hidden files, Office's lock files, what Windows leaves in a folder, and notes for the reader.
_CLUTTER = re.compile(r"\..*|~\$.*|desktop\.ini|thumbs\.db|(read[ _-]?me|licen[cs]e)(\.(txt|md|rst|pdf|docx?))?", re.I)


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes | Path

    def read(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        try:
            limits.require_within(self.content.stat().st_size, limits.FILE_BYTES, "bytes")
        except Refusal as refusal:
            raise Refusal(f"{self.name}: {refusal}") from refusal
        return self.content.read_bytes()


def uploads_at(paths: Iterable[Path]) -> list[Upload]:
    """Files, the files in folders, and wildcards, which Windows shells leave to the program."""
    files = []
    for path in (match for pattern in paths for match in _matches(pattern)):
        files += _without_clutter(path.iterdir()) if path.is_dir() else [path]
    return [Upload(path.name, path) for path in files if not path.is_dir()]


def _matches(pattern: Path) -> list[Path]:
    """A name that matches nothing stands as it is, and is then reported as missing."""
    if pattern.exists():
        return [pattern]
    return _without_clutter(map(Path, glob.glob(str(pattern)))) or [pattern]


def _without_clutter(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if not _CLUTTER.fullmatch(path.name))
