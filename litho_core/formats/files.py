"""Tell files apart by their content, and hand each to its reader."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from litho_core import importing
from litho_core.formats.archives import is_archive, unpack
from litho_core.formats.findings import Findings
from litho_core.formats.forward import FORWARD_ENCODINGS, looks_like_forward, read_forward
from litho_core.formats.interpret import interpret
from litho_core.formats.las import looks_like_las, read_las
from litho_core.formats.log_index import by_measured_depth
from litho_core.formats.sheet import Sheet, Unrecognised
from litho_core.formats.text_tables import read_text_table
from litho_core.formats.workbooks import looks_like_workbook, read_workbook
from litho_core.wells import limits
from litho_core.wells.decoding import ENCODINGS, decode
from litho_core.wells.names import tidy
from litho_core.wells.problems import Dialogue, Refusal

_DOS_END_OF_FILE = "\x1a"
_BYTE_ORDER_MARK = "\ufeff"
_TAPE_MARKS = rb"(\x01\0\0\0.{8}){0,4}\0\0\0\0.{8}"  # a tape image has twelve bytes before each record
_LIS_HEADER_RECORD = rb"\0[\x3e-\xff]..[\x80\x82\x84]"  # length, attributes, and type: file, tape or reel


def read_file(name: str, raw: bytes, dialogue: Dialogue, own_aliases: dict[str, str]) -> list[Findings]:
    """What each table in a file holds. A refusal names the file and the cause."""
    with _blaming(name):
        limits.require_within(len(raw), limits.FILE_BYTES, "bytes")
        members = unpack(name, raw) if is_archive(raw) else [(name, raw)]

    found: list[Findings] = []
    passed_over: list[tuple[str, Refusal]] = []
    for member, content in members:
        for source, outcome in _read_member(member, content, dialogue, own_aliases):
            if isinstance(outcome, Findings):
                found.append(outcome)
            else:
                passed_over.append((source, outcome))

    if not found and not passed_over:
        raise Refusal(f"{name}: the file is empty.")
    if not found:
        _, first_refusal = passed_over[0]
        raise first_refusal
    for source, refusal in passed_over:
        reason = str(refusal).removeprefix(f"{source}: ")
        dialogue.note(source, f"Left out: {reason}")
    return found


def _read_member(
    name: str, raw: bytes, dialogue: Dialogue, own_aliases: dict[str, str]
) -> Iterator[tuple[str, Findings | Refusal]]:
    """Each sheet's source, with what it holds or why it is passed over. Damaged well data is refused outright."""
    try:
        with _blaming(name):
            sheets = _sheets(name, raw, dialogue)
    except Unrecognised as refusal:
        yield name, refusal
        return
    for sheet in sheets:
        try:
            with _blaming(sheet.source):
                findings = interpret(by_measured_depth(sheet, dialogue), dialogue, own_aliases)
        except Refusal as refusal:
            can_do_without = isinstance(refusal, Unrecognised) or sheet.notes_only or sheet.is_extra
            if not can_do_without:
                raise
            yield sheet.source, refusal
        else:
            yield sheet.source, findings


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    """Whatever goes wrong inside becomes a refusal that names `source`."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{source}: {refusal}") from refusal
    except MemoryError:
        raise
    except Exception as error:  # the zip, Excel and DLIS libraries each fail in many ways of their own
        detail = str(error)[:120].strip()
        raise Refusal(f"{source}: the file is damaged or of an unknown kind ({detail}).") from error


def _sheets(name: str, raw: bytes, dialogue: Dialogue) -> list[Sheet]:
    stem = tidy(PurePosixPath(name).stem)
    if is_archive(raw):
        raise Refusal("a zip inside a zip is not opened. Unpack it first.")
    if looks_like_workbook(raw):
        return list(read_workbook(raw, name, stem))
    if _looks_like_parquet(raw):
        with importing:
            from litho_core.formats.parquet import read_parquet

        return [read_parquet(raw, name, stem, dialogue)]
    if _looks_like_lis(name, raw):
        with importing:
            from litho_core.formats.lis import read_lis

        return read_lis(raw, name, stem, dialogue)
    if _looks_like_dlis(name, raw):
        with importing:
            from litho_core.formats.dlis import read_dlis

        return read_dlis(raw, name, stem, dialogue)
    text = _decoded(raw)
    if looks_like_las(text):
        return list(read_las(text, name, stem, dialogue))
    if looks_like_forward(text):
        return [read_forward(text, name, stem, dialogue)]
    if _looks_like_web_page(text):
        raise Unrecognised("this is a web page (HTML), not well data. The download may have failed.")
    return [read_text_table(text, name, stem)]


def _looks_like_parquet(raw: bytes) -> bool:
    return raw.startswith(b"PAR1") and b"\0" in raw  # a text table's first heading may be PAR1


def _looks_like_lis(name: str, raw: bytes) -> bool:
    has_header = re.match(b"(%b)?%b" % (_TAPE_MARKS, _LIS_HEADER_RECORD), raw, re.DOTALL) is not None
    return has_header or (_is_binary_named(".lis", name, raw) and not _has_dlis_label(raw))


def _looks_like_dlis(name: str, raw: bytes) -> bool:
    return _has_dlis_label(raw) or _is_binary_named(".dlis", name, raw)


def _has_dlis_label(raw: bytes) -> bool:
    return re.match(b"(%b)?.{4}V1\\.00RECORD" % _TAPE_MARKS, raw, re.DOTALL) is not None


def _is_binary_named(suffix: str, name: str, raw: bytes) -> bool:
    return b"\0" in raw[:200] and name.lower().endswith(suffix)


def _looks_like_web_page(text: str) -> bool:
    return re.match(r"(?i)\s*<(!doctype|html|head|body|\?xml)", text) is not None


def _decoded(raw: bytes) -> str:
    """A text file's content, with Unix line ends and without stray control marks."""
    is_forward = looks_like_forward(raw[:100].decode("ascii", errors="replace"))
    text = decode(raw, FORWARD_ENCODINGS if is_forward else ENCODINGS)
    if text is None:
        raise Unrecognised(
            "this is not LAS, DLIS, LIS, Excel, Parquet or text in a known encoding. Save text as UTF-8."
        )
    if "\r" in text:  # much quicker than the search for a pair
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "").strip(_DOS_END_OF_FILE + _BYTE_ORDER_MARK)
    if not text or text.isspace():
        raise Unrecognised("the file is empty.")
    return text.replace(_DOS_END_OF_FILE, "").replace("\N{NO-BREAK SPACE}", " ")
