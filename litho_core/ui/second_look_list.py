"""The beds where a model disputes the core, each of which opens on the tracks."""

from functools import partial

import streamlit as st

from litho_core.models.predictor import Predictor
from litho_core.tasks.second_look import second_looks
from litho_core.ui import depth_window, long_table, model_choice, session
from litho_core.wells.units import from_metres


def show(predictor: Predictor) -> None:
    snapshot = predictor.snapshot
    table = session.remembered(snapshot, partial(second_looks, predictor), "second looks", predictor.model.key)
    if table.empty:
        st.write("Nowhere does this model confidently disagree with core that it never saw.")
        return
    st.write(
        "Here a model that never saw the core disagrees with it, and is sure. Either may be wrong. Pick a row to "
        "open it on the tracks. Save the class that you believe there, and the row leaves this list."
    )
    unit = snapshot.depth_unit
    shown = table.assign(
        Top=from_metres(table["Top"].to_numpy(), unit), Base=from_metres(table["Base"].to_numpy(), unit)
    )
    shown = shown.rename(columns={"Top": f"Top ({unit})", "Base": f"Base ({unit})"})
    picked = long_table.show(shown, "second looks", decimals=2, on_select="rerun", selection_mode="single-row")
    for row in table.iloc[picked.selection.rows].itertuples():
        model_choice.has_a_new_current_model(snapshot, "shown models")  # so that Predict keeps to this one
        st.session_state["shown models"] = [predictor.model.key]
        depth_window.open_on_tracks(row.Well, row.Top, row.Base, "predict")
