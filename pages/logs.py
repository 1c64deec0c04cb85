"""One well's tracks."""

from functools import partial

import pandas as pd
import streamlit as st

from litho_core.project.snapshot import Snapshot
from litho_core.tasks import change_display, draw_logs
from litho_core.ui import log_view, session, widgets
from litho_core.wells.intervals import Intervals
from litho_core.wells.quality import FLAGS
from litho_core.wells.settings import Scale

TRACK_COLUMNS = {"Track": "Int64", "Curve": "str", "Left": float, "Right": float, "Logarithmic": bool}


def tracks_as_table(snapshot: Snapshot) -> pd.DataFrame:
    rows = []
    for number, track in enumerate(draw_logs.layout_of(snapshot), 1):
        for scale in track:
            fits_the_well = scale.left == scale.right
            left, right = (None, None) if fits_the_well else (scale.left, scale.right)
            rows.append((number, scale.curve, left, right, scale.logarithmic))
    return pd.DataFrame(rows, columns=list(TRACK_COLUMNS)).astype(TRACK_COLUMNS)


def tracks_in(table: pd.DataFrame) -> list[tuple[Scale, ...]]:
    table = table.dropna(subset="Curve")
    lacks_an_end = table[["Left", "Right"]].isna().any(axis=1)
    table.loc[lacks_an_end, ["Left", "Right"]] = 0.0
    return [
        tuple(Scale(row.Curve, row.Left, row.Right, row.Logarithmic is True) for row in track.itertuples())
        for _, track in table.groupby("Track", dropna=False)
    ]


def edit_tracks(snapshot: Snapshot) -> None:
    edited = st.data_editor(
        tracks_as_table(snapshot),
        num_rows="dynamic",
        hide_index=True,
        height=300,
        width=520,
        column_config={"Curve": st.column_config.SelectboxColumn(options=list(snapshot.curves))},
    )
    st.caption("Curves with one number share a track. Leave Left and Right empty for a scale that fits the well.")
    with widgets.row():
        added = st.selectbox("Add a track", snapshot.curves, None, placeholder="Curve", width=170)
        if st.button("Apply", type="primary"):
            tracks = tracks_in(edited)
            if added:
                tracks.append((Scale(added, 0, 0, snapshot.curves[added].logarithmic),))
            change_display.set_tracks(snapshot.project, tracks)
            st.rerun()
        if st.button("Standard layout"):
            change_display.set_tracks(snapshot.project, [])
            st.rerun()


def choose_what_to_show(snapshot: Snapshot) -> tuple[bool, list[str]]:
    """Whether to show the quality flags, and which other label sets."""
    unit = st.segmented_control("Depth unit", ["m", "ft"], default=snapshot.depth_unit, required=True)
    if unit != snapshot.depth_unit:
        change_display.set_depth_unit(snapshot.project, unit)
        st.rerun()
    flags = st.toggle("Quality flags", True, help=widgets.glossary(FLAGS))
    others = [each for each in snapshot.label_sets.values() if each.name != snapshot.preparation.label_set]
    by_models = [each.name for each in others if each.source == "model"]
    sets = widgets.choose_some("Other label sets", [each.name for each in others], f"other sets {by_models}", by_models)
    return flags, sets


def lassoed_in(well: str) -> Intervals:
    ranges = st.session_state.get("lassoed", ())
    return Intervals.of((top, base, "lassoed") for name, top, base in ranges if name == well)


def main() -> None:
    snapshot = session.snapshot_with_logs()
    with widgets.row():
        well, window = log_view.pick_view(snapshot)
        with st.popover("Tracks", key="tracks", on_change="rerun") as popover:
            if popover.open:
                edit_tracks(snapshot)
        with st.popover("Show"):
            flags, sets = choose_what_to_show(snapshot)
        log_view.correction_form(snapshot, well, window)
        selected = lassoed_in(well.name)
        draw = partial(draw_logs.log_display, snapshot, well, window, other_sets=sets, flags=flags, selected=selected)
        with st.popover("Print"):
            log_view.print_form(well.name, window, partial(draw, for_paper=True))
    log_view.show_log(draw(), well.name, 620)
    st.caption("Drag down the tracks to choose a depth window. The page's address links to this view.")


main()
