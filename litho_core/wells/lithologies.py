"""The rock that a name or a description speaks of, and its place in geological order."""

import csv
import re
from collections.abc import Iterable, Mapping

from litho_core import ASSETS
from litho_core.wells.names import fold

# The rows are in geological order: clastics from coarse to fine, carbonates, evaporites, coal, then igneous rock.
with (ASSETS / "lithologies.csv").open(encoding="utf-8", newline="") as _file:
    LITHOLOGIES = {row["rock"]: row for row in csv.DictReader(_file)}
KEYWORDS = {word: rock for rock, row in LITHOLOGIES.items() for word in row["keywords"].split("|")}
_GRAIN_SIZES = ("very coarse", "coarse", "medium", "fine", "very fine")


def by_keyword(description: str, keywords: Mapping[str, str]) -> str:
    """The class of the first keyword that stands as a whole word: a description names its main rock first."""
    classes = {fold(word): name for word, name in keywords.items() if word.strip()}
    if not classes:
        return ""
    longest_first = sorted(classes, key=len, reverse=True)
    words = "|".join(map(re.escape, longest_first))
    found = re.search(rf"(?<![a-z])({words})s?(?![a-z])", fold(description))
    return classes[found[1]] if found else ""


def suggest_keywords(descriptions: Iterable[str]) -> dict[str, str]:
    """The built-in keywords that decide at least one of these descriptions."""
    itself = {word: word for word in KEYWORDS}
    deciding = {by_keyword(description, itself) for description in set(descriptions)}
    return {word: rock for word, rock in KEYWORDS.items() if word in deciding}


def lithology_of(name: str) -> str:
    """The row of the table that a class belongs to, or ""."""
    return by_keyword(name, KEYWORDS)


def geological_rank(name: str) -> tuple[int, int, str]:
    """A key that sorts by rock, then from coarse to fine, then by name with 2 before 10. Unknown rock comes last."""
    rocks = [*LITHOLOGIES, ""]
    sizes = [*_GRAIN_SIZES, ""]
    size = by_keyword(name, {each: each for each in _GRAIN_SIZES})
    padded = re.sub(r"\d+", lambda number: number[0].zfill(12), fold(name))
    return rocks.index(lithology_of(name)), sizes.index(size), padded
