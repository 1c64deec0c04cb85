"""The meanings that a user can give a column. Most work by giving it the heading that it should have had."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from litho_core.formats.coordinates import part_named
from litho_core.formats.headings import letters_of, meaning
from litho_core.formats.sheet import CURVE, LABEL, Sheet, SheetColumn
from litho_core.wells.curves import ROLES
from litho_core.wells.layout import Kind, Layout
from litho_core.wells.names import fold
from litho_core.wells.problems import Dialogue, Refusal

IGNORE = "ignore"
ITS_TOPS = "its-tops"  # in a wide table: the depths of the formation that heads the column
COST = "cost"
_PREFIX = "column:"

_HEADINGS = {
    "well": "Well",
    "depth": "Depth",
    "top": "Top",
    "base": "Base",
    "thickness": "Thickness",
    "group": "Group",
    "formation": "Formation",
    "member": "Member",
    "level": "Level",
    "inclination": "Inclination",
    "dip": "Dip",
    "azimuth": "Azimuth",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "x": "X",
    "y": "Y",
    "elevation": "KB",
    "datum": "Datum",
    "system": "CRS",
    "zone": "UTM zone",
    "porosity": "Porosity",
    "permeability": "Permeability",
    "grain-density": "Grain density",
    "code": "Code",
}
_PLACING = ("well", "depth", "top", "base", "thickness")
_LOCATING = ("latitude", "longitude", "x", "y", "elevation", "datum", "system", "zone")
_UNITS = ("group", "formation", "member")
MEANINGS_BY_KIND = {
    Kind.LOGS: (*_PLACING, LABEL, CURVE, *ROLES, *_UNITS),
    Kind.LABELS: (*_PLACING, LABEL, *_UNITS),
    Kind.TOPS: (*_PLACING, *_UNITS, "level"),
    Kind.WIDE_TOPS: ("well", ITS_TOPS, *_LOCATING),
    Kind.SURVEY: ("well", "depth", "inclination", "dip", "azimuth"),
    Kind.LOCATIONS: ("well", *_LOCATING),
    Kind.PLUGS: ("well", "depth", "porosity", "permeability", "grain-density"),
    Kind.LEGEND: ("code", LABEL),
    Kind.COSTS: (LABEL, COST),
    Kind.IGNORE: (),
}
MEANINGS = (*dict.fromkeys(each for own in MEANINGS_BY_KIND.values() for each in own), IGNORE)


def column_key(name: str) -> str:
    """The key of the answer that gives a column its meaning."""
    return _PREFIX + name


def keys_about_no_column(keys: Iterable[str], layouts: Sequence[Layout]) -> list[str]:
    known = tuple({fold(column_key(column.name)) + "@" for layout in layouts for column in layout.columns})
    return [key for key in keys if key.startswith(_PREFIX) and not (fold(key) + "@").startswith(known)]


def as_told(sheet: Sheet, dialogue: Dialogue) -> dict[SheetColumn, SheetColumn]:
    """Each column of a sheet that is to be read, and that column as the user explained it."""
    in_any_case = Dialogue({fold(key): answer for key, answer in dialogue.answers.items() if key.startswith(_PREFIX)})
    told = {}
    for column in sheet.columns:
        answer = in_any_case.given(fold(column_key(column.name)), fold(sheet.source))
        if answer:
            told[column] = _meaning_called(answer, column)
    claimed = {_claim(_HEADINGS[each]) for each in told.values() if each in _HEADINGS} - {""}

    columns = {}
    for column in sheet.columns:
        if column not in told:
            if not claimed or _claim(column.name) not in claimed:
                columns[column] = column
        elif told[column] != IGNORE:
            columns[column] = replace(column, name=_HEADINGS.get(told[column], column.name), told=told[column])
    return columns


def _meaning_called(answer: str, column: SheetColumn) -> str:
    known = {letters_of(each): each for each in MEANINGS}
    if letters_of(answer) not in known:
        raise Refusal(f"a column cannot mean '{answer}'. Choose from: {', '.join(MEANINGS)}.")
    chosen = known[letters_of(answer)]
    if chosen in ("depth", "top", "base") and re.fullmatch(r"-?\d[\d.,]*", column.name):
        raise Refusal("the table has no header row, so its first row would be lost. Add a row of headings above it.")
    return chosen


def _claim(heading: str) -> str:
    """What a heading would make of its column. A table has one of each, but may have members beside formations."""
    if letters_of(heading).startswith("member"):
        return "member"
    return part_named(heading) or meaning(heading)
