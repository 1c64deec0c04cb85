"""The table of a label set's classes. Edits, models and scores refer to a class by its identity, never by its name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from litho_core.wells.colours import Style
from litho_core.wells.intervals import Intervals
from litho_core.wells.names import label_key

HIGHEST_CODE = 999_999_999
_PATTERNS = ("", "dots", "dashes", "bricks", "slants", "backslants", "crosses")


@dataclass(frozen=True)
class LabelClass:
    """`identity` never changes. It is the class's first name, which makes stored data easy to read."""

    identity: str
    name: str
    code: int
    colour: str
    pattern: str = ""
    reservoir: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.code <= HIGHEST_CODE and is_colour(self.colour) and self.pattern in _PATTERNS):
            raise ValueError(f"the class {self.name} has an impossible code, colour or pattern")

    @property
    def style(self) -> Style:
        return Style(self.colour, self.pattern)


def is_colour(text: str) -> bool:
    return re.fullmatch(r"#[0-9a-fA-F]{6}", text) is not None


@dataclass(frozen=True)
class ClassChoices:
    """What the user has chosen for one table's classes, by identity. It is a setting, so it can be undone."""

    names: dict[str, str] = field(default_factory=dict)
    codes: dict[str, int] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    reservoir: tuple[str, ...] = ()


class ClassTable:
    """Classes in their order, with the user's choices laid over them. No two have the same name."""

    def __init__(self, classes: Sequence[LabelClass], choices: ClassChoices) -> None:
        names = _distinct_names(classes, choices)
        self._classes = {
            each.identity: replace(
                each,
                name=names[each.identity],
                code=choices.codes.get(each.identity, each.code),
                colour=choices.colours.get(each.identity, each.colour),
                reservoir=each.identity in choices.reservoir,
            )
            for each in _in_order(classes, choices.order)
        }

    def __iter__(self) -> Iterator[LabelClass]:
        return iter(self._classes.values())

    def __getitem__(self, identity: str) -> LabelClass:
        return self._classes[identity]

    def among(self, identities: Iterable[str]) -> list[LabelClass]:
        """Just these classes, in the table's order."""
        wanted = set(identities)
        return [each for each in self if each.identity in wanted]

    def called(self, name: str) -> LabelClass | None:
        return next((each for each in self if label_key(each.name) == label_key(name)), None)

    def name_of(self, identity: str) -> str:
        return self._classes[identity].name if identity in self._classes else identity

    def named(self, beds: Intervals) -> Intervals:
        """Beds labelled by identity, as the user reads them."""
        return beds.renamed(self.name_of)


def _distinct_names(classes: Sequence[LabelClass], choices: ClassChoices) -> dict[str, str]:
    """A class that has gone out of use gives up its name to one that the user has since called so."""
    names = dict(choices.names)
    taken = {label_key(name) for name in names.values()}
    for each in classes:
        if each.identity not in names:
            name = each.name
            while label_key(name) in taken:
                name += " (earlier)"
            names[each.identity] = name
            taken.add(label_key(name))
    return names


def _in_order(classes: Sequence[LabelClass], order: Sequence[str]) -> list[LabelClass]:
    """A class that is newer than the user's order follows the one that it follows by default."""
    places = {identity: place for place, identity in enumerate(order)}
    place = -1
    for each in classes:
        place = places.setdefault(each.identity, place)
    return sorted(classes, key=lambda each: places[each.identity])
