"""Import files, and see what the project holds."""

from functools import partial

import streamlit as st

from litho_core.plots import charts
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import delete_well, describe_data
from litho_core.tasks.edit_class_table import thickness_by_class
from litho_core.tasks.import_files import IMPORT_REPORTS
from litho_core.tasks.load_demo import load_demo
from litho_core.ui import import_form, run_status, session, widgets
from litho_core.ui.widgets import plain

MOST_CLASSES_DRAWN = 30
MOST_REPORTS = 20


def well_list(snapshot: Snapshot) -> None:
    widgets.table(session.remembered(snapshot, lambda: describe_data.well_list(snapshot), "well list"), "wells", 1)
    left_out = [name for name, curve in snapshot.curves.items() if curve.left_out]
    if left_out:
        st.caption(plain(f"Kept but not used as inputs, since they say nothing of the rock: {', '.join(left_out)}."))
    with widgets.row():
        name = st.selectbox(
            "Well to delete",
            snapshot.entries,
            None,
            placeholder="Delete a well",
            label_visibility="collapsed",
            width=260,
        )
        if name and widgets.confirmed("Delete", delete_well.deletion_question(name), name):
            delete_well.delete_well(snapshot.project, name)
            st.rerun()


def coverage(snapshot: Snapshot) -> None:
    left, right = st.columns([3, 2])
    with left:
        widgets.chart(charts.coverage(describe_data.coverage(snapshot)), "coverage")
    with right:
        thickness = thickness_by_class(snapshot, MOST_CLASSES_DRAWN)
        figure = charts.bars(thickness, "Cored thickness by class", snapshot.depth_unit, snapshot.colours)
        widgets.chart(figure, "cored thickness")


def import_reports(snapshot: Snapshot) -> None:
    newest_first = IMPORT_REPORTS.all(snapshot.project)[::-1]
    for number, report in enumerate(newest_first[:MOST_REPORTS], 1):
        import_form.show_remarks(report.value, f"{number}. {report.name[:100]}")


def offer_demo(snapshot: Snapshot) -> None:
    st.write("No files to hand? Try a generated field. Its wells are synthetic.")
    with widgets.row():
        for field, label in ("basin", "Load the demo field"), ("volcanic", "Load the volcanic demo field"):
            if st.button(label, icon=":material/science:"):
                load_demo(snapshot.project, field)
                st.rerun()


def main() -> None:
    st.title("Wells")
    snapshot = session.snapshot()
    run_status.show_runs(snapshot.project)
    if not snapshot.entries:
        st.write(
            "Drop in logs for every well and core descriptions for some. Lithoscope learns from the core and "
            "predicts the rest."
        )
    if import_form.is_importing(snapshot):
        return
    if not snapshot.entries:
        offer_demo(snapshot)
        return
    import_form.show_last_import()
    if snapshot.labelled:
        st.page_link(session.page("predict"), label="Next: predict lithology", icon=":material/arrow_forward:")
    views = {"Wells": well_list, "Coverage": coverage, "Import reports": import_reports}
    widgets.tabs("wells tab", {title: partial(view, snapshot) for title, view in views.items()})


main()
