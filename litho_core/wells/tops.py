"""Stratigraphic units in levels: where each ends, and the one zonation that the levels make together."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from litho_core.wells.intervals import Intervals

FORMATION = "formation"
RANKS = ("supergroup", "group", "subgroup", FORMATION, "member", "bed")  # the highest first


class Top(NamedTuple):
    """The top of a unit, in metres. `level` is one of `RANKS`, or a table's own word in lower case.

    Without a `base`, the unit runs to the next top of its own or a higher level, or to the base of its parent.
    """

    name: str
    depth: float
    level: str = FORMATION
    base: float | None = None


def outranks(level: str, other: str) -> bool:
    """A table's own level, such as zone, is above its subzone and unrelated to any other."""
    if level in RANKS and other in RANKS:
        return RANKS.index(level) < RANKS.index(other)
    return other == f"sub{level}"


def _seniority(level: str) -> tuple[int, int, str]:
    rank = RANKS.index(level) if level in RANKS else len(RANKS)
    return rank, level.count("sub"), level


def levels_of(tops: Iterable[Top]) -> list[str]:
    """The highest first."""
    return sorted({top.level for top in tops}, key=_seniority)


def in_order(tops: Iterable[Top]) -> tuple[Top, ...]:
    """Downward, each unit before those within it."""
    return tuple(sorted(tops, key=lambda top: (top.depth, _seniority(top.level), top.name, top.base or math.inf)))


class Extent(NamedTuple):
    """Where a unit ends, and where it would end if it had no base. Either may be infinite."""

    top: Top
    base: float
    implied_base: float


def extents_of(tops: Sequence[Top]) -> list[Extent]:
    """Level by level from the highest, and downward within each. No unit passes the next top of its own level."""
    extents: list[Extent] = []
    for level in levels_of(tops):
        edges = [*sorted(_edges_above(level, extents)), math.inf]
        own = sorted((top for top in tops if top.level == level), key=lambda top: top.depth)
        next_tops = [*(top.depth for top in own[1:]), math.inf]
        for top, next_top in zip(own, next_tops, strict=True):
            implied_base = min(next_top, edges[bisect_right(edges, top.depth)])
            base = implied_base if top.base is None else min(top.base, next_top)
            extents.append(Extent(top, base, implied_base))
    return extents


def _edges_above(level: str, extents: Iterable[Extent]) -> set[float]:
    """The tops and bases of the units that outrank a level."""
    higher = [each for each in extents if outranks(each.top.level, level)]
    return {edge for each in higher for edge in (each.top.depth, each.base)}


def units_of(tops: Sequence[Top], level: str) -> Intervals:
    own = [each for each in extents_of(tops) if each.top.level == level]
    units = Intervals.of((each.top.depth, each.base, each.top.name) for each in own)
    return units[units.thickness > 0]


def zonation(tops: Sequence[Top]) -> Intervals:
    """The formations. Where there is none, the nearest level above stands in, and failing that any other."""
    levels = levels_of(tops)
    upward = [level for level in reversed(levels) if level == FORMATION or outranks(level, FORMATION)]
    others = [level for level in levels if level not in upward]
    preferred_first = sum((units_of(tops, level) for level in upward + others), Intervals())
    zones, _ = preferred_first.flattened()
    return zones


def simplified(tops: Iterable[Top]) -> tuple[Top, ...]:
    """The same units in the one way that they are stored, however a table wrote them."""
    extents = extents_of(_joined(in_order(set(tops))))
    return in_order(top._replace(base=None if base == implied else base) for top, base, implied in extents)


def _joined(tops: Sequence[Top]) -> list[Top]:
    """A unit that follows itself within one parent is one unit."""
    joined: list[Extent] = []
    extents = extents_of(tops)
    for level in levels_of(tops):
        edges = _edges_above(level, joined)
        for extent in (each for each in extents if each.top.level == level):
            if joined and _continues(joined[-1], extent.top) and extent.top.depth not in edges:
                joined[-1] = extent._replace(top=joined[-1].top)
            else:
                joined.append(extent)
    return [top._replace(base=base if math.isfinite(base) else None) for top, base, _ in joined]


def _continues(above: Extent, top: Top) -> bool:
    return (above.top.name, above.top.level, above.base) == (top.name, top.level, top.depth)


def lie_within_one_another(tops: Sequence[Top]) -> bool:
    """Whether a shared top or a stated base shows that units of two levels overlap."""
    downward = in_order(tops)
    return any(
        upper.level != lower.level and (lower.depth == upper.depth or lower.depth < (upper.base or -math.inf))
        for upper, lower in zip(downward, downward[1:], strict=False)
    )


def has_strays(tops: Sequence[Top]) -> bool:
    """Whether the zonation would hide a unit that is neither the parent of formations nor part of one."""
    depths = np.array([top.depth for top in tops])
    zones = zonation(tops).at(depths)
    formations = units_of(tops, FORMATION).at(depths)
    for top, zone, formation in zip(tops, zones, formations, strict=True):
        has_a_place = top.level in RANKS and (formation or not outranks(FORMATION, top.level))
        if zone != top.name and not has_a_place:
            return True
    return False
