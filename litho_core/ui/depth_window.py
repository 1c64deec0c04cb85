"""The one well and depth window in view, shared by the pages that show a log and kept in the address for links."""

from contextlib import suppress

import streamlit as st

from litho_core.ui import session
from litho_core.wells.prepared_well import DepthRange

_LONGEST_WINDOW = 1e6  # metres
_LEAST_MARGIN = 5  # metres shown above and below what is pointed out


def look_at(well: str, window: DepthRange | None = None) -> None:
    if window and not 0 < window[1] - window[0] < _LONGEST_WINDOW:
        window = None
    st.session_state["view"] = well, window


def in_view() -> tuple[str, DepthRange | None]:
    """The well, and the depth window if one has been chosen."""
    if "view" not in st.session_state:
        link = st.query_params
        look_at(link.get("well", ""))
        with suppress(KeyError, ValueError):
            look_at(link["well"], (float(link["top_m"]), float(link["base_m"])))
    return st.session_state["view"]


def open_on_tracks(well: str, top: float, base: float, page: str = "logs") -> None:
    """Shows these depths, in metres, with some rock on either side. For one sample, give its depth twice.

    It switches page, so call it from a page's body and not from a widget's callback.
    """
    margin = max(_LEAST_MARGIN, (base - top) / 10)
    look_at(well, (top - margin, base + margin))
    st.switch_page(session.page(page))
