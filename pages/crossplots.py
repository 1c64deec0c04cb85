"""Curves against one another, and their statistics."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from litho_core.plots.density import density_matrix
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data
from litho_core.ui import crossplot_view, session, tall_chart, widgets
from litho_core.ui.crossplot_choices import plotted_curves


def matrix(snapshot: Snapshot) -> None:
    curves = widgets.choose_some(
        "Curves", plotted_curves(snapshot), "matrix curves", snapshot.inputs[:5], max_selections=9
    )

    if not snapshot.labelled:
        st.info("The matrix draws each class's contours, and no well has both logs and labels yet.")
        return
    colours = widgets.on_page(snapshot.colours)

    def draw_matrix() -> go.Figure:
        return density_matrix(describe_data.on_log_scale(snapshot, session.samples(snapshot), curves), colours)

    if curves:
        figure = session.remembered(snapshot, draw_matrix, "matrix", widgets.background(), *curves)
        tall_chart.fill(figure, "density matrix")
    with tall_chart.footer():
        st.caption("The contours hold half, and four fifths, of each class. The diagonal shows its distribution.")


def statistics(snapshot: Snapshot) -> None:
    table = session.samples(snapshot)
    by_curve = partial(describe_data.curve_statistics, snapshot, table, plotted_curves(snapshot))
    widgets.table(session.remembered(snapshot, by_curve, "statistics"), "curve statistics", height="content")
    if snapshot.labelled:
        st.subheader("Each class's response: minimum to maximum (mean)")
        by_class = partial(describe_data.class_responses, snapshot, table)
        widgets.table(session.remembered(snapshot, by_class, "responses"), "class responses", height="content")


def main() -> None:
    snapshot = session.snapshot_with_logs()
    if not plotted_curves(snapshot):
        st.info("None of the project's curves says anything of the rock.")
        return
    views = {"Crossplot": crossplot_view.show, "Matrix": matrix, "Statistics": statistics}
    widgets.tabs("crossplots tab", {title: partial(view, snapshot) for title, view in views.items()})


main()
