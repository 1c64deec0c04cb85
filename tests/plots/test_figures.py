"""Legends follow the order of the classes, and a figure reaches Plotly's writers whole."""

import copy
import json

import numpy as np
import pandas as pd
import plotly.io
import pytest

from litho_core.plots.density import density_matrix
from litho_core.plots.drawing import Drawing, TitleBlock
from litho_core.plots.media import Paper, Screen
from litho_core.plots.paper import page
from litho_core.plots.screen import on_screen
from litho_core.plots.tracks import Column, Panel, finish_log
from litho_core.tasks.check_curves import correlations
from litho_core.wells import demo
from litho_core.wells.colours import Style

COLOURS = {"Shale": "#111111", "Sandstone": "#222222", "Limestone": "#333333", "Siltstone": "#444444"}
PLOTLY_DEFAULT_RANK = 1000


@pytest.fixture(scope="module")
def well():
    return demo.demo_field(wells=1)[0]


@pytest.fixture
def drawing(well):
    core = well.label_sets[demo.LABELS.name]
    core = core[np.isin(core.label, list(COLOURS))]
    drawing = Drawing(well.depth[0], well.depth[-1], "m")
    panel = Panel(drawing, well, {name: Style(colour) for name, colour in COLOURS.items()}, Screen())
    panel.strip({"Washout": (core, "#ff0000")})
    panel.column(Column("Core", core))
    finish_log(panel)
    return drawing


def legend_of(figure):
    listed = [trace for trace in figure.to_dict()["data"] if trace.get("showlegend", True)]
    listed.sort(key=lambda trace: trace.get("legendrank", PLOTLY_DEFAULT_RANK))
    return [trace["name"] for trace in listed]


def test_a_log_lists_its_classes_in_order_and_then_its_marks(drawing):
    on_page = [entry.get_text() for entry in page(drawing, TitleBlock("A", {}), Paper(1000)).legends[0].get_texts()]
    assert legend_of(on_screen(drawing)) == on_page == [*COLOURS, "Washout"]


def test_the_matrix_lists_its_classes_in_order(well):
    labels = well.label_sets[demo.LABELS.name].at(well.depth)
    assert legend_of(density_matrix(well.logs[["GR", "DT"]].set_axis(labels), COLOURS))[:4] == list(COLOURS)


def test_a_figure_keeps_its_traces_when_changed_copied_and_written(drawing):
    figure = on_screen(drawing)
    figure.layout.dragmode = "pan"
    written = json.loads(plotly.io.to_json(copy.deepcopy(figure)))
    assert written["layout"]["dragmode"] == "pan"
    assert "Shale" in [trace.get("name") for trace in written["data"]]
    assert "Shale" in figure.to_html(include_plotlyjs=False)


def test_curves_are_correlated_by_rank_and_only_beside_core():
    samples = pd.DataFrame({"Class": [*"aab", ""], "GR": [1, 2, 3, 4], "RDEP": [900, 5, 1, 2000], "PEF": [1, 3, 2, 0]})
    table = correlations(samples, ["GR", "RDEP", "PEF", "DT"])
    assert table["GR"].to_dict() == pytest.approx({"GR": 1, "RDEP": -1, "PEF": 0.5})
