"""Create, switch, back up and delete projects."""

from functools import partial

import streamlit as st

from litho_core.project import folders, history
from litho_core.tasks.exporting import as_bytes, write_intervals, write_logs
from litho_core.ui import session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.names import file_name

st.title("Project")
project, known = session.project(), session.known_projects()
st.caption(plain(f"Everything is kept in {project.folder}"))
with widgets.row():
    other = st.selectbox("Switch to", [name for name in known if known[name] != project.folder], None, width=260)
    if other:
        session.switch_to(known[other])
    name = st.text_input("New project", placeholder="Its name", width=260)
    if st.button("Create", disabled=not name.strip()):
        session.switch_to(folders.create(session.home().parent, name))
if project.exists:
    data = session.data()
    unit = data.settings.depth_unit
    st.subheader("Take a copy")
    with widgets.row():
        backup = partial(as_bytes, partial(folders.back_up, project))
        widgets.download("Back up the project", backup, f"{file_name(project.folder.name)}.zip", type="primary")
        widgets.download(
            "Logs as CSV",
            lambda: as_bytes(lambda out: write_logs(data, out, unit)),
            "logs.csv",
            disabled=not data.logged,
        )
        widgets.download(
            "Labels as CSV",
            lambda: as_bytes(lambda out: write_intervals(data, out, unit)),
            "intervals.csv",
            disabled=not data.described,
        )
    st.caption(plain(f"To restore a backup, unzip it into {project.folder.parent}"))
    if changes := history.changes(project):
        with st.expander("Changes to the settings, newest first"):
            st.text("\n".join(reversed(changes)))
            if st.button("Undo the newest"):
                history.undo(project)
                st.rerun()
    if widgets.confirmed(
        "Delete the project",
        f"Delete {project.folder.name}, with all its wells and models? This cannot be undone.",
        "project",
    ):
        folders.delete(project)
        session.switch_to(session.home())
