"""A log display as plain geometry: x runs across the tracks and y is depth. Screen and paper draw the same value."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from litho_core.wells.colours import Style
from litho_core.wells.sampling import runs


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
    """`top` and `base` are in `unit`. `frames` holds each track's left and right edge, and `grid` its inner lines."""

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

    def annotate_legend(self, names: Collection[str], note: str) -> None:
        """Done last, since tracks add to the legend by plain name."""
        self.legend = {f"{name} ({note})" if name in names else name: style for name, style in self.legend.items()}

    @property
    def header_rows(self) -> int:
        highest_row = max((text.y for text in self.header), default=0)
        return int(highest_row) + 1


def boxes(left: float, right: float, top: np.ndarray, base: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One polygon, like a comb with a spine of no width: a browser pays for each polygon far more than for its size."""
    x = np.tile([left, right, right, left], len(top))
    y = np.column_stack([top, top, base, base]).ravel()
    return _closed(x), _closed(y)


def _closed(corners: np.ndarray) -> np.ndarray:
    """Back to the first corner, and then a missing point to end the polygon."""
    return np.concatenate([corners, corners[:1], [np.nan]])


def between(depth: np.ndarray, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where `right` is to the right of `left`: a polygon for each stretch in which both are known."""
    right = np.maximum(left, right)  # missing where either is
    is_known = np.isfinite(right)
    starts, stops = runs(is_known)
    encloses_area = is_known[starts] & (stops - starts > 1)
    x = []
    y = []
    for start, stop in zip(starts[encloses_area], stops[encloses_area], strict=True):
        rows = slice(start, stop)
        x.append(np.concatenate([left[rows], right[rows][::-1]]))  # down one side and up the other
        y.append(np.concatenate([depth[rows], depth[rows][::-1]]))
    return parted(x), parted(y)


def parted(pieces: Iterable[np.ndarray]) -> np.ndarray:
    """The pieces end to end, with a missing point after each so that they are not drawn joined."""
    ended = [np.append(piece, np.nan) for piece in pieces]
    if not ended:
        return np.zeros(0)
    return np.concatenate(ended)


def extremes(values: np.ndarray, most: int) -> np.ndarray:
    """At most about `most` rows: the lowest and highest in each pixel's worth, so that no spike is lost."""
    if len(values) <= most:
        return np.arange(len(values))
    rows_a_pixel = math.ceil(2 * len(values) / most)
    pixel_count = math.ceil(len(values) / rows_a_pixel)
    padding = pixel_count * rows_a_pixel - len(values)
    pixels = np.pad(values, (0, padding), constant_values=np.nan).reshape(pixel_count, rows_a_pixel)

    first_rows = rows_a_pixel * np.arange(pixel_count)
    lowest = first_rows + np.nan_to_num(pixels, nan=np.inf).argmin(axis=1)
    highest = first_rows + np.nan_to_num(pixels, nan=-np.inf).argmax(axis=1)
    return np.union1d(lowest, highest)
