"""A list of settings, each with its own Undo."""

from collections.abc import Sequence

import streamlit as st

from litho_core.tasks.list_settings import InForce
from litho_core.ui.presses import acts
from litho_core.ui.widgets import plain


def show(settings: Sequence[InForce]) -> None:
    for number, each in enumerate(settings):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            if acts("Undo", f"take back {number} {each.words}", icon=":material/undo:"):
                each.take_back()
                st.rerun()
            st.markdown(plain(each.words), width="stretch")
