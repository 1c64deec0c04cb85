"""Curves against one another, and across wells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from litho_core.plots.style import MUTED, Trace, axis, figure, filled, selectable, text
from litho_core.wells.classes import PALETTE
from litho_core.wells.curves import on_scale
from litho_core.wells.sampling import evenly

MOST_POINTS = 4_000
UNLABELLED = "No label"
# Matrix density, and about what a thermal neutron tool reads, in limestone units, at 0 to 40% porosity.
_MATRIX_LINES = {
    "Sandstone": (2.65, (-0.02, 0.06, 0.155, 0.255, 0.35)),
    "Limestone": (2.71, (0.0, 0.1, 0.2, 0.3, 0.4)),
    "Dolomite": (2.87, (0.02, 0.16, 0.275, 0.38, 0.48)),
}


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    logarithmic: bool

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


def _range_axis(quantity: Quantity, values: np.ndarray, include: Sequence[float], downward: bool = False) -> Trace:
    """Spikes are left off the ends."""
    ends = np.percentile(on_scale(values, quantity.logarithmic), [0.2, 99.8]) if len(values) else np.array([0, 1])
    low, high = min([ends[0], *include]), max([ends[1], *include])
    pad = 0.05 * ((high - low) or 1)
    shown = [float(low - pad), float(high + pad)][:: -1 if downward else 1]
    return axis(quantity.title, type="log" if quantity.logarithmic else "linear", range=shown)


def crossplot(
    table: pd.DataFrame, x: Quantity, y: Quantity, by: str, colours: Mapping[str, str], marked: np.ndarray | None = None
) -> tuple[go.Figure, int]:
    """The figure, and how many points it draws: each group is sampled, so that a rare class still shows."""
    xs, ys, codes = table[x.name].to_numpy(), table[y.name].to_numpy(), table[by].cat.codes.to_numpy()
    known = np.flatnonzero(np.isfinite(xs) & np.isfinite(ys))
    room = {"NPHI": (-0.08, 0.48), "RHOB": (2.0, 2.87)} if {x.name, y.name} == {"NPHI", "RHOB"} else {}
    sampled = known[evenly(len(known), 20_000)]
    across = _range_axis(x, xs[sampled], room.get(x.name, ()))
    up = _range_axis(y, ys[sampled], room.get(y.name, ()), downward=y.name == "RHOB")  # as in the chart books
    pink = known[marked[known]] if marked is not None else known[:0]

    def dots(rows: np.ndarray, name: str, colour: str) -> Trace:
        """Small diamonds as one polygon, which a browser draws several times faster than as many markers.

        The outline goes from each to the next and comes back the same way, so the links enclose nothing.
        """
        rows, outline = rows[np.lexsort((xs[rows], np.argsort(np.argsort(ys[rows])) // 40))], {}
        for key, values, quantity, shown, shape in (
            ("x", xs, x, across, np.array([-1, 0, 1, 0, -1]) / 330),
            ("y", ys, y, up, np.array([0, 1, 0, -1, 0]) / 150),
        ):
            low, high = sorted(shown["range"])
            centres = on_scale(values[rows], quantity.logarithmic).clip(5 * low - 4 * high, 5 * high - 4 * low)
            corners = centres[:, None] + shape * (high - low)
            path = np.r_[corners.ravel(), corners[::-1, 0]]
            outline[key] = 10**path if quantity.logarithmic else path
        return filled(colour) | outline | {"name": text(name[:28]), "showlegend": True}

    counts, traces, drawn = np.bincount(codes[known], minlength=len(table[by].cat.categories)), [], 0
    for code in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:  # the rare are drawn last, on top
        rows, name = known[codes[known] == code], table[by].cat.categories[code]
        if len(known) > MOST_POINTS:
            rows = rows[evenly(len(rows), int(MOST_POINTS * counts[code] ** 0.5 / np.sqrt(counts).sum()) + 1)]
        colour = colours.get(name, PALETTE[code % len(PALETTE)]) if name else "#b5b5b5"
        traces.append(dots(rows, name or UNLABELLED, colour + ("55" if len(pink) else "dd")))
        drawn += len(rows)
    if len(pink):
        traces.append(dots(pink[evenly(len(pink), MOST_POINTS // 2)], "Depth window", "#ff2d95"))
    traces += _matrix_lines(x.name == "NPHI") if room else []
    return figure(
        [*traces, selectable(1, 1)],
        height=480,
        dragmode="lasso",
        margin={"l": 70, "r": 240, "t": 24, "b": 56},
        xaxis=across,
        yaxis=up,
    ), drawn


def _matrix_lines(neutron_across: bool) -> list[Trace]:
    lines = []
    for rock, (matrix, neutron) in _MATRIX_LINES.items():
        porosity = np.linspace(0, 0.4, 5)
        both = [list(neutron), (matrix + porosity * (1 - matrix)).tolist()][:: 1 if neutron_across else -1]
        lines.append({
            "type": "scatter", "mode": "lines+markers+text", "x": both[0], "y": both[1], "showlegend": False,
            "text": [rock, "", "", "", ""], "textposition": "middle left",
            "line": {"color": "#d6336c", "width": 1.5}, "marker": {"size": 5}, "textfont": {"color": "#d6336c"},
            "customdata": porosity.tolist(), "hovertemplate": f"{rock}, porosity %{{customdata:.0%}}<extra></extra>",
        })  # fmt: skip
    return lines


def inside(
    table: pd.DataFrame, x: Quantity, y: Quantity, outline: tuple[Sequence[float], Sequence[float]]
) -> np.ndarray:
    """Every sample within a lasso, drawn or not. Its edges are straight on screen, so on the axes' own scales."""
    from matplotlib.path import Path

    polygon = np.c_[on_scale(np.array(outline[0]), x.logarithmic), on_scale(np.array(outline[1]), y.logarithmic)]
    return Path(polygon).contains_points(
        np.c_[on_scale(table[x.name].to_numpy(), x.logarithmic), on_scale(table[y.name].to_numpy(), y.logarithmic)]
    )


def density_matrix(scaled: pd.DataFrame, colours: Mapping[str, str]) -> go.Figure:
    """Below the diagonal, the contours that hold half and four fifths of each class; on it, their distributions."""
    from contourpy import contour_generator
    from scipy.ndimage import gaussian_filter

    names, count = list(scaled.columns), len(scaled.columns)
    low, high = scaled.quantile(0.005), scaled.quantile(0.995)
    span = (high - low).replace(0, 1)
    shares = ((scaled - low) / span * 0.8 + 0.1).groupby(level=0)
    centres, traces = (np.arange(40) + 0.5) / 40, []
    for name, own in shares:
        values, pieces = own.to_numpy()[evenly(len(own), 20_000)], []
        blur = max(1.2, 4 * len(values) ** -0.2)
        for row in range(count):
            for column in range(row + 1):
                pair = values[:, sorted({row, column})]
                density = gaussian_filter(
                    np.histogramdd(pair[np.isfinite(pair).all(axis=1)], 40, [(0, 1)] * pair.shape[1])[0], blur
                )
                if not density.any():
                    continue
                lines = [np.c_[centres, 0.9 * density / density.max()]] if row == column else []
                if row != column:
                    ranked = np.sort(density.ravel())[::-1]
                    levels = ranked[np.searchsorted(np.cumsum(ranked), np.array([0.5, 0.8]) * ranked.sum())]
                    lines = [
                        np.array(line)
                        for level in levels
                        for line in contour_generator(centres, centres, density.T).lines(level)
                    ]
                pieces += [np.r_[line + np.array([column, count - 1 - row]), [[np.nan] * 2]] for line in lines]
        x, y = np.concatenate(pieces or [np.zeros((0, 2))]).astype(np.float32).T.copy()
        line = {"color": colours.get(str(name), MUTED), "width": 1.4}
        traces.append(
            {
                "type": "scatter",
                "mode": "lines",
                "x": x,
                "y": y,
                "name": text(str(name)[:40]),
                "line": line,
                "hoverinfo": "name",
            }
        )

    def panels(order: list[str]) -> dict[str, object]:
        """One axis stands for every panel: whole numbers part them, and each has its own two ticks and name."""
        places = [place + share for place in range(count) for share in (0.2, 0.5, 0.8)]
        ticks = [
            label
            for name in order
            for label in (
                f"{low[name] + span[name] / 8:.3g}",
                f"<br><b>{text(name)}</b>",
                f"{low[name] + span[name] * 7 / 8:.3g}",
            )
        ]
        parting = {"tickvals": list(range(count + 1)), "showgrid": True, "gridcolor": MUTED}
        return axis(
            range=[0, count],
            tickvals=places,
            ticktext=ticks,
            showgrid=False,
            minor=parting,
            tickangle=0,
            tickfont={"size": 11},
        )

    across, up = panels(names), panels(names[::-1])
    up["ticktext"] = [label.removeprefix("<br>") for label in up["ticktext"]]  # type: ignore[attr-defined]
    return figure(
        traces, height=max(420, 115 * count), xaxis=across, yaxis=up, legend={"x": 1, "xanchor": "right", "y": 1}
    )


def histograms(table: pd.DataFrame, quantity: Quantity) -> go.Figure:
    values = on_scale(table[quantity.name].to_numpy(float), quantity.logarithmic)
    low, high = np.nanpercentile(values, [0.5, 99.5])
    edges = np.histogram_bin_edges([low, high], 40)
    middles = (edges[1:] + edges[:-1]) / 2
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": text(well),
            "x": 10**middles if quantity.logarithmic else middles,
            "y": np.histogram(own, edges)[0] / own.count(),
            "line": {"color": PALETTE[number % len(PALETTE)], "width": 1.6},
        }
        for number, (well, own) in enumerate(pd.Series(values).groupby(table["Well"].to_numpy()))
        if own.count()
    ]
    across = axis(quantity.title, type="log" if quantity.logarithmic else "linear")
    return figure(traces, xaxis=across, yaxis=axis("Share of the well's samples", tickformat=".0%"))
