"""A log display as plain geometry: x runs across the tracks and y is depth. Screen and paper draw the same value."""

from dataclasses import dataclass, field

import numpy as np

from litho_core.wells.classes import Style


@dataclass(frozen=True, eq=False)
class Line:
    """Broken wherever x is missing. With `values`, it shows them on hover."""

    x: np.ndarray
    y: np.ndarray
    colour: str
    dash: str = "solid"
    name: str = ""
    values: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Area:
    """Polygons parted by missing points."""

    x: np.ndarray
    y: np.ndarray
    style: Style
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Readout:
    """What hovering at each depth says of a column."""

    x: float
    y: np.ndarray
    name: str
    texts: list[str]


@dataclass(frozen=True)
class Text:
    """In the header `y` counts rows up from the tracks; in the body it is a depth."""

    x: float
    y: float
    text: str
    colour: str = ""
    align: str = "center"


@dataclass
class Drawing:
    top: float
    base: float
    unit: str
    width: float = 0.0
    depth_axis_at: float = 0.0
    frames: list[tuple[float, float]] = field(default_factory=list)
    grid: list[float] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    readouts: list[Readout] = field(default_factory=list)
    header: list[Text] = field(default_factory=list)
    header_rules: list[Line] = field(default_factory=list)
    labels: list[Text] = field(default_factory=list)
    legend: dict[str, Style] = field(default_factory=dict)

    @property
    def header_rows(self) -> int:
        return int(max((each.y for each in self.header), default=0)) + 1


def boxes(left: float, right: float, top: np.ndarray, base: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One polygon, like a comb with a spine of no width: a browser pays for each polygon far more than for its size."""
    x, y = np.tile([left, right, right, left], len(top)), np.column_stack([top, top, base, base]).ravel()
    return np.r_[x, x[:1], np.nan], np.r_[y, y[:1], np.nan]


def between(depth: np.ndarray, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where `right` is to the right of `left`: a polygon for each stretch in which both are known."""
    right = np.maximum(left, right)
    edges = np.flatnonzero(np.diff(np.r_[False, np.isfinite(right), False])).reshape(-1, 2)
    x = [np.r_[left[a:b], right[a:b][::-1], np.nan] for a, b in edges if b - a > 1]
    y = [np.r_[depth[a:b], depth[a:b][::-1], np.nan] for a, b in edges if b - a > 1]
    return np.concatenate(x or [[]]), np.concatenate(y or [[]])


def extremes(values: np.ndarray, most: int) -> np.ndarray:
    """At most about `most` rows: the lowest and highest in each pixel's worth, so that no spike is lost."""
    if len(values) <= most:
        return np.arange(len(values))
    size = -(-2 * len(values) // most)
    blocks = np.pad(values, (0, -len(values) % size), constant_values=np.nan).reshape(-1, size)
    picks = np.c_[np.nan_to_num(blocks, nan=np.inf).argmin(axis=1), np.nan_to_num(blocks, nan=-np.inf).argmax(axis=1)]
    return np.unique(picks + size * np.arange(len(blocks))[:, None])
