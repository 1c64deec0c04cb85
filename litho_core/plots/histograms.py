"""One curve across wells."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from litho_core.plots.quantity import Quantity
from litho_core.plots.style import MUTED, axis, figure, palette_colour, text
from litho_core.wells.colours import PALETTE

_HISTOGRAM_BINS = 40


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
