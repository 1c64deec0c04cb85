"""Which samples a crossplot shows, and what it says of each."""

from base64 import b64decode

import numpy as np
import pandas as pd
import pytest

from litho_core.geology.neutron_tools import NEUTRON_TOOLS, POROSITIES, rock_lines
from litho_core.plots.cloud import MOST_POINTS, Bounds, Cloud, Groups
from litho_core.plots.crossplots import Ringed, View, crossplot
from litho_core.plots.quantity import Quantity
from litho_core.tasks import describe_data, pick_samples
from litho_core.tasks.pick_samples import Filter
from tests.support import CURVES, field_table, las

GR, RDEP = Quantity("GR", "gAPI", False), Quantity("RDEP", "ohm.m", True)
COLOURS = {"Rare": "#aa0000", "Sand": "#f2d548", "Shale": "#777777"}


@pytest.fixture(scope="module")
def cloud():
    rng = np.random.default_rng(0)
    count = 40_000
    table = pd.DataFrame({"Depth": 0.5 * np.arange(count), "GR": rng.uniform(20, 150, count)})
    table["RDEP"] = 10 ** rng.uniform(0, 2, count)
    table["Well"] = pd.Categorical(rng.choice(["A", "B"], count))
    table["Class"] = pd.Categorical(np.where(table.index % 2000 == 7, "Rare", rng.choice(["Sand", "Shale"], count)))
    table.loc[[11, 12, 13], "GR"] = 400, 500, 726
    return Cloud(table, GR, RDEP, Groups(pd.Categorical(table["Class"]), COLOURS))


def traces_of(cloud, bounds, **view):
    figure, _ = crossplot(cloud, View(bounds, bounds, **view))
    return {trace["name"]: trace for trace in figure.to_dict()["data"]}


def values(packed):
    return np.frombuffer(b64decode(packed["bdata"]), "<f4")


def test_each_point_is_the_sample_that_it_names(cloud):
    traces = traces_of(cloud, cloud.usual_bounds, depth_unit="ft")
    by_depth = cloud.table.set_index("Depth")
    for name, trace in traces.items():
        wells, depths = zip(*trace["customdata"], strict=True)
        named = by_depth.loc[list(depths)]
        assert (list(named["Well"]), set(named["Class"])) == (list(wells), {name})
        assert np.allclose([values(trace["x"]), values(trace["y"])], named[["GR", "RDEP"]].T)
    rare = by_depth.loc[3.5]
    readings = f"GR {rare['GR']:.6g}, RDEP {rare['RDEP']:.6g}"
    assert traces["Rare"]["hovertext"][0] == f"<b>{rare['Well']}</b>, 11.48 ft<br>Rare<br>{readings}"
    assert len(traces["Rare"]["customdata"]) == 20
    assert sorted(traces, key=lambda name: traces[name]["legendrank"]) == list(COLOURS)


def test_outliers_are_off_the_usual_axes_and_all_drawn_on_the_whole(cloud):
    assert list(np.flatnonzero(~cloud.within(cloud.usual_bounds))) == [11, 12, 13]
    drawn = cloud.rows_to_draw(cloud.within(cloud.whole_bounds))
    assert {11, 12, 13} <= set(drawn)
    assert len(drawn) < 1.1 * MOST_POINTS


def test_zooming_in_draws_every_sample_in_view_that_is_not_hidden(cloud):
    traces = traces_of(cloud, Bounds((40, 60), (0, 1)), hidden=["Shale"])
    wanted = cloud.table.query("40 <= GR <= 60 and RDEP <= 10 and Class == 'Sand'")
    assert [depth for _, depth in traces["Sand"]["customdata"]] == wanted["Depth"].tolist()
    assert traces["Shale"]["visible"] == "legendonly"


def test_a_lasso_is_straight_on_a_logarithmic_axis(cloud):
    under_the_diagonal = np.log10(cloud.table["RDEP"]) < 2 * cloud.table["GR"] / 200
    assert list(cloud.inside(([0, 200, 200], [1, 1, 100]))) == list(under_the_diagonal & (cloud.table["GR"] < 200))


def test_pointing_samples_out_changes_no_colour(cloud):
    plain = traces_of(cloud, cloud.usual_bounds)
    ringed = traces_of(cloud, cloud.usual_bounds, ringed={"Window": Ringed(cloud.table.index < 10, "#000000")})
    assert ringed.pop("Window")["marker"]["color"] == [COLOURS[name] for name in cloud.table["Class"][:10]]
    assert ringed == plain


def test_samples_are_filtered_by_zone_and_depth_and_coloured_by_errors(field):
    field.add({"tops.csv": "Well,Formation,Top (m)\nW1,Upper,1000\nW1,Lower,1040\nW2,Lower,1070\n"})
    field("train", "lda")
    now = field.now
    table = describe_data.samples(now, CURVES, now.logged)
    lower = pick_samples.filtered(now, table, Filter(zones=("Lower",), base=1071), CURVES)
    assert lower.groupby("Well", observed=True)["Depth"].agg(["min", "max"]).T.to_dict("list") == {
        "W1": [1040, 1071],
        "W2": [1070, 1071],
    }
    assert set(pick_samples.by_zone(now, lower).names) == {"Lower"}

    called = field.table("predict")["LITHOLOGY"]
    core = field_table()["Lithology"]
    predicted = pick_samples.predicted_beds(field.predictor(), now.logged)
    assert list(predicted.by_call(table).names) == list("Called " + called)
    verdicts = np.select([core == "", core == called], ["", "Called right"], "Called wrong")
    assert list(predicted.by_error(table).names) == list(verdicts)


def test_wells_are_told_apart_by_their_neutron_units(litho):
    for well, more in ("A", "~Parameter\nMATR. LIME :"), ("B", "~Parameter\nMATR. SAND :"), ("C", ""):
        litho.add({f"{well}.las": las("1 0.2 2.3\n2 0.1 2.5", "NPHI.V/V RHOB.G/C3", well, more=more)})
    table = describe_data.samples(litho.now, ["NPHI"], litho.now.logged)
    assert pick_samples.neutron_matrices(litho.now, table) == {"limestone": ["A"], "sandstone": ["B"], "": ["C"]}


@pytest.mark.parametrize(
    ("tool", "file", "sandstone", "dolomite"),
    [
        ("Schlumberger thermal neutron", "P-135_out.LAS", "NPHI_SAN", "NPHI_DOL"),
        ("Halliburton neutron", "Wellington_KGS-1-32-wDST2_LASv3.las", "NPHS", "NPHD"),
    ],
)
def test_the_rock_lines_are_the_logging_companies_own(litho, shared, tool, file, sandstone, dolomite):
    litho("import", shared / "data" / "wild" / file)
    logs = litho.logs()
    for rock, curve in ("Sandstone", sandstone), ("Dolomite", dolomite):
        pairs = logs[[curve, "NPHI"]].dropna().sort_values(curve)
        porosity = pairs[curve] / (100 if pairs[curve].median() > 1 else 1)
        is_logged = np.array([porosity.min() - 0.002 <= each for each in POROSITIES])
        assert is_logged.sum() >= 6
        read = np.interp(POROSITIES, porosity, pairs["NPHI"])[is_logged]
        assert np.array(NEUTRON_TOOLS[tool][rock])[is_logged] == pytest.approx(read, abs=0.002)
    assert [line.readings["RHOB"][2] for line in rock_lines(tool)] == pytest.approx([2.485, 2.539, 2.683])
