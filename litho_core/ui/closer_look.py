"""Why a model called what it did, how sure it is, and which curves it leans on."""

from functools import partial

import numpy as np
import streamlit as st

from litho_core.models import importance
from litho_core.models.expectation import column_scores
from litho_core.models.prediction import Prediction
from litho_core.models.predictor import Predictor
from litho_core.plots import charts
from litho_core.tasks.rank_curves import RankCurves
from litho_core.ui import run_status, session, widgets
from litho_core.ui.presses import acts
from litho_core.wells.prepared_well import DepthRange
from litho_core.wells.units import from_metres, to_metres

_MOST_WELLS_DRAWN = 40
_WIDTH = 660


def offer(predictor: Predictor, prediction: Prediction, window: DepthRange, busy: bool) -> None:
    views = {
        "Why this call?": partial(_why_here, predictor, prediction, window),
        "How sure is it?": partial(_how_sure, predictor),
        "Which curves matter?": partial(_which_curves, predictor, busy),
    }
    with st.popover("Look closer", key="look closer", on_change="rerun") as popover:
        if popover.open:
            with st.container(width=_WIDTH):
                view = st.pills("View", views, default=next(iter(views)), required=True, label_visibility="collapsed")
                views[view]()


def _why_here(predictor: Predictor, prediction: Prediction, window: DepthRange) -> None:
    well, unit = prediction.well, predictor.snapshot.depth_unit
    middle = round(float(from_metres(sum(window) / 2, unit)), 2)
    depth = st.number_input(f"Depth ({unit})", value=middle, step=0.5, width=160)
    row = int(np.abs(well.depth - to_metres(depth, unit)).argmin())
    if prediction.called[row] < 0:
        st.caption("There are no readings at this depth, so no lithology.")
        return
    called = prediction.classes[prediction.called[row]]
    title = f"{called.name} ({prediction.confidence[row]:.0%}) at {from_metres(well.depth[row], unit):.2f} {unit}"
    pushes = predictor.job(well.name).pushes(row, called)
    widgets.chart(charts.bars(pushes, title, "How far each curve pushed the probability of this class"), "reasons")


def _how_sure(predictor: Predictor) -> None:
    snapshot = predictor.snapshot
    key = ("blind scores", predictor.model.key, predictor.final)
    scores = session.remembered(snapshot, partial(column_scores, predictor, snapshot.labelled), *key)
    if not scores:
        st.caption("There is no blind column beside core to check the confidence against.")
        return
    title = f"Is its confidence deserved? Error {scores.values['calibration_error']:.3f}"
    widgets.chart(charts.reliability(scores.reliability, title), "reliability")
    template = "As now called: accuracy {accuracy:.3f}, F1 (macro) {macro_f1:.3f}, beds ratio {beds_ratio:.2f}"
    by_well = dict(list(scores.by_group.items())[:_MOST_WELLS_DRAWN])
    widgets.chart(charts.bars(by_well, template.format(**scores.values), "Blind accuracy"), "accuracy by well")


def _which_curves(predictor: Predictor, busy: bool) -> None:
    snapshot = predictor.snapshot
    steps = importance.steps_so_far(snapshot, predictor.model)
    if steps:
        widgets.chart(
            charts.bars(steps[0].importance, "", "Blind accuracy lost when the curve is shuffled"), "importance"
        )
    elif acts("Rank the curves", disabled=busy or not snapshot.labelled):
        run_status.launch(snapshot.project, RankCurves(predictor.model.key))
