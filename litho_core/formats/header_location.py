"""The location in a LAS header or among DLIS parameters. What cannot be read is no location, and never stops logs."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from litho_core.formats.coordinates import degrees, geographic, grid, length_unit, part_named, system_of
from litho_core.formats.headings import letters_of
from litho_core.formats.number_cells import NULLS
from litho_core.wells.location import Elevation, Location, Rank
from litho_core.wells.units import to_metres

_OF_THE_DEPTH_DATUM = ("EREF", "ELZ")
_NAMING_THE_DEPTH_DATUM = ("DREF", "LMF", "DMF")
_ELEVATIONS = {  # for each depth datum, the mnemonics of its elevation
    r"r?kb|kelly.*": ("EKB", "KB", "RKB"),
    r"df|rt|(drill|derrick|rig)floor|rotary.*": ("EDF", "DF", "ERT"),
    r"gl|ground.*": ("EGL", "GL"),
}
_LIKELY_ELEVATIONS = ("EKB", "KB", "RKB", "EDF", "DF", "ERT", "ELEV")


class HeaderValue(NamedTuple):
    mnemonic: str = ""
    text: str = ""
    unit: str = ""


def header_location(values: Iterable[HeaderValue], depth_unit: str, null: float = math.nan) -> Location:
    """An elevation with no unit of its own is in `depth_unit`."""
    nulls = (0, *NULLS) if math.isnan(null) else (0, null, *NULLS)
    given = [value for value in values if value.text and _number(value.text) not in nulls]
    by_mnemonic = {value.mnemonic.upper(): value for value in reversed(given)}
    by_part = {part_named(value.mnemonic): value for value in reversed(given)}

    def text(part: str) -> str:
        return by_part.get(part, HeaderValue()).text

    latitude = degrees(text("latitude"), "latitude")
    longitude = degrees(text("longitude"), "longitude")
    unit = by_part.get("x", HeaderValue()).unit
    system = system_of(text("system"), text("zone"))
    return Location(
        geographic(latitude, longitude, text("datum"), Rank.HEADER),
        grid(_number(text("x")), _number(text("y")), unit, system, text("datum"), Rank.HEADER),
        _elevation(by_mnemonic, depth_unit),
    )


def _elevation(by_mnemonic: Mapping[str, HeaderValue], depth_unit: str) -> Elevation | None:
    datum = next((letters_of(by_mnemonic[name].text) for name in _NAMING_THE_DEPTH_DATUM if name in by_mnemonic), "")
    of_that_datum = (names for pattern, names in _ELEVATIONS.items() if re.fullmatch(pattern, datum))
    for mnemonic in (*_OF_THE_DEPTH_DATUM, *next(of_that_datum, _LIKELY_ELEVATIONS)):
        value = by_mnemonic.get(mnemonic, HeaderValue())
        height = _number(value.text)
        unit = length_unit(value.unit or _unit_after(value.text) or depth_unit)
        if unit and math.isfinite(height):
            return Elevation(float(to_metres(height, unit)), Rank.HEADER)
    return None


def _number(text: str) -> float:
    """A unit of length may follow it."""
    try:
        return float(text.removesuffix(_unit_after(text)).replace(",", "."))
    except ValueError:
        return math.nan


def _unit_after(text: str) -> str:
    letters = re.search(r"[A-Za-z]+$", text[-10:])
    return letters[0] if letters and length_unit(letters[0]) else ""
