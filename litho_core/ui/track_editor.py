"""Which curves are on which track, and on what scale."""

import streamlit as st

from litho_core.project.snapshot import Snapshot
from litho_core.tasks import change_display, draw_logs
from litho_core.tasks.change_display import TrackRow
from litho_core.ui import widgets
from litho_core.ui.presses import acts
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal

_WIDTHS = {"Track": 60, "Curve": 170, "Left": 85, "Right": 85, "Log": 34}
_MOST_ROWS_UNSCROLLED = 7
_LIST_HEIGHT = 288  # pixels


def show(snapshot: Snapshot, well: PreparedWell) -> None:
    """Every widget's key changes with the project, so that what has been applied is not applied again."""
    rows = change_display.as_rows(draw_logs.layout_of(snapshot, well))
    stamp = f"{snapshot.revision} {well.name}"
    with st.form(f"tracks {stamp}", border=False, width=560, enter_to_submit=False):
        with _line():
            for heading, width in _WIDTHS.items():
                st.caption(heading, width=width)
        scrolls = len(rows) > _MOST_ROWS_UNSCROLLED
        with st.container(height=_LIST_HEIGHT if scrolls else "content", border=False, gap="xxsmall"):
            edited = [_edit_row(snapshot, row, f"{stamp} {number}") for number, row in enumerate(rows)]
        more = f"Scroll for all {len(rows)}. " if scrolls else ""
        note = st.empty()
        note.caption(f"{more}Curves with one number share a track. An empty end fits the well.")
        with widgets.row():
            added = st.selectbox(
                "Add a track", snapshot.curves, None, placeholder="Curve", key=f"add {stamp}", width=170
            )
            is_applied = acts("Apply", submits_form=True, type="primary")
            is_reset = acts("Standard layout", submits_form=True)
    kept = [row for row in edited if row]
    if is_reset:
        change_display.set_tracks(snapshot.project, [])
        st.rerun()
    if is_applied or len(kept) < len(rows):
        if added:
            last = max((row.track for row in kept), default=0)
            kept.append(TrackRow(last + 1, added, None, None, snapshot.curves[added].logarithmic))
        try:
            change_display.set_tracks(snapshot.project, change_display.as_tracks(kept, well))
        except Refusal as refusal:
            note.error(widgets.plain(refusal))
        else:
            st.rerun()


def _line() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def _edit_row(snapshot: Snapshot, row: TrackRow, key: str) -> TrackRow | None:
    """None if it is being removed."""

    def cell(heading: str) -> dict:
        label = f"{heading} of {widgets.plain(row.curve)}"
        return {"label": label, "label_visibility": "collapsed", "key": f"{heading} {key}", "width": _WIDTHS[heading]}

    curves = list(dict.fromkeys([*snapshot.curves, row.curve]))
    with _line():
        edited = TrackRow(
            st.number_input(min_value=1, value=row.track, **cell("Track")),
            st.selectbox(options=curves, index=curves.index(row.curve), **cell("Curve")),
            _end(row.left, cell("Left")),
            _end(row.right, cell("Right")),
            st.checkbox(value=row.logarithmic, **cell("Log")),
        )
        is_removed = acts("Remove", submits_form=True, key=f"remove {key}", type="tertiary", icon=":material/delete:")
    return None if is_removed else edited


def _end(value: float | None, options: dict) -> float | None:
    """A box can be emptied only if it starts empty, so its value goes in by the session."""
    st.session_state.setdefault(options["key"], value)
    return st.number_input(value=None, step=1e-6, format="%g", placeholder="Fit", **options)
