"""Blind is about rock, not names."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.wells.rock import RockIndex, rock_of
from tests.support import field_csv, field_table, las, make_well, well_csv

DEPTH = 1000 + 0.15 * np.arange(1200)


def gamma(seed):
    """A log that wanders as real ones do."""
    noise = np.random.default_rng(seed).normal(size=len(DEPTH) + 4)
    return 70 + 15 * np.convolve(noise, [0.2, 0.5, 1, 0.5, 0.2], "valid")


def offsets(depth, values):
    known = [rock_of(make_well(DEPTH, name=str(seed), GR=gamma(seed))).sampled() for seed in range(3)]
    return RockIndex(known).offsets(rock_of(make_well(depth, name="new", GR=values)))


@given(st.integers(0, 1000), st.integers(100, 1200), st.floats(-300, 300), st.sampled_from([2, 4, 10]))
def test_any_part_of_a_log_is_known_at_any_depth_and_precision(first, count, shift, decimals):
    rows = slice(first, first + count)
    assert offsets(DEPTH[rows] + shift, gamma(1)[rows].round(decimals)) == pytest.approx({1: shift}, abs=0.5)


@pytest.mark.parametrize("shift", [0, 0.3048, -3.66])
@pytest.mark.parametrize("step", [0.1, 0.25, 0.3048])
def test_a_resampled_rescaled_and_moved_log_is_known(step, shift):
    depth = np.arange(1000.02, 1179, step)
    assert offsets(depth + shift, 1.3 * np.interp(depth, DEPTH, gamma(2)) + 5) == pytest.approx({2: shift}, abs=0.05)


def test_a_few_metres_of_a_smooth_log_are_known():
    smooth = 70 + 4 * np.convolve(np.random.default_rng(0).normal(size=len(DEPTH) + 8), np.hanning(9), "valid")
    index = RockIndex([rock_of(make_well(DEPTH, name="whole", GR=smooth)).sampled()])
    for first in range(0, 1100, 100):
        rows = slice(first, first + 100)
        assert index.offsets(rock_of(make_well(DEPTH[rows], name="part", GR=smooth[rows]))) == {0: 0}


@given(st.integers(3, 10**6))
def test_other_rock_is_not(seed):
    assert offsets(DEPTH, gamma(seed)) == {}


def test_flat_lines_and_ramps_prove_nothing():
    plain = [np.full(len(DEPTH), 50.0), np.linspace(0, 100, len(DEPTH)), np.arange(len(DEPTH)) % 200]
    assert [rock_of(make_well(DEPTH, GR=values)).marks for values in plain] == [b""] * 3


def sidetrack_of(number, name):
    """It shares the upper four fifths of its parent's readings, on a datum 2 m higher."""
    parent, other = (pd.read_csv(io.StringIO(well_csv(each, name))) for each in (number, 9))
    table = pd.concat([parent[:128], other[128:]])
    return table.assign(**{"Depth (m)": table["Depth (m)"] + 2}).to_csv(index=False)


def unknowable(table):
    """Labels that only the same samples could give away."""
    beds = np.random.default_rng(0).choice(["Sandstone", "Shale", "Limestone"], len(table))
    return table.assign(Lithology=beds)


@pytest.mark.parametrize("cored", [1, 2, 4])
def test_a_well_under_a_second_name_cannot_test_itself(litho, cored):
    table = unknowable(field_table(cored=cored, uncored=0))
    copy = table.query("Well == 'W1'")[20:].assign(Well="W1 again", **{"Depth (m)": lambda t: t["Depth (m)"] + 30.3})
    litho.add({"a.csv": pd.concat([table, copy]).to_csv(index=False)})
    board = litho("compare", "--models", "tree", "--preset", "mahu", "--json")
    assert board["notes"][-1:] == ["W1 and W1 again share readings, so they are held out together."]
    assert np.sum(board["models"][0]["confusion"]) == len(table) + len(copy)
    assert max(board["models"][0]["accuracy_by_well"].values()) < 0.65
    assert "share readings" in litho("train", "tree", "--preset", "mahu")
    column = litho.table("predict", "--well", "W1 again")
    assert column["BASIS"].str.startswith("blind").all()
    assert (column["LITHOLOGY"] == copy["Lithology"].to_numpy()).mean() < 0.5


def test_a_sidetrack_is_held_out_with_its_parent_wherever_wells_are(field):
    field.add({"a.csv": sidetrack_of(2, "Z sidetrack")})
    named = field("compare", "--models", "lda", "--blind", "W2", "--json")["models"][0]
    assert list(named["accuracy_by_well"]) == ["W2", "Z sidetrack"]
    assert field("tune", "lda", "--trials", 4, "--json")["blind_wells"] == ["W2", "Z sidetrack"]


def test_a_copy_that_comes_after_training_gets_the_fit_that_left_its_rock_out(field):
    field("train", "tree")
    own = field.table("predict", "--well", "W2")
    field.add({"a.csv": well_csv(2, name="Copy")})
    copy = field.table("predict", "--well", "Copy")
    np.testing.assert_array_equal(copy["CONFIDENCE"], own["CONFIDENCE"])
    assert field.bases("--final")["Copy"] == {"final fit, in-sample; out of date"}


def code_of(table):
    return table["Lithology"].map({"Sandstone": 1.0, "Shale": 2.0, "Limestone": 3.0}).fillna(2)


def random():
    return np.random.default_rng(0)


GIVEAWAYS = {
    "exact": code_of,
    "with mistakes": lambda table: code_of(table).mask(random().random(len(table)) < 0.05, 3),
    "with noise": lambda table: code_of(table) + random().normal(0, 0.03 * 3, len(table)),
    "a sample late": lambda table: code_of(table).shift(1).fillna(1),
    "finer than the labels": lambda table: 10 * code_of(table) + table.index // 40 % 3,
}


@pytest.mark.parametrize("kind", GIVEAWAYS)
def test_a_curve_that_encodes_the_label_is_left_out_though_the_core_has_its_own_file(litho, kind):
    table = field_table(noise=2.5)
    core = table.query("Lithology != ''").assign(Top=lambda t: t["Depth (m)"], Base=lambda t: t["Depth (m)"] + 0.5)
    litho.add({"logs.csv": table.assign(Hint=GIVEAWAYS[kind](table)).drop(columns="Lithology").to_csv(index=False)})
    litho.add({"core.csv": core[["Well", "Top", "Base", "Lithology"]].to_csv(index=False)}, "--depth-unit", "m")
    board = litho("compare", "--models", "tree", "--json")
    assert board["notes"] == ["HINT gives the label away, so it is left out."]
    honest = litho("compare", "--models", "tree", "--curves", "GR,RHOB,NPHI", "--json")
    assert board["models"][0]["accuracy"] == honest["models"][0]["accuracy"] < 0.85
    assert "with GR, RHOB, NPHI.\nHINT gives the label away" in litho("train", "tree")
    assert "gives the label away" in litho.refusal("train", "tree", "--curves", "HINT")


def test_a_good_log_and_a_coarse_indicator_stay_in(litho):
    table = field_table().replace("Limestone", "Sandstone")
    table = table.assign(Odd=table["GR (gAPI)"] * 2, Marine=(table.index // 24 % 2) | (table["Lithology"] == "Shale"))
    litho.add({"a.csv": table.astype({"Marine": int}).to_csv(index=False)})
    assert "with GR, RHOB, NPHI, MARINE, ODD." in litho("train", "lda")


def test_a_giveaway_does_not_come_back_through_a_rebuilt_curve(litho):
    table = field_table(noise=2.5)
    (plain := litho.beside("plain")).add({"a.csv": table.to_csv(index=False)})
    litho.add({"a.csv": table.assign(Hint=code_of(table)).to_csv(index=False)})
    assert litho("rebuild", "GR", "--json") == plain("rebuild", "GR", "--json")


def test_one_short_well_does_not_make_a_curve_a_copy_of_depth_for_all(litho):
    table = field_table().assign(Relpos=lambda t: t.index % 40 / 40)
    litho.add({"a.csv": table.to_csv(index=False)})
    litho("train", "lda")
    litho.add({"short.las": las("\n".join(f"{row} 50 {row / 40}" for row in range(40)), "GR.GAPI RELPOS.")})
    assert "RELPOS" in litho.now.inputs
    assert litho.bases()["W5"] == {"final fit"}


def test_no_two_synthetic_wells_are_taken_for_twins(litho):
    litho.add({"a.csv": field_csv(cored=30, uncored=0, rows=300)})
    assert litho("compare", "--models", "lda", "--json")["notes"] == []
