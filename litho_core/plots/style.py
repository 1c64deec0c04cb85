"""What all figures share: the frame, and the one place where users' text is made safe for Plotly."""

import html
from base64 import b64encode
from typing import Any

import numpy as np
import plotly.graph_objects as go

Trace = dict[str, Any]
ACCENT, WRONG, MUTED = "#0f8b8d", "#e03131", "#8a8f98"
GRID = "rgba(128,128,128,0.22)"
FONT = "Source Sans, Source Sans Pro, Segoe UI, Helvetica, Arial, sans-serif"


def text(name: object) -> str:
    """Plotly reads HTML tags, %{templates} and $maths$ in any label."""
    return html.escape(str(name), quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    plain = {"gridcolor": GRID, "linecolor": GRID, "zeroline": False, "automargin": True, "minorloglabels": "complete"}
    return plain | {"title": {"text": text(title), "standoff": 8}} | options


def filled(colour: str) -> Trace:
    """Simplifying an outline would open up the parts of it that are meant to enclose nothing."""
    return {
        "type": "scatter",
        "mode": "lines",
        "line": {"width": 0, "simplify": False},
        "fill": "toself",
        "fillcolor": colour,
        "hoverinfo": "skip",
    }


def selectable(x: float, y: float) -> Trace:
    """An unseen point. Plotly offers a box or a lasso only where some trace has markers."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [x],
        "y": [y],
        "opacity": 0,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def figure(traces: list[Trace], title: str = "", height: int = 380, **layout: Any) -> go.Figure:
    """Transparent, to suit any page. Plotly's validation is skipped: it costs more than drawing."""
    frame = {
        "template": {},
        "height": height,
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": FONT, "size": 13},
        "title": {"text": text(title), "font": {"size": 15}, "x": 0, "xref": "container", "pad": {"l": 4}},
        "margin": {"l": 10, "r": 10, "t": 40 if title else 24, "b": 10},
        "legend": {"itemsizing": "constant"},
        "hoverlabel": {"namelength": -1},
    }
    return go.Figure({"data": [_packed(trace) for trace in traces], "layout": frame | layout}, _validate=False)


def _packed(trace: Trace) -> Trace:
    """Arrays in Plotly's binary form, which its own conversion takes ten times as long to reach."""
    arrays = {key: value for key, value in trace.items() if isinstance(value, np.ndarray) and len(value)}
    return trace | {
        key: {"dtype": "f4", "bdata": b64encode(each.astype("<f4").tobytes()).decode()} for key, each in arrays.items()
    }
