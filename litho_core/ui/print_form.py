"""Printing what is in the depth window."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from litho_core import importing
from litho_core.plots.drawing import Drawing, TitleBlock
from litho_core.plots.media import Medium, Paper
from litho_core.ui import widgets
from litho_core.wells.names import file_name
from litho_core.wells.prepared_well import DepthRange

_SCALES = (200, 500, 1000, 2000, 5000)
_LONGEST_PRINT = 4.9  # metres of paper
_MOST_LETTERS_LISTED = 20
_PAST_CYRILLIC = "\u0500"


def show(draw: Callable[[Medium], Drawing], shown: Drawing, window: DepthRange, block: TitleBlock, name: str) -> None:
    """`shown` is the drawing on the screen, which has the same words. `name` is the file's."""
    st.markdown("**Print this window, at true scale**")
    scales = [each for each in _SCALES if (window[1] - window[0]) / each < _LONGEST_PRINT] or [200_000]
    scale = st.segmented_control("Scale", scales, default=scales[0], required=True, format_func="1\\:{}".format)
    st.caption(f"The tracks will be {100 * (window[1] - window[0]) / scale:.0f} cm long.")
    _warn_of_missing_letters([*shown.words, *block.words])

    def printed(kind: str) -> bytes:
        with importing:
            from litho_core.plots.paper import on_paper

        return on_paper(draw(Paper(scale)), block, Paper(scale), kind)

    with widgets.row():
        widgets.download("PDF", partial(printed, "pdf"), f"{file_name(name)}.pdf")
        widgets.download("PNG", partial(printed, "png"), f"{file_name(name)}.png")


def _warn_of_missing_letters(words: list[str]) -> None:
    if all(letter < _PAST_CYRILLIC or letter == "…" for letter in "".join(words)):
        return  # Matplotlib's own font has these, so spare the page the wait for it
    with importing:
        from litho_core.plots.fonts import fonts_for

    if missing := fonts_for(words).missing[:_MOST_LETTERS_LISTED]:
        remedy = "Install a font that has them, such as Noto Sans CJK for Chinese, and start Lithoscope again."
        st.warning(widgets.plain(f"This computer has no font for {missing}, which would print as boxes. {remedy}"))
