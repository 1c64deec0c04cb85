"""Choose, check, normalise and rebuild the curves."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from litho_core.plots.crossplots import Quantity, histograms
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import check_curves, edit_curves
from litho_core.tasks.rebuild_curve import REBUILDS, RebuildCurve, error_table
from litho_core.ui import run_status, session, widgets
from litho_core.ui.recoding import offer_recoding
from litho_core.ui.widgets import plain
from litho_core.wells.curves import ROLES
from litho_core.wells.prepare_curves import DERIVED
from litho_core.wells.quality import FLAGS

MOST_FINDINGS = 30


def learn_from(snapshot: Snapshot) -> None:
    now = snapshot.preparation
    all_zones = edit_curves.zones_of(snapshot)
    left_out_now = [well for well in now.wells_left_out if well in snapshot.described]
    zones_now = [zone for zone in now.zones if zone in all_zones]
    derived_help = widgets.glossary({name: each.description for name, each in DERIVED.items()})
    with st.form("learn from", border=False):
        curves = st.multiselect("Input curves", snapshot.curves, snapshot.inputs)
        left, right = st.columns(2)
        derived = left.multiselect("Derived curves", DERIVED, now.derived, help=derived_help)
        flags = right.multiselect(
            "Do not learn from samples flagged", FLAGS, now.skip_flags, help=widgets.glossary(FLAGS)
        )
        left_out = left.multiselect("Wells to leave out", snapshot.described, left_out_now, placeholder="None")
        zones = right.multiselect("Zones", all_zones, zones_now, placeholder="All depths")
        if st.form_submit_button("Apply", type="primary"):
            edit_curves.learn_from(snapshot.project, curves, derived, flags, left_out, zones)
            st.rerun()
    not_read = session.remembered(snapshot, partial(check_curves.curves_not_read, snapshot), "curves not read")
    if not_read:
        st.dataframe(pd.DataFrame(not_read.items(), columns=["Not an input by default", "Why"]), hide_index=True)


def checks(snapshot: Snapshot) -> None:
    mismatches = session.remembered(snapshot, partial(check_curves.unlike_training, snapshot), "mismatches")
    for mismatch in mismatches[:MOST_FINDINGS]:
        if mismatch.codes:
            offer_recoding(snapshot.project, mismatch)
        else:
            st.info(plain(mismatch.text))
    if not mismatches:
        st.success("Every well's input curves are coded and scaled like those of the cored wells.")
    twins = session.remembered(snapshot, partial(check_curves.shared_readings, snapshot), "twins")
    if twins:
        st.info(widgets.lines(twins[:MOST_FINDINGS]))
    for number, recode in enumerate(snapshot.preparation.recodes):
        if st.button(plain(f"Undo the change to {recode.curve} in {recode.well}"), key=f"recode {number}"):
            edit_curves.take_back_recode(snapshot.project, recode)
            st.rerun()


def roles(snapshot: Snapshot) -> None:
    candidates = edit_curves.curves_without_a_role(snapshot)
    with widgets.row():
        role = st.selectbox("Role", ROLES, format_func=lambda name: f"{name}: {ROLES[name].title} ({ROLES[name].unit})")
        curve = st.selectbox("Filled by", candidates, None, placeholder="The curve chosen on import")
        remember = st.checkbox("Also on future imports")
        if st.button("Use it", type="primary", disabled=not curve):
            edit_curves.set_role(snapshot.project, role, curve, remember)
            st.rerun()
    for role, curve in snapshot.preparation.roles.items():
        if st.button(plain(f"Stop using {curve} as {role}")):
            edit_curves.set_role(snapshot.project, role, None)
            st.rerun()
    well = widgets.choose("Where each curve came from, in", snapshot.logged, "origin well", width=300)
    rows = [
        (name, each.unit, each.mnemonic, each.original_unit, each.matrix, each.description)
        for name, each in snapshot.curves_by_well[well].items()
    ]
    headings = ["Curve", "Unit", "In the file", "Its unit there", "Matrix", "Description"]
    st.dataframe(pd.DataFrame(rows, columns=headings), hide_index=True)


def normalise(snapshot: Snapshot) -> None:
    table = session.samples(snapshot)
    with widgets.row():
        name = widgets.choose(
            "Curve", [each for each in snapshot.curves if each in table], "normalised curve", width=140
        )
        having = [well for well, own in snapshot.curves_by_well.items() if name in own]
        references = st.multiselect("Reference wells", having)
        if st.button("Normalise", type="primary", disabled=not references):
            edit_curves.normalise(snapshot.project, name, references)
            st.rerun()
        if name in snapshot.preparation.normalised and st.button("Stop normalising"):
            edit_curves.normalise(snapshot.project, name, [])
            st.rerun()
    curve = snapshot.curves[name]
    widgets.chart(histograms(table, Quantity(name, curve.unit, curve.logarithmic)), f"{name} histograms")
    st.caption(
        "Normalising gives every well the reference wells' 5th and 95th percentiles. It assumes they log much "
        "the same rocks."
    )


def rebuild(snapshot: Snapshot, busy: bool) -> None:
    st.write("A missing curve can be rebuilt from the others. It is drawn on the tracks in orange, as synthetic.")
    measured = [name for name, curve in snapshot.curves.items() if not curve.left_out and name not in DERIVED]
    with widgets.row():
        name = widgets.choose("Curve", measured, "rebuilt curve", width=140)
        if st.button("Rebuild", type="primary", disabled=busy):
            run_status.launch(snapshot.project, RebuildCurve(name))
    rebuilt = REBUILDS.get(snapshot.project, name)
    if not rebuilt:
        return
    unit = "decades" if snapshot.curves[name].logarithmic else snapshot.curves[name].unit
    error = np.mean(list(rebuilt.value.values()))
    st.info(
        plain(
            f"In a well that it has not seen, synthetic {name} is off by about {error:.3g} {unit} (root mean square)."
        )
    )
    is_filled = name in snapshot.preparation.filled
    if st.toggle(plain(f"Fill the gaps in {name} with it"), is_filled) != is_filled:
        edit_curves.fill_gaps(snapshot.project, name, not is_filled)
        st.rerun()
    widgets.table(error_table(rebuilt.value), f"{name} rebuilding error")


def main() -> None:
    snapshot = session.snapshot_with_logs()
    widgets.title_with_undo("Curves", snapshot.project)
    busy = run_status.show_runs(snapshot.project)
    views = {
        "Learn from": partial(learn_from, snapshot),
        "Checks": partial(checks, snapshot),
        "Roles": partial(roles, snapshot),
        "Normalise": partial(normalise, snapshot),
        "Rebuild": partial(rebuild, snapshot, busy),
    }
    widgets.tabs("curves tab", views)


main()
