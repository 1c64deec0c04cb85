"""Curves against one another, and their statistics."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from litho_core.plots.crossplots import Quantity, crossplot, density_matrix, inside
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data, edit_labels
from litho_core.ui import depth_window, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.settings import Range
from litho_core.wells.units import from_metres


@dataclass(frozen=True)
class Plot:
    """What the user has chosen to plot."""

    x: Quantity
    y: Quantity
    colour_by: str
    wells: tuple[str, ...]
    cored_only: bool

    def rows_of(self, table: pd.DataFrame) -> pd.DataFrame:
        wanted = np.ones(len(table), dtype=bool)
        if self.wells:
            wanted &= table["Well"].isin(self.wells).to_numpy()
        if self.cored_only:
            wanted &= (table["Class"] != "").to_numpy()
        return table.loc[wanted, list(dict.fromkeys(["Well", "Depth", "Class", self.x.name, self.y.name]))]


def plotted_curves(snapshot: Snapshot) -> list[str]:
    table = session.samples(snapshot)
    return [name for name in snapshot.curves if name in table]


def choose_plot(snapshot: Snapshot) -> Plot:
    curves = plotted_curves(snapshot)
    if {"NPHI", "RHOB"} <= set(curves):
        usual_x, usual_y = "NPHI", "RHOB"
    else:
        usual_x = "GR"
        usual_y = "RDEP" if "RDEP" in curves else curves[-1]
    with widgets.row():
        names = [
            widgets.choose("Across", curves, "x", usual_x, width=130),
            widgets.choose("Up", curves, "y", usual_y, width=130),
        ]
        colour_by = widgets.choose(
            "Colour by", ["Class", "Well"] if snapshot.labelled else ["Well"], "colour by", width=110
        )
        wells = widgets.choose_some(
            "Wells", snapshot.logged, "crossplot wells", [], placeholder="All wells", wrap=False
        )
        cored_only = bool(snapshot.labelled) and st.toggle("Cored only", True)
    x, y = (Quantity(name, snapshot.curves[name].unit, snapshot.curves[name].logarithmic) for name in names)
    return Plot(x, y, colour_by, tuple(wells), cored_only)


def draw(snapshot: Snapshot, plot: Plot) -> tuple[go.Figure, str]:
    """The figure, and its caption."""
    rows = plot.rows_of(session.samples(snapshot))
    well, window = depth_window.in_view()
    in_window = ((rows["Well"] == well) & rows["Depth"].between(*window)).to_numpy() if window else None
    colours = snapshot.colours if plot.colour_by == "Class" else {}
    figure, drawn = crossplot(rows, plot.x, plot.y, plot.colour_by, colours, in_window)
    count = int(np.isfinite(rows[plot.x.name] + rows[plot.y.name]).sum())
    caption = f"{count:,} samples."
    if drawn < count:
        caption = f"{drawn:,} of {count:,} samples drawn; a lasso takes in all of them."
    if window:
        top, base = from_metres(np.array(window), snapshot.depth_unit)
        caption += f" In pink: {well}, {top:.1f} to {base:.1f} {snapshot.depth_unit}, the window chosen on its tracks."
    return figure, caption


def remember_lasso(snapshot: Snapshot, plot: Plot) -> None:
    selection = st.session_state["crossplot"].selection
    outlines = [(lasso["x"], lasso["y"]) for lasso in selection.lasso]
    outlines += [(np.repeat(box["x"], 2), [*box["y"], *box["y"][::-1]]) for box in selection.box]
    table = session.samples(snapshot)
    rows = plot.rows_of(table)
    picked = rows[inside(rows, plot.x, plot.y, outlines[0])] if outlines else rows[:0]
    counts = picked["Class"].value_counts()
    st.session_state["lassoed"] = describe_data.ranges_of(table, picked.index.to_numpy())
    st.session_state["lassoed classes"] = counts[counts > 0].to_dict()


def pair(snapshot: Snapshot) -> None:
    plot = choose_plot(snapshot)
    well, window = depth_window.in_view()
    highlighted = (well, window) if window else None
    figure, caption = session.remembered(snapshot, partial(draw, snapshot, plot), "crossplot", repr(plot), highlighted)
    widgets.chart(
        figure,
        f"{plot.x.name} {plot.y.name}",
        key="crossplot",
        on_select=partial(remember_lasso, snapshot, plot),
        selection_mode=("lasso", "box"),
    )
    if st.session_state.get("lassoed"):
        use_lasso(snapshot, st.session_state["lassoed"], st.session_state["lassoed classes"])
    st.caption(plain(caption))


def use_lasso(snapshot: Snapshot, ranges: list[Range], counts: dict[str, int]) -> None:
    with widgets.row():
        if st.button(f"See the {sum(counts.values()):,} lassoed samples on the tracks", icon=":material/ssid_chart:"):
            wells = Counter(well for well, _, _ in ranges)
            in_view, _ = depth_window.in_view()
            depth_window.look_at(in_view if in_view in wells else max(wells, key=wells.__getitem__))
            st.switch_page(session.page("logs"))
        classes = [name for name in counts if name in snapshot.class_names]
        if classes:
            name = st.selectbox("Split the lassoed part of", classes, width=220)
            part = st.text_input("into the sub-facies", f"{name} B", width=220)
            if st.button("Split", disabled=not part.strip()):
                edit_labels.split_class(
                    snapshot.project, name, part, [each for each in ranges if each[0] in snapshot.entries]
                )
                del st.session_state["lassoed"]
                st.rerun()
        if st.button("Clear", type="tertiary"):
            del st.session_state["lassoed"]
            st.rerun()


def matrix(snapshot: Snapshot) -> None:
    curves = widgets.choose_some(
        "Curves", plotted_curves(snapshot), "matrix curves", snapshot.inputs[:5], max_selections=9
    )

    def draw_matrix() -> go.Figure:
        return density_matrix(describe_data.on_log_scale(snapshot, session.samples(snapshot), curves), snapshot.colours)

    if curves and snapshot.labelled:
        widgets.chart(session.remembered(snapshot, draw_matrix, "matrix", *curves), "density matrix")
    st.caption("The contours hold half, and four fifths, of each class. The diagonal shows each class's distribution.")


def statistics(snapshot: Snapshot) -> None:
    table = session.samples(snapshot)
    by_curve = partial(describe_data.curve_statistics, snapshot, table, plotted_curves(snapshot))
    widgets.table(session.remembered(snapshot, by_curve, "statistics"), "curve statistics")
    if snapshot.labelled:
        st.subheader("Each class's response: minimum to maximum (mean)")
        by_class = partial(describe_data.class_responses, snapshot, table)
        widgets.table(session.remembered(snapshot, by_class, "responses"), "class responses")


def main() -> None:
    snapshot = session.snapshot_with_logs()
    if not plotted_curves(snapshot):
        st.info("None of the project's curves says anything of the rock.")
        return
    views = {"Crossplot": pair, "Matrix": matrix, "Statistics": statistics}
    widgets.tabs("crossplots tab", {title: partial(view, snapshot) for title, view in views.items()})


main()
