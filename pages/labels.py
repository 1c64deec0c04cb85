"""Choose, tidy and depth-match the labels."""

from collections import Counter
from functools import partial

import pandas as pd
import streamlit as st

from litho_core.plots import charts
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import choose_labels, edit_labels, shift_core
from litho_core.ui import class_editor, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.lithologies import by_keyword
from litho_core.wells.problems import Unanswered
from litho_core.wells.settings import Shift
from litho_core.wells.units import from_metres, to_metres


def label_set(snapshot: Snapshot) -> None:
    sources = {name: each.source for name, each in snapshot.label_sets.items() if each.source != "model"}
    active = snapshot.preparation.label_set
    index = list(sources).index(active) if active in sources else None
    name = st.selectbox("Active label set", sources, index, lambda each: f"{each} ({sources[each]})", width=360)
    if not name or name == active:
        return
    try:
        choose_labels.use_label_set(snapshot.project, name, {})
    except Unanswered as unanswered:
        question = unanswered.questions[0]
        answer = widgets.ask(question, "notes overlap")
        if not answer:
            return
        choose_labels.use_label_set(snapshot.project, name, {question.key: answer})
    st.rerun()


def keywords(snapshot: Snapshot) -> None:
    st.write("A description takes the class of the first keyword in it. One with no keyword gets no class.")
    texts = Counter(session.remembered(snapshot, partial(choose_labels.descriptions, snapshot), "descriptions"))
    in_use = snapshot.preparation.active_keywords
    offered = in_use or choose_labels.suggested_keywords(snapshot)
    left, right = st.columns([2, 3])
    rules = pd.DataFrame(offered.items(), columns=["Keyword", "Class"], dtype="str")
    edited = left.data_editor(rules, num_rows="dynamic", hide_index=True, height=340).dropna()
    chosen = {word.strip(): name.strip() for word, name in edited.to_numpy()}
    rows = [(by_keyword(text, chosen), count, text) for text, count in texts.items()]
    preview = pd.DataFrame(rows, columns=["Class", "Intervals", "Description"])
    right.dataframe(preview.sort_values("Class"), hide_index=True, height=340)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Group by these keywords", type="primary", disabled=not chosen):
            choose_labels.group_by_keyword(snapshot.project, chosen)
            st.rerun()
        if in_use and st.button("Stop grouping"):
            choose_labels.group_by_keyword(snapshot.project, {})
            st.rerun()
        classed = preview.loc[preview["Class"] != "", "Intervals"].sum()
        st.caption(f"{classed} of {texts.total()} intervals get a class.")


def depth_shift(snapshot: Snapshot) -> None:
    unit = snapshot.depth_unit
    wells = [name for name in snapshot.described if name in snapshot.logged]
    if not wells:
        st.info("No well has both logs and labels.")
        return
    with widgets.row():
        well = widgets.choose("Well", wells, "shifted well", width=240)
        top = st.number_input(f"Core run from ({unit})", value=None, placeholder="Top of core", width=170)
        base = st.number_input(f"to ({unit})", value=None, placeholder="Base of core", width=170)
    run = shift_core.depth_range(top, base, unit)
    match = session.remembered(snapshot, partial(shift_core.suggest_shift, snapshot, well, *run), "shift", well, run)
    widgets.chart(charts.shift_match(from_metres(match.metres, unit), match.explained, unit), "depth match")
    with widgets.row():
        suggested = round(float(from_metres(match.best, unit)), 2)
        distance = st.number_input(f"Move the core down by ({unit})", value=suggested, step=0.1, width=220)
        if st.button("Shift the core", type="primary"):
            shift_core.shift_core(snapshot.project, Shift(well, float(to_metres(distance, unit)), *run))
            st.rerun()
    st.caption(match.describe(unit))


def edits(snapshot: Snapshot) -> None:
    project, unit = snapshot.project, snapshot.depth_unit
    listed = []
    for edit in snapshot.preparation.active_edits:
        words = edit_labels.describe_edit(edit, snapshot.class_table, unit)
        listed.append((words, partial(edit_labels.take_back, project, edit)))
    for shift in snapshot.preparation.shifts:
        listed.append((shift_core.describe_shift(shift, unit), partial(shift_core.take_back_shift, project, shift)))
    st.caption("These lie over the imported labels, which are unchanged." if listed else "The labels are as imported.")
    for number, (words, take_back) in enumerate(listed):
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Undo", key=f"undo {number} {snapshot.revision}", icon=":material/undo:"):
                take_back()
                st.rerun()
            st.write(plain(words))


def main() -> None:
    snapshot = session.snapshot()
    widgets.title_with_undo("Labels", snapshot.project)
    label_set(snapshot)
    if not snapshot.described:
        st.info("Import core descriptions under Wells, or choose a label set above.")
        return
    views = {"Classes": class_editor.classes, "Keywords": keywords, "Depth shift": depth_shift, "Edits": edits}
    widgets.tabs("labels tab", {title: partial(view, snapshot) for title, view in views.items()})


main()
