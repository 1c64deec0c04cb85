"""The well and depth window in view, shared by the pages that show a log and kept in the address for links."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from litho_core.plots.drawing import Drawing
from litho_core.plots.screen import on_screen
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import draw_logs, edit_labels
from litho_core.ui import session, widgets
from litho_core.ui.depth_window import in_view, look_at
from litho_core.wells.names import file_name
from litho_core.wells.prepared_well import DepthRange, PreparedWell
from litho_core.wells.units import from_metres, to_metres

_SCALES = (200, 500, 1000, 2000, 5000)
_LONGEST_PRINT = 4.9  # metres of paper


def pick_view(snapshot: Snapshot) -> tuple[PreparedWell, DepthRange]:
    """The well, typed depths and jumps. Call it within a row."""
    if in_view()[0] not in snapshot.logged:
        look_at((snapshot.labelled or snapshot.logged)[0])
    name, chosen = in_view()
    well = session.well(snapshot, name)
    window = chosen or draw_logs.cored_window(well)
    unit = snapshot.depth_unit
    jumps = _jumps(well)
    state = st.session_state

    def typed() -> None:
        top, base = sorted(to_metres(np.array([state["top"], state["base"]]), unit).tolist())
        look_at(name, (top, base))

    def jumped() -> None:
        look_at(name, jumps.get(state["jump"]))

    state["well"] = name
    state["jump"] = None
    state["top"], state["base"] = from_metres(np.array(window), unit).round(2).tolist()
    st.selectbox("Well", snapshot.logged, key="well", on_change=lambda: look_at(state["well"]), width=220)
    st.number_input(f"Top ({unit})", key="top", step=1.0, on_change=typed, width=100)
    st.number_input(f"Base ({unit})", key="base", step=1.0, on_change=typed, width=100)
    st.selectbox("Go to", jumps, None, key="jump", placeholder="Formation", on_change=jumped, width=150)
    _put_in_address(name, chosen)
    return well, window


def _jumps(well: PreparedWell) -> dict[str, DepthRange]:
    logged = draw_logs.whole_well(well)
    jumps = {"Whole well": logged}
    if len(well.labels):
        jumps["Cored interval"] = draw_logs.cored_window(well)
    return jumps | {f"Top {zone}": (top, base) for top, base, zone in well.formations.within(*logged)}


def _put_in_address(well: str, window: DepthRange | None) -> None:
    link = {key: value for key, value in st.query_params.items() if key == "project"}
    link["well"] = well
    if window:
        link |= {"top_m": f"{window[0]:.2f}", "base_m": f"{window[1]:.2f}"}
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


def show_log(drawing: Drawing, well: str, height: int) -> None:
    """Dragging down the tracks chooses a depth window."""
    drags = st.session_state.get("drags", 0)

    def dragged() -> None:
        for box in st.session_state[f"log {drags}"].selection.box[:1]:
            top, base = sorted(to_metres(np.array(box["y"]), drawing.unit).tolist())
            look_at(well, (top, base))
            st.session_state["drags"] = drags + 1  # a new chart, without the selection

    figure = on_screen(drawing, height, widgets.ink())
    widgets.chart(figure, well, key=f"log {drags}", on_select=dragged, selection_mode="box")


def correction_form(snapshot: Snapshot, well: PreparedWell, window: DepthRange) -> None:
    with st.popover("Correct"):
        top, base = from_metres(np.array(window), snapshot.depth_unit)
        st.write(f"Call the whole window, {top:.2f} to {base:.2f} {snapshot.depth_unit}:")
        name = st.selectbox(
            "Class", snapshot.class_names, None, accept_new_options=True, placeholder="Choose or type a class"
        )
        st.caption("Models learn from a correction when retrained, but are scored only against the core as imported.")
        if st.button("Save the correction", disabled=not name, type="primary") and name:
            edit_labels.correct(snapshot.project, name, well.name, *window)
            st.rerun()


def print_form(well: str, window: DepthRange, draw: Callable[[], Drawing], remark: str = "") -> None:
    """`remark` goes into the page's title."""
    st.markdown("**Composite log of this window, at true scale**")
    scales = [each for each in _SCALES if (window[1] - window[0]) / each < _LONGEST_PRINT] or [200_000]
    scale = st.segmented_control("Scale", scales, default=scales[0], required=True, format_func="1\\:{}".format)

    def printed(kind: str) -> bytes:
        from litho_core.plots.paper import on_paper

        return on_paper(draw(), f"{well} ({remark})" if remark else well, scale, kind)

    with widgets.row():
        widgets.download("PDF", partial(printed, "pdf"), f"{file_name(well)}_composite.pdf")
        widgets.download("PNG", partial(printed, "png"), f"{file_name(well)}_composite.png")
