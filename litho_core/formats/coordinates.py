"""Coordinates as tables and headers name and write them."""

import math
import re

from litho_core.formats.headings import letters_of
from litho_core.wells import units
from litho_core.wells.location import Geographic, Grid, Rank
from litho_core.wells.names import fold, is_gap, is_placeholder

_DATUM = "nad27|nad83|wgs84|ed50|sad69|etrs89|gda94|gda2020"
_BEFORE = rf"(surface|surf|collar|wellhead|well|utm|mga|local|{_DATUM})?"
_AFTER = rf"(loc|coord|coordinate|collar|well|utm|dd|dms|deg|degrees|decimal|{_DATUM})?"
_HEIGHT = "(elev|elevation|height)"
_PARTS = {
    "latitude": rf"{_BEFORE}(lat|lati|latitude?){_AFTER}|nsdecdeg|纬度|широта",
    "longitude": rf"{_BEFORE}(lon|long|lng|longitude?){_AFTER}|ewdecdeg|经度|долгота",
    "x": rf"{_BEFORE}(x|east|easting){_AFTER}|utme|ewutm",
    "y": rf"{_BEFORE}(y|north|northing){_AFTER}|utmn|nsutm",
    "kelly bushing": rf"{_HEIGHT}?(e?r?kb|kellybushing){_HEIGHT}?|补心海拔|альтитуда",
    "drill floor": rf"{_HEIGHT}?(e?df|rte?|(drill|derrick|rig)floor|rotarytable|mesarotativa){_HEIGHT}?",
    "elevation": rf"(well|collar|datum|ref|reference)?(elev|elevation|rl|z){_AFTER}|eref|welldatumvalue",
    "datum": r"(geodetic|geo|horizontal|map)?datum|gdat",
    "system": r"(epsg|srid)(code)?|crs|srs|projection|hzcs|(xy|coord|coordinate|coordinatereference)system",
    "zone": r"utm|(utm|mga)?zone|fuso",
    "xy datum": "xydatum",
    "xy unit": "(xy|coord|coordinate)units?",
}
_DEPTH_DATUM = r"r?kb|df|rt|gl|msl|kellybushing|groundlevel|(mean)?sealevel|drillfloor|rotarytable"
_NUMBER = r"\d+(?:[.,]\d+)?"
_HEMISPHERES = {"latitude": ("n(orth)?", "s(outh)?"), "longitude": ("e(ast)?", "w(est)?")}
_MOST_DEGREES = {"latitude": 90, "longitude": 360}


def part_named(name: str) -> str:
    """Which part of a location a heading or a mnemonic names: one of the keys above, or ""."""
    letters = letters_of(name)
    return next((part for part, pattern in _PARTS.items() if re.fullmatch(pattern, letters)), "")


def datum_in_heading(heading: str) -> str:
    """As in "Latitude (NAD27)"."""
    found = re.search(_DATUM, letters_of(heading))
    return found[0].upper() if found else ""


def degrees(text: str, axis: str) -> float:
    """A latitude or longitude in decimals, or in degrees, minutes and seconds with any marks. NaN if it is neither."""
    try:
        angle = float(text)
    except ValueError:
        angle = _sexagesimal(text, axis)
    return angle if abs(angle) <= _MOST_DEGREES[axis] else math.nan


def _sexagesimal(text: str, axis: str) -> float:
    text = fold(text.replace("\N{MASCULINE ORDINAL INDICATOR}", " ").replace("\N{MINUS SIGN}", "-")).lstrip("'")
    text = re.sub(rf"(\d ?m ?{_NUMBER}) ?s(?![a-z]{{2}})", r"\1 ", text)  # the s of 31m 16s is not south
    text = re.sub(r"(?<=\d) ?(deg(rees)?|min|sec|[dgm])", " ", text)
    numbers = [float(number.replace(",", ".")) for number in re.findall(_NUMBER, text)]
    word = "".join(re.findall("[a-z]+", text))
    positive, negative = _HEMISPHERES[axis]
    is_in_range = 1 <= len(numbers) <= 3 and all(number <= 60 for number in numbers[1:])
    if not is_in_range or any(number % 1 for number in numbers[:-1]):
        return math.nan
    if not re.fullmatch(f"{positive}|{negative}|", word):
        return math.nan
    angle = round(sum(number / 60**place for place, number in enumerate(numbers)), 9)
    return -angle if text.startswith("-") or re.fullmatch(negative, word) else angle


def geographic(latitude: float, longitude: float, datum: str, rank: Rank) -> Geographic | None:
    if not _is_a_place(latitude, longitude):
        return None
    return Geographic(float(latitude), float(longitude), _stated_datum(datum), rank)


def grid(x: float, y: float, unit: str, system: str, datum: str, rank: Rank) -> Grid | None:
    if not _is_a_place(x, y):
        return None
    return Grid(float(x), float(y), length_unit(unit), system, _stated_datum(datum), rank)


def _is_a_place(first: float, second: float) -> bool:
    """Programs write two zeros where nobody has given a location."""
    return math.isfinite(first) and math.isfinite(second) and (first, second) != (0, 0)


def length_unit(written: str) -> str:
    """Metres or feet in their standard spelling, or else ""."""
    unit = units.standard(written)
    return unit if unit in ("m", "ft") else ""


def _stated_datum(text: str) -> str:
    """A column headed Datum may give the datum of depth instead."""
    return "" if is_placeholder(text) or re.fullmatch(_DEPTH_DATUM, letters_of(text)) else _with_authority(text)


def system_of(system: str, zone: str) -> str:
    """One text for a coordinate system and a UTM zone, either of which may be missing."""
    system = "" if is_placeholder(system) else _with_authority(system)
    zone_number = re.fullmatch(r"(?:UTM)? ?(?:ZONE)? ?0?([1-9]\d?)(?:\.0*)? ?([A-Z]*)", zone.upper())
    if is_gap(zone) or not zone_number or re.search(r"(?i)EPSG|UTM\D*\d", system):
        return system
    if system and "UTM" not in system.upper():
        return f"{system} zone {zone}"
    return f"{system or 'UTM'} {zone_number[1]}{zone_number[2][:1]}"


def _with_authority(text: str) -> str:
    code = re.fullmatch(r"(?i)(?:EPSG\W*)?(\d{4,5})(?:\.0*)?", text)
    return f"EPSG:{code[1]}" if code else text
