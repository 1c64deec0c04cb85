"""Buttons that act once, however often they are pressed.

A second press comes in one of two ways. That of a double click may land on the page as the first press left it, and
`assets/buttons.js` drops it. That of an impatient user lands on the old page while the first is still at work. It finds
its button gone, since all these buttons get new keys once one has acted. This needs a session's runs to take turns,
so `runner.fastReruns` is off.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

_ROUND = "round of presses"
_HAS_ACTED = "a button has acted"


@contextmanager
def one_round() -> Iterator[None]:
    """Around the drawing of a page."""
    if st.session_state.pop(_HAS_ACTED, False) or _ROUND not in st.session_state:
        st.session_state[_ROUND] = uuid.uuid4().hex
    yield
    # The page was not drawn afresh, as after a refusal, so the buttons that it shows must go on working.
    st.session_state.pop(_HAS_ACTED, None)


def round_of_presses() -> str:
    """For the key of a widget that must start afresh once a button has acted."""
    return str(st.session_state[_ROUND])


def acts(label: str, key: str = "", *, submits_form: bool = False, **options: Any) -> bool:
    """`st.button`, for one that changes the project or starts a run. Follow the change with `st.rerun`."""
    button = st.form_submit_button if submits_form else st.button
    is_pressed = button(label, key=f"{key or label} {round_of_presses()}", **options)
    if is_pressed:
        st.session_state[_HAS_ACTED] = True
    return is_pressed
