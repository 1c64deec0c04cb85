"""A model reads the features that it names, and those names keep their meaning."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litho_core.learn.features import DEPTH, Inputs
from litho_core.learn.features.definitions import FEATURES, VIEWS, Feature
from litho_core.learn.features.usual_well import UsualWell
from litho_core.learn.scaling import Scaler
from tests.support import CURVES, make_well, make_wells

# What release 1.0 worked out for row 300 of `bedded_well`.
RELEASE_1_VALUES = {
    "value": 92.986,
    "step from above": 1.0916,
    "step from below": -2.057,
    "curvature": -0.96537,
    "2 above": 93.38,
    "2 below": 97.798,
    "mean 5": 94.193,
    "mean 15": 92.22,
    "mean 49": 72.842,
    "contrast 5": -1.2073,
    "contrast 15": 0.7653,
    "contrast 49": 20.144,
    "spread 5": 2.7641,
    "spread 15": 9.8291,
    "spread 49": 26.378,
    "trend 5": 12.153,
    "trend 15": 30.938,
    "mean 197": 62.727,
    "contrast 197": 30.258,
    "change 250 above": -0.013985,
    "change 250 below": 2.362,
    "relative value": 0.383,
    "relative mean 5": 0.39894,
    "relative mean 15": 0.37289,
    "relative mean 49": 0.1169,
    "place in range 21": 0.64596,
    "place in range 201": 0.85984,
    "depth": 1150.2,
    "spacing above": -1.3863,
    "spacing below": -0.69315,
    "least spacing": -1.3863,
    "zone order": 1.0,
    "share of zone above": 0.25124,
    "depth in zone": 3.9367,
}


def bedded_well():
    depth = 1000 + np.cumsum(1 + np.arange(600) % 3) / 4
    return make_well(depth, tops=[("Upper", 999.0), ("Lower", 1100.0)], GR=60 + 40 * np.sin(depth / 7) + depth % 5)


def matrix(inputs, well):
    return inputs.matrix(well, inputs.readings(well), np.arange(len(well.depth)))


def as_release_1_stored(inputs):
    card = msgspec.to_builtins(inputs)
    of_release_1 = {name: card[name] for name in ("view", "curves", "step")}
    return msgspec.convert(of_release_1 | {"zones": [unit.name for unit in inputs.geology.units]}, Inputs)


def test_a_card_without_feature_names_reads_what_release_1_read():
    well = bedded_well()
    inputs = as_release_1_stored(Inputs.learnt_from([well], ["GR"], "context"))
    assert [name for name in inputs.features if not name.startswith("window")] == list(RELEASE_1_VALUES)
    assert matrix(inputs, well)[300] == pytest.approx(list(RELEASE_1_VALUES.values()), rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("view", VIEWS)
def test_a_new_feature_reaches_new_models_only(view, monkeypatch):
    wells = make_wells()
    stored = Inputs.learnt_from(wells, CURVES, view)
    released = as_release_1_stored(stored)
    before = [matrix(inputs, wells[0]) for inputs in (stored, released)]

    monkeypatch.setitem(FEATURES, "squared", Feature("squared", "new", lambda log: log.own() ** 2, views=VIEWS))
    for inputs, values in zip((stored, released), before, strict=True):
        inputs.check()
        np.testing.assert_array_equal(matrix(inputs, wells[0]), values)
    newer = Inputs.learnt_from(wells, CURVES, view)
    assert newer.columns() == stored.columns() + [(curve, "new") for curve in CURVES]
    np.testing.assert_array_equal(matrix(newer, wells[0]), np.c_[before[0], before[0][:, :3] ** 2])


def short_well(top=1000.0, gain=1.0, offset=0.0):
    depth = top + np.arange(401) / 4
    return make_well(depth, GR=offset + gain * (60 + 40 * np.sin(np.arange(401) / 7)))


@pytest.mark.parametrize("extra", ["above", "below", "beyond a gap"])
def test_a_short_log_keeps_its_levels_however_much_else_is_logged(extra):
    well = short_well()
    inputs = Inputs.learnt_from([well], ["GR"], "context")
    inputs = replace(inputs, features=("value", "value in a usual well"))
    low, middle, high = np.percentile(well.readings("GR"), [10, 50, 90])
    expected = (well.readings("GR") - middle) / (high - low)

    shale_depth = {"above": 700.0, "below": 1100.25, "beyond a gap": 3000.0}[extra] + np.arange(1200) / 4
    shale = np.random.default_rng(0).normal(140, 3, 1200)
    order = np.argsort(np.r_[well.depth, shale_depth])
    longer = make_well(np.r_[well.depth, shale_depth][order], GR=np.r_[well.readings("GR"), shale][order])
    levels = matrix(inputs, longer)[np.isin(longer.depth, well.depth), 1]
    np.testing.assert_allclose(levels, expected, atol=0.03)
    np.testing.assert_allclose(matrix(inputs, short_well(2000, gain=1.5, offset=20))[:, 1], expected, atol=0.03)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(steps=st.lists(st.sampled_from([0.1524, 0.5, 7.0, 400.0]), max_size=40), length=st.floats(1, 600))
def test_every_sample_has_a_usual_window_that_holds_it(steps, length):
    depth = np.cumsum([1000.0, *steps])
    _, middle, _ = UsualWell(length, ((0, 1, 2),)).levels_around(depth, depth[None], depth)
    assert (np.abs(middle[0] - depth) <= length + 1e-5).all()


def test_columns_follow_the_order_of_the_names_and_codes_have_no_context():
    well = make_well(np.arange(50), GR=np.arange(50) * 2.5, MARINE=1 + np.arange(50) // 25)
    learnt = Inputs.learnt_from([well], ["GR", "MARINE"], "context")
    inputs = replace(learnt, features=("value", "depth", "2 above"))
    assert inputs.columns() == [("GR", "value"), ("MARINE", "code"), (DEPTH, "depth"), ("GR", "near")]
    assert matrix(inputs, well)[10].tolist() == [25, 1, 10, 20]


@pytest.mark.parametrize(
    "change",
    [
        {"features": ("value", "from a later release")},
        {"features": ("value", "depth", "depth")},
        {"features": ("depth", "value")},
        {"features": ()},
        {"view": "sideways"},
        {"curves": ()},
        {"step": -1.0},
        {"step": 1e12},
        {"step": np.nan},
        {"usual": UsualWell(1e-9, ((0, 1, 2),) * 3)},
        {"usual": UsualWell(100, ())},
    ],
    ids=str,
)
def test_impossible_inputs_are_refused(change):
    inputs = Inputs.learnt_from(make_wells(), CURVES, "context")
    with pytest.raises(ValueError):
        replace(inputs, **change).check()


@pytest.mark.parametrize(
    "change",
    [
        {"centre": np.zeros(2)},
        {"centre": np.full(3, np.nan)},
        {"scale": np.zeros(3)},
        {"scale": np.ones(3, str)},
        {"covariance": np.eye(4)},
        {"covariance": np.triu(np.ones((3, 3)))},
        {"covariance": -0.1 * np.eye(3)},
    ],
    ids=["short", "missing", "zero scale", "text", "large", "lopsided", "unsolvable"],
)
def test_an_impossible_scaler_is_refused(change):
    scaler = Scaler.learnt_from(np.array([[1, 5, np.nan], [2, 5, np.nan], [np.nan, 5, np.nan]]))
    scaler.check(3)
    with pytest.raises(ValueError):
        replace(scaler, **change).check(3)
