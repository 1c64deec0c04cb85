"""Create, switch, back up, restore, mend and delete projects."""

from functools import partial
from pathlib import Path

import streamlit as st

from litho_core.project import Project, folders, history
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import back_up, mend_project
from litho_core.tasks.export_data import (
    write_intervals,
    write_logs,
    write_plugs,
    write_surveys,
    write_tops,
    write_wells,
)
from litho_core.tasks.export_file import as_bytes
from litho_core.ui import session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.names import file_name, unused
from litho_core.wells.problems import Refusal


def switch_or_create() -> None:
    others = {name: folder for name, folder in session.known_projects().items() if folder != session.folder()}
    with widgets.row():
        other = st.selectbox("Switch to", others, None, width=260)
        if other:
            session.switch_to(others[other])
        name = st.text_input("New project", placeholder="Its name", width=260)
        if st.button("Create", disabled=not name.strip()):
            session.switch_to(folders.create(session.home().parent, name))


def take_a_copy(snapshot: Snapshot) -> None:
    project, unit = snapshot.project, snapshot.depth_unit
    st.subheader("Take a copy")
    with widgets.row():
        # A download cannot say why it failed, so the project is checked before one is offered.
        with st.popover("Back up the project", icon=":material/archive:", key="backup", on_change="rerun") as popover:
            if popover.open:
                offer_backup(project)
        logs = partial(as_bytes, partial(write_logs, snapshot, unit))
        widgets.download("Logs as CSV", logs, "logs.csv", disabled=not snapshot.logged)
        labels = partial(as_bytes, partial(write_intervals, snapshot, unit, ""))
        widgets.download("Labels as CSV", labels, "intervals.csv", disabled=not snapshot.described)
        offer_other_tables(snapshot)


def offer_other_tables(snapshot: Snapshot) -> None:
    """Only those that the project has."""
    entries = snapshot.entries.values()
    tables = [
        ("Tops", "tops.csv", write_tops, any(entry.tops for entry in entries)),
        ("Surveys", "surveys.csv", write_surveys, any(entry.survey for entry in entries)),
        ("Locations", "wells.csv", write_wells, any(entry.location for entry in entries)),
        ("Plugs", "plugs.csv", write_plugs, any(entry.plug_count for entry in entries)),
    ]
    for title, file, write, is_held in tables:
        if is_held:
            widgets.download(f"{title} as CSV", partial(as_bytes, partial(write, snapshot, snapshot.depth_unit)), file)


def offer_backup(project: Project) -> None:
    try:
        with st.spinner("Checking every file"):
            back_up.require_whole(project)
    except Refusal as refusal:
        st.error(plain(refusal))
        return
    st.write("Every file is whole.")
    backup = partial(as_bytes, partial(back_up.back_up, project))
    widgets.download("Download the backup", backup, f"{file_name(project.folder.name)}.zip", type="primary")


def offer_mending(project: Project) -> None:
    st.subheader("Mend")
    if st.button("Check and mend", icon=":material/healing:", help="Damaged logs are made again from the kept files."):
        try:
            with st.spinner("Checking every file"):
                st.success(widgets.lines(mend_project.mend(project) or ["Nothing is damaged."]))
        except Refusal as refusal:
            st.error(plain(refusal))


def offer_restoring() -> None:
    st.subheader("Restore")
    file = st.file_uploader("A backup becomes a new project beside this one, which stays as it is")
    if not file:
        return
    parent = session.home().parent
    suggested = unused(file_name(f"{Path(file.name).stem} restored"), {path.name for path in parent.glob("*")})
    with widgets.row():
        name = st.text_input("Restore as", suggested, width=260)
        pressed = st.button("Restore", type="primary", disabled=not name.strip())
    if pressed:
        try:
            with st.spinner("Checking every file"):
                restored = back_up.restore(file, folders.free_folder(parent, name))
        except Refusal as refusal:
            st.error(plain(refusal))
            return
        session.switch_to(restored.folder)


def changes(project: Project) -> None:
    listed = history.changes(project)
    if not listed:
        return
    with st.expander("Changes, newest first"):
        st.text("\n".join(reversed(listed)))
        widgets.offer_undo(project)


def offer_deleting(project: Project) -> None:
    question = f"Delete {project.folder.name}, with all its wells and models? This cannot be undone."
    if widgets.confirmed("Delete the project", question, "project"):
        folders.delete(project)
        session.switch_to(session.home())


def readable_snapshot() -> Snapshot | None:
    """This page must work for a project that cannot be read, since it is the way out."""
    try:
        snapshot = session.snapshot()
    except Refusal as refusal:
        st.error(plain(refusal))
        return None
    return snapshot if snapshot.project.exists else None


def main() -> None:
    st.title("Project")
    st.caption(plain(f"Everything is kept in {session.folder()}"))
    switch_or_create()
    snapshot = readable_snapshot()
    if not snapshot:
        offer_restoring()
        return
    left, right = st.columns(2, gap="large")
    with left:
        take_a_copy(snapshot)
        offer_mending(snapshot.project)
    with right:
        offer_restoring()
    changes(snapshot.project)
    offer_deleting(snapshot.project)


main()
