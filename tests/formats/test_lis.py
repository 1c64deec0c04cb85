import numpy as np
import pytest

from tests.formats.lis_files import lis_file, log_set, wellsite

GR = [("DEPT", "M"), ("GR", "GAPI")]
UP, DOWN = 1, 255


@pytest.mark.parametrize(
    ("unit", "depth", "metres"),
    [(".1IN", 120_000, 304.8), ("FT", 1000, 304.8), ("FEET", 1000, 304.8), ("METR", 300, 300), (".5MM", 600_000, 300)],
)
def test_depth_units(litho, unit, depth, metres):
    litho.add({"a": lis_file([log_set([("DEPT", unit), ("GR", "GAPI")], [[depth, 50], [2 * depth, 60]])])})
    assert litho.logs()["DEPTH_M"].tolist() == [metres, 2 * metres]


@pytest.mark.parametrize(
    ("entries", "record_depths", "metres", "readings"),
    [
        (
            {"direction": UP, "depth_unit": ".1IN", "spacing": 60.0, "spacing_unit": ".1IN"},
            (120_180, 120_060),
            [304.8, 304.9524, 305.1048, 305.2572],
            [40, 30, 20, 10],
        ),
        (
            {"direction": DOWN, "depth_unit": "M", "spacing": 25.0, "spacing_unit": "CM"},
            (100, 101),
            [100, 100.25, 101, 101.25],
            [10, 20, 30, 40],
        ),
        (
            {"direction": UP, "depth_unit": ".1IN", "spacing": 0.5, "spacing_unit": "FT"},
            (120_180, 120_060),
            [304.8, 304.9524, 305.1048, 305.2572],
            [40, 30, 20, 10],
        ),
    ],
)
def test_depth_once_a_record(litho, entries, record_depths, metres, readings):
    records = [[record_depths[0], 10, 20], [record_depths[1], 30, 40]]
    litho.add({"a": lis_file([log_set([("GR", "GAPI")], records, depth_mode=1, **entries)])})
    assert litho.logs()[["DEPTH_M", "GR"]].to_numpy().T.tolist() == [metres, readings]


def test_fast_array_and_suppressed_channels_are_left_out(litho):
    channels = [("DEPT", "M"), ("FAST", "", 2, 8), ("WAVE", "", 1, 8), ("GONE", "", 1, -4), ("RHOB", "K/M3")]
    records = [[1, 7, 7, 8, 8, 9, 2500], [2, 7, 7, 8, 8, 9, -1]]
    told = litho.add({"a": lis_file([log_set(channels, records, absent=-1.0)])})
    assert "FAST is left out" in told
    assert "WAVE is left out" in told
    assert list(litho.logs()) == ["WELL", "DEPTH_M", "RHOB"]
    np.testing.assert_array_equal(litho.logs()["RHOB"], [2.5, np.nan])


def test_every_log_set_by_depth_joins_the_well(litho):
    repeated_specification = log_set(GR, []) + log_set(GR, [[1, 50], [2, 60]])
    sonic = log_set([("DEPT", "M"), ("DT", "US/F")], [[2, 90], [1, 80]])
    by_time = log_set([("TIME", "MS"), ("SP", "MV")], [[1, 5], [2, 6]])
    placeholder = log_set([("DEPT", "M"), ("DUMM", "")], [[0, 0], [3, 0]])
    told = litho.add({"a": lis_file([repeated_specification + by_time, sonic, placeholder])})
    assert "not indexed by depth" in told
    logs = litho.logs()
    assert logs[["WELL", "DEPTH_M", "GR", "DT"]].to_numpy().tolist() == [["Elm 1", 1, 50, 80], ["Elm 1", 2, 60, 90]]
    assert len(logs.columns) == 4


def test_the_well_and_matrix_may_be_rows_of_a_table(litho):
    neutron = log_set([("DEPT", "M"), ("NPHI", "PU")], [[1, 25], [2, 12.5]])
    litho.add({"a": lis_file([wellsite(as_table=True, CN="Acme", WN="Poço 7", MATR="SAND") + neutron], well="")})
    assert litho.logs().to_numpy().tolist() == [["Poço 7", 1, 0.25], ["Poço 7", 2, 0.125]]
    assert litho.now.curves["NPHI"].matrix == "sandstone"


def test_a_file_cut_short_is_refused(litho):
    whole = lis_file([log_set(GR, [[1, 50], [2, 60]])])
    assert "LIS file is damaged" in litho.turn_away({"a": whole[:-65]})
