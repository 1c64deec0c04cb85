"""Move a well's core against its logs, seeing the result before it is made."""

from functools import partial

import streamlit as st

from litho_core.plots import charts
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import list_settings, shift_core
from litho_core.tasks.draw_shift import shift_display, window_on_run
from litho_core.tasks.shift_core import ShiftMatch
from litho_core.ui import in_force, log_view, session, tall_chart, widgets
from litho_core.ui.presses import acts
from litho_core.ui.widgets import plain
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Shift
from litho_core.wells.units import from_metres, to_metres

_CHART = "shifted core"


def show(snapshot: Snapshot) -> None:
    label_set = snapshot.preparation.label_set
    wells = [name for name in snapshot.logged if label_set in snapshot.entries[name].label_sets]
    if not wells:
        st.info("No well has both logs and labels.")
        return
    controls, tracks = st.columns([2, 3], gap="medium")
    with controls:
        shift = _choose_and_shift(snapshot, wells)
        in_force.show(list_settings.shifts(snapshot))
    if shift:
        with tracks:
            _show_tracks(snapshot, shift)


def _show_tracks(snapshot: Snapshot, shift: Shift) -> None:
    """Each core run keeps the window that it was moved to, while distances are tried."""
    key = f"window on {shift.well} {shift.top} {shift.base}"
    window = st.session_state.get(key) or window_on_run(snapshot, shift)
    drawing = shift_display(snapshot, shift, window, tall_chart.room(_CHART))
    log_view.show_display(drawing, f"{shift.well} depth shift", _CHART, partial(st.session_state.__setitem__, key))


def _choose_and_shift(snapshot: Snapshot, wells: list[str]) -> Shift | None:
    """Returns the shift that the boxes describe, if they describe one."""
    unit = snapshot.depth_unit
    with widgets.row():
        well = widgets.choose("Well", wells, "shifted well")
        top = st.number_input(f"Run from ({unit})", value=None, placeholder="Top", width=110, key=f"run top {well}")
        base = st.number_input(f"to ({unit})", value=None, placeholder="Base", width=110, key=f"run base {well}")
    run = shift_core.depth_range(top, base, unit)
    try:
        shift_core.checked(snapshot, Shift(well, 0, *run))
    except Refusal as refusal:
        st.warning(plain(refusal))
        return None
    match = session.remembered(snapshot, partial(_match, snapshot, well, *run), "shift", well, run)
    now = shift_core.distance_in_force(snapshot, well, *run)
    with widgets.row():
        metres = _choose_distance(f"distance {well} {run} {snapshot.revision}", now, match, unit)
        shift = Shift(well, metres, *run)
        is_in_force = shift in snapshot.preparation.shifts
        changes_nothing = is_in_force or shift_core.shifts_with(snapshot, shift) == snapshot.preparation.shifts
        if acts("Shift the core", type="primary", disabled=changes_nothing):
            shift_core.shift_core(snapshot.project, shift)
            st.rerun()
    if is_in_force:
        remarks = shift_core.covered_core(snapshot, well, snapshot.preparation.shifts)
    else:
        remarks = shift_core.overlaps(snapshot, shift)
    if remarks:
        st.warning(widgets.lines(remarks))
    if match:
        tried, chosen = from_metres(match.metres, unit), float(from_metres(metres, unit))
        widgets.chart(charts.shift_match(tried, match.explained, chosen, unit), "depth match")
    st.caption(match.describe(unit) if match else "A shift is suggested only for core of two classes or more.")
    return shift


def _match(snapshot: Snapshot, well: str, top: float, base: float) -> ShiftMatch | None:
    try:
        return shift_core.suggest_shift(snapshot, well, top, base)
    except Refusal:
        return None


def _choose_distance(key: str, now: float | None, match: ShiftMatch | None, unit: str) -> float:
    """In metres. The box starts at the shift in force, or else at the suggestion."""

    def in_box(metres: float) -> float:
        return round(float(from_metres(metres, unit)), 2)

    best = match.best if match else 0.0
    st.session_state.setdefault(key, in_box(best if now is None else now))
    typed = st.number_input(f"Move the core down by ({unit})", step=0.1, key=key, width=190)
    if match and typed != in_box(best):
        st.button("Best", on_click=st.session_state.update, args=({key: in_box(best)},), help="Take the suggestion.")
    if now is not None and typed == in_box(now):
        return now  # the box rounds it
    return float(to_metres(typed, unit))
