"""Wells that share readings: one well under two names, or a sidetrack and its parent."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.rock import RockIndex


def with_twins_marked(wells: Sequence[PreparedWell]) -> list[PreparedWell]:
    """The same wells, each twin naming the first of its family."""
    links = _links(wells)
    marked: dict[int, PreparedWell] = {}
    for first in range(len(wells)):
        if first in marked:
            continue
        marked[first] = wells[first]
        waiting = [first]
        while waiting:
            known = waiting.pop()
            for other, offset in links[known].items():
                if other not in marked:
                    offset += marked[known].twin_offset
                    marked[other] = replace(wells[other], twin_of=wells[first].name, twin_offset=offset)
                    waiting.append(other)
    return [marked[number] for number in range(len(wells))]


def _links(wells: Sequence[PreparedWell]) -> list[dict[int, float]]:
    """For each well, the wells that share its readings and how much deeper they have them."""
    index = RockIndex([well.rock.sampled() for well in wells])
    links: list[dict[int, float]] = [{} for _ in wells]
    for number, well in enumerate(wells):
        for other, offset in index.offsets(well.rock).items():
            links[other][number] = float(np.nan_to_num(offset))
            links[number][other] = -links[other][number]
    return links


def describe_twins(wells: Sequence[PreparedWell]) -> list[str]:
    """A sentence for each family."""
    families: dict[str, list[str]] = {}
    for well in wells:
        families.setdefault(well.family, []).append(well.name)
    return [
        f"{', '.join(names[:-1])} and {names[-1]} share readings, so they are held out together."
        for names in families.values()
        if len(names) > 1
    ]
