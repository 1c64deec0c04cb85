"""Curves against one another, and across wells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from litho_core.plots.density import density_matrix
from litho_core.plots.style import MUTED, Trace, axis, figure, filled, legend_place, palette_colour, selectable, text
from litho_core.wells.colours import PALETTE
from litho_core.wells.curves import on_scale
from litho_core.wells.sampling import evenly

__all__ = ["Quantity", "crossplot", "density_matrix", "histograms", "inside"]

MOST_POINTS = 4_000
UNLABELLED = "No label"

_POINTS_THAT_SET_THE_RANGE = 20_000
_HISTOGRAM_BINS = 40
_UNLABELLED_COLOUR = "#b5b5b5"
_MARKED_COLOUR = "#ff2d95"
_MATRIX_COLOUR = "#d6336c"
# Opacities, as the last two digits of a colour.
_STRONG = "dd"
_FADED = "55"

# The way round a diamond, from its left corner, as shares of each axis.
_DIAMOND_X = np.array([-1, 0, 1, 0, -1]) / 330
_DIAMOND_Y = np.array([0, 1, 0, -1, 0]) / 150
_DIAMONDS_A_SWEEP = 40

# Matrix density, and about what a thermal neutron tool reads, in limestone units, at each of these porosities.
_POROSITIES = np.linspace(0, 0.4, 5)
_MATRIX_LINES = {
    "Sandstone": (2.65, (-0.02, 0.06, 0.155, 0.255, 0.35)),
    "Limestone": (2.71, (0.0, 0.1, 0.2, 0.3, 0.4)),
    "Dolomite": (2.87, (0.02, 0.16, 0.275, 0.38, 0.48)),
}
_ROOM_FOR_MATRIX_LINES = {"NPHI": (-0.08, 0.48), "RHOB": (2.0, 2.87)}
_WATER_DENSITY = 1  # g/cm3


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    logarithmic: bool

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def axis_type(self) -> str:
        return "log" if self.logarithmic else "linear"

    def scaled(self, values: np.ndarray) -> np.ndarray:
        """Readings as distances along the axis."""
        return on_scale(values, self.logarithmic)

    def unscaled(self, distances: np.ndarray) -> np.ndarray:
        return 10**distances if self.logarithmic else distances


@dataclass(frozen=True, eq=False)
class _PlottedCurve:
    """A curve along one side of a crossplot. `low` and `high`, the ends of its axis, are scaled."""

    quantity: Quantity
    values: np.ndarray
    low: float
    high: float

    def axis(self, downward: bool = False) -> dict[str, Any]:
        ends = [self.high, self.low] if downward else [self.low, self.high]
        return axis(self.quantity.title, type=self.quantity.axis_type, range=ends)

    def outline(self, rows: np.ndarray, diamond: np.ndarray) -> np.ndarray:
        """Round each diamond and on to the next, then back the same way, so that the links enclose nothing."""
        span = self.high - self.low
        centres = self.quantity.scaled(self.values[rows])
        # A spike is held four plots' widths out of view.
        centres = centres.clip(5 * self.low - 4 * self.high, 5 * self.high - 4 * self.low)
        corners = centres[:, np.newaxis] + diamond * span
        way_back = corners[::-1, 0]
        return self.quantity.unscaled(np.concatenate([corners.ravel(), way_back]))


def crossplot(
    table: pd.DataFrame, x: Quantity, y: Quantity, by: str, colours: Mapping[str, str], marked: np.ndarray | None = None
) -> tuple[go.Figure, int]:
    """The figure, and how many points it draws. The legend is in the order of `colours`."""
    known = np.flatnonzero(np.isfinite(table[x.name].to_numpy()) & np.isfinite(table[y.name].to_numpy()))
    is_neutron_density = {x.name, y.name} == {"NPHI", "RHOB"}
    room = _ROOM_FOR_MATRIX_LINES if is_neutron_density else {}
    across = _plotted_curve(table, x, known, room.get(x.name, ()))
    up = _plotted_curve(table, y, known, room.get(y.name, ()))
    marked_rows = np.zeros(0, dtype=int) if marked is None else known[marked[known]]
    opacity = _FADED if len(marked_rows) else _STRONG

    traces = []
    drawn = 0
    for code, rows in _sampled_groups(table[by], known).items():
        name = table[by].cat.categories[code]
        colour = colours.get(name, palette_colour(code)) if name else _UNLABELLED_COLOUR
        dots = _dots(across, up, rows, name or UNLABELLED, colour + opacity)
        traces.append(dots | legend_place(name, colours))
        drawn += len(rows)
    if len(marked_rows):
        rows = marked_rows[evenly(len(marked_rows), MOST_POINTS // 2)]
        traces.append(_dots(across, up, rows, "Depth window", _MARKED_COLOUR))
    if is_neutron_density:
        traces += [_matrix_line(rock, x.name, y.name) for rock in _MATRIX_LINES]
    traces.append(selectable(1, 1))

    plot = figure(
        traces,
        height=480,
        dragmode="lasso",
        margin={"l": 70, "r": 240, "t": 24, "b": 56},
        xaxis=across.axis(),
        yaxis=up.axis(downward=y.name == "RHOB"),  # as in the chart books
    )
    return plot, drawn


def _plotted_curve(table: pd.DataFrame, quantity: Quantity, rows: np.ndarray, room: Sequence[float]) -> _PlottedCurve:
    """Its axis leaves spikes off the ends, and reaches at least to the values in `room`."""
    values = table[quantity.name].to_numpy()
    sampled = values[rows[evenly(len(rows), _POINTS_THAT_SET_THE_RANGE)]]
    low, high = np.percentile(quantity.scaled(sampled), [0.2, 99.8]) if len(sampled) else (0, 1)
    low = min([low, *room])
    high = max([high, *room])
    padding = 0.05 * ((high - low) or 1)
    return _PlottedCurve(quantity, values, float(low - padding), float(high + padding))


def _sampled_groups(groups: pd.Series, known: np.ndarray) -> dict[int, np.ndarray]:
    """The rows to draw for each group's code. The commonest comes first, so that the rare are drawn on top.

    Where there are too many, groups share the points by the square roots of their sizes: a rare class still shows.
    """
    codes = groups.cat.codes.to_numpy()[known]
    counts = np.bincount(codes, minlength=len(groups.cat.categories))
    sampled = {}
    for code in np.argsort(-counts, kind="stable"):
        if counts[code] == 0:
            break
        rows = known[codes == code]
        if len(known) > MOST_POINTS:
            allowance = MOST_POINTS * counts[code] ** 0.5 / np.sqrt(counts).sum()
            rows = rows[evenly(len(rows), int(allowance) + 1)]
        sampled[int(code)] = rows
    return sampled


def _dots(across: _PlottedCurve, up: _PlottedCurve, rows: np.ndarray, name: str, colour: str) -> Trace:
    """Small diamonds as one polygon, which a browser draws several times faster than as many markers."""
    # Sweeping from left to right, a band at a time, keeps the links between diamonds short.
    rank_from_bottom = np.argsort(np.argsort(up.values[rows]))
    band = rank_from_bottom // _DIAMONDS_A_SWEEP
    rows = rows[np.lexsort((across.values[rows], band))]
    return {
        **filled(colour),
        "x": across.outline(rows, _DIAMOND_X),
        "y": up.outline(rows, _DIAMOND_Y),
        "name": text(name[:28]),
        "showlegend": True,
    }


def _matrix_line(rock: str, x_curve: str, y_curve: str) -> Trace:
    """Where a pure, water-filled rock plots as its porosity rises."""
    matrix_density, neutron = _MATRIX_LINES[rock]
    density = matrix_density + _POROSITIES * (_WATER_DENSITY - matrix_density)
    readings = {"NPHI": list(neutron), "RHOB": density.tolist()}
    return {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": readings[x_curve],
        "y": readings[y_curve],
        "line": {"color": _MATRIX_COLOUR, "width": 1.5},
        "marker": {"size": 5},
        "text": [rock, "", "", "", ""],
        "textposition": "middle left",
        "textfont": {"color": _MATRIX_COLOUR},
        "customdata": _POROSITIES.tolist(),
        "hovertemplate": rock + ", porosity %{customdata:.0%}<extra></extra>",
        "showlegend": False,
    }


def inside(
    table: pd.DataFrame, x: Quantity, y: Quantity, outline: tuple[Sequence[float], Sequence[float]]
) -> np.ndarray:
    """Every sample within a lasso, drawn or not. Its edges are straight on screen, so on the axes' own scales."""
    from matplotlib.path import Path

    outline_x, outline_y = outline
    corners = np.column_stack([x.scaled(np.array(outline_x)), y.scaled(np.array(outline_y))])
    samples = np.column_stack([x.scaled(table[x.name].to_numpy()), y.scaled(table[y.name].to_numpy())])
    return Path(corners).contains_points(samples)


def histograms(table: pd.DataFrame, quantity: Quantity, references: Sequence[str] = ()) -> go.Figure:
    """One curve's distribution in each well. Where there are many, only the reference wells are coloured."""
    values = quantity.scaled(table[quantity.name].to_numpy(float))
    usual_range = np.nanpercentile(values, [0.5, 99.5])
    edges = np.histogram_bin_edges(usual_range, _HISTOGRAM_BINS)
    middles = quantity.unscaled((edges[1:] + edges[:-1]) / 2)
    by_well = pd.Series(values).groupby(table["Well"].array, observed=True)
    has_few_wells = by_well.ngroups <= len(PALETTE)

    traces = []
    for number, (well, readings) in enumerate(by_well):
        if readings.count() == 0:
            continue
        counts, _ = np.histogram(readings, edges)
        trace = {
            "type": "scatter",
            "mode": "lines",
            "name": text(well),
            "x": middles,
            "y": counts / readings.count(),
            "hoverinfo": "name",
        }
        if well in references:
            colour = palette_colour(number if has_few_wells else references.index(well))
            traces.append(trace | {"line": {"color": colour, "width": 3.5}, "zorder": 1, "showlegend": True})
        elif has_few_wells:
            traces.append(trace | {"line": {"color": palette_colour(number), "width": 1.6}})
        else:
            traces.append(trace | {"line": {"color": MUTED, "width": 1}, "opacity": 0.4, "showlegend": False})
    across = axis(quantity.title, type=quantity.axis_type)
    up = axis("Share of the well's samples", tickformat=".0%")
    return figure(traces, xaxis=across, yaxis=up)
