"""Save a model as a file, open one from another project, and adapt it to this field."""

import pandas as pd
import streamlit as st

from litho_core.learn.model_file import versions
from litho_core.tasks import comparing, sharing, training
from litho_core.tasks.training import Stored
from litho_core.ui import predictions, progress, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.names import file_name


def card(model: Stored) -> None:
    record, fitted = model.body, training.load_card(data.project, model.key)
    units = {curve.name: curve.unit for curve in fitted.inputs.curves} if fitted else {}
    facts = {
        "Classes": ", ".join(record.classes),
        "Curves": ", ".join(f"{name} ({units[name]})" if units.get(name) else name for name in record.recipe.curves),
        "Training wells": ", ".join(record.wells),
        "Parameters": ", ".join(f"{name} {value:.3g}" for name, value in record.recipe.params.items()) or "Defaults",
        "Versions": ", ".join(map(" ".join, (record.cover.versions if record.cover else versions()).items())),
    }
    st.info(plain(sharing.expectation(data.project, model)))
    st.table(
        pd.Series({f"**{name}**": plain(value) for name, value in facts.items()}), border="horizontal", hide_header=True
    )


def adapting(model: Stored) -> None:
    st.subheader("Carry it to this field")
    st.write(
        "Blend it with a model of the local core, and see on held-out local wells whether that beats either alone."
    )
    if st.button("Adapt with local core", type="primary", disabled=busy or not data.labelled):
        progress.launch(data.project, "Adapting", sharing.adapt, key=model.key)
    if transfer := sharing.TRANSFERS.get(data.project, model.key):
        st.write(
            plain(transfer.body.verdict + " This result is out of date." * training.is_out_of_date(transfer, data))
        )
        widgets.table(transfer.body.table, "adaptation")


st.title("Models")
data = session.data()
busy = progress.show_runs(data.project)
with st.expander("Open a model file", expanded=not (models := predictions.models_by_preference(data))):
    file = st.file_uploader("A .litho file saved from another project", key=f"model file {len(models)}")
    if file and st.button("Open the model", type="primary"):
        st.session_state["model card"] = sharing.open_model(data.project, file.getvalue()).key
        st.rerun()
if models:
    with widgets.row():
        model = models[
            widgets.choose(
                "Model",
                list(models),
                "model card",
                format_func=lambda key: predictions.title_of(models[key], data),
                width=320,
            )
        ]
        if st.button(
            "Make current",
            disabled=model.key == training.current_key(data.project),
            help="The model that Predict opens with.",
        ):
            training.make_current(data.project, model.key)
            st.rerun()
        if predictions.ready_predictors(data, [model], busy, final=True):
            widgets.download(
                "Save as a file", lambda: sharing.model_as_file(data, model), f"{file_name(model.name)}.litho"
            )
        if widgets.confirmed("Remove", f"Remove {model.name}, with its fits and scores?", model.key):
            comparing.forget(data.project, [model.key])
            st.rerun()
    card(model)
    if model.body.cover:
        adapting(model)
