import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.wells.curves import ROLES, why_not_rock
from litho_core.wells.lithologies import KEYWORDS, by_keyword
from litho_core.wells.names import file_name, label_key, well_key
from litho_core.wells.units import FACTORS, from_metres, standard, to_metres


def test_wells_match_despite_case_and_punctuation_but_not_across_numbers():
    assert well_key("OSPREY 15/9-A-4") == well_key("osprey 15_9 a4")
    assert well_key("LUKE G U") == well_key("Luke-GU")
    assert well_key("25/11-5") != well_key("25/1-15")


def test_a_code_is_one_class_however_it_is_written():
    assert [label_key(each) for each in ("3.0", "3", "30", "30.00", "1.50", " Shale. ")] == [
        "3",
        "3",
        "30",
        "30",
        "1.5",
        "shale",
    ]


@given(st.text())
def test_any_name_becomes_one_plain_file(name):
    assert file_name(name)
    assert not set(file_name(name)) & set('/\\:*?"<>|. \0')


@given(st.integers(0, 4_000_000))
def test_feet_survive_the_trip_through_metres(hundredths):
    assert to_metres(hundredths / 100, "ft") == pytest.approx(hundredths * 0.003048, abs=1e-6)
    assert from_metres(to_metres(hundredths / 100, "ft"), "ft") == hundredths / 100


@pytest.mark.parametrize(
    ("written", "value", "unit", "converted"),
    [
        ("K/M3", 2650, "g/cm3", 2.65),
        ("µs/m", 328.084, "us/ft", 100),
        ("MM", 215.9, "in", 8.5),
        ("P.U.", 25, "v/v", 0.25),
    ],
)
def test_conversions(written, value, unit, converted):
    assert value * FACTORS[unit][standard(written)] == pytest.approx(converted)


@given(st.sampled_from([("RHOB", 1.5, 3.0), ("NPHI", 0.03, 0.6), ("DT", 52, 150), ("CALI", 8, 17.5)]), st.floats(0, 1))
def test_a_usual_log_has_its_unit_inferred_in_every_unit(case, share):
    name, low, high = case
    for unit, factor in FACTORS[ROLES[name].unit].items():
        stated = "m" if unit == "m" else ""  # a caliper in metres must say so
        assert ROLES[name].units_that_fit(np.full(5, (low + share * (high - low)) / factor), stated)[0] == unit


def test_what_says_nothing_of_the_rock():
    assert all(
        map(why_not_rock, ["X_LOC", "DEPTH_MD", "LITH_CONFIDENCE", "BS", "TENS_2", "MUDWEIGHT", "ROPA", "TVDSS"])
    )
    assert not any(map(why_not_rock, ["MARINE", "RELPOS", "DELTAPHI", "THOR", "RMIC", "K", "U"]))


def test_a_description_takes_its_first_rock_and_only_whole_words():
    assert by_keyword("Grey SILTSTONE with sandstone stringers", KEYWORDS) == "Siltstone"
    assert by_keyword("Sandy, shelly limestone", KEYWORDS) == "Limestone"
    assert by_keyword("as above", KEYWORDS) == ""
