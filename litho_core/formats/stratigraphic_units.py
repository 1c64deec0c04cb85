"""Make tops from a table's rows: from a row for each unit, or from a column for each level."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from litho_core.wells.names import is_gap
from litho_core.wells.tops import FORMATION, Top, has_strays, levels_of, lie_within_one_another


def without_gaps(names: np.ndarray) -> np.ndarray:
    """With "" for each way of writing that there is no name."""
    codes, distinct = pd.factorize(names)
    return np.array(["" if is_gap(name) else name for name in distinct], dtype=object)[codes]


def tops_in_rows(top: np.ndarray, base: np.ndarray, names: np.ndarray, levels: np.ndarray) -> list[Top]:
    """Each row of one well is a unit."""
    return [_top(names[row], top[row], levels[row], base[row]) for row in np.flatnonzero(names != "")]


def tops_in_columns(top: np.ndarray, base: np.ndarray, names_by_level: Mapping[str, np.ndarray]) -> list[Top]:
    """A top wherever a level's name changes, going down one well. The levels come highest first."""
    downward = np.argsort(top, kind="stable")
    top, base = top[downward], base[downward]
    names = np.column_stack(list(names_by_level.values()))[downward]
    is_named = names != ""
    # Where names are written on every row, a blank means that there is no unit. Elsewhere it means "as above".
    blanks_end_units = bool((is_named[1:] & (names[1:] == names[:-1])).any())
    if not blanks_end_units:
        names = _with_parents(names)

    has_base = base > top
    deepest_base = np.maximum.accumulate(np.where(has_base, base, top))
    begins = np.append(True, has_base[:-1] & (deepest_base[:-1] < top[1:]))  # after a gap
    tops = []
    for level, own in zip(names_by_level, names.T, strict=True):
        begins[1:] |= own[1:] != own[:-1]  # so a new parent also begins a new unit at each level below
        starts = np.flatnonzero(begins)
        stops = np.append(starts[1:], len(top))
        next_tops = np.append(top[starts[1:]], np.nan)
        for start, stop, next_top in zip(starts, stops, next_tops, strict=True):
            unstated_base = next_top if blanks_end_units else np.nan
            own_base = np.nanmax(base[start:stop]) if has_base[stop - 1] else unstated_base
            if own[start]:
                tops.append(_top(own[start], top[start], level, own_base))
    return tops


def _with_parents(names: np.ndarray) -> np.ndarray:
    """Merged cells name a group only beside its first formation."""
    names = names.copy()
    for row in np.flatnonzero((names[1:] != "").any(axis=1)) + 1:
        highest_named = int((names[row] != "").argmax())
        names[row, :highest_named] = names[row - 1, :highest_named]
    return names


def _top(name: str, depth: float, level: str, base: float) -> Top:
    """Some programs write 0, or the top again, for a base that is not known."""
    return Top(str(name), float(depth), str(level), float(base) if base > depth else None)


def are_one_sequence(tops_of_wells: Sequence[Sequence[Top]]) -> bool:
    """True of markers that follow one another whatever their ranks: here a member, there a group or a stage."""
    mixed = [tops for tops in tops_of_wells if len(levels_of(tops)) > 1]
    return not any(map(lie_within_one_another, mixed)) and any(map(has_strays, mixed))


def as_formations(tops: Sequence[Top]) -> list[Top]:
    return [top._replace(level=FORMATION) for top in tops]
