"""What all figures share: the frame, and the one place where users' text is made safe for Plotly."""

import html
from typing import Any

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


def figure(traces: list[Trace], title: str = "", height: int = 380, **layout: Any) -> go.Figure:
    """Transparent, so that it suits a light or a dark page. Plotly's validation is skipped: it costs more than drawing."""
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
    return go.Figure({"data": traces, "layout": frame | layout}, _validate=False)
