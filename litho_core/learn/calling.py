"""From probabilities to one class at each depth."""

import heapq
from collections.abc import Sequence

import numpy as np

from litho_core.wells.names import label_key
from litho_core.wells.sampling import runs, stretches
from litho_core.wells.settings import Calling
from litho_core.wells.well import Well


def call(p: np.ndarray, well: Well, classes: Sequence[str], counts: np.ndarray, how: Calling) -> np.ndarray:
    """The number of the class called at each sample, or -1 where there are no readings."""
    called = np.full(len(p), -1)
    rows = np.flatnonzero(np.isfinite(p[:, 0]))
    merit = p[rows]
    if how.rare_classes:
        rarity = np.maximum(counts, 1) ** -how.rare_classes
        merit = merit * rarity
        merit /= merit.sum(axis=1, keepdims=True)
    if how.costs:
        expected_cost = merit @ _cost_matrix(how.costs, classes)
        merit = -expected_cost
    called[rows] = merit.argmax(axis=1)
    if how.min_bed:
        top, base = well.extents
        thickness = (base - top)[rows]
        for stretch in stretches(well.depth[rows]):
            called[rows[stretch]] = _without_thin_beds(merit[stretch], thickness[stretch], how.min_bed)
    return called


def _cost_matrix(costs: dict[str, dict[str, float]], classes: Sequence[str]) -> np.ndarray:
    """Core down, calls across. A mistake that the table does not list costs as much as its average one."""
    mistakes = [cost for true, row in costs.items() for called, cost in row.items() if called != true]
    usual = float(np.mean(mistakes)) if mistakes else 1.0

    def cost_of(true: str, called: str) -> float:
        unlisted = 0.0 if called == true else usual
        return costs.get(true, {}).get(called, unlisted)

    keys = [label_key(name) for name in classes]
    return np.array([[cost_of(true, called) for called in keys] for true in keys])


def _without_thin_beds(merit: np.ndarray, thickness: np.ndarray, least: float) -> np.ndarray:
    """The thinnest bed joins whichever neighbour suits it better, until none is too thin."""
    called = merit.argmax(axis=1)
    depth = np.r_[0, np.cumsum(thickness)]
    beds = _Beds(called)
    thinnest_first = sorted((depth[stop] - depth[start], start, stop) for start, stop in beds.stop_of.items())
    while len(beds.stop_of) > 1:
        thinnest, start, stop = heapq.heappop(thinnest_first)
        if thinnest >= least - 1e-9:
            break
        if beds.stop_of.get(start) != stop:  # it has since become part of another bed
            continue
        neighbours = [called[row] for row in (start - 1, stop) if 0 <= row < len(called)]
        suitability = merit[start:stop, neighbours].sum(axis=0)
        winner = neighbours[suitability.argmax()]
        called[start:stop] = winner
        if start > 0 and called[start - 1] == winner:
            start, stop = beds.join_at(start)
        if stop < len(called) and called[stop] == winner:
            start, stop = beds.join_at(stop)
        heapq.heappush(thinnest_first, (depth[stop] - depth[start], start, stop))
    return called


class _Beds:
    """Runs of rows, which can be looked up from either end."""

    def __init__(self, called: np.ndarray) -> None:
        starts, stops = runs(called)
        self.stop_of: dict[int, int] = dict(zip(starts.tolist(), stops.tolist(), strict=True))
        self.start_of = {stop: start for start, stop in self.stop_of.items()}

    def join_at(self, boundary: int) -> tuple[int, int]:
        """Make one bed of the two that meet there. Returns its start and stop."""
        start = self.start_of.pop(boundary)
        stop = self.stop_of.pop(boundary)
        self.stop_of[start] = stop
        self.start_of[stop] = start
        return start, stop
