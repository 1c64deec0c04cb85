"""Draw a log display with Plotly. The tracks share one pair of axes, which is quick and gives them one hover."""

import numpy as np
import plotly.graph_objects as go

from litho_core.plots.drawing import Area, Drawing, Line, Text, boxes
from litho_core.plots.style import GRID, MUTED, Trace, axis, figure, filled, selectable, text
from litho_core.wells.classes import Style

_PATTERNS: dict[str, Trace] = {
    "dots": {"shape": ".", "size": 6, "solidity": 0.12},
    "dashes": {"path": "M0,2H6V2.8H0ZM6,7H12V7.8H6Z", "size": 12},
    "bricks": {"path": "M0,0H14V.7H0ZM0,7H14V7.7H0ZM3,0H3.7V7H3ZM10,7H10.7V14H10Z", "size": 14},
    "slants": {"shape": "/", "size": 8, "solidity": 0.12},
    "backslants": {"shape": "\\", "size": 8, "solidity": 0.12},
    "crosses": {"shape": "x", "size": 9, "solidity": 0.16},
}
_ROW_PIXELS, _USUAL_WIDTH = 17, 1080


def _fill(style: Style, opacity: float) -> Trace:
    fill = filled(f"{style.colour}{round(255 * opacity):02x}")
    if style.pattern:
        fill["fillpattern"] = _PATTERNS[style.pattern] | {"fgcolor": "#222", "bgcolor": style.colour, "fgopacity": 0.5}
    return fill


def _line(line: Line, width: float = 1.1, **more: object) -> Trace:
    dash = {"dash": "4px,2px", "dot": "2px,2px", "dashdot": "6px,2px,2px,2px"}.get(line.dash, "solid")
    trace: Trace = {"type": "scatter", "mode": "lines", "x": line.x, "y": line.y, "hoverinfo": "skip"}
    if line.values is not None:
        hover = f"{text(line.name)}: %{{customdata:.4~g}}<extra></extra>"
        trace |= {"customdata": line.values, "hovertemplate": hover, "hoverinfo": "all"}
    return trace | {"line": {"color": line.colour or MUTED, "width": width, "dash": dash}} | more


def _words(words: list[Text], ink: str, **more: object) -> Trace:
    side = {"left": "middle right", "center": "middle center", "right": "middle left"}
    return {
        "type": "scatter", "mode": "text", "hoverinfo": "skip", "cliponaxis": False,
        "x": [each.x for each in words], "y": [each.y for each in words], "text": [text(each.text) for each in words],
        "textposition": [side[each.align] for each in words],
        "textfont": {"size": 12, "color": [each.colour or ink for each in words]},
    } | more  # fmt: skip


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.r_[part, np.nan] for part in parts] or [[]])


def on_screen(drawing: Drawing, height: int = 640, ink: str = "#31333f") -> go.Figure:
    ends = np.array([drawing.top, drawing.base])
    grid = Line(np.repeat(drawing.grid, 3), np.tile([*ends, np.nan], len(drawing.grid)), GRID)
    frames = [boxes(left, right, ends[:1], ends[1:]) for left, right in drawing.frames]
    traces = [_line(grid, 1)]
    # Areas of one style are one trace: Plotly's cost is by the trace, far more than by the point.
    groups: dict[tuple[Style, float], list[Area]] = {}
    for area in (area for area in drawing.areas if len(area.x)):
        groups.setdefault((area.style, area.opacity), []).append(area)
    names = {style: name for name, style in list(drawing.legend.items())[:30]}
    for (style, opacity), areas in groups.items():
        x, y = np.concatenate([area.x for area in areas]), np.concatenate([area.y for area in areas])
        name = names.pop(style, "") if opacity == 1 else ""
        traces.append(_fill(style, opacity) | {"x": x, "y": y, "name": text(name[:40]), "showlegend": bool(name)})
    traces += [_line(line) for line in drawing.lines if len(line.x)]
    traces.append(_line(Line(_joined([x for x, _ in frames]), _joined([y for _, y in frames]), MUTED), 1))
    for each in drawing.readouts:
        said = np.flatnonzero([bool(words) for words in each.texts])
        escaped = {words: text(words) for words in set(each.texts)}
        y = np.where(np.isin(np.arange(len(each.y)), said), each.y, np.nan)
        trace = _line(Line(np.full(len(y), each.x), y, MUTED), 0, text=[escaped[words] for words in each.texts])
        traces.append(trace | {"hoverinfo": "all", "hovertemplate": f"{text(each.name)}: %{{text}}<extra></extra>"})
    traces.append(selectable(0, drawing.top))
    traces += [_words(drawing.labels, ink), _words(drawing.header, ink, yaxis="y2")]
    traces += [_line(rule, 1.5, yaxis="y2") for rule in drawing.header_rules]
    traces = [{"showlegend": False} | trace for trace in traces]
    # Leaving room for the legend spares Plotly from drawing everything twice to make it.
    in_a_row = _USUAL_WIDTH // (50 + 6.5 * min(max(map(len, drawing.legend), default=0), 40))
    foot = 24 + 20 * min(int(np.ceil(len(drawing.legend) / in_a_row)), 6)
    header = drawing.header_rows * _ROW_PIXELS / (height - foot - 24)
    depth = axis(
        range=[drawing.base, drawing.top], domain=[0, 1 - header - 0.005], anchor="free", automargin=False,
        position=drawing.depth_axis_at / drawing.width, tickformat="~f", hoverformat=".2f", nticks=14,
    )  # fmt: skip
    return figure(
        traces,
        height=height,
        xaxis={"range": [-0.005, drawing.width], "visible": False, "fixedrange": True},
        yaxis=depth,
        yaxis2={
            "domain": [1 - header, 1],
            "range": [-0.55, drawing.header_rows - 0.4],
            "visible": False,
            "fixedrange": True,
        },
        hovermode="y unified",
        hoverdistance=4,
        dragmode="select",
        selectdirection="v",
        margin={"l": 2, "r": 2, "t": 24, "b": foot},
        legend={
            "orientation": "h",
            "y": -0.01,
            "yanchor": "top",
            "itemclick": False,
            "itemdoubleclick": False,
            "traceorder": "normal",
        },
    )
