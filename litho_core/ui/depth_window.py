"""The one well and depth window in view, and the range chosen in it. The pages that show a log share them."""

import numpy as np
import streamlit as st

from litho_core.ui import session
from litho_core.wells.prepared_well import DepthRange

_DEEPEST = 1e6  # metres
_DECIMALS = 6  # of a metre, which hold any hundredth of a foot
_LEAST_MARGIN = 5  # metres shown above and below what is pointed out


def look_at(well: str, window: DepthRange | None = None) -> None:
    """With no window, the well opens on its core."""
    if st.session_state.get("view", (well,))[0] != well:
        choose(None)
    st.session_state["view"] = well, window
    st.session_state.pop("trouble with the link", None)


def in_view() -> tuple[str, DepthRange | None]:
    """The well, and the depth window if one has been chosen. A new tab takes them from its address."""
    if "view" not in st.session_state:
        follow_link()
    return st.session_state["view"]


def follow_link() -> None:
    look_at(st.query_params.get("well", ""), linked_window())
    if not linked_window() and {"top_m", "base_m"} & set(st.query_params):
        note_trouble("The link's depths are not a top and a base, so they are ignored.")


def note_trouble(sentence: str) -> None:
    """It is shown until the user looks elsewhere."""
    st.session_state["trouble with the link"] = sentence


def trouble() -> str:
    return st.session_state.get("trouble with the link", "")


def linked_window() -> DepthRange | None:
    try:
        top, base = sorted(float(st.query_params[name]) for name in ("top_m", "base_m"))
    except (KeyError, ValueError):
        return None
    return (top, base) if -_DEEPEST < top < base < _DEEPEST else None


def put_in_address(window: DepthRange | None, **choices: str | list[str]) -> None:
    """The address then links to this view, and a reload comes back to it."""
    link = {"project": st.query_params.get_all("project")}
    link |= {name: [value] if isinstance(value, str) else value for name, value in choices.items()}
    if window:
        top, base = (np.format_float_positional(round(depth, _DECIMALS), min_digits=2) for depth in window)
        link |= {"top_m": [top], "base_m": [base]}
    link = {name: values for name, values in link.items() if values}
    address = {name: st.query_params.get_all(name) for name in st.query_params}
    # After Back, the view is as it was and the address is another's. The chart then asks for that to be followed.
    has_gone_back = link == st.session_state.get("last link") and not address.keys().isdisjoint(choices)
    if link != address and not has_gone_back:
        st.query_params.from_dict(link)
    st.session_state["last link"] = link


def choose(depths: DepthRange | None) -> None:
    """A bed or a range of the well in view, to point out and to correct."""
    st.session_state["chosen depths"] = depths
    st.session_state["is correcting"] = depths is not None


def chosen() -> DepthRange | None:
    return st.session_state.get("chosen depths")


def start_correcting(window: DepthRange) -> None:
    """What was chosen and then scrolled away from gives way to the window."""
    depths = chosen()
    if depths and (depths[1] <= window[0] or depths[0] >= window[1]):
        choose(None)
    st.session_state["is correcting"] = True


def is_correcting() -> bool:
    return st.session_state.get("is correcting", False)


def with_margin(top: float, base: float) -> DepthRange:
    margin = max(_LEAST_MARGIN, (base - top) / 10)
    return top - margin, base + margin


def open_on_tracks(well: str, top: float, base: float, page: str = "logs") -> None:
    """Chooses these depths, in metres, and shows them with some rock on either side.

    For one sample, give its depth twice. It switches page, so call it from a page's body and not from a callback.
    """
    look_at(well, with_margin(top, base))
    choose((top, base))
    st.switch_page(session.page(page))
