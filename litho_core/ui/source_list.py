"""The files that each well came from, and removing a file, a curve, a label set or a well."""

from collections.abc import Sequence

import streamlit as st

from litho_core.project import catalogue
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import remove_data
from litho_core.tasks.describe_sources import NOT_RECORDED, source_list
from litho_core.ui import long_table, session, widgets
from litho_core.wells.problems import file_of

_EVERY_WELL = "Every well"
_WIDTHS = {"Well": 180, "File": 280, "Gave": 440, "Depths": 160}  # pixels
_NOUNS = {"file": "File", "curve": "Curve", "labels": "Label set", "legend": "Legend of"}


def show(snapshot: Snapshot) -> None:
    sources = session.remembered(snapshot, lambda: source_list(snapshot), "sources")
    with widgets.row():
        chosen = widgets.choose("Well", [_EVERY_WELL, *snapshot.entries], "well of sources", width=240)
        well = chosen if chosen in snapshot.entries else ""
        if well:
            sources = sources[sources["Well"] == well]
        _offer_removing(snapshot, well, [file_of(name) for name in sources["File"] if name != NOT_RECORDED])
    if well:
        widgets.wrapped_table(sources.drop(columns="Well").to_dict("records"))
    else:
        widths = {heading: st.column_config.Column(width=width) for heading, width in _WIDTHS.items()}
        long_table.show(sources[list(_WIDTHS)], "sources", column_config=widths)


def _offer_removing(snapshot: Snapshot, well: str, files: Sequence[str]) -> None:
    entries = [entry for name, entry in snapshot.entries.items() if well in ("", name)]
    removable = [
        *(("file", name) for name in files),
        *(("labels", name) for entry in entries for name in entry.label_sets),
        *(("legend", name) for name, legend in catalogue.legends(snapshot.project).items() if legend and not well),
        *(("curve", name) for entry in entries for name in entry.curves),
    ]
    choice = st.selectbox(
        "Remove",
        dict.fromkeys(removable),
        None,
        lambda each: f"{_NOUNS[each[0]]}: {each[1]}",
        key=f"to remove {snapshot.revision} {well}",
        placeholder="A file, a label set or a curve",
        width=360,
    )
    if not choice:
        return
    what, name = choice
    question = f"Remove the {_NOUNS[what].lower()} {name} from {well or 'every well'}? You can undo this."
    if widgets.confirmed("Remove", question, f"removal {snapshot.revision}", "remove"):
        _rerun_with(remove_data.REMOVALS[what](snapshot.project, name, well))


def offer_deleting(snapshot: Snapshot) -> None:
    with widgets.row():
        name = st.selectbox(
            "Well to delete",
            snapshot.entries,
            None,
            placeholder="Delete a well",
            label_visibility="collapsed",
            width=260,
        )
        if name and widgets.confirmed("Delete", remove_data.deletion_question(name), name):
            _rerun_with(remove_data.delete_well(snapshot.project, name))


def _rerun_with(remarks: Sequence[str]) -> None:
    st.session_state["lapsed with a removal"] = remarks
    st.rerun()


def show_last_removal() -> None:
    remarks = st.session_state.pop("lapsed with a removal", None)
    if remarks:
        st.warning(widgets.lines(remarks))
