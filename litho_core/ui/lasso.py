"""The samples that were lassoed on a crossplot: where they are, and what can be done with them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from litho_core.plots.cloud import Cloud, Outline
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data, edit_labels, pick_samples
from litho_core.ui import depth_window, session, widgets
from litho_core.ui.presses import acts
from litho_core.wells.intervals import Intervals
from litho_core.wells.settings import Range
from litho_core.wells.units import from_metres
from litho_core.wells.wording import counted

_RANGES = "lassoed"  # the tracks read these too
_DRAWN = "lasso as drawn"
_SPLIT = "revision after the split"
# In pixels.
_PANEL_WIDTH = 320
_BESIDE_THE_LIST = 335
_SHORTEST_LIST = 140


@dataclass(frozen=True)
class _Drawn:
    curves: tuple[str, str]
    outline: Outline


def catch(snapshot: Snapshot, cloud: Cloud, outline: Outline, among: np.ndarray) -> None:
    """It holds the rock and not the readings, so it lasts through a change of axes or of settings."""
    rows = cloud.table.index[cloud.inside(outline) & among].to_numpy()
    if not len(rows):
        st.toast("There are no samples inside that lasso.")
    st.session_state[_RANGES] = describe_data.ranges_of(session.samples(snapshot), rows)
    st.session_state[_DRAWN] = _Drawn((cloud.x.name, cloud.y.name), outline)


def clear() -> None:
    st.session_state.pop(_RANGES, None)
    st.session_state.pop(_DRAWN, None)


def ranges(snapshot: Snapshot) -> list[Range]:
    """Without any well that has gone since."""
    logged = set(snapshot.logged)
    return [each for each in st.session_state.get(_RANGES, ()) if each[0] in logged]


def holds(snapshot: Snapshot, table: pd.DataFrame) -> np.ndarray:
    by_well: dict[str, list[tuple[float, float, str]]] = {}
    for well, top, base in ranges(snapshot):
        by_well.setdefault(well, []).append((top, base, "lassoed"))
    return np.asarray(pick_samples.labels_at(table, {well: Intervals.of(own) for well, own in by_well.items()}) != "")


def outline_on(cloud: Cloud, lassoed: np.ndarray) -> Outline | None:
    """The lasso as it was drawn, if it still goes round its samples on this plot."""
    drawn: _Drawn = st.session_state[_DRAWN]
    if drawn.curves == (cloud.x.name, cloud.y.name):
        outline = drawn.outline
    elif drawn.curves == (cloud.y.name, cloud.x.name):
        outline = drawn.outline[::-1]
    else:
        return None
    return outline if cloud.inside(outline)[lassoed].all() else None


def show(snapshot: Snapshot, height: float) -> None:
    """Beside a plot of this height, in pixels."""
    table = session.samples(snapshot)
    held = ranges(snapshot)
    samples = table.loc[holds(snapshot, table), ["Well", "Class"]]
    by_well = samples["Well"].value_counts()
    by_well = by_well[by_well > 0]
    with st.container(width=_PANEL_WIDTH, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{counted(len(samples), 'sample')} in {counted(len(by_well), 'well')}**", width="stretch")
            st.button("Clear", type="tertiary", icon=":material/close:", on_click=clear)
        titles = {"": "All wells"} | {well: f"{well} ({count:,})" for well, count in by_well.items()}
        well = st.selectbox("Lassoed in", titles, format_func=titles.__getitem__, label_visibility="collapsed")
        if st.button("See the lassoed samples on the tracks", icon=":material/ssid_chart:", width="stretch"):
            in_view, _ = depth_window.in_view()
            _open_on_tracks(held, well or (in_view if in_view in by_well else str(by_well.idxmax())))
        listed = [each for each in held if well in ("", each[0])]
        _list_ranges(listed, snapshot.depth_unit, max(round(height) - _BESIDE_THE_LIST, _SHORTEST_LIST))
        _offer_splitting(snapshot, held, samples["Class"].value_counts())


def _open_on_tracks(held: list[Range], well: str) -> None:
    own = [(top, base) for name, top, base in held if name == well]
    depth_window.look_at(well, depth_window.with_margin(own[0][0], own[-1][1]))
    st.switch_page(session.page("logs"))


def _list_ranges(held: list[Range], unit: str, height: int) -> None:
    wells, tops, bases = zip(*held, strict=True)
    ends = {f"Top ({unit})": from_metres(np.array(tops), unit), f"Base ({unit})": from_metres(np.array(bases), unit)}
    st.caption(f"{counted(len(held), 'depth range')}. Click one to open it.")
    listing = pd.DataFrame({"Well": wells, **ends})
    picked = widgets.table(listing, "lassoed ranges", 2, height=height, on_select="rerun", selection_mode="single-cell")
    for row, _ in picked.selection.cells:
        depth_window.open_on_tracks(*held[row])


def _offer_splitting(snapshot: Snapshot, held: list[Range], counts: pd.Series) -> None:
    classes = [name for name, count in counts.items() if count and name]
    if not classes:
        return
    name = st.selectbox("Split the lassoed part of", classes, format_func=lambda each: f"{each} ({counts[each]:,})")
    with widgets.row():
        part = st.text_input("into the sub-facies", f"{name} B")
        if acts("Split", disabled=not part.strip()):
            edit_labels.split_class(snapshot.project, name, part, held)
            clear()
            st.session_state[_SPLIT] = snapshot.project.revision
            st.rerun()


def offer_undoing_a_split(snapshot: Snapshot) -> None:
    """For as long as that is the project's last change."""
    if st.session_state.get(_SPLIT) == snapshot.revision:
        widgets.offer_undo(snapshot.project)
