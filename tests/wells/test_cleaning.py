import numpy as np
import pytest

from litho_core.learn.features import Inputs
from litho_core.wells import cleaning
from tests.support import make_well

DEPTH = 1000 + 0.2 * np.arange(500)
MIDDLE = list(range(200, 300))  # 20 m
ROCK = {"GR": (70, 15), "DT": (90, 8), "RDEP": (5, 1), "RHOB": (2.3, 0.05), "CALI": (8.7, 0.2)}


def well_with(rows=MIDDLE, **changes):
    """Each change is a mean and a scatter."""
    rng = np.random.default_rng(0)
    logs = {name: rng.normal(*reading, len(DEPTH)) for name, reading in ROCK.items()}
    for name, (mean, scatter) in changes.items():
        logs[name][rows] = mean + rng.uniform(-scatter, scatter, len(rows))
    return make_well(DEPTH, **logs)


def rows_of(mask):
    return np.flatnonzero(mask).tolist()


@pytest.mark.parametrize(
    "signs",
    [
        {"DT": (57, 1)},
        {"RDEP": (0.03, 0.01), "CALI": (8.68, 0.01)},
        {"DT": (57, 1), "RDEP": (0.03, 0.01), "RHOB": (2.7, 0.1)},
    ],
)
def test_casing_is_found(signs):
    assert rows_of(cleaning.casing(well_with(**signs))) == MIDDLE


def test_a_collar_does_not_end_the_casing():
    between_collars = [row for row in MIDDLE if row not in (230, 231, 270)]
    assert rows_of(cleaning.casing(well_with(between_collars, DT=(57, 1)))) == MIDDLE


@pytest.mark.parametrize(
    "rock",
    [
        {"DT": (57, 1), "RHOB": (2.65, 0.03), "RDEP": (40, 10), "CALI": (8.5, 0.01)},
        {"DT": (50, 0.5), "RHOB": (2.97, 0.01), "RDEP": (2000, 0), "CALI": (8.5, 0)},
        {"DT": (130, 10), "RHOB": (1.3, 0.1), "RDEP": (300, 100)},
        {"RDEP": (0.2, 0.05), "CALI": (8.5, 0)},
    ],
    ids=["tight limestone", "anhydrite", "coal", "brine sand"],
)
def test_real_rock_keeps_every_reading(rock):
    well = well_with(**rock)
    assert np.isfinite(Inputs.learnt_from([well], list(ROCK), "point").readings(well)).all()


@pytest.mark.parametrize(("curve", "reading"), [("GR", (0, 0)), ("DT", (189, 1)), ("RHOB", (0.2, 0.1))])
def test_a_spoilt_curve_is_missing_and_the_others_remain(curve, reading):
    well = well_with(**{curve: reading})
    inputs = Inputs.learnt_from([well], list(ROCK), "point")
    readings = inputs.readings(well)
    assert rows_of(np.isnan(readings[list(ROCK).index(curve)])) == MIDDLE
    assert np.isnan(readings).sum() == len(MIDDLE)
    assert inputs.logged(readings).all()


def test_a_caliper_alone_is_no_rock():
    well = well_with(GR=(0, 0), DT=(100, 0), RDEP=(9999, 0), RHOB=(2, 0))
    inputs = Inputs.learnt_from([well], list(ROCK), "point")
    assert rows_of(~inputs.logged(inputs.readings(well))) == MIDDLE


def test_blocked_and_rounded_logs_are_rightly_flat():
    blocked = np.repeat([40.0, 90, 55, 120, 30, 75], [30, 120, 10, 200, 40, 100])
    rounded = np.round(5 * np.sin(np.arange(500) / 40))
    assert not cleaning.flat_line(DEPTH, blocked).any()
    assert not cleaning.flat_line(DEPTH, rounded).any()


@pytest.mark.parametrize("decimals", [2, 4, 12])
def test_a_gap_bridged_by_interpolation_has_no_rock(decimals):
    logs = {name: well_with().readings(name).copy() for name in ("GR", "DT")}
    for values in logs.values():
        values[199:301] = np.linspace(60, 110, 102)
    well = make_well(DEPTH, **{name: values.round(decimals) for name, values in logs.items()})
    inputs = Inputs.learnt_from([well], list(logs), "point")
    assert rows_of(~inputs.logged(inputs.readings(well))) == MIDDLE


def test_resampled_smooth_and_sawtooth_curves_are_rightly_straight():
    resampled = np.interp(DEPTH, 1000 + 5 * np.arange(21), np.random.default_rng(0).normal(70, 15, 21))
    smooth = 100 + 5 * np.sin(np.arange(500) / 40)
    sawtooth = np.concatenate([np.linspace(1, 0, count, endpoint=False).round(3) for count in (37, 40, 23, 400)])
    for values in resampled, smooth, sawtooth:
        assert not cleaning.padded(DEPTH, values).any()


def test_cleaning_is_the_same_however_much_was_logged():
    well = well_with(GR=(0, 0), DT=(57, 1))
    part = make_well(DEPTH[180:320], **{name: well.readings(name)[180:320] for name in ROCK})
    assert rows_of(cleaning.casing(part)) == rows_of(cleaning.spoilt(part, "GR")) == list(range(20, 120))
