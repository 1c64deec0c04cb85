"""Draw a log display with Plotly. The tracks share one pair of axes, which is quick and gives them one hover."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go

from litho_core.plots.drawing import Area, Drawing, Line, Readout, Text, boxes, parted
from litho_core.plots.style import GRID, MUTED, Trace, axis, figure, filled, legend_place, selectable, text
from litho_core.wells.colours import Style

_PATTERNS: dict[str, Trace] = {
    "dots": {"shape": ".", "size": 6, "solidity": 0.12},
    "dashes": {"path": "M0,2H6V2.8H0ZM6,7H12V7.8H6Z", "size": 12},
    "bricks": {"path": "M0,0H14V.7H0ZM0,7H14V7.7H0ZM3,0H3.7V7H3ZM10,7H10.7V14H10Z", "size": 14},
    "slants": {"shape": "/", "size": 8, "solidity": 0.12},
    "backslants": {"shape": "\\", "size": 8, "solidity": 0.12},
    "hatch": {"shape": "/", "size": 5, "solidity": 0.45},
    "crosses": {"shape": "x", "size": 9, "solidity": 0.16},
}
_DASHES = {"dash": "4px,2px", "dot": "2px,2px", "dashdot": "6px,2px,2px,2px"}
# Plotly names the side of its point on which a text lies, so text aligned left lies to the right.
_TEXT_POSITIONS = {"left": "middle right", "center": "middle center", "right": "middle left"}
_IN_HEADER = {"yaxis": "y2"}

_MOST_LEGEND_ENTRIES = 30
_MOST_LEGEND_ROWS = 6
_LONGEST_LEGEND_NAME = 40

# Sizes in pixels.
_USUAL_WIDTH = 1080
_MARGIN = 24
_HEADER_ROW = 17
_LEGEND_ROW = 20
_LEGEND_SWATCH = 50
_LETTER_WIDTH = 6.5


def on_screen(drawing: Drawing, height: int = 640, ink: str = "#31333f") -> go.Figure:
    bottom_margin = _MARGIN + _legend_height(drawing)
    plot_height = height - bottom_margin - _MARGIN
    header_share = drawing.header_rows * _HEADER_ROW / plot_height
    return figure(
        _traces(drawing, ink),
        height=height,
        xaxis={"range": [-0.005, drawing.width], "visible": False, "fixedrange": True},
        yaxis=_depth_axis(drawing, header_share),
        yaxis2=_header_axis(drawing, header_share),
        hovermode="y unified",
        hoverdistance=4,
        dragmode="select",
        selectdirection="v",
        margin={"l": 2, "r": 2, "t": _MARGIN, "b": bottom_margin},
        legend={
            "orientation": "h",
            "y": -0.01,
            "yanchor": "top",
            "itemclick": False,
            "itemdoubleclick": False,
            "traceorder": "normal",
        },
    )


def _legend_height(drawing: Drawing) -> int:
    """An estimate. Leaving room for the legend spares Plotly from drawing everything twice to make it."""
    longest_name = max((len(name) for name in drawing.legend), default=0)
    entry_width = _LEGEND_SWATCH + _LETTER_WIDTH * min(longest_name, _LONGEST_LEGEND_NAME)
    entries_a_row = _USUAL_WIDTH // entry_width
    rows = math.ceil(len(drawing.legend) / entries_a_row)
    return _LEGEND_ROW * min(rows, _MOST_LEGEND_ROWS)


def _depth_axis(drawing: Drawing, header_share: float) -> dict[str, Any]:
    return axis(
        range=[drawing.base, drawing.top],
        domain=[0, 1 - header_share - 0.005],
        anchor="free",
        automargin=False,
        position=drawing.depth_axis_at / drawing.width,
        tickformat="~f",
        hoverformat=".2f",
        nticks=14,
    )


def _header_axis(drawing: Drawing, header_share: float) -> dict[str, Any]:
    return {
        "domain": [1 - header_share, 1],
        "range": [-0.55, drawing.header_rows - 0.4],  # about half a row spare at each end
        "visible": False,
        "fixedrange": True,
    }


def _traces(drawing: Drawing, ink: str) -> list[Trace]:
    """From the back to the front."""
    traces = [_grid_trace(drawing)]
    traces += _area_traces(drawing)
    traces += [_line_trace(line) for line in drawing.lines if len(line.x)]
    traces.append(_frames_trace(drawing))
    traces += [_readout_trace(readout) for readout in drawing.readouts]
    traces.append(selectable(0, drawing.top))
    traces.append(_text_trace(drawing.labels, ink))
    traces.append(_text_trace(drawing.header, ink) | _IN_HEADER)
    traces += [_line_trace(rule, width=1.5) | _IN_HEADER for rule in drawing.header_rules]
    for trace in traces:
        trace.setdefault("showlegend", False)
    return traces


def _grid_trace(drawing: Drawing) -> Trace:
    x = np.repeat(drawing.grid, 3)
    y = np.tile([drawing.top, drawing.base, np.nan], len(drawing.grid))
    return _line_trace(Line(x, y, GRID), width=1)


def _frames_trace(drawing: Drawing) -> Trace:
    top = np.array([drawing.top])
    base = np.array([drawing.base])
    outlines = [boxes(left, right, top, base) for left, right in drawing.frames]
    all_x = parted(x for x, _ in outlines)
    all_y = parted(y for _, y in outlines)
    return _line_trace(Line(all_x, all_y, MUTED), width=1)


def _area_traces(drawing: Drawing) -> list[Trace]:
    """Areas of one style are one trace: Plotly's cost is by the trace, far more than by the point."""
    groups: dict[tuple[Style, float], list[Area]] = {}
    for area in drawing.areas:
        if len(area.x):
            groups.setdefault((area.style, area.opacity), []).append(area)
    listed = list(drawing.legend)[:_MOST_LEGEND_ENTRIES]
    name_of_style = {drawing.legend[name]: name for name in listed}

    traces = []
    for (style, opacity), areas in groups.items():
        is_shading = opacity != 1
        name = "" if is_shading else name_of_style.get(style, "")
        trace = _fill(style, opacity) | legend_place(name, listed)
        trace["x"] = np.concatenate([area.x for area in areas])
        trace["y"] = np.concatenate([area.y for area in areas])
        trace["name"] = text(name[:_LONGEST_LEGEND_NAME])
        trace["showlegend"] = bool(name)
        traces.append(trace)
    return traces


def _fill(style: Style, opacity: float) -> Trace:
    alpha = f"{round(255 * opacity):02x}"
    fill = filled(style.colour + alpha)
    if style.pattern:
        fill["fillpattern"] = _PATTERNS[style.pattern] | {"fgcolor": "#222", "bgcolor": style.colour, "fgopacity": 0.5}
    return fill


def _line_trace(line: Line, width: float = 1.1) -> Trace:
    trace: Trace = {
        "type": "scatter",
        "mode": "lines",
        "x": line.x,
        "y": line.y,
        "line": {"color": line.colour or MUTED, "width": width, "dash": _DASHES.get(line.dash, "solid")},
        "hoverinfo": "skip",
    }
    if line.values is not None:
        trace["customdata"] = line.values
        trace["hoverinfo"] = "all"
        trace["hovertemplate"] = text(line.name) + ": %{customdata:.4~g}<extra></extra>"
    return trace


def _readout_trace(readout: Readout) -> Trace:
    """An unseen line down a column, broken where there is nothing to say."""
    has_text = np.array([words != "" for words in readout.texts], dtype=bool)
    x = np.full(len(readout.y), readout.x)
    y = np.where(has_text, readout.y, np.nan)
    escaped = {words: text(words) for words in set(readout.texts)}  # few are distinct
    trace = _line_trace(Line(x, y, MUTED), width=0)
    trace["text"] = [escaped[words] for words in readout.texts]
    trace["hoverinfo"] = "all"
    trace["hovertemplate"] = text(readout.name) + ": %{text}<extra></extra>"
    return trace


def _text_trace(labels: list[Text], ink: str) -> Trace:
    return {
        "type": "scatter",
        "mode": "text",
        "x": [label.x for label in labels],
        "y": [label.y for label in labels],
        "text": [text(label.text) for label in labels],
        "textposition": [_TEXT_POSITIONS[label.align] for label in labels],
        "textfont": {"size": 12, "color": [label.colour or ink for label in labels]},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
