"""A table of many rows that takes up what is left of the window."""

from typing import Any

import pandas as pd
import streamlit as st

from litho_core.ui import widgets

_MOST_ROWS_OF_A_SHORT_TABLE = 20


def show(frame: pd.DataFrame, name: str, decimals: int = 3, **options: Any) -> Any:
    if len(frame) <= _MOST_ROWS_OF_A_SHORT_TABLE:
        return widgets.table(frame, name, decimals, height="content", **options)
    with room(gap=None):
        return widgets.table(frame, name, decimals, height="stretch", **options)


def room(**options: Any) -> Any:
    """The style sheet sets its height."""
    return st.container(height=400, border=False, key="long-table", **options)
