"""Tell files apart by their content, and hand each to its reader."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from charset_normalizer import from_bytes

from litho_core.formats.interpret import Findings, interpret
from litho_core.formats.las import looks_like_las, read_las
from litho_core.formats.sheet import Sheet, Unrecognised
from litho_core.formats.tables import read_text_table, read_workbook
from litho_core.wells import limits
from litho_core.wells.names import tidy
from litho_core.wells.problems import Dialogue, Refusal


def read_file(name: str, raw: bytes, dialogue: Dialogue, own_aliases: dict[str, str]) -> list[Findings]:
    """What each table in a file holds. A refusal names the file and the cause."""
    found: list[Findings] = []
    passed_over: list[tuple[str, Refusal]] = []
    with _blaming(name):
        limits.require_within(len(raw), limits.FILE_BYTES, "bytes")
        members = _members(name, raw)
    for member, content in members:
        try:
            with _blaming(member):
                sheets = list(_sheets(member, content, dialogue))
        except Unrecognised as why:
            passed_over.append((member, why))
            continue
        for sheet in sheets:
            try:
                with _blaming(sheet.source):
                    found.append(interpret(sheet, dialogue, own_aliases))
            except Refusal as why:
                if not (isinstance(why, Unrecognised) or sheet.notes_only):
                    raise
                passed_over.append((sheet.source, why))
    if not found:
        raise passed_over[0][1] if passed_over else Refusal(f"{name}: the file is empty.")
    for source, reason in passed_over:
        dialogue.note(source, f"Left out: {str(reason).removeprefix(f'{source}: ')}")
    return found


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{source}: {refusal}") from refusal
    except MemoryError:
        raise
    except Exception as error:  # the zip, Excel and DLIS libraries each fail in many ways of their own
        raise Refusal(f"{source}: the file is damaged or of an unknown kind ({str(error)[:120].strip()}).") from error


def _members(name: str, raw: bytes) -> list[tuple[str, bytes]]:
    if not raw.startswith(b"PK\x03\x04"):
        return [(name, raw)]
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        entries = archive.infolist()
        limits.require_within(len(entries), limits.ZIP_MEMBERS, "files in one zip")
        limits.require_within(sum(entry.file_size for entry in entries), limits.UNPACKED_BYTES, "unpacked bytes")
        if _is_workbook(archive):
            return [(name, raw)]
        hidden = re.compile(r"(^|/)(__MACOSX|\.[^/]|~\$)|/$")
        return [(f"{name}/{e.filename}", archive.read(e)) for e in entries if not hidden.search(e.filename)]


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    return bool({"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(archive.namelist()))


def _require_sheets_within_limits(raw: bytes) -> None:
    """The Excel reader makes room for every cell up to the furthest, so one stray cell could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        for xml in (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/")):
            letters = max({b"Z", *re.findall(rb' r="([A-Z]{2,3})\d', xml)}, key=lambda each: (len(each), each))
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            limits.require_table_within(max(map(int, re.findall(rb'row r="(\d{1,9})', xml)), default=0), columns)


def _sheets(name: str, raw: bytes, dialogue: Dialogue) -> Iterator[Sheet]:
    stem = tidy(PurePosixPath(name).stem)
    if raw.startswith(b"PK\x03\x04"):
        if _members(name, raw) != [(name, raw)]:
            raise Refusal("a zip inside a zip is not opened. Unpack it first.")
        _require_sheets_within_limits(raw)
        yield from read_workbook(raw, name, stem)
    elif raw.startswith(b"\xd0\xcf\x11\xe0"):
        yield from read_workbook(raw, name, stem)
    elif raw[4:15] == b"V1.00RECORD" or (name.lower().endswith(".dlis") and b"\0" in raw[:200]):
        from litho_core.formats.dlis import read_dlis

        yield from read_dlis(raw, name, stem, dialogue)
    elif looks_like_las(text := _text(raw)):
        yield from read_las(text, name, stem)
    elif re.match(r"(?i)\s*<(!doctype|html|head|body|\?xml)", text):
        raise Unrecognised("this is a web page (HTML), not well data. The download may have failed.")
    else:
        yield read_text_table(text, name, stem)


def _text(raw: bytes) -> str:
    matches = from_bytes(raw, threshold=100, cp_isolation=["utf_8", "utf_16", "cp1252", "cp1251", "gb18030"])
    match = max(matches, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)  # never valid by chance
    if match is None:
        raise Unrecognised("this is not LAS, DLIS, Excel or a text table in a known encoding. Save text as UTF-8.")
    text = str(match).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip("\x1a\ufeff")
    if not text or text.isspace():
        raise Unrecognised("the file is empty.")
    return text.replace("\x1a", "").replace("\xa0", " ")
