import pandas as pd
from playwright.sync_api import expect

from tests.support import field_table


def pixel_of(user, x, y):
    """Where these readings are on the page."""
    layout = user.page.evaluate("document.querySelector('.js-plotly-plot').layout")
    across, up = layout["xaxis"]["range"], layout["yaxis"]["range"]
    box = user.page.locator(".nsewdrag").bounding_box()
    right = (x - across[0]) / (across[1] - across[0])
    down = (y - up[1]) / (up[0] - up[1])
    return box["x"] + right * box["width"], box["y"] + down * box["height"]


def test_from_a_point_or_a_lasso_to_its_samples(user, litho):
    table = field_table(uncored=0)
    table.loc[200, ["NPHI (v/v)", "RHOB (g/cm3)"]] = 0.95, 1.3  # W2 at 1020 m
    litho.add({"a.csv": table.to_csv(index=False)})
    user.open("crossplots")
    user.sees("639 samples in view and 1 off the axes")
    expect(user.page.get_by_text("Dolomite")).to_have_count(0)
    user.choose("Rock lines", "Halliburton")
    user.sees("Lines: Halliburton neutron, limestone units")
    user.page.get_by_text("Show outliers").click()
    user.sees("640 samples in view.")
    user.settle()

    for number, corner in enumerate([(0.25, 1.9), (0.7, 1.9), (0.7, 2.85), (0.25, 2.85)]):
        user.page.mouse.move(*pixel_of(user, *corner), steps=3)
        if number == 0:
            user.page.mouse.down()
    user.page.mouse.up()
    user.sees("in 4 wells")
    user.settle()
    ranges = pd.read_csv(user.download("CSV")).merge(table, on="Well")
    held = ranges[ranges["Depth (m)"].between(ranges["Top (m)"], ranges["Base (m)"])]
    assert held["NPHI (v/v)"].between(0.245, 0.7).all()
    assert len(held) >= table["NPHI (v/v)"].between(0.255, 0.7).sum()

    user.page.mouse.move(*pixel_of(user, 0.95, 1.3))
    user.sees("NPHI 0.95, RHOB 1.3")
    user.page.mouse.click(*pixel_of(user, 0.95, 1.3))
    user.page.wait_for_url("**/logs?well=W2&top_m=1015.00&base_m=1025.00")
    user.go("Crossplots")
    user.sees("in 4 wells")
    assert user.page.evaluate("document.querySelector('.js-plotly-plot').data.some(trace => trace.name == 'Lasso')")
    user.click("Clear")
    expect(user.page.get_by_text("in 4 wells")).to_have_count(0)
