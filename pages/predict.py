"""Predicted columns beside core, and the files to hand on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from litho_core.learn import reasons
from litho_core.plots import charts
from litho_core.tasks import comparing, displays, predicting, preparing, sharing, training
from litho_core.tasks.delivering import Delivery
from litho_core.tasks.exporting import as_bytes
from litho_core.tasks.predicting import Blocked, Prediction, Predictor
from litho_core.ui import log_view, predictions, progress, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.names import file_name
from litho_core.wells.units import from_metres, to_metres


def train_button(label: str, like: str = "", primary: bool = True) -> None:
    if st.button(label, type="primary" if primary else "secondary", disabled=busy or not data.labelled):
        progress.launch(data.project, "Training", predicting.train_and_score, like=like)


def calling_form() -> None:
    calling = data.settings.calling
    with st.form("calling", border=False):
        thinnest = st.number_input(
            f"Thinnest bed ({unit})", 0.0, value=float(from_metres(calling.min_bed, unit)), step=0.25
        )
        rare = st.slider("From overall accuracy to finding rare classes", 0.0, 1.0, float(calling.rare_classes), 0.05)
        costs = st.checkbox(
            "Use the imported cost matrix", bool(calling.costs), help="Calls the class whose mistakes cost least."
        )
        if st.form_submit_button("Apply", type="primary"):
            calling = replace(
                calling,
                min_bed=float(to_metres(thinnest, unit)),
                rare_classes=rare,
                costs=predicting.cost_matrix(data) if costs else {},
            )
            preparing.set_display(data.project, "Change how classes are called", calling=calling)
            st.rerun()


def file_button(label: str, wells: list[str], suffix: str, beds: bool = False, **options: str) -> None:
    make = partial(as_bytes, lambda out: Delivery(first, wells, unit, beds).write(out, suffix))
    stem = file_name(wells[0]) if len(wells) == 1 else "all_wells"
    widgets.download(label, make, f"{stem}_{'beds' if beds else 'lithology'}{suffix}", key=label, **options)


def export_form(wells: list[str]) -> None:
    st.markdown(f"**The column by {plain(first.model.name)}**")
    if (
        well.name in wells
        and st.segmented_control("Wells", ["This well", "All wells"], default="This well", required=True) == "This well"
    ):
        wells = [well.name]
    beds = st.segmented_control("A row for each", ["Sample", "Bed"], default="Sample", required=True) == "Bed"
    with widgets.row():
        file_button("CSV", wells, ".csv", beds)
        file_button("Excel", wells, ".xlsx", beds)
        file_button(*(("LAS", wells, ".las") if len(wells) == 1 else ("Zip of LAS and CSV", wells, ".zip")), beds)
    log_view.print_form(well.name, window, partial(draw, for_paper=True))


def why_here(prediction: Prediction) -> None:
    depth = st.number_input(
        f"Depth ({unit})", value=round(float(from_metres(sum(window) / 2, unit)), 1), step=0.5, width=160
    )
    row = int(np.abs(well.depth - to_metres(depth, unit)).argmin())
    fitted, called = first.fit_at(well.name, well.depth[row]), prediction.labels[row]
    if called not in fitted.card.classes:
        st.caption("There are no readings at this depth, so no lithology.")
        return
    title = f"{called} ({prediction.confidence[row]:.0%}) at {from_metres(well.depth[row], unit):.2f} {unit}"
    pushes = reasons.pushes(fitted, prediction.well, row, called)
    widgets.chart(charts.bars(pushes, title, "How far each curve pushed the probability of this class"), "reasons")


def how_sure() -> None:
    scores = session.remembered(data, lambda: predicting.blind_scores(first), "blind scores", first.model.key, final)
    if not scores:
        st.caption("There is no blind column beside core to check the confidence against.")
        return
    left, right = st.columns(2)
    with left:
        title = f"Is its confidence deserved? Error {scores.values['calibration_error']:.3f}"
        widgets.chart(charts.reliability(scores.reliability, title), "reliability")
    with right:
        title = "As now called: accuracy {accuracy:.3f}, F1 (macro) {macro_f1:.3f}, beds ratio {beds_ratio:.2f}".format(
            **scores.values
        )
        widgets.chart(
            charts.bars(dict(list(scores.by_group.items())[:40]), title, "Blind accuracy"), "accuracy by well"
        )


def which_curves() -> None:
    if found := comparing.ELIMINATIONS.get(data.project, first.model.key):
        widgets.chart(
            charts.bars(found.body[0].importance, "", "Blind accuracy lost when the curve is shuffled"), "importance"
        )
    elif st.button("Rank the curves", disabled=busy or not data.labelled):
        progress.launch(data.project, "Ranking the curves", comparing.eliminate, key=first.model.key, steps=1)


def predict(predictor: Predictor) -> Prediction | None:
    try:
        return predictions.predicted(predictor, well.name)
    except Blocked:
        return None


data = session.data_with_logs()
unit, models = data.settings.depth_unit, predictions.models_by_preference(data)
if not models:
    st.title("Predict")
    session.data_with_core()
    st.write("Auto blends several views of the logs, adapts to your field, and says how far to trust it on a new well.")
    busy = progress.show_runs(data.project)
    train_button("Train Auto")
    st.stop()
busy = progress.show_runs(data.project)
controls = widgets.row()
with controls:
    well, window = log_view.pick_view(data)
    titles = {key: predictions.title_of(model, data) for key, model in models.items()}
    if st.session_state.get("current model") != (current := training.current_key(data.project)):
        st.session_state["current model"], st.session_state["shown models"] = current, list(models)[:1]
    keys = widgets.choose_some(
        "Models",
        list(models),
        "shown models",
        list(models)[:1],
        format_func=titles.__getitem__,
        wrap=False,
        max_selections=7,
    )
    with st.popover("Options"):
        calling_form()
        final = st.toggle(
            "Use the final fit in cored wells too", help="It has seen their core, so it flatters itself there."
        )
        train_button("Train Auto", primary=False)
    log_view.correction_form(data, well, window)
if stale := [models[key] for key in keys if training.is_out_of_date(models[key], data)]:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(plain(f"{stale[0].name} is out of date: the data has changed since it was trained."))
        train_button("Retrain", stale[0].key)
if not (ready := predictions.ready_predictors(data, [models[key] for key in keys], busy, final)):
    st.stop()
first = ready[0]
obstacles = session.remembered(data, lambda: first.obstacles(data.logged), "obstacles", first.model.key, final)
for name in sorted(obstacles, key=lambda name: name != well.name)[:3]:
    if mismatch := obstacles[name].mismatch:
        predictions.offer_recoding(data, mismatch)
    else:
        st.warning(plain(obstacles[name]))
columns = {titles[each.model.key]: made for each in ready if (made := predict(each))}
novelty = None
if own := columns.get(titles[first.model.key]):
    novelty = session.remembered(data, partial(first.novelty, own.well), "novelty", first.model.key, final, well.name)
draw = partial(displays.log_display, data, well, window, columns, novelty=novelty)
told, files = st.columns([7, 3], vertical_alignment="center")
with files, st.container(horizontal=True, horizontal_alignment="right"):
    remarks = [sharing.expectation(data.project, first.model), *(own.notes if own else ())]
    remarks += ["This well was left out of the fit, but helped to tune it."] * (well.name in first.model.body.tuned_on)
    remarks += [f"{len(obstacles)} of the wells cannot be predicted, and are not in the files."] * bool(obstacles)
    told.caption(plain(" ".join(remarks)))
    if predictable := [name for name in data.logged if name not in obstacles]:
        file_button("Download CSV", predictable, ".csv", type="primary", help="Every well, by the first model chosen.")
        with st.popover("More files", icon=":material/folder_zip:"):
            export_form(predictable)
log_view.show_log(draw(), well.name, 580)
if own:
    views: dict[str, Callable[[], None]] = {
        "Why this call?": partial(why_here, own),
        "How sure is it?": how_sure,
        "Which curves matter?": which_curves,
    }
    if view := st.pills("Look closer", views, label_visibility="collapsed"):
        views[view]()
