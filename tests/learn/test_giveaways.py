"""Curves that are the label in disguise, honest ones that look like them, and what the user is told."""

import numpy as np
import pytest

from litho_core.learn.fitting import learning
from litho_core.learn.fitting.giveaways import giveaways
from litho_core.wells.intervals import Intervals
from tests.support import field_table, make_well

DEPTH = 1000 + 0.15 * np.arange(600)


def field(curves, offsets=(0,) * 6, classes=9):
    """Wells of thin beds, each with its core an offset (in samples) below the curves made from it."""
    random = np.random.default_rng(0)
    wells = []
    for number, offset in enumerate(offsets):
        code = np.repeat(random.integers(classes, size=600), random.integers(2, 11, size=600))[:600]
        core = Intervals.from_samples(DEPTH + 0.15 * offset, code.astype(str).astype(object))
        wells.append(make_well(DEPTH, core, f"W{number}", **curves(code, random)))
    return wells


def left_out(wells):
    return giveaways(wells, list(wells[0].logs.columns))


OFFSETS = [(0,) * 6, (1,) * 6, (7, 7, 7, 0, 0, 0), (-20, 3, 12, -1, 30, 0)]
DISGUISES = {
    "code": lambda code, _: {"XQ": code},
    "flags": lambda code, _: {f"IS_{each}": code == each for each in range(9)},
    "standard name": lambda code, _: {"SP": 10 * code},
    "5% noise": lambda code, random: {"XQ": code + random.normal(0, 0.4, len(code))},
}


@pytest.mark.parametrize("offsets", OFFSETS)
@pytest.mark.parametrize("disguise", DISGUISES)
def test_the_label_is_known_in_disguise_and_off_depth(disguise, offsets):
    wells = field(DISGUISES[disguise], offsets)
    assert left_out(wells) == list(wells[0].logs.columns)


def test_a_flag_for_a_group_of_classes_stays_in():
    assert left_out(field(lambda code, _: {"MARINE": code > 2})) == []


def test_a_clean_gamma_ray_in_whole_units_stays_in_with_two_classes():
    assert left_out(field(lambda code, random: {"GR": random.normal(30 + 90 * code, 4).round()}, classes=2)) == []


def test_a_constant_does_not_flag_a_dominant_class():
    beds = [(1000 + 10 * bed, 1009.5 + 10 * bed, "Shale") for bed in range(9)]
    beds += [(1009.5 + 10 * bed, 1010 + 10 * bed, "Coal") for bed in range(9)]
    assert left_out([make_well(DEPTH, sorted(beds), BIT=np.full(600, 8.5))]) == []


FITS_THAT_NOTICE = {
    "some folds and the final fit": (lambda names: "W1" in names, "may be flattered"),
    "some folds only": (lambda names: "W1" not in names, "may be flattered"),
    "the final fit only": (lambda names: len(names) == 4, "may be flattered"),
    "every fold but not the final fit": (lambda names: len(names) < 4, "this model reads it"),
}


@pytest.mark.parametrize("which", FITS_THAT_NOTICE)
def test_the_user_is_told_when_fits_disagree(litho, monkeypatch, which):
    notices, warning = FITS_THAT_NOTICE[which]
    monkeypatch.setattr(learning, "giveaways", lambda wells, _: ["NPHI"] if notices([w.name for w in wells]) else [])
    litho.add({"a.csv": field_table().to_csv(index=False)})
    notes = " ".join(litho("compare", "--models", "lda", "--json")["notes"])
    assert ("so it is left out" in notes) == which.startswith("every fold")
    assert ("may be flattered" in notes) == which.startswith("some folds")
    assert warning in litho("train", "lda")
