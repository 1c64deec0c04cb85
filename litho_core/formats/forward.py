"""The text that China's Forward and LogExpress programs write: NAME = value lines, then a row for each depth."""

import re
from dataclasses import replace

from litho_core.formats.headings import meaning, split_unit
from litho_core.formats.sheet import Sheet
from litho_core.formats.tables import sheet_from_cells
from litho_core.formats.text_tables import ALIGNED, read_cells
from litho_core.wells import limits
from litho_core.wells.names import is_placeholder, tidy
from litho_core.wells.problems import Dialogue, Refusal

FORWARD_ENCODINGS = ("utf_8", "gb18030")  # a short Chinese name alone could pass for Latin letters
_MARK = r"(?i)\s*(FORWARD|LOGEXPRESSTOP)_TEXT_FORMAT"
_FIRST_ROW = r"(?m)^[ \t]*[-+]?\.?\d.*"
_HEADER_ITEM = r"(?m)^[ \t]*(\w+)[ \t]*=(.*)"
_BETWEEN_NAMES = r"[\s,;]+"
_RUN_ON_MINUS = r"-(?<=\d-)"  # a null fills its column, and touches the number before it


def looks_like_forward(text: str) -> bool:
    return re.match(_MARK, text) is not None


def read_forward(text: str, source: str, stem: str, dialogue: Dialogue) -> Sheet:
    """The format states no depth unit."""
    first_row = re.search(_FIRST_ROW, text)
    if first_row is None:
        raise Refusal("there are no data rows below the header.")
    header = text[: first_row.start()]
    items = {name.upper(): value.strip() for name, value in re.findall(_HEADER_ITEM, header)}
    headings, separator = _layout(_candidate_headings(header, items), first_row[0])

    body = text[first_row.start() :]
    limits.require_table_within(body.count("\n"), len(headings))
    if separator == ALIGNED:
        body = re.sub(_RUN_ON_MINUS, " -", body)
    sheet = sheet_from_cells(headings, read_cells(body, separator, len(headings)), [], source, stem)

    unit_of = _stated_units(items, source, dialogue)
    well = tidy(items.get("WELLNAME", ""))
    return replace(
        sheet,
        columns=[replace(column, unit=column.unit or unit_of.get(column.heading, "")) for column in sheet.columns],
        well="" if is_placeholder(well) else well,
        other_names=(stem,),
        depth_units=tuple(unit for name, unit in unit_of.items() if meaning(name) == "depth"),
        from_log_file=True,
    )


def _candidate_headings(header: str, items: dict[str, str]) -> list[list[str]]:
    """Those of a #DEPTH line, which stand over the columns, and then those of CURVENAME."""
    lines = [_names(line) for line in header.splitlines() if "=" not in line]
    candidates = [names for names in lines if _begins_with_depth(names)]
    if items.get("CURVENAME"):
        candidates.append(_with_depth(_names(items["CURVENAME"])))
    if not candidates:
        raise Refusal("the curves are not named. Add a line such as CURVENAME = GR, DEN to the header.")
    return candidates


def _layout(candidates: list[list[str]], first_row: str) -> tuple[list[str], str]:
    """The headings and the separator that fit the first row. If none do, reading the rows will say what is amiss."""
    for headings in candidates:
        for separator in (ALIGNED, "\t", ";", ","):
            cells = re.split(separator, first_row.strip())
            is_parted_by_it = separator != ALIGNED or not cells[0].endswith((",", ";"))
            if len(cells) == len(headings) and is_parted_by_it:
                return headings, separator
    return candidates[0], ALIGNED


def _stated_units(items: dict[str, str], source: str, dialogue: Dialogue) -> dict[str, str]:
    """CURVEUNIT follows the order of CURVENAME, with or without the depth's unit first."""
    listed = items.get("CURVEUNIT", "")
    if not listed:
        return {}
    units = [unit.strip() for unit in listed.split(",")] if "," in listed else listed.split()
    names = _names(items.get("CURVENAME", ""))
    if len(units) > len(names) and not units[-1]:
        units.pop()  # after a closing comma
    for named in (names, _with_depth(names)):
        if len(named) == len(units):
            return dict(zip(named, units, strict=True))
    dialogue.note(source, f"CURVEUNIT is left out: it lists {len(units)} units for {len(names)} curves.")
    return {}


def _names(line: str) -> list[str]:
    closed_up = re.sub(r"\s+(?=[(\[])", "", line)  # a name and its bracketed unit are one
    return [name for name in re.split(_BETWEEN_NAMES, closed_up.strip().lstrip("#")) if name]


def _with_depth(names: list[str]) -> list[str]:
    return names if _begins_with_depth(names) else ["DEPTH", *names]


def _begins_with_depth(names: list[str]) -> bool:
    return bool(names) and meaning(split_unit(names[0])[0]) == "depth"
