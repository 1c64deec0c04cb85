"""A Plotly figure that fills the rest of the window, and tells Python what the hand does to it.

A kind of chart is a script in assets/ that extends `TallChart` of tall_chart.js. What it passes to `tell(name, value)`
reaches the function given here under that name.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import plotly
import plotly.graph_objects as go
import plotly.io
import streamlit as st
from plotly.offline import get_plotlyjs
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from litho_core import ASSETS
from litho_core.plots.media import Screen
from litho_core.ui import widgets

Listener = Callable[[dict[str, Any]], None]

_LIBRARY = f"plotly-{plotly.__version__}.js"
_ON_A_LAPTOP = Screen(1116, 640, scrolls=True)


def _library(_: Request) -> Response:
    return Response(
        get_plotlyjs(), headers={"Cache-Control": "private, max-age=31536000"}, media_type="text/javascript"
    )


ROUTES = [Route("/{folder:path}" + _LIBRARY, _library)]  # beside whatever page asks for it


def room(key: str) -> Screen:
    """The pixels that the chart had when it last said. It is drawn again if they turn out to be others."""
    return st.session_state.get(f"room for {key}", _ON_A_LAPTOP)


def footer() -> Any:
    """What is put in here stays in view under the chart."""
    return st.container(key="under-chart")


def show(figure: go.Figure, script: str, name: str, key: str, listeners: Mapping[str, Listener]) -> None:
    """The camera on the toolbar saves it as `name`.png. A figure wider than the window scrolls sideways."""

    def measured(size: dict[str, Any]) -> None:
        st.session_state[f"room for {key}"] = Screen(size["width"], size["height"], scrolls=True)

    def heard(event: str, listener: Listener) -> None:
        if value := st.session_state[key].get(event):
            listener(value)

    events = {"room": measured, **listeners}
    callbacks: dict[str, Any] = {f"on_{event}_change": partial(heard, event, each) for event, each in events.items()}
    data = {
        "library": _LIBRARY,
        "figure": plotly.io.to_json(widgets.themed(figure), validate=False),
        "config": widgets.chart_config(name),
        "room": room(key)._asdict() | {"ink": widgets.ink()},
        "state": dict(st.session_state.get(key) or {}),
    }
    _component(script)(key=key, data=data, **callbacks)


def fill(figure: go.Figure, name: str) -> None:
    """For a chart that has nothing to tell. A page has room for one."""
    show(figure, "whole_chart.js", name, "whole chart", {})


@cache
def _component(script: str) -> Callable[..., Any]:
    """Its styles are the page's, since Plotly keeps its own there."""
    source = "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in ("tall_chart.js", script))
    return st.components.v2.component(script.removesuffix(".js"), js=source, isolate_styles=False)
