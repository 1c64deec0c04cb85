"""Import files, and see what the project holds."""

import pandas as pd
import streamlit as st

from litho_core.plots import charts
from litho_core.project import catalogue
from litho_core.tasks import describing, importing
from litho_core.tasks.importing import Plan, Upload
from litho_core.ui import progress, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.problems import Question, Refusal
from litho_core.wells.units import from_metres

AS_FOUND = "As found"


def plan_for(uploads: list[Upload], batch: tuple[str, ...], answers: dict[str, str]) -> Plan:
    """Kept in the browser session, so that the files are read again only when an answer changes."""
    wanted = (batch, dict(answers), data.revision)
    plans = st.session_state.setdefault("plans", [])
    if not (found := [plan for key, plan in plans if key == wanted]):
        with st.spinner("Reading the files"):
            found = [importing.plan_import(data.project, uploads, dict(answers))]
        st.session_state["plans"] = [*[each for each in plans if each[0][0] == batch][-3:], (wanted, found[0])]
    return found[0]


def settle(questions: list[Question], answers: dict[str, str]) -> bool:
    """Ask like questions once for all their files. Returns whether every one has an answer."""
    groups: dict[tuple[str, tuple[str, ...]], list[Question]] = {}
    for question in questions:
        groups.setdefault((question.key, question.options), []).append(question)
    complete = True
    for first, *others in groups.values():
        key = f"{first.scoped_key} {st.session_state['batch']}"
        apart = others and (first.key == "well" or st.session_state.get(f"apart {key}"))
        for group in [[each] for each in (first, *others)] if apart else [[first, *others]]:
            about = group[0].source + f" and {len(group) - 1} more" * (len(group) > 1)
            answer = widgets.ask(group[0], f"{key} {group[0].source}", about)
            answers |= {each.scoped_key: answer for each in group if answer}
            complete &= bool(answer)
        if others and first.key != "well":
            st.checkbox("The files differ: answer for each", key=f"apart {key}")
    return complete


def review(uploads: list[Upload], batch: tuple[str, ...]) -> None:
    answers: dict[str, str] = {}
    plan = plan_for(uploads, batch, answers)
    columns = list(dict.fromkeys(name for found in plan.read for name in found.label_options))
    sets = {each.name for found in plan.read for each in found.label_sets if each.source != "notes"}
    with st.expander("Labels", expanded=bool(columns) and not sets and not data.described), widgets.row():
        label = st.selectbox(
            "Label column", [AS_FOUND, *columns], help="The column or curve that holds the rock's class."
        )
        name = st.text_input("Label set", placeholder=", ".join(sorted(sets)) or "Lithology")
        source = st.selectbox("Source", [AS_FOUND, "core", "cuttings", "interpretation"])
    answers |= {
        k: v for k, v in {"label": label, "set": name.strip(), "source": source}.items() if v not in ("", AS_FOUND)
    }
    asked: set[str] = set()
    while True:
        plan = plan_for(uploads, batch, answers)
        if not (new := [question for question in plan.dialogue.questions if question.scoped_key not in asked]):
            break
        # Until the depth unit is known, whatever depends on depths would be asked on a guess.
        new = [question for question in new if question.key == "depth-unit"] or new
        asked |= {question.scoped_key for question in new}
        with st.container(border=True):
            if not settle(new, answers):
                break
    if st.button("Import", type="primary", disabled=bool(plan.dialogue.questions), icon=":material/check:"):
        st.session_state["imported"] = importing.store(data.project, plan)
        st.session_state["batch"] += 1
        del st.session_state["plans"]
        st.rerun()
    st.subheader("What was understood")
    st.dataframe(describing.understood(plan.read), hide_index=True, placeholder="")
    show_remarks(importing.Report([], plan.dialogue.notes), "What will be converted or left out")


def show_remarks(report: importing.Report, title: str) -> None:
    if report.notes:
        with st.expander(plain(title)):
            st.dataframe(pd.DataFrame(report.remarks, columns=["Files", "Remark"]).iloc[:, ::-1], hide_index=True)


def well_list() -> None:
    widgets.table(session.remembered(data, lambda: describing.well_list(data), "well list"), "wells", decimals=1)
    if left_out := [name for name, curve in data.curves.items() if curve.left_out]:
        st.caption(plain(f"Kept but not used as inputs, since they say nothing of the rock: {', '.join(left_out)}."))
    with widgets.row():
        name = st.selectbox(
            "Well to delete", data.entries, None, placeholder="Delete a well", label_visibility="collapsed", width=260
        )
        if name and widgets.confirmed("Delete", f"Delete {name}, with its logs, labels and tops?", name):
            catalogue.delete(data.project, name)
            st.rerun()


def coverage() -> None:
    left, right = st.columns([3, 2])
    with left:
        widgets.chart(charts.coverage(describing.coverage(data)), "coverage")
    thickness, unit = describing.thickness_by_class(data).head(30), data.settings.depth_unit
    with right:
        in_unit = dict(zip(thickness.index, from_metres(thickness.to_numpy(), unit).tolist(), strict=True))
        widgets.chart(charts.bars(in_unit, "Cored thickness by class", unit, data.colours), "cored thickness")


def import_reports() -> None:
    for number, report in enumerate(reversed(importing.REPORTS.all(data.project)[-20:])):
        show_remarks(report.body, f"{number + 1}. {report.name[:100]}")


st.title("Wells")
data = session.data()
progress.show_runs(data.project)
if not data.entries:
    st.write(
        "Drop in logs for every well and core descriptions for some. Lithoscope learns from the core and "
        "predicts the rest."
    )
files = st.file_uploader(
    "Logs, core, tops, surveys and legends: LAS, CSV, text, Excel, DLIS or a zip",
    accept_multiple_files=True,
    key=f"files {st.session_state.setdefault('batch', 0)}",
)
if files:
    try:
        review([Upload(file.name, file.getvalue()) for file in files], tuple(file.file_id for file in files))
    except Refusal as refusal:
        st.error(plain(f"{refusal} Nothing was imported."))
elif not data.entries:
    st.write("No files to hand? Try a generated field. Its wells are synthetic.")
    with widgets.row():
        for field, label in ("basin", "Load the demo field"), ("volcanic", "Load the volcanic demo field"):
            if st.button(label, icon=":material/science:"):
                importing.add_demo(data.project, field)
                st.rerun()
else:
    if report := st.session_state.pop("imported", None):
        st.success(f"Imported. Wells added or changed: {len(report.wells)}.")
        show_remarks(report, "What was converted or left out")
    if data.labelled:
        st.page_link(session.page("predict"), label="Next: predict lithology", icon=":material/arrow_forward:")
    widgets.tabs("wells tab", {"Wells": well_list, "Coverage": coverage, "Import reports": import_reports})
