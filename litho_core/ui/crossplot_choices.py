"""The boxes above a crossplot, and the cloud of samples that they describe."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from litho_core.plots.cloud import Cloud, Groups
from litho_core.plots.quantity import Quantity
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import pick_samples
from litho_core.tasks.edit_curves import zones_of
from litho_core.tasks.find_electrofacies import wells_with_electrofacies
from litho_core.tasks.manage_models import models_by_preference
from litho_core.tasks.pick_samples import Filter, PredictedBeds
from litho_core.tasks.shift_core import depth_range
from litho_core.ui import model_choice, run_status, session, widgets

_GROUPINGS = {
    "Class": pick_samples.by_class,
    "Well": pick_samples.by_well,
    "Zone": pick_samples.by_zone,
    "Electrofacies": pick_samples.by_electrofacies,
}
_BY_A_MODEL = {"Prediction": PredictedBeds.by_call, "Errors": PredictedBeds.by_error}


@dataclass(frozen=True)
class Choices:
    """`colour_by` is a way of grouping, or a curve: those are in capitals, so the two cannot be confused."""

    x: str
    y: str
    colour_by: str
    wanted: Filter


def plotted_curves(snapshot: Snapshot) -> list[str]:
    table = session.samples(snapshot)
    return [name for name in snapshot.curves if name in table]


def choose(snapshot: Snapshot) -> Choices:
    curves = plotted_curves(snapshot)
    if {"NPHI", "RHOB"} <= set(curves):
        usual_x, usual_y = "NPHI", "RHOB"
    else:
        usual_x = "GR"
        usual_y = "RDEP" if "RDEP" in curves else curves[-1]
    with widgets.row():
        x = widgets.choose("Across", curves, "x", usual_x, width=120)
        y = widgets.choose("Up", curves, "y", usual_y, width=120)
        colour_by = widgets.choose("Colour by", [*_groupings_on_offer(snapshot), *curves], "colour by", width=140)
        return Choices(x, y, colour_by, _choose_filter(snapshot))


def _groupings_on_offer(snapshot: Snapshot) -> list[str]:
    has_a_model = bool(models_by_preference(snapshot))
    is_on_offer = {
        "Class": bool(snapshot.labelled),
        "Well": True,
        "Zone": bool(zones_of(snapshot)),
        "Prediction": has_a_model,
        "Errors": has_a_model and bool(snapshot.labelled),
        "Electrofacies": bool(wells_with_electrofacies(snapshot)),
    }
    return [name for name, is_offered in is_on_offer.items() if is_offered]


def _choose_filter(snapshot: Snapshot) -> Filter:
    unit = snapshot.depth_unit
    wells = widgets.choose_some("Wells", snapshot.logged, "crossplot wells", [], placeholder="All", wrap=False)
    zones = []
    if all_zones := zones_of(snapshot):
        zones = widgets.choose_some("Zones", all_zones, "crossplot zones", [], placeholder="All", wrap=False)
    top, base = (
        st.number_input(label, value=None, placeholder=end, width=100, key=f"{end} {unit}", persist_state="session")
        for label, end in ((f"From ({unit})", "Top"), (f"To ({unit})", "Base"))
    )
    cored_only = bool(snapshot.labelled) and st.toggle("Cored only", True, key="cored only", persist_state="session")
    return Filter(tuple(wells), tuple(zones), *depth_range(top, base, unit), cored_only)


def cloud_of(snapshot: Snapshot, choices: Choices) -> tuple[Cloud, str]:
    """With a remark on its colours. Until a model's fits are made, the samples are coloured by well."""
    model_key, predicted = "", None
    with st.container():
        if choices.colour_by in _BY_A_MODEL:
            model_key, predicted = _predicted(snapshot, choices.wanted)
    make = partial(_cloud, snapshot, choices, predicted)
    cloud = session.last_made(snapshot, "cloud", make, choices, model_key)
    return cloud, predicted.remark if predicted else ""


def _predicted(snapshot: Snapshot, wanted: Filter) -> tuple[str, PredictedBeds | None]:
    busy = run_status.show_runs(snapshot.project)
    with widgets.row():
        model = model_choice.choose_model(snapshot, models_by_preference(snapshot), "crossplot model")
        model_choice.offer_retraining(snapshot, model, busy)
    for predictor in model_choice.ready_predictors(snapshot, [model], busy):
        wells = wanted.wells or tuple(snapshot.logged)
        predict = partial(pick_samples.predicted_beds, predictor, wells)
        return model.key, session.remembered(snapshot, predict, "predicted beds", model.key, wells)
    return "", None


def _cloud(snapshot: Snapshot, choices: Choices, predicted: PredictedBeds | None) -> Cloud:
    colour_by = choices.colour_by
    curves = [name for name in dict.fromkeys([choices.x, choices.y, colour_by]) if name in snapshot.curves]
    columns = session.samples(snapshot)[["Well", "Depth", "Class", *curves]]
    table = pick_samples.filtered(snapshot, columns, choices.wanted, [choices.x, choices.y])
    colouring: Groups | Quantity
    if colour_by in snapshot.curves:
        colouring = Quantity.of(colour_by, snapshot.curves)
    elif predicted:
        colouring = _BY_A_MODEL[colour_by](predicted, table)
    else:
        colouring = _GROUPINGS.get(colour_by, pick_samples.by_well)(snapshot, table)
    return Cloud(table, Quantity.of(choices.x, snapshot.curves), Quantity.of(choices.y, snapshot.curves), colouring)
