"""Every pair of curves in one figure, with each class drawn as the contours of its samples."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from litho_core.plots.drawing import parted
from litho_core.plots.style import MUTED, Trace, axis, figure, legend_place, text
from litho_core.wells.sampling import evenly

_MOST_SAMPLES = 20_000  # of a class
_BINS = 40
_BIN_CENTRES = (np.arange(_BINS) + 0.5) / _BINS
_SHARES_WITHIN_CONTOURS = np.array([0.5, 0.8])

# Each pair of curves has a cell of side 1, whose middle holds the curves' usual range.
_CELL_MARGIN = 0.1
_CELL_FILL = 0.8
_PEAK_HEIGHT = 0.9


def density_matrix(scaled: pd.DataFrame, colours: Mapping[str, str]) -> go.Figure:
    """Below the diagonal, the contours that hold half and four fifths of each class; on it, their distributions.

    `scaled` has a column for each curve, and is indexed by class. The legend is in the order of `colours`.
    """
    curves = list(scaled.columns)
    low = scaled.quantile(0.005)
    span = (scaled.quantile(0.995) - low).replace(0, 1)
    in_cell = (scaled - low) / span * _CELL_FILL + _CELL_MARGIN
    traces = [_class_trace(str(name), own.to_numpy(), colours) for name, own in in_cell.groupby(level=0)]
    return figure(
        traces,
        height=max(420, 115 * len(curves)),
        xaxis=_cells_axis(curves, low, span, before_name="<br>"),  # the names get a line of their own
        yaxis=_cells_axis(curves[::-1], low, span, before_name=""),
    )


def _class_trace(name: str, samples: np.ndarray, colours: Mapping[str, str]) -> Trace:
    lines = _lines_in_all_cells(samples[evenly(len(samples), _MOST_SAMPLES)])
    return {
        "type": "scatter",
        "mode": "lines",
        "x": parted(line[:, 0] for line in lines),
        "y": parted(line[:, 1] for line in lines),
        "name": text(name[:40]),
        "line": {"color": colours.get(name, MUTED), "width": 1.4},
        "hoverinfo": "name",
        **legend_place(name, colours),
    }


def _lines_in_all_cells(samples: np.ndarray) -> list[np.ndarray]:
    """Each line is an array of (x, y) points."""
    sample_count, curve_count = samples.shape
    blur = max(1.2, 4 * sample_count**-0.2)  # in bins: fewer samples need more smoothing
    lines = []
    for row in range(curve_count):
        for column in range(row + 1):
            if row == column:
                in_cell = _distribution_line(samples[:, [row]], blur)
            else:
                in_cell = _contour_lines(samples[:, [column, row]], blur)
            corner = np.array([column, curve_count - 1 - row])
            lines += [line + corner for line in in_cell]
    return lines


def _distribution_line(one_curve: np.ndarray, blur: float) -> list[np.ndarray]:
    density = _smoothed_counts(one_curve, blur)
    if not density.any():
        return []
    heights = _PEAK_HEIGHT * density / density.max()
    return [np.column_stack([_BIN_CENTRES, heights])]


def _contour_lines(two_curves: np.ndarray, blur: float) -> list[np.ndarray]:
    from contourpy import contour_generator

    density = _smoothed_counts(two_curves, blur)
    if not density.any():
        return []
    densest_first = np.sort(density.ravel())[::-1]
    bins_within = np.searchsorted(np.cumsum(densest_first), _SHARES_WITHIN_CONTOURS * densest_first.sum())
    contours = contour_generator(_BIN_CENTRES, _BIN_CENTRES, density.T)
    return [np.array(line) for level in densest_first[bins_within] for line in contours.lines(level)]


def _smoothed_counts(samples: np.ndarray, blur: float) -> np.ndarray:
    from scipy.ndimage import gaussian_filter

    complete = samples[np.isfinite(samples).all(axis=1)]
    whole_cell = [(0, 1) for _ in range(samples.shape[1])]
    counts, _ = np.histogramdd(complete, _BINS, whole_cell)
    return gaussian_filter(counts, blur)


def _cells_axis(curves: list[str], low: pd.Series, span: pd.Series, before_name: str) -> dict[str, Any]:
    """One axis stands for every cell: whole numbers part them, and each has its own two ticks and name."""
    places = []
    labels = []
    for cell, name in enumerate(curves):
        # 0.2 and 0.8 of a cell are one and seven eighths of the curve's range.
        low_tick = low[name] + span[name] / 8
        high_tick = low[name] + span[name] * 7 / 8
        places += [cell + 0.2, cell + 0.5, cell + 0.8]
        labels += [f"{low_tick:.3g}", f"{before_name}<b>{text(name)}</b>", f"{high_tick:.3g}"]
    cell_edges = {"tickvals": list(range(len(curves) + 1)), "showgrid": True, "gridcolor": MUTED}
    return axis(
        range=[0, len(curves)],
        tickvals=places,
        ticktext=labels,
        showgrid=False,
        minor=cell_edges,
        tickangle=0,
        tickfont={"size": 11},
    )
