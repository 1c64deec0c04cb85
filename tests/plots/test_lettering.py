"""Words fit their room, and no name is left off."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.plots.contrast import contrast, is_lost_in_the_dark, legible
from litho_core.plots.drawing import Drawing
from litho_core.plots.lettering import spread, width_of, wrapped
from litho_core.plots.overview import at_least
from litho_core.plots.scales import PENS
from litho_core.plots.top_names import TopNames
from litho_core.wells.intervals import Intervals

DARK = "#171716"


@given(st.lists(st.floats(0, 100), min_size=1, max_size=90), st.integers(30, 700))
def test_every_top_is_named_in_order_inside_the_window_and_clear_of_the_others(depths, pixels):
    tops = [(f"T{number}", depth) for number, depth in enumerate(sorted(depths))]
    drawing = Drawing(0, 100, "m", unit_pixels=100)
    names = TopNames(drawing, tops, pixels)
    names.write(0)
    assert [name for label in drawing.labels for name in label.text.split(" / ")] == [name for name, _ in tops]
    down = np.array([label.y for label in drawing.labels]) * pixels / 100
    assert (np.diff(down) > 11).all()
    assert down[0] > 5 and down[-1] < pixels - 5
    assert all(100 * label.x + width_of(label.text, label.size) <= names.pixels for label in drawing.labels)


def test_only_crowded_names_move():
    assert spread(np.array([10.0, 50, 50, 90]), 4, 0, 100).tolist() == [10, 48, 52, 90]


@given(st.text("aW_ 砂i", max_size=60), st.integers(30, 200))
def test_wrapped_words_fit_their_track(text, room):
    lines, size = wrapped(text, room)
    assert len(lines) <= 3
    assert all(width_of(line, size) <= room + 1e-6 for line in lines)


def test_thin_marks_are_thickened_and_then_joined():
    marks = at_least(Intervals.of([(10, 10.2, "a"), (11, 11.2, "a"), (20, 30, "a")]), 2)
    assert np.column_stack([marks.top, marks.base]) == pytest.approx(np.array([[9.1, 12.1], [20, 30]]))


def test_every_pen_reads_on_a_dark_page_and_is_unchanged_on_a_light_one():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    for colour in [pen.colour for pen in PENS.values()] + ["#0072b2", "#000000"]:
        assert contrast(legible(colour, DARK), DARK) >= 6
        assert legible(colour, "#ffffff") == colour
    assert is_lost_in_the_dark("#1b1b1b", DARK)
    assert not is_lost_in_the_dark("#1b1b1b", "#ffffff")
