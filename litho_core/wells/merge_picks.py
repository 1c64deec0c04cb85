"""Join a new file's tops, survey, location and plugs to a well's own."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from litho_core.wells.location import Elevation, Geographic, Grid, Location, Rank
from litho_core.wells.names import fold
from litho_core.wells.plugs import Plug
from litho_core.wells.problems import STORED, THIS_FILE, Dialogue
from litho_core.wells.tops import FORMATION, Top, in_order
from litho_core.wells.units import METRES_IN, in_words
from litho_core.wells.well import Station, Well

_MOST_TOPS_NAMED = 5  # in a question
_SAME_DEGREES = 1e-4  # about 10 m
_SAME_PLACE = 10.0  # metres
_SAME_HEIGHT = 0.2  # metres; more than rounding to a foot
_PLUG_DEPTH_DECIMALS = 3

_Part = TypeVar("_Part", Geographic, Grid, Elevation)


def _known_stands(text: str, source: str, dialogue: Dialogue) -> bool:
    question = f"{text} Keep what is stored, or this file's?"
    return dialogue.ask("conflict", source, question, [STORED, THIS_FILE]) == STORED


# Tops


def merge_tops(known: Well, new: Well, source: str, dialogue: Dialogue) -> tuple[Top, ...]:
    """New picks of a unit replace its old ones. If that would move a top or a base, the user is asked."""
    repicked = {_unit(top) for top in new.tops}
    new_picks = {(fold(top.name), top.depth) for top in new.tops}

    def is_replaced(top: Top) -> bool:
        gains_a_level = top.level == FORMATION and (fold(top.name), top.depth) in new_picks
        return gains_a_level or _unit(top) in repicked

    moved = [top for top in known.tops if is_replaced(top) and not any(_is_same_pick(top, each) for each in new.tops)]
    names = ", ".join(sorted({top.name for top in moved})[:_MOST_TOPS_NAMED])
    standing = set()
    if moved and _known_stands(f"{known.name} already has other depths for the tops {names}.", source, dialogue):
        standing = {_unit(top) for top in moved}
    kept = {top for top in known.tops if _unit(top) in standing or not is_replaced(top)}
    return in_order(kept | {top for top in new.tops if _unit(top) not in standing})


def _unit(top: Top) -> tuple[str, str]:
    return fold(top.name), top.level


def _is_same_pick(old: Top, new: Top) -> bool:
    bases_agree = old.base == new.base or None in (old.base, new.base)
    return old.depth == new.depth and bases_agree and fold(old.name) == fold(new.name)


# Surveys


def merge_survey(known: Well, new: Well, source: str, dialogue: Dialogue) -> tuple[Station, ...]:
    """One that begins where the stored one ends, or ends where it begins, is a further stretch of the hole."""
    if not (known.survey and new.survey) or known.survey == new.survey:
        return new.survey or known.survey
    upper, lower = sorted([known.survey, new.survey])
    end_of_upper, _, _ = upper[-1]
    start_of_lower, _, _ = lower[0]
    if end_of_upper < start_of_lower:
        return upper + lower
    if end_of_upper == start_of_lower and len(upper) > 1:
        return upper[:-1] + lower
    dialogue.note(source, f"{known.name}: this survey takes the place of the stored one.")
    return new.survey


# Locations


def merge_location(known: Well, new: Well, source: str, dialogue: Dialogue) -> Location:
    """Each part comes from the best source that has it. Only two tables that disagree are worth a question."""

    def better(old: _Part | None, arriving: _Part | None, what: str) -> _Part | None:
        if old is None or arriving is None:
            return old or arriving
        agree = _agree(old, arriving)
        if not old.rank == arriving.rank == Rank.TABLE:
            old_stands = old.rank >= arriving.rank
        else:
            old_stands = not agree and _known_stands(f"{known.name} already has another {what}.", source, dialogue)
        winner, loser = (old, arriving) if old_stands else (arriving, old)
        return _completed(winner, loser) if agree else winner

    return Location(
        better(known.location.geographic, new.location.geographic, "latitude and longitude"),
        better(known.location.grid, new.location.grid, "X and Y"),
        better(known.location.elevation, new.location.elevation, "elevation"),
    )


def _agree(first: _Part, second: _Part) -> bool:
    if isinstance(first, Geographic) and isinstance(second, Geographic):
        return math.dist((first.latitude, first.longitude), (second.latitude, second.longitude)) <= _SAME_DEGREES
    if isinstance(first, Grid) and isinstance(second, Grid):
        return math.dist(_in_metres(first, second.unit), _in_metres(second, first.unit)) <= _SAME_PLACE
    return abs(first.metres - second.metres) <= _SAME_HEIGHT


def _in_metres(grid: Grid, likely_unit: str) -> tuple[float, float]:
    factor = METRES_IN[grid.unit or likely_unit or "m"]
    return grid.x * factor, grid.y * factor


def _completed(part: _Part, same_place: _Part) -> _Part:
    """A datum, system or unit passes from one source to another only where they give the same coordinates."""
    unstated = {name: getattr(same_place, name) for name, value in vars(part).items() if value == ""}
    return replace(part, **unstated)


# Plugs


def merge_plugs(known: Well, new: Well, source: str, dialogue: Dialogue) -> tuple[Plug, ...]:
    """Plugs at one depth are paired in order, so that porosity and permeability may come in separate files."""
    if not (known.plugs and new.plugs):
        return known.plugs or new.plugs
    old_at = _by_depth(known.plugs)
    new_at = _by_depth(new.plugs)
    pairs = [
        pair
        for depth in sorted(old_at.keys() | new_at.keys())
        for pair in zip_longest(old_at.get(depth, []), new_at.get(depth, []), fillvalue=Plug(depth))
    ]
    differing = [old.depth for old, arriving in pairs if _differ(old, arriving)]
    if differing:
        first = in_words(differing[0], dialogue.depth_unit)
        text = f"{known.name} already has other values for some plugs, the first at {first}."
        if not _known_stands(text, source, dialogue):
            pairs = [(arriving, old) for old, arriving in pairs]
    return tuple(_filled(winner, loser) for winner, loser in pairs)


def _by_depth(plugs: Iterable[Plug]) -> dict[float, list[Plug]]:
    at_depth: dict[float, list[Plug]] = {}
    for plug in plugs:
        at_depth.setdefault(round(plug.depth, _PLUG_DEPTH_DECIMALS), []).append(plug)
    return at_depth


def _differ(first: Plug, second: Plug) -> bool:
    pairs = zip(first[1:], second[1:], strict=True)
    return any(a is not None and b is not None and not math.isclose(a, b, rel_tol=1e-3) for a, b in pairs)


def _filled(plug: Plug, other: Plug) -> Plug:
    is_unmeasured = plug == Plug(plug.depth)
    if is_unmeasured:
        return other
    values = (theirs if own is None else own for own, theirs in zip(plug[1:], other[1:], strict=True))
    return Plug(plug.depth, *values)
