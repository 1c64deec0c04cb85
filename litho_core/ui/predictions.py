"""Choosing a model, and getting its fits made."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from litho_core.tasks import leaderboard, predicting, preparing, training
from litho_core.tasks.data import Data
from litho_core.tasks.predicting import Prediction, Predictor
from litho_core.tasks.training import Stored
from litho_core.ui import progress, session, widgets
from litho_core.wells.profile import Mismatch


def models_by_preference(data: Data) -> dict[str, Stored]:
    """The current model, then those on the leaderboard, then any other that has been trained."""
    stored = {model.key: model for model in training.MODELS.all(data.project)}
    trained = [key for key in reversed(stored) if training.has_fit(data.project, key, training.FINAL)]
    keys = [training.current_key(data.project), *(row.model.key for row in leaderboard.standings(data)), *trained]
    return {key: stored[key] for key in keys if key in stored}


def title_of(model: Stored, data: Data) -> str:
    return model.name + " (out of date)" * training.is_out_of_date(model, data)


def ready_predictors(data: Data, models: Sequence[Stored], busy: bool, final: bool = False) -> list[Predictor]:
    """The models whose fits are made. A run is started for the others, once."""
    predictors = [
        session.remembered(data, partial(Predictor, data, m, final), "predictor", m.key, final) for m in models
    ]
    waiting = [each.model.key for each in predictors if not each.is_ready(data.logged)]
    attempt = (waiting, final)
    if waiting and not busy and (st.session_state.get("attempted") != attempt or st.button("Make the columns")):
        st.session_state["attempted"] = attempt
        progress.launch(data.project, "Making the columns", predicting.get_ready, keys=waiting, final=final)
    return [each for each in predictors if each.model.key not in waiting]


def predicted(predictor: Predictor, well: str) -> Prediction:
    key = ("prediction", predictor.model.key, predictor.final, well)
    return session.remembered(predictor.data, partial(predictor.predict, well), *key)


def offer_recoding(data: Data, mismatch: Mismatch) -> None:
    key = f"{mismatch.well} {mismatch.curve}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(widgets.plain(f"{mismatch.text} The well is not predicted until this is settled."))
        with st.popover("Recode", key=f"recoding {key}"):
            codes = {
                code: st.selectbox(
                    f"{code} means", mismatch.expected, min(n, len(mismatch.expected) - 1), key=f"{key} {code}"
                )
                for n, code in enumerate(mismatch.codes)
            }
            if st.button("Apply", key=f"recode {key}", type="primary"):
                preparing.recode(data, mismatch.well, mismatch.curve, codes)
                st.rerun()
        if st.button("Drop the curve there", key=f"drop {key}"):
            preparing.recode(data, mismatch.well, mismatch.curve, {})
            st.rerun()
