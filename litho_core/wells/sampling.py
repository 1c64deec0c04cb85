"""Where a log is continuous, and how much rock each sample stands for."""

import numpy as np


def typical_step(depth: np.ndarray) -> float:
    return float(np.median(np.diff(depth))) if len(depth) > 1 else 0.1524


def is_regular(depth: np.ndarray) -> bool:
    steps = np.diff(depth)
    return len(steps) < 2 or bool(np.mean(np.abs(steps / np.median(steps) - 1) < 0.1) > 0.8)


def gaps(depth: np.ndarray) -> np.ndarray:
    """For each pair of neighbouring samples, whether unlogged rock lies between them."""
    steps = np.diff(depth)
    if not len(steps):
        return np.zeros(0, dtype=bool)
    return steps > (4.5 * np.median(steps) if is_regular(depth) else 8 * np.percentile(steps, 75))


def stretches(depth: np.ndarray) -> list[slice]:
    """The runs of samples between gaps."""
    edges = [0, *(np.flatnonzero(gaps(depth)) + 1), len(depth)]
    return [slice(start, stop) for start, stop in zip(edges, edges[1:], strict=False) if stop > start]


def runs(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Start and stop indices of each run of equal values."""
    if not len(values):
        return np.zeros(0, dtype=int), np.zeros(0, dtype=int)
    changes = np.flatnonzero(values[1:] != values[:-1]) + 1
    return np.r_[0, changes], np.r_[changes, len(values)]


def extents(depth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's top and base: midway to its neighbours, or half a step at an end or a gap."""
    if not len(depth):
        return depth, depth
    half, middle, apart = typical_step(depth) / 2, (depth[1:] + depth[:-1]) / 2, gaps(depth)
    top = np.r_[depth[0] - half, np.where(apart, depth[1:] - half, middle)]
    base = np.r_[np.where(apart, depth[:-1] + half, middle), depth[-1] + half]
    return top.round(7), base.round(7)


def read_at(depth: np.ndarray, values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """A curve at other depths: interpolated between its own neighbouring samples, and missing across its gaps."""
    known = np.isfinite(values)
    depth, values = depth[known], values[known]
    if not len(depth):
        return np.full(len(at), np.nan)
    below = np.searchsorted(depth, at).clip(max=len(depth) - 1)
    above = (below - 1).clip(min=0)
    between = (depth[above] < at) & (at < depth[below]) & (depth[below] - depth[above] < 1.5 * typical_step(depth))
    return np.where(between | (depth[below] == at), np.interp(at, depth, values), np.nan)


def evenly(count: int, most: int) -> np.ndarray:
    """At most `most` evenly spaced indices. Neighbouring samples say much the same, so little is lost."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).round().astype(int)
