"""Second looks, reservoir thickness, and electrofacies where there is no core."""

import pandas as pd
import streamlit as st

from litho_core.tasks import describing, interpreting, preparing
from litho_core.tasks.exporting import as_bytes, write_intervals
from litho_core.tasks.interpreting import ELECTROFACIES
from litho_core.tasks.predicting import Predictor
from litho_core.ui import log_view, predictions, progress, session, widgets
from litho_core.wells.units import from_metres


def chosen_predictor() -> Predictor | None:
    if not (models := predictions.models_by_preference(data)):
        st.page_link(session.page("predict"), label="Train a model first", icon=":material/layers:")
        return None
    key = widgets.choose(
        "Model",
        list(models),
        "interpreted model",
        format_func=lambda key: predictions.title_of(models[key], data),
        width=280,
    )
    return next(iter(predictions.ready_predictors(data, [models[key]], busy)), None)


def in_unit(table: pd.DataFrame, lengths: list[str]) -> pd.DataFrame:
    converted = table.assign(**{name: from_metres(table[name].to_numpy(), unit) for name in lengths})
    return converted.rename(columns={name: f"{name} ({unit})" for name in lengths})


def second_look() -> None:
    if not (predictor := chosen_predictor()):
        return
    table = session.remembered(data, lambda: interpreting.second_looks(predictor), "second looks", predictor.model.key)
    st.write(
        "Here a model that never saw the core disagrees with it, and is sure. Either may be wrong. Pick a row to "
        "open it."
    )
    picked = widgets.table(
        in_unit(table, ["Top", "Base"]), "second looks", decimals=2, on_select="rerun", selection_mode="single-row"
    )
    for row in table.iloc[picked.selection.rows].itertuples():
        log_view.look_at(row.Well, (row.Top - 5, row.Base + 5))
        st.switch_page(session.page("predict"))


def reservoir() -> None:
    with widgets.row():
        if not (predictor := chosen_predictor()):
            return
        classes = predictor.model.body.classes
        marked = [name for name in data.settings.reservoir if name in classes]
        chosen = st.multiselect("Reservoir classes", classes, marked)
    if chosen != marked:
        preparing.set_display(data.project, "Change the reservoir classes", reservoir=tuple(chosen))
        st.rerun()
    if chosen:
        table = session.remembered(
            data, lambda: interpreting.net_thickness(predictor, chosen), "net", predictor.model.key
        )
        lengths = [name for name in table.columns[3:] if name != "Net-to-gross"]
        if not (table["Formation"].nunique() > 1 and st.toggle("By formation")):
            table = table[table["Formation"] == interpreting.WHOLE_WELL].drop(columns="Formation")
        widgets.table(in_unit(table, lengths), "net thickness", decimals=2)
        st.caption(
            "Depth says whether a row's thicknesses are measured along the hole (MD) or vertical (TVD). Low to high is "
            "the error in net-to-gross that 8 in 10 cored intervals stayed within when predicted blind."
        )


def electrofacies() -> None:
    st.write("With no core, group samples that read alike. The groups show on the tracks, and never count as core.")
    with widgets.row():
        curves = widgets.choose_some("Curves", list(data.curves), "clustered curves", data.inputs, wrap=False)
        count = st.number_input("Groups", 2, 20, 5, width=130)
        if st.button("Find electrofacies", type="primary", disabled=busy or not curves):
            progress.launch(data.project, "Clustering", interpreting.find_electrofacies, curves=curves, count=count)
    if not (wells := [name for name in data.logged if ELECTROFACIES.name in data.entries[name].label_sets]):
        return

    def medians() -> pd.DataFrame:
        table = describing.samples(data, curves, wells, ELECTROFACIES.name).query("Class != ''")
        return (
            table.groupby(table["Class"].astype(str).rename("Name"))[curves]
            .median()
            .astype(float)
            .round(3)
            .reset_index()
        )

    table = session.remembered(data, medians, "electrofacies", *curves)
    st.caption("Each group's median readings.")
    st.dataframe(table, hide_index=True)
    with widgets.row():
        old = st.selectbox("Group", table["Name"], width=200)
        new = st.text_input("Name it", placeholder="Such as Sandstone", width=220)
        if st.button("Save the name", disabled=not new.strip()):
            interpreting.name_electrofacies(data, {old: new})
            st.rerun()
        widgets.download(
            "Intervals as CSV",
            lambda: as_bytes(lambda out: write_intervals(data, out, unit, ELECTROFACIES.name)),
            "electrofacies.csv",
        )


st.title("Interpret")
data = session.data_with_logs()
unit, busy = data.settings.depth_unit, progress.show_runs(data.project)
views = {"Second look": second_look, "Reservoir": reservoir, "Electrofacies": electrofacies}
widgets.tabs("interpret tab", views if data.labelled else dict(reversed(views.items())))
