"""Settle a curve that one well codes differently."""

import streamlit as st

from litho_core.project import Project
from litho_core.tasks import edit_curves
from litho_core.ui.presses import acts
from litho_core.ui.widgets import plain
from litho_core.wells.profile import Mismatch


def offer_recoding(project: Project, mismatch: Mismatch) -> None:
    key = f"{mismatch.well} {mismatch.curve}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(plain(f"{mismatch.text} The well is not predicted until this is settled."))
        with st.popover("Recode", key=f"recoding {key}"):
            codes = {}
            for place, code in enumerate(mismatch.codes):
                likeliest = min(place, len(mismatch.expected) - 1)
                codes[code] = st.selectbox(f"{code} means", mismatch.expected, likeliest, key=f"{key} {code}")
            if acts("Apply", key=f"recode {key}", type="primary"):
                edit_curves.recode(project, mismatch.well, mismatch.curve, codes)
                st.rerun()
        if acts("Drop the curve there", key=f"drop {key}"):
            edit_curves.recode(project, mismatch.well, mismatch.curve, {})
            st.rerun()
