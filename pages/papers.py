"""Run a paper's whole procedure in one click."""

from functools import partial

import streamlit as st

from litho_core.tasks import papers
from litho_core.tasks.training import is_out_of_date
from litho_core.ui import progress, session, widgets

st.title("Papers")
data = session.data_with_core()
st.write(
    "Each workflow follows its paper on your wells and ends in one report, with the blind-well score beside the "
    "paper's own."
)
progress.show_runs(data.project)
for column, (name, paper) in zip(st.columns(2, border=True), papers.PAPERS.items(), strict=True):
    with column:
        st.subheader(f"The {name.title()} paper")
        st.write(paper.summary)
        full = st.checkbox(
            f"The full budget: {paper.trials[1]} trials a search, not {paper.trials[0]}. Allow hours.", key=name
        )
        if st.button(paper.title, type="primary", icon=":material/play_arrow:"):
            progress.launch(data.project, paper.title, papers.run_workflow, paper=name, full=full)
        if report := papers.REPORTS.get(data.project, name):
            st.divider()
            if is_out_of_date(report, data):
                st.warning("This report is out of date: the data has changed since.")
            st.write(widgets.plain(report.body))
            widgets.download(
                "Download the report", partial(papers.read_report, data.project, report), f"{name}_report.html"
            )
