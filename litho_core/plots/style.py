"""What all figures share: the frame, and the one place where users' text is made safe for Plotly."""

import html
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from litho_core.wells.colours import PALETTE

Trace = dict[str, Any]

ACCENT = "#0f8b8d"
WRONG = "#e03131"
MUTED = "#8a8f98"
GRID = "rgba(128,128,128,0.22)"
TRANSPARENT = "rgba(0,0,0,0)"
FONT = "Source Sans, Source Sans Pro, Segoe UI, Helvetica, Arial, sans-serif"


def text(name: object) -> str:
    """Plotly reads HTML tags, %{templates} and $maths$ in any label."""
    without_tags = html.escape(str(name), quote=False)
    return without_tags.replace("%{", "%&#123;").replace("$", "&#36;")


def palette_colour(number: int) -> str:
    return PALETTE[number % len(PALETTE)]


def legend_place(name: object, order: Iterable[str]) -> Trace:
    """What puts a trace at its name's place in the legend, whenever it is drawn. Names not in `order` come last."""
    for place, listed in enumerate(order, start=1):
        if listed == name:
            return {"legendrank": place}
    return {}


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "gridcolor": GRID,
        "linecolor": GRID,
        "zeroline": False,
        "automargin": True,
        "minorloglabels": "complete",
        "title": {"text": text(title), "standoff": 8},
        **options,
    }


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


class PlainFigure(go.Figure):
    """A Plotly figure that keeps its traces as plain dicts, since Plotly's checking of them costs more than drawing.

    Streamlit and Plotly's own writers all take a figure through `to_dict`. The traces are there, and not in `data`.
    """

    def __init__(self, content: dict[str, Any]) -> None:
        super().__init__(layout=content["layout"])
        self._plain_traces = content["data"]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"data": [dict(trace) for trace in self._plain_traces]}


def figure(traces: list[Trace], title: str = "", height: int = 380, **layout: Any) -> go.Figure:
    """Transparent, to suit any page."""
    frame = {
        "template": {},
        "height": height,
        "paper_bgcolor": TRANSPARENT,
        "plot_bgcolor": TRANSPARENT,
        "font": {"family": FONT, "size": 13},
        "title": {"text": text(title), "font": {"size": 15}, "x": 0, "xref": "container", "pad": {"l": 4}},
        "margin": {"l": 10, "r": 10, "t": 40 if title else 24, "b": 10},
        "legend": {"itemsizing": "constant"},
        "hoverlabel": {"namelength": -1},
    }
    return PlainFigure({"data": [_packed(trace) for trace in traces], "layout": frame | layout})


def _packed(trace: Trace) -> Trace:
    """Arrays in Plotly's binary form, which its own conversion takes ten times as long to reach."""
    packed = dict(trace)
    for key, value in trace.items():
        if isinstance(value, np.ndarray) and len(value):
            single_floats = value.astype("<f4").tobytes()
            packed[key] = {"dtype": "f4", "bdata": b64encode(single_floats).decode()}
    return packed
