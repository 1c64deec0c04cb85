"""LAS 1.2, 2.0 and 3.0. lasio parses the header lines, and Arrow the data, many times faster."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from lasio.reader import read_header_line

from litho_core.formats.headings import meaning
from litho_core.formats.sheet import Column, Sheet
from litho_core.formats.tables import ALIGNED, read_cells
from litho_core.wells import limits
from litho_core.wells.names import is_gap, tidy
from litho_core.wells.problems import Refusal

Item = dict[str, str]


def looks_like_las(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*~[VWC]", text[:20_000]) is not None


def read_las(text: str, source: str, stem: str) -> Iterator[Sheet]:
    """One sheet for the logs, and one for each LAS 3 section of lithology, tops, survey or notes."""
    wells: list[list[tuple[str, str]]] = []
    for title, body in _sections(text):
        if not wells or re.match(r"v(ersion.*|\b.*)?$", title):  # files joined end to end
            wells.append([])
        wells[-1].append((title, body))
    for sections in wells:
        yield from _read_well(sections, source, stem)


def _sections(text: str) -> Iterator[tuple[str, str]]:
    starts, at = [], text.find("~")
    while at >= 0:
        if not text[max(at - 80, 0) : at].rpartition("\n")[2].strip():
            starts.append(at)
        line_end = text.find("\n", at)
        at = text.find("~", line_end) if line_end >= 0 else -1
    limits.require_within(len(starts), 10 * limits.WELLS_IN_A_FILE, "sections")
    for start, stop in zip(starts, [*starts[1:], len(text)], strict=False):
        title, _, body = text[start + 1 : stop].partition("\n")
        yield title.strip().lower()[:200], body


def _read_well(sections: list[tuple[str, str]], source: str, stem: str) -> Iterator[Sheet]:
    header = {
        item["name"].upper(): item for title, body in sections if title[:1] in ("v", "w") for item in _items(body)
    }

    def value(name: str) -> str:
        item = header.get(name, {"value": "", "descr": ""})
        if name in ("WELL", "UWI", "API", "LIC") and value("VERS").startswith("1"):
            # LAS 1.2 has the label before the colon and the value after it, though not every writer obeys.
            label, _, text = f"{item['value']}:{item['descr']}".partition(":")
            return tidy(label if re.fullmatch(r"(?i)\s*(well( name)?|unique well id|api number)?\s*", text) else text)
        return tidy(item["value"])

    name, uwi, api, licence = ("" if is_gap(text := value(key)) else text for key in ("WELL", "UWI", "API", "LIC"))
    null = pd.to_numeric(value("NULL").replace(",", "."), errors="coerce")
    others = tuple(other for other in (uwi, api, licence, stem) if other)
    blank = Sheet(source, [], stem, name or uwi or api, uwi or api, others, null=float(null), from_log_file=True)
    separator = {"COMMA": ",", "TAB": "\t"}.get(value("DLM").upper(), ALIGNED)
    definitions: dict[str, str] = {}
    found = False
    for title, body in sections:
        word = re.split(r"[\s|]", title)[0]
        if "_definition" in word:
            definitions[word] = body
        elif re.fullmatch(r"c(urves?(_?info.*)?)?", word):
            definitions["curve"] = definitions["log_definition"] = body
        elif re.fullmatch(r"a(sc.*|[^_]*)|log_data.*", word) or "_data" in word:
            is_log = "_data" not in word or word.startswith("log_")
            wanted = title.partition("|")[2].strip() or (word.replace("_data", "_definition"))
            items = _items(definitions.get(wanted, definitions.get("log_definition", "") if is_log else ""))
            sheet = replace(blank, source=source if is_log else f"{source} [{word}]", _numbers={})
            if is_log:
                sheet.columns = _columns(items, body, separator, value("WRAP").upper().startswith("Y"))
                sheet.depth_units = tuple(header[key]["unit"] for key in ("STRT", "STOP", "STEP") if key in header)
            else:
                sheet.notes_only = not re.match("lith|tops|inclinometry", word)
                try:
                    sheet.columns = _columns(items, body, separator, wrapped=False)
                except Refusal:  # a section that cannot be read is reported as empty, and never blocks the logs
                    sheet.notes_only = True
            found = True
            yield sheet
    if not found:
        raise Refusal("the file has a header but no data section (~A). It may have been cut short.")


def _items(body: str) -> list[Item]:
    lines = [line.strip()[:1000] for line in body.split("\n", 20 * limits.COLUMNS)]
    items = [read_header_line(line) for line in lines if "." in line and not line.startswith("#")]
    return [item for item in items if item["name"]]


def _columns(items: list[Item], body: str, separator: str, wrapped: bool) -> list[Column]:
    if not items:
        raise Refusal("the file lists no curves (~Curve), so its columns have no names.")
    if "#" in body:
        body = re.sub(r"(?m)^[ \t]*#.*\n?", "", body)
    if not body or body.isspace():
        raise Refusal("the header is complete, but no data rows follow it.")
    width = len(items)
    limits.require_table_within(body.count("\n") // (width if wrapped else 1), width)
    first_row = body[:100_000].strip().partition("\n")[0]
    if separator == ALIGNED and width > 1 and first_row.count(",") == width - 1 and "." in first_row:
        separator = ","
    if separator == ALIGNED and '"' not in body:
        cells = _split_on_spaces(body, width, wrapped)
    else:
        cells = [column.reset_index(drop=True) for _, column in read_cells(body, separator, width).items()]
    columns = [
        Column(tidy(item["name"]), column, item["unit"], tidy(item["descr"]))
        for item, column in zip(items, cells, strict=True)
    ]
    for column in columns:  # a LAS 3 section's own mnemonics, such as CORT, are explained by their descriptions
        if not meaning(column.name) and (told := re.search(r"(?i)\b(top|base|bottom) depth", column.description)):
            column.name = told[1]
    return columns


def _split_on_spaces(body: str, width: int, wrapped: bool) -> list[pd.Series]:
    lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([body], pa.large_string()), "\n").flatten())
    lines = lines.filter(pc.not_equal(lines, ""))
    rows = pc.ascii_split_whitespace(lines)
    if _misfit(rows, width, wrapped):  # a negative number that fills its column touches the one before
        rows = pc.ascii_split_whitespace(pc.replace_substring_regex(lines, r"([.,]\d+)-", r"\1 -"))
    if misfit := _misfit(rows, width, wrapped):
        raise Refusal(misfit)
    values = rows.flatten()
    return [pd.Series(values.take(np.arange(index, len(values), width)), dtype="str") for index in range(width)]


def _misfit(rows: pa.ListArray, width: int, wrapped: bool) -> str:
    """Why the values do not make whole rows. A wrapped row may span lines, but must end at the end of one."""
    counts = pc.list_value_length(rows).to_numpy()
    if not wrapped:
        wrong = np.flatnonzero(counts != width)
        return f"data row {wrong[0] + 1} has {counts[wrong[0]]} values, but {width} are expected." if len(wrong) else ""
    ends = np.cumsum(counts)
    row_starts = np.flatnonzero((ends - counts) % width == 0)
    if not len(ends) or ends[-1] != len(row_starts) * width or (counts[0] == 1 and (counts[row_starts] != 1).any()):
        return f"the wrapped rows are incomplete: {width} values are expected at each depth. Lines may have been cut."
    return ""
