"""Auto uses stratigraphy, places and nearby wells where they help, and does without them where they are missing."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from litho_core.learn import model_file
from litho_core.learn.features.field_geology import FieldGeology
from litho_core.learn.fit_checks import check_fit
from litho_core.learn.fitting.learning import learn
from litho_core.learn.nearby import Nearby
from litho_core.learn.recipe import Recipe
from litho_core.wells.location import Elevation, Geographic, Grid, Location
from litho_core.wells.tops import Top
from tests.support import make_well

AUTO = Recipe("auto", ("GR",))
GAMMA = {"Shale": 120, "Sand": 40, "Chalk": 40}


def place(east):
    return Location(grid=Grid(1000 * east, 0, "m"))


def well_at(east, seed=0):
    """Shale lies above and below a unit whose halves read alike. Its sand is on top only in the west."""
    rng = np.random.default_rng([seed, int(10 * east)])
    depth = 1000 + np.arange(200) / 2
    top = 1010 + rng.integers(0, 30)
    half = rng.integers(10, 25)
    upper, lower = ("Sand", "Chalk") if east < 10 else ("Chalk", "Sand")
    base = top + 2 * half
    beds = [(999, top, "Shale"), (top, top + half, upper), (top + half, base, lower), (base, 1101, "Shale")]
    rocks = make_well(depth, beds).core.at(depth)
    gamma = np.array([GAMMA[rock] for rock in rocks]) + rng.normal(0, 5, len(depth))
    tops = [("Cap", 999), ("Pay", top), ("Floor", base)]
    return replace(make_well(depth, beds, f"W{east}", tops=tops, GR=gamma), location=place(east))


WELLS = [well_at(east) for east in (0, 1, 2, 3, 20, 21, 22, 23)]


@cache
def fit():
    return learn(AUTO, WELLS)


def calls(model, well):
    return np.array(model.card.classes)[model.probabilities(well).argmax(axis=1)]


@pytest.mark.parametrize("east", [1.5, 21.5])
def test_rock_that_reads_alike_is_told_apart_by_what_nearby_wells_have_there(east):
    well = well_at(east, seed=1)
    assert np.mean(calls(fit(), well) == well.core.at(well.depth)) > 0.95


def test_a_wrong_top_does_not_overrule_clear_logs():
    well = well_at(1.5, seed=1)
    misplaced = replace(well, tops=tuple(top._replace(depth=top.depth + 25) for top in well.tops))
    assert np.mean((calls(fit(), misplaced) == "Shale") == (well.core.at(well.depth) == "Shale")) > 0.97


@pytest.mark.parametrize("change", [{"tops": ()}, {"tops": (Top("Elsewhere", 990),)}, {"location": place(900)}])
def test_a_well_outside_the_fields_geology_is_called_from_its_logs_alone(change):
    well = replace(well_at(1.5, seed=1), **change)
    np.testing.assert_array_equal(fit().probabilities(well), fit().without_geology().probabilities(well))


def test_a_well_with_tops_but_no_place_still_uses_its_units():
    well = replace(well_at(1.5, seed=1), location=Location())
    assert fit().for_well(well).nearby is not None
    assert np.mean((calls(fit(), well) == "Shale") == (well.core.at(well.depth) == "Shale")) > 0.97


def test_without_its_geology_a_fit_holds_no_name_place_or_label_of_the_field():
    stripped, _ = model_file.from_bytes(model_file.to_bytes(fit().without_geology()))
    geology = stripped.card.inputs.geology
    assert (stripped.nearby, geology.units, geology.origin) == (None, (), None)
    groups = np.array([group for _, group in stripped.card.inputs.columns()])
    assert not {"zone", "in unit", "place"} & {group for member in stripped.members for group in groups[member.columns]}


def test_a_fit_with_nearby_wells_is_the_same_from_a_file_and_with_other_class_names():
    well = well_at(1.5, seed=1)
    p = fit().probabilities(well)
    np.testing.assert_array_equal(model_file.from_bytes(model_file.to_bytes(fit()))[0].probabilities(well), p)
    backwards = fit().with_classes({"Chalk": "c", "Sand": "b", "Shale": "a"})
    np.testing.assert_allclose(backwards.probabilities(well)[:, ::-1], p, atol=1e-4)


@pytest.mark.parametrize("name", ["well", "label", "depth", "unit_top", "logs", "votes"])
def test_impossible_nearby_wells_are_refused(name):
    values = getattr(fit().nearby, name)
    for spoilt in values[:-1], np.full_like(values, 99 if values.dtype.kind == "i" else np.inf):
        with pytest.raises(ValueError):
            check_fit(replace(fit(), nearby=replace(fit().nearby, **{name: spoilt})), ())


def test_a_training_well_is_not_told_of_its_own_labels_or_its_twins():
    twin = replace(WELLS[0], name="Twin", twin_of=WELLS[0].name)
    model = learn(AUTO, [*WELLS[:4], twin])
    nearby = model.nearby
    # Moving labels within these two wells leaves the whole field's shares as they were.
    own = np.isin(nearby.well, [0, 4])
    labels = nearby.label.copy()
    labels[own] = labels[own][::-1]
    other = replace(model, nearby=replace(nearby, label=labels))
    np.testing.assert_array_equal(other.features(WELLS[0])[1], model.features(WELLS[0])[1])
    assert not np.array_equal(other.features(WELLS[1])[1], model.features(WELLS[1])[1])


def test_the_broad_shares_are_those_at_the_same_place_in_the_unit_weighted_by_nearness():
    """Two wells 1 km apart have 100 samples each, of class 0 and of class 1. A third stands on the first."""
    wells = [
        replace(make_well([0, 1], name=str(n), tops=[("Ash", 500, "formation", 600)]), location=place(n))
        for n in (0, 1)
    ]
    site = FieldGeology.learnt_from(wells).site_of(replace(wells[0], tops=(Top("Ash", 2000, base=2010),)))
    number, depth = np.repeat([0, 1], 100), np.tile(500.0 + np.arange(100), 2)
    nearby = Nearby(
        family=np.arange(2),
        place=np.array([[0.0, 0], [1, 0]]),
        unit_top=np.full((2, 1), 500.0),
        unit_base=np.full((2, 1), 600.0),
        well=number,
        depth=depth,
        below_sea=depth,
        label=number,
        logs=np.zeros((200, 1), np.float32),
        votes=np.eye(2),
    )
    features = nearby.features(site, np.array([2005.0, 3000.0]), np.zeros((2, 1), np.float32), np.zeros(2, bool))
    in_the_unit, below_it = 0.5 * np.exp(nearby.log_ratios(features)[0, :, 0])
    by_nearness = 1 / (1 + 5**-0.5)
    assert (in_the_unit, below_it) == pytest.approx(((2 * by_nearness + 0.5 * 0.5) / 2.5, 0.5), abs=1e-4)


def test_a_site_is_in_kilometres_from_the_origin_and_metres_below_the_sea():
    origin = Location(Geographic(60, 2, "WGS 84"), elevation=Elevation(30))
    north = Location(Geographic(60.1, 2, "WGS 84"))
    wells = [replace(make_well([0, 1], name=str(n)), location=each) for n, each in enumerate((origin, north))]
    site = FieldGeology.learnt_from(wells).site_of(wells[1])
    assert site.place == pytest.approx([0, 11.141], abs=0.01)  # a degree of latitude there is 111.41 km
    assert site.below_sea(np.array([1000.0])) == [970]


def test_rock_far_above_changes_no_call():
    well = well_at(1.5, seed=1)
    above = 1000 - np.arange(600, 0, -1) / 2
    gamma = np.append(np.random.default_rng(0).normal(150, 5, len(above)), well.readings("GR"))
    longer = replace(well, logs=make_well(np.append(above, well.depth), GR=gamma).logs, tops=well.tops[1:])
    shorter = replace(well, tops=well.tops[1:])
    deep = slice(-90, None)  # beyond the widest window
    np.testing.assert_allclose(fit().probabilities(longer)[deep], fit().probabilities(shorter)[deep], atol=0.01)


@pytest.mark.parametrize("model", ["auto", "forest", "xgboost", "tree"])
def test_logs_that_say_nothing_give_no_confidence(model):
    def noise(seed):
        rng = np.random.default_rng(seed)
        beds = [(top, top + 5, rng.choice(["a", "b", "c"])) for top in range(0, 100, 5)]
        gamma = np.repeat(rng.normal(80, 20, 20), 10) + rng.normal(0, 0.1, 200)
        return make_well(np.arange(200) / 2, beds, str(seed), GR=gamma)

    learnt = learn(Recipe(model, ("GR",)), [noise(seed) for seed in range(5)])
    assert np.mean([learnt.probabilities(noise(seed)).max(axis=1) for seed in range(5, 9)]) < 0.48
