"""From probabilities to one class at each depth."""

import heapq
from collections.abc import Sequence

import numpy as np

from litho_core.wells.names import label_key
from litho_core.wells.sampling import extents, runs, stretches
from litho_core.wells.settings import Calling


def call(p: np.ndarray, depth: np.ndarray, classes: Sequence[str], counts: np.ndarray, how: Calling) -> np.ndarray:
    """The number of the class called at each sample, or -1 where there are no readings."""
    called = np.full(len(p), -1)
    rows = np.flatnonzero(np.isfinite(p[:, 0]))
    merit = p[rows]
    if how.rare_classes:
        merit = merit * (np.maximum(counts, 1) ** -how.rare_classes)
        merit /= merit.sum(axis=1, keepdims=True)
    if how.costs:
        merit = -merit @ _cost_matrix(how.costs, classes)
    called[rows] = merit.argmax(axis=1)
    if how.min_bed:
        top, base = extents(depth)
        for run in stretches(depth[rows]):
            called[rows[run]] = _without_thin_beds(merit[run], (base - top)[rows[run]], how.min_bed)
    return called


def _cost_matrix(costs: dict[str, dict[str, float]], classes: Sequence[str]) -> np.ndarray:
    """A mistake that the table does not list costs as much as its average one."""
    usual = np.mean([cost for true, row in costs.items() for called, cost in row.items() if called != true] or [1])
    keys = [label_key(name) for name in classes]
    return np.array([[costs.get(true, {}).get(called, usual * (true != called)) for called in keys] for true in keys])


def _without_thin_beds(merit: np.ndarray, thickness: np.ndarray, least: float) -> np.ndarray:
    """The thinnest bed joins whichever neighbour suits it better, until none is too thin."""
    called = merit.argmax(axis=1)
    depth = np.r_[0, np.cumsum(thickness)]
    stop_of = dict(zip(*(ends.tolist() for ends in runs(called)), strict=True))
    start_of = {stop: start for start, stop in stop_of.items()}
    beds = sorted((depth[stop] - depth[start], start, stop) for start, stop in stop_of.items())
    while len(stop_of) > 1 and beds[0][0] < least - 1e-9:
        _, start, stop = heapq.heappop(beds)
        if stop_of.get(start) != stop:  # it has since become part of another bed
            continue
        neighbours = [called[row] for row in (start - 1, stop) if 0 <= row < len(called)]
        called[start:stop] = winner = neighbours[merit[start:stop, neighbours].sum(axis=0).argmax()]
        if start and called[start - 1] == winner:
            del stop_of[start]
            start = start_of.pop(start)
        if stop < len(called) and called[stop] == winner:
            del start_of[stop]
            stop = stop_of.pop(stop)
        stop_of[start], start_of[stop] = stop, start
        heapq.heappush(beds, (depth[stop] - depth[start], start, stop))
    return called
