"""Zips of files, and how to tell them from workbooks, which are zips too."""

import io
import re
import zipfile

from litho_core.wells import limits

ZIP_SIGNATURE = b"PK\x03\x04"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
# What macOS adds to a zip, hidden files, Office's lock files, and folders.
_NOT_DATA = re.compile(r"(^|/)(__MACOSX|\.[^/]|~\$)|/$")


def is_archive(raw: bytes) -> bool:
    """Whether this is a zip of files. Any zip that would unpack past the limits is refused, a workbook included."""
    if not raw.startswith(ZIP_SIGNATURE):
        return False
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        entries = archive.infolist()
    unpacked_bytes = sum(entry.file_size for entry in entries)
    limits.require_within(len(entries), limits.ZIP_MEMBERS, "files in one zip")
    limits.require_within(unpacked_bytes, limits.UNPACKED_BYTES, "unpacked bytes")
    return not any(entry.filename in _WORKBOOK_PARTS for entry in entries)


def unpack(name: str, raw: bytes) -> list[tuple[str, bytes]]:
    """The name and content of each file in a zip that `is_archive` has passed."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        entries = [entry for entry in archive.infolist() if not _NOT_DATA.search(entry.filename)]
        return [(f"{name}/{entry.filename}", archive.read(entry)) for entry in entries]
