"""Choose, tidy and depth-match the labels."""

from collections import Counter

import numpy as np
import pandas as pd
import streamlit as st

from litho_core.plots import charts
from litho_core.project import catalogue
from litho_core.tasks import describing, preparing
from litho_core.ui import session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.classes import by_keyword
from litho_core.wells.problems import Dialogue
from litho_core.wells.settings import EVERYWHERE, Shift
from litho_core.wells.units import from_metres, to_metres


def label_set() -> None:
    sources = {each.name: each.source for each in catalogue.label_sets(data.project) if each.source != "model"}
    active = list(sources).index(data.how.label_set) if data.how.label_set in sources else None
    name = st.selectbox("Active label set", sources, active, lambda each: f"{each} ({sources[each]})", width=360)
    if name and name != data.how.label_set:
        preparing.use_label_set(data.project, name, dialogue := Dialogue())
        answer = widgets.ask(dialogue.questions[0], "notes overlap") if dialogue.questions else ""
        if answer:
            preparing.use_label_set(data.project, name, Dialogue({"overlap": answer}))
        if answer is not None:
            st.rerun()


def classes() -> None:
    if len(data.classes) > 25:
        st.info(f"There are {len(data.classes)} different labels. If they are descriptions, group them under Keywords.")
    left, right = st.columns([3, 2], gap="large")
    thickness = describing.thickness_by_class(data)
    with left:
        shown = dict(zip(thickness.index[:25], from_metres(thickness.to_numpy(), unit).tolist(), strict=False))
        widgets.chart(charts.bars(shown, "Cored thickness", unit, data.colours), "classes")
    with right:
        if not (name := st.selectbox("Class", thickness.index)):
            return
        action = st.segmented_control(
            "Change", ["Rename", "Merge", "Split", "Recolour", "Ignore"], default="Rename", required=True
        )
        if action == "Recolour":
            colour = st.color_picker("Colour", data.colours[name])
            if st.button("Recolour", type="primary"):
                preparing.recolour(data.project, name, colour)
                st.rerun()
            return
        label, ranges = "", EVERYWHERE
        if action == "Rename":
            label = st.text_input("New name", name)
        elif action == "Merge":
            label = st.selectbox("Into", [each for each in data.classes if each != name]) or ""
        elif action == "Split":
            well = st.selectbox("In", ["", *data.described], format_func=lambda each: each or "Every well")
            depth = st.number_input(f"Below ({unit})", value=None, step=1.0)
            label = st.text_input("it is called", f"Lower {name}") if depth is not None else ""
            ranges = ((well, float(to_metres(depth or 0, unit)), 1e9),)
        if st.button(
            f"{action} the class", type="primary", disabled=action != "Ignore" and label.strip() in ("", name)
        ):
            preparing.relabel(data, label, name, ranges)
            st.rerun()


def keywords() -> None:
    st.write("A description takes the class of the first keyword in it. One with no keyword gets no class.")
    texts = Counter(session.remembered(data, lambda: preparing.descriptions(data), "descriptions"))
    in_use = data.how.keywords if data.how.keywords_set == data.how.label_set else {}
    left, right = st.columns([2, 3])
    rules = pd.DataFrame(
        (in_use or preparing.suggested_keywords(data)).items(), columns=["Keyword", "Class"], dtype="str"
    )
    edited = left.data_editor(rules, num_rows="dynamic", hide_index=True, height=340).dropna()
    chosen = {word.strip(): name.strip() for word, name in edited.to_numpy()}
    preview = pd.DataFrame(
        [(by_keyword(text, chosen), count, text) for text, count in texts.items()],
        columns=["Class", "Intervals", "Description"],
    )
    right.dataframe(preview.sort_values("Class"), hide_index=True, height=340)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Group by these keywords", type="primary", disabled=not chosen):
            preparing.group_by_keyword(data, chosen)
            st.rerun()
        if in_use and st.button("Stop grouping"):
            preparing.group_by_keyword(data, {})
            st.rerun()
        st.caption(f"{preview['Intervals'][preview['Class'] != ''].sum()} of {texts.total()} intervals get a class.")


def depth_shift() -> None:
    if not (wells := [name for name in data.described if name in data.logged]):
        st.info("No well has both logs and labels.")
        return
    with widgets.row():
        well = widgets.choose("Well", wells, "shifted well", width=240)
        top = st.number_input(f"Core run from ({unit})", value=None, placeholder="Top of core", width=170)
        base = st.number_input(f"to ({unit})", value=None, placeholder="Base of core", width=170)
    run = [end if depth is None else float(to_metres(depth, unit)) for depth, end in ((top, -1e9), (base, 1e9))]
    shifts, match = session.remembered(data, lambda: preparing.suggest_shift(data, well, *run), "shift", well, *run)
    suggested = round(float(from_metres(shifts[np.argmax(match)], unit)), 2)
    widgets.chart(charts.shift_match(from_metres(shifts, unit), match, unit), "depth match")
    with widgets.row():
        shift = st.number_input(f"Move the core down by ({unit})", value=suggested, step=0.1, width=220)
        if st.button("Shift the core", type="primary"):
            preparing.shift_core(data, Shift(well, float(to_metres(shift, unit)), *run))
            st.rerun()
    st.caption(
        f"The classes explain the logs best at {suggested:+.2f} {unit} from the depths as described: "
        f"{match.max():.0%}, against {match[0]:.0%} unshifted."
    )


def changes() -> None:
    listed: list[tuple[str, object, str]] = [
        ("edits", edit, preparing.describe(edit, unit))
        for edit in data.how.edits
        if edit.label_set == data.how.label_set
    ]
    listed += [("shifts", shift, preparing.describe_shift(shift, unit)) for shift in data.how.shifts]
    st.caption("These lie over the imported labels, which are unchanged." if listed else "The labels are as imported.")
    for number, (setting, item, words) in enumerate(listed):
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Undo", key=f"undo {number}", icon=":material/undo:"):
                preparing.remove(data.project, f"Take back: {words}", setting, item)
                st.rerun()
            st.write(plain(words))


data = session.data()
unit = data.settings.depth_unit
widgets.title_with_undo("Labels", data)
label_set()
if data.described:
    widgets.tabs("labels tab", {"Classes": classes, "Keywords": keywords, "Depth shift": depth_shift, "Edits": changes})
else:
    st.info("Import core descriptions under Wells, or choose a label set above.")
