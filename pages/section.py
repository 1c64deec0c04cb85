"""Several wells side by side."""

import streamlit as st

from litho_core.models.prediction import Prediction
from litho_core.models.prediction_job import Blocked
from litho_core.models.stored_model import StoredModel
from litho_core.plots.screen import on_screen
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import draw_logs
from litho_core.tasks.manage_models import models_by_preference
from litho_core.ui import model_choice, run_status, session, widgets

MEASURED_DEPTH = "Measured depth"
LABELS = ""


def top_names(snapshot: Snapshot, well: str) -> list[str]:
    return [top.name for top in snapshot.entries[well].tops]


def choose_datum(snapshot: Snapshot, wells: list[str]) -> str:
    """A top, or "" for measured depth. It starts as the first top that all the wells have."""
    tops_by_well = [top_names(snapshot, name) for name in wells]
    tops = list(dict.fromkeys(top for own in tops_by_well for top in own))
    shared = next((top for top in tops if all(top in own for own in tops_by_well)), None)
    datum = widgets.choose("Flatten on", [MEASURED_DEPTH, *tops], "datum", shared, width=160)
    return "" if datum == MEASURED_DEPTH else datum


def predictions_by(snapshot: Snapshot, model: StoredModel, wells: list[str], busy: bool) -> dict[str, Prediction]:
    model_choice.offer_retraining(snapshot, model, busy)
    predictions = {}
    for predictor in model_choice.ready_predictors(snapshot, [model], busy):
        for name in wells:
            try:
                predictions[name] = model_choice.predicted(predictor, name)
            except Blocked as blocked:
                st.warning(widgets.plain(blocked))
    return predictions


def main() -> None:
    snapshot = session.snapshot_with_logs()
    busy = run_status.show_runs(snapshot.project)
    models = models_by_preference(snapshot)
    titles = {LABELS: snapshot.labels_title} | model_choice.titles(snapshot, models)
    with widgets.row():
        names = widgets.choose_some(
            "Wells, left to right", snapshot.logged, "section wells", snapshot.logged[:5], max_selections=12, wrap=False
        )
        datum = choose_datum(snapshot, names)
        curve = widgets.choose("Curve", list(snapshot.curves), "section curve", width=120)
        is_predicted = bool(st.session_state.get("section column"))
        if model_choice.has_a_new_current_model(snapshot, "section column") and is_predicted:
            st.session_state["section column"] = next(iter(models), LABELS)
        source = widgets.choose("Column", list(titles), "section column", format_func=titles.__getitem__, width=160)
    without = [name for name in names if datum and datum not in top_names(snapshot, name)]
    if without:
        st.caption(widgets.plain(f"Left out, having no top {datum}: {', '.join(without)}."))
    names = [name for name in names if name not in without]
    if not names:
        return
    predictions = predictions_by(snapshot, models[source], names, busy) if source != LABELS else {}
    wells = [session.well(snapshot, name) for name in names]
    figure = on_screen(draw_logs.section_display(snapshot, wells, curve, datum, predictions), 640, widgets.ink())
    figure.layout.dragmode = "zoom"
    figure.layout.hovermode = "closest"
    widgets.chart(figure, "section")


main()
