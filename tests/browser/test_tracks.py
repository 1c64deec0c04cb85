"""The tracks under the hand: one depth window, an exact hover, and corrections of just what is chosen."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from litho_core.wells.settings import Scale
from tests.support import field_table

TOPS = "Well,Formation,Top (m)\n" + "".join(f"W{n},Upper,{1000 + n}\nW{n},Lower,{1040 + 2 * n}\n" for n in range(1, 6))
PLOT = "document.querySelector('.js-plotly-plot')"


def window_of(user):
    """The picture, the boxes and the address must agree."""
    typed = [float(user.page.get_by_label(label, exact=True).input_value()) for label in ("Top (m)", "Base (m)")]
    link = parse_qs(urlsplit(user.page.url).query)
    assert user.page.evaluate(f"{PLOT}.layout.yaxis.range")[::-1] == pytest.approx(typed)
    assert [float(link[name][0]) for name in ("top_m", "base_m")] == typed
    return typed


def point(user, part, depth):
    """The pixel at a depth in the middle of the first such part, from where Plotly has put its plotting area."""
    layout = user.page.evaluate(f"(({{meta, xaxis, yaxis}}) => ({{meta, xaxis, yaxis}}))({PLOT}.layout)")
    area = user.page.locator(".nsewdrag[data-subplot=xy]").bounding_box()
    found = next(each for each in layout["meta"]["parts"] if each["kind"] == part)
    base, top = layout["yaxis"]["range"]
    across = (found["left"] + found["right"]) / 2 / layout["xaxis"]["range"][1]
    return area["x"] + across * area["width"], area["y"] + (depth - top) / (base - top) * area["height"]


def drag(user, start, end):
    user.page.mouse.move(*start)
    user.page.mouse.down()
    user.page.mouse.move(*end, steps=3)
    user.page.mouse.up()
    user.settle()


def test_everything_moves_the_one_window_and_a_correction_is_of_what_is_chosen(user, field):
    user.open("logs?well=w2&top_m=1010&base_m=1030")
    page = user.page
    assert window_of(user) == [1010, 1030]
    chart = page.locator(".js-plotly-plot").bounding_box()
    assert 700 < chart["y"] + chart["height"] < 768

    page.mouse.move(*point(user, "beds", 1020))
    gamma = field_table().set_index(["Well", "Depth (m)"]).loc[("W2", 1020), "GR (gAPI)"]
    expect(page.locator(".hovertext")).to_contain_text(f"1020.00 mGR (gAPI): {gamma:.4g}")
    page.mouse.wheel(0, 100)
    user.settle()
    top, base = window_of(user)
    assert top > 1011 and base - top == pytest.approx(20, abs=0.02)
    user.type("Top (m)", 1050)
    user.type("Base (m)", 1060)
    assert window_of(user) == [1050, 1060]
    drag(user, point(user, "depth", 1058), point(user, "depth", 1053))
    assert window_of(user) == pytest.approx([1055, 1065], abs=0.05)
    page.mouse.click(*point(user, "overview", 1060))  # half way down the strip
    user.settle()
    assert window_of(user) == pytest.approx([1034.75, 1044.75], abs=0.3)
    user.click("Zoom out")
    top, base = window_of(user)
    assert base - top == pytest.approx(20, abs=0.05)
    user.click("Correct")
    assert float(page.get_by_label("From (m)").input_value()) == top

    page.mouse.click(*point(user, "beds", 1038))
    user.settle()
    user.choose("Class", "Limestone")
    user.click("Save the correction")
    ((top, base, _),) = field.now.well("W2").core.within(1036, 1039)
    bed = next((upper, lower) for upper, lower, _ in field.now.well("W2").core if upper <= top and base <= lower)
    assert list(field.now.well("W2").corrections) == [(*bed, "Limestone")]
    user.click(re.compile("Undo: Correct"))
    drag(user, point(user, "beds", 1041), point(user, "beds", 1042))
    user.click("Save the correction")
    ((top, base, _),) = field.now.well("W2").corrections
    assert (top, base) == pytest.approx((1041, 1042), abs=0.06)


def test_back_and_forward_retrace_the_views_and_a_drag_stays_with_its_well(user, field):
    user.open("logs?well=W2&top_m=1010.00&base_m=1030.00")
    page = user.page
    well = page.get_by_role("combobox", name="Well").first
    user.type("Top (m)", 1020)
    page.mouse.move(*point(user, "beds", 1022))
    page.mouse.down()
    well.fill("W3")
    page.get_by_role("option", name="W3").wait_for()
    well.press("ArrowDown")
    well.press("Enter")
    user.settle()
    page.mouse.move(*point(user, "beds", 1060))
    page.mouse.up()
    user.settle()
    assert urlsplit(page.url).query == "well=W3"
    expect(page.get_by_label("From (m)")).to_have_count(0)

    for go, window in (page.go_back, [1020, 1030]), (page.go_back, [1010, 1030]), (page.go_forward, [1020, 1030]):
        go()
        expect(page.get_by_label("Top (m)", exact=True)).to_have_value(f"{window[0]}.00")
        user.settle()
        assert (well.input_value(), window_of(user)) == ("W2", window)


def test_links_that_miss_are_explained_and_tracks_are_edited(user, field):
    user.open("logs?well=Nolan")
    user.sees("There is no well named Nolan in this project, so this is W1")
    user.type("Top (m)", 3000)
    user.sees("W1 is logged from 1000.00 m to 1079.50 m")
    user.click("Show the whole well")
    user.click("Tracks")
    user.page.get_by_label("Log of GR").check(force=True)
    user.click("Apply")
    user.sees("must be above zero")
    expect(user.page.locator(".js-plotly-plot")).to_contain_text("RHOB")
    user.page.get_by_label("Log of GR").uncheck(force=True)
    user.choose("Add a track", "NPHI")
    user.click("Apply")
    user.page.get_by_label("Right of NPHI").last.fill("0.8")
    user.click("Apply")
    user.click("Remove")
    first, (added,) = field.now.settings.tracks
    assert first == (Scale("RHOB", 1.95, 2.95), Scale("NPHI", 0.45, -0.15))
    assert (added.curve, added.right) == ("NPHI", 0.8)


def test_a_section_survives_a_reload_and_prints(user, field):
    field.add({"tops.csv": TOPS})
    user.open("section?wells=W4&wells=W2")
    user.choose("Flatten on", "Lower")
    user.drag((0.2, 0.3), (0.2, 0.7))
    window = user.page.evaluate(f"{PLOT}.layout.yaxis.range")
    user.page.reload()
    user.settle()
    assert user.page.evaluate(f"{PLOT}.layout.yaxis.range") == window
    assert 0 < window[0] - window[1] < 50
    expect(user.page.locator(".js-plotly-plot").get_by_text(re.compile(r"^W\d$"))).to_have_text(["W4", "W2"])
    expect(user.page.locator(".js-plotly-plot").get_by_text("Lower")).to_have_count(2)
    user.click("Print")
    assert user.download("PDF").read_bytes().startswith(b"%PDF")
