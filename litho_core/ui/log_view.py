"""The well and depth window in view, shared by the pages that show a log and kept in the address for links."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import streamlit as st

from litho_core.plots.drawing import Drawing
from litho_core.plots.screen import on_screen
from litho_core.tasks import displays, preparing
from litho_core.tasks.data import Data
from litho_core.tasks.displays import Window
from litho_core.ui import session, widgets
from litho_core.wells.names import file_name
from litho_core.wells.units import from_metres, to_metres
from litho_core.wells.well import PreparedWell


def look_at(well: str, window: Window | None = None) -> None:
    st.session_state["view"] = well, window if window and 0 < window[1] - window[0] < 1e6 else None


def in_view() -> tuple[str, Window | None]:
    """The well, and the depth window if one has been chosen."""
    if "view" not in st.session_state:
        link = st.query_params
        look_at(link.get("well", ""))
        with suppress(KeyError, ValueError):
            look_at(link["well"], (float(link["top_m"]), float(link["base_m"])))
    return st.session_state["view"]


def pick_view(data: Data) -> tuple[PreparedWell, Window]:
    """The well, typed depths and jumps. Call it within a row."""
    name, chosen = in_view()
    if name not in data.logged:
        look_at(name := (data.labelled or data.logged)[0], chosen := None)
    well, unit, state = session.well(data, name), data.settings.depth_unit, st.session_state
    window = chosen or displays.cored_window(well)
    logged = displays.whole_well(well)
    jumps = {"Whole well": logged} | ({"Cored interval": displays.cored_window(well)} if len(well.labels) else {})
    jumps |= {f"Top {zone}": (top, base) for top, base, zone in well.formations.within(*logged)}

    def typed() -> None:
        top, base = sorted(to_metres(np.array([state["top"], state["base"]]), unit).tolist())
        look_at(name, (top, base))

    state["well"], state["jump"] = name, None
    state["top"], state["base"] = from_metres(np.array(window), unit).round(2).tolist()
    st.selectbox("Well", data.logged, key="well", on_change=lambda: look_at(state["well"]), width=220)
    st.number_input(f"Top ({unit})", key="top", step=1.0, on_change=typed, width=100)
    st.number_input(f"Base ({unit})", key="base", step=1.0, on_change=typed, width=100)
    st.selectbox(
        "Go to",
        jumps,
        None,
        key="jump",
        placeholder="Formation",
        width=150,
        on_change=lambda: look_at(name, jumps.get(state["jump"])),
    )
    link = {"well": name} | ({"top_m": f"{chosen[0]:.2f}", "base_m": f"{chosen[1]:.2f}"} if chosen else {})
    link = {key: value for key, value in st.query_params.items() if key == "project"} | link
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)
    return well, window


def show_log(drawing: Drawing, well: str, height: int) -> None:
    """Dragging down the tracks chooses a depth window."""
    drags = st.session_state.get("drags", 0)

    def dragged() -> None:
        if boxes := st.session_state[f"log {drags}"].selection.box:
            top, base = sorted(to_metres(np.array(boxes[0]["y"]), drawing.unit).tolist())
            look_at(well, (top, base))
            st.session_state["drags"] = drags + 1  # a new chart, without the selection

    figure = on_screen(drawing, height, widgets.ink())
    widgets.chart(figure, well, key=f"log {drags}", on_select=dragged, selection_mode="box")


def correction_form(data: Data, well: PreparedWell, window: Window) -> None:
    with st.popover("Correct"):
        top, base = from_metres(np.array(window), data.settings.depth_unit)
        st.write(f"Call the whole window, {top:.2f} to {base:.2f} {data.settings.depth_unit}:")
        label = st.selectbox("Class", data.classes, None, accept_new_options=True, placeholder="Choose or type a class")
        st.caption("Models learn from a correction when retrained, but are scored only against the core as imported.")
        if st.button("Save the correction", disabled=not label, type="primary"):
            preparing.relabel(data, label or "", ranges=[(well.name, *window)])
            st.rerun()


def print_form(well: str, window: Window, draw: Callable[[], Drawing]) -> None:
    st.markdown("**Composite log of this window, at true scale**")
    scales = [each for each in (200, 500, 1000, 2000, 5000) if (window[1] - window[0]) / each < 4.9] or [200_000]
    scale = st.segmented_control(
        "Scale", scales, default=scales[0], required=True, format_func=lambda each: f"1\\:{each}"
    )

    def on_paper(kind: str) -> bytes:
        from litho_core.plots.paper import on_paper

        return on_paper(draw(), well, scale, kind)

    with widgets.row():
        widgets.download("PDF", lambda: on_paper("pdf"), f"{file_name(well)}_composite.pdf")
        widgets.download("PNG", lambda: on_paper("png"), f"{file_name(well)}_composite.png")
