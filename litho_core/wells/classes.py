"""One colour and pattern for each class, and classes from free text."""

import colorsys
import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from litho_core import ASSETS
from litho_core.wells.names import fold

# Okabe and Ito's colours first, which colour-blind readers can tell apart.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#b8a900", "#7f7f7f", "#5d3a9b", "#8c564b", "#117777", "#aa3355"),
)


@dataclass(frozen=True)
class Style:
    colour: str
    pattern: str = ""


with (ASSETS / "lithologies.csv").open(encoding="utf-8", newline="") as _file:
    _ROWS = list(csv.DictReader(_file))
ROCKS = {row["rock"]: Style(row["colour"], row["pattern"]) for row in _ROWS}
KEYWORDS = {word: row["rock"] for row in _ROWS for word in row["keywords"].split("|")}


def _mentions(text: str, keywords: Mapping[str, str]) -> list[str]:
    """The classes whose keywords stand in a text as whole words, in order."""
    classes = {fold(word): name for word, name in keywords.items() if word.strip()}
    words = "|".join(map(re.escape, sorted(classes, key=len, reverse=True)))
    return [classes[word] for word in re.findall(rf"(?<![a-z])({words})s?(?![a-z])", fold(text))] if words else []


def by_keyword(description: str, keywords: Mapping[str, str]) -> str:
    """A description names its main rock first. With no keyword in it, it gets no class."""
    return next(iter(_mentions(description, keywords)), "")


def suggest_keywords(descriptions: Iterable[str]) -> dict[str, str]:
    """The built-in keywords that decide at least one of these descriptions."""
    itself = {word: word for word in KEYWORDS}
    deciding = {by_keyword(description, itself) for description in set(descriptions)}
    return {word: rock for word, rock in KEYWORDS.items() if word in deciding}


def styles(classes: Iterable[str], own_colours: Mapping[str, str]) -> dict[str, Style]:
    """Classes of one rock share its pattern and differ in lightness. Others take the palette in turn."""
    seen: dict[str, int] = {}
    result = {}
    for name in sorted(set(classes)):
        rock = by_keyword(name, KEYWORDS)
        turn = seen[rock] = seen.get(rock, -1) + 1
        plain = ROCKS[rock] if rock else Style(PALETTE[turn % len(PALETTE)])
        colour = _shade(plain.colour, turn if rock else turn // len(PALETTE))
        result[name] = Style(own_colours.get(name, colour), plain.pattern)
    return result


def _shade(colour: str, turn: int) -> str:
    if not turn:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*(int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)))
    change = (0.24, -0.22, 0.12, -0.11, 0.32, -0.3)[(turn - 1) % 6]
    channels = colorsys.hls_to_rgb(hue, 0.1 + (lightness + change - 0.1) % 0.82, saturation)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)
