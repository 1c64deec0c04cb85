"""Choose, check, normalise and rebuild the curves."""

import numpy as np
import pandas as pd
import streamlit as st

from litho_core.plots.crossplots import Quantity, histograms
from litho_core.project import catalogue, history
from litho_core.tasks import describing, interpreting, preparing
from litho_core.ui import predictions, progress, session, widgets
from litho_core.ui.widgets import plain
from litho_core.wells.curves import ROLES
from litho_core.wells.prepare import DERIVED
from litho_core.wells.quality import FLAGS


def learn_from() -> None:
    zones = list(dict.fromkeys(top for entry in data.entries.values() for top, _ in entry.tops))
    with st.form("learn from", border=False):
        curves = st.multiselect("Input curves", data.curves, data.inputs)
        left, right = st.columns(2)
        derived = left.multiselect(
            "Derived curves",
            DERIVED,
            how.derived,
            help="  \n".join(f"{n}: {d.description}" for n, d in DERIVED.items()),
        )
        flags = right.multiselect(
            "Do not learn from samples flagged",
            FLAGS,
            how.skip_flags,
            help="  \n".join(f"{n}: {why}" for n, why in FLAGS.items()),
        )
        wells = left.multiselect(
            "Wells to leave out",
            data.described,
            [w for w in how.wells_left_out if w in data.described],
            placeholder="None",
        )
        chosen_zones = right.multiselect(
            "Zones", zones, [zone for zone in how.zones if zone in zones], placeholder="All depths"
        )
        if st.form_submit_button("Apply", type="primary"):
            added = [name for name in derived if name not in (*how.derived, *curves)]
            history.set_preparation(
                data.project, "Change what to learn from",
                curves=() if set(curves) == set(data.usual_inputs) else (*curves, *added), derived=tuple(derived),
                skip_flags=tuple(flags), wells_left_out=tuple(wells), zones=tuple(chosen_zones),
            )  # fmt: skip
            st.rerun()
    rare = "is in fewer than a third of the cored wells"
    unused = [
        (name, f"It {curve.left_out or rare}.") for name, curve in data.curves.items() if name not in data.usual_inputs
    ]
    if unused:
        st.dataframe(pd.DataFrame(unused, columns=["Not an input by default", "Why"]), hide_index=True)


def checks() -> None:
    found = session.remembered(data, lambda: describing.unlike_training(data), "mismatches")
    for mismatch in found[:30]:
        if mismatch.codes:
            predictions.offer_recoding(data, mismatch)
        else:
            st.info(plain(mismatch.text))
    if not found:
        st.success("Every well's input curves are coded and scaled like those of the cored wells.")
    for number, recode in enumerate(how.recodes):
        if st.button(plain(f"Undo the change to {recode.curve} in {recode.well}"), key=f"recode {number}"):
            preparing.remove(data.project, f"Restore {recode.curve} in {recode.well}", "recodes", recode)
            st.rerun()


def roles() -> None:
    stored = sorted({name for entry in data.entries.values() for name in entry.curves} - ROLES.keys())
    with widgets.row():
        role = st.selectbox("Role", ROLES, format_func=lambda name: f"{name}: {ROLES[name].title} ({ROLES[name].unit})")
        name = st.selectbox("Filled by", stored, None, placeholder="The curve chosen on import")
        remember = st.checkbox("Also on future imports")
        if st.button("Use it", type="primary", disabled=not name):
            preparing.extend(data.project, f"Use {name} as {role}", "roles", {role: name})
            if remember:
                catalogue.add_alias(data.project, name or "", role)
            st.rerun()
    for role, name in how.roles.items():
        if st.button(plain(f"Stop using {name} as {role}")):
            preparing.remove(data.project, f"Stop using {name} as {role}", "roles", role)
            st.rerun()
    well = widgets.choose("Where each curve came from, in", data.logged, "origin well", width=300)
    rows = [
        (name, c.unit, c.mnemonic, c.original_unit, c.matrix, c.description) for name, c in data.curves_in(well).items()
    ]
    st.dataframe(
        pd.DataFrame(rows, columns=["Curve", "Unit", "In the file", "Its unit there", "Matrix", "Description"]),
        hide_index=True,
    )


def normalise() -> None:
    table = session.samples(data)
    with widgets.row():
        name = widgets.choose("Curve", [each for each in data.curves if each in table], "normalised curve", width=140)
        references = st.multiselect("Reference wells", [well for well in data.logged if name in data.curves_in(well)])
        if st.button("Normalise", type="primary", disabled=not references):
            preparing.normalise(data, name, references)
            st.rerun()
        if name in how.normalised and st.button("Stop normalising"):
            preparing.remove(data.project, f"Stop normalising {name}", "normalised", name)
            st.rerun()
    widgets.chart(
        histograms(table, Quantity(name, data.curves[name].unit, data.curves[name].logarithmic)), f"{name} histograms"
    )
    st.caption(
        "Normalising gives every well the reference wells' 5th and 95th percentiles. It assumes they log much "
        "the same rocks."
    )


def rebuild() -> None:
    st.write("A missing curve can be rebuilt from the others. It is drawn on the tracks in orange, as synthetic.")
    with widgets.row():
        name = widgets.choose(
            "Curve",
            [n for n, c in data.curves.items() if not c.left_out and n not in DERIVED],
            "rebuilt curve",
            width=140,
        )
        if st.button("Rebuild", type="primary", disabled=busy):
            progress.launch(data.project, f"Rebuilding {name}", interpreting.rebuild_curve, curve=name)
    if rebuilt := interpreting.REBUILDS.get(data.project, name):
        unit = "decades" if data.curves[name].logarithmic else data.curves[name].unit
        st.info(
            plain(
                f"In a well that it has not seen, synthetic {name} is off by about "
                f"{np.mean(list(rebuilt.body.values())):.3g} {unit} (root mean square)."
            )
        )
        if st.toggle(plain(f"Fill the gaps in {name} with it"), name in how.filled) != (name in how.filled):
            history.set_preparation(data.project, f"Change the filling of {name}", filled=tuple({*how.filled} ^ {name}))
            st.rerun()
        widgets.table(
            pd.DataFrame(rebuilt.body.items(), columns=["Held-out well", "RMS error"]), f"{name} rebuilding error"
        )


data = session.data_with_logs()
how = data.how
widgets.title_with_undo("Curves", data)
busy = progress.show_runs(data.project)
widgets.tabs(
    "curves tab",
    {"Learn from": learn_from, "Checks": checks, "Roles": roles, "Normalise": normalise, "Rebuild": rebuild},
)
