"""One well's tracks."""

from functools import partial

import pandas as pd
import streamlit as st

from litho_core.project import catalogue
from litho_core.tasks import displays, preparing
from litho_core.ui import log_view, session, widgets
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.quality import FLAGS
from litho_core.wells.settings import Scale


def edit_tracks() -> None:
    rows = [
        (
            number,
            scale.curve,
            *((scale.left, scale.right) if scale.left != scale.right else (None, None)),
            scale.logarithmic,
        )
        for number, track in enumerate(displays.layout_of(data), 1)
        for scale in track
    ]
    kinds = {"Track": "Int64", "Curve": "str", "Left": float, "Right": float, "Logarithmic": bool}
    edited = st.data_editor(
        pd.DataFrame(rows, columns=list(kinds)).astype(kinds),
        num_rows="dynamic",
        hide_index=True,
        height=300,
        width=520,
        column_config={"Curve": st.column_config.SelectboxColumn(options=list(data.curves))},
    ).dropna(subset="Curve")
    st.caption("Curves with one number share a track. Leave Left and Right empty for a scale that fits the well.")
    with widgets.row():
        added = st.selectbox("Add a track", data.curves, None, placeholder="Curve", width=170)
        if st.button("Apply", type="primary"):
            edited.loc[edited[["Left", "Right"]].isna().any(axis=1), ["Left", "Right"]] = 0.0
            tracks = [
                tuple(Scale(each.Curve, each.Left, each.Right, each.Logarithmic is True) for each in own.itertuples())
                for _, own in edited.groupby("Track", dropna=False)
            ]
            if any(
                s.logarithmic and s.left != s.right and min(s.left, s.right) <= 0 for track in tracks for s in track
            ):
                raise Refusal("Both ends of a logarithmic scale must be above zero.")
            tracks += [(Scale(added, 0, 0, data.curves[added].logarithmic),)] if added else []
            preparing.set_display(data.project, "Change the tracks", tracks=tuple(tracks))
            st.rerun()
        if st.button("Standard layout"):
            preparing.set_display(data.project, "Reset the tracks", tracks=())
            st.rerun()


data = session.data_with_logs()
with widgets.row():
    well, window = log_view.pick_view(data)
    with st.popover("Tracks", key="tracks", on_change="rerun") as popover:
        if popover.open:
            edit_tracks()
    with st.popover("Show"):
        unit = st.segmented_control("Depth unit", ["m", "ft"], default=data.settings.depth_unit, required=True)
        if unit != data.settings.depth_unit:
            preparing.set_display(data.project, f"Show depth in {unit}", depth_unit=unit)
            st.rerun()
        flags = st.toggle(
            "Quality flags", True, help="  \n".join(f"{name}: {meaning}" for name, meaning in FLAGS.items())
        )
        others = {
            each.name: each.source for each in catalogue.label_sets(data.project) if each.name != data.how.label_set
        }
        usual = [name for name, source in others.items() if source == "model"]
        sets = widgets.choose_some("Other label sets", list(others), f"other sets {usual}", usual)
    log_view.correction_form(data, well, window)
    lassoed = Intervals.of(
        (top, base, "lassoed") for name, top, base in st.session_state.get("lassoed", ()) if name == well.name
    )
    draw = partial(displays.log_display, data, well, window, other_sets=sets, flags=flags, selected=lassoed)
    with st.popover("Print"):
        log_view.print_form(well.name, window, partial(draw, for_paper=True))
log_view.show_log(draw(), well.name, 620)
st.caption("Drag down the tracks to choose a depth window. The page's address links to this view.")
