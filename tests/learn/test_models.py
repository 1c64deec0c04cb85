"""One contract for every entry of the table of models."""

from dataclasses import replace

import numpy as np
import pytest

from litho_core.learn import model_file
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.fit_checks import check_fit
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.learning import learn
from litho_core.learn.folds import folds_of
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.learn.scores import score
from litho_core.learn.validation import cross_validate, pooled
from litho_core.wells.tops import Top
from tests.support import CURVES, field_table, make_wells


@pytest.fixture(params=ALGORITHMS)
def recipe(request):
    if not ALGORITHMS[request.param].installed:
        pytest.skip("the cnn extra is not installed")
    return Recipe(request.param, CURVES)


def accuracy(model, well):
    return np.mean(model.probabilities(well).argmax(axis=1) == well.core.codes_at(well.depth, model.card.classes))


def test_it_learns_despite_missing_values_and_is_the_same_from_a_seed_or_a_file(recipe):
    table = field_table(uncored=0)
    table.loc[::7, "RHOB (g/cm3)"] = table.loc[table["Well"] == "W1", "NPHI (v/v)"] = np.nan
    blind, *wells = make_wells(table)
    model = learn(recipe, wells)
    check_fit(model, ())
    p = model.probabilities(blind)
    assert accuracy(model, blind) > 0.8
    np.testing.assert_allclose(p.sum(axis=1), 1, atol=1e-4)
    np.testing.assert_array_equal(learn(recipe, wells).probabilities(blind), p)
    np.testing.assert_array_equal(model_file.from_bytes(model_file.to_bytes(model))[0].probabilities(blind), p)


def test_two_classes_and_one_that_a_fold_lacks(recipe):
    table = field_table(uncored=0).replace("Limestone", "Sandstone")
    table.loc[0, "Lithology"] = "Coal"
    wells = make_wells(table)
    rounds = list(
        cross_validate([(lambda seen: learn(recipe, seen), fold) for fold in folds_of(wells, CURVES)[:2]], wells)
    )
    assert [len(each.fit.card.classes) for each in rounds] == [2, 3]
    check_fit(rounds[1].fit, ())
    scores = score(pooled(rounds, wells))
    assert scores.values["accuracy"] > 0.85
    assert sum(scores.confusion[scores.classes.index("Coal")]) == 1


@pytest.mark.parametrize("imbalance", IMBALANCE)
def test_a_tiny_class_survives_resampling_and_is_announced(imbalance):
    table = field_table(uncored=0)
    table.loc[:2, "Lithology"] = "Coal"
    card = learn(replace(Recipe("tree", CURVES), imbalance=imbalance), make_wells(table)).card
    assert (card.classes[0], card.counts[0]) == ("Coal", 3)
    assert ("Coal" in card.not_resampled) == imbalance.startswith("smote")
    if imbalance == "smote":
        assert card.resampled == (3, *[max(card.counts)] * 3)


def test_a_class_that_enn_wipes_out_is_put_back():
    x, y = np.arange(40, dtype=np.float32)[:, None], np.arange(40) % 2
    _, after, spared = resample(x, y, "smoteenn", 0)
    assert (np.bincount(after).tolist(), spared) == ([20, 20], [0, 1])


def test_auto_copes_with_another_sample_step_and_mends_ragged_beds():
    blind, *wells = make_wells(field_table(uncored=0, rows=400, noise=2))
    auto, plain = (learn(Recipe(name, CURVES), wells) for name in ("auto", "xgboost"))
    beds = [
        np.count_nonzero(np.diff(model.probabilities(blind).argmax(axis=1))) / len(blind.core)
        for model in (auto, plain)
    ]
    assert 0.7 < beds[0] < 1.4 < beds[1]
    assert accuracy(auto, blind) > accuracy(plain, blind) + 0.05
    finer = blind.logs.reindex(np.arange(1000, 1199.5, 0.125)).interpolate()
    assert accuracy(auto, replace(blind, logs=finer)) > accuracy(auto, blind) - 0.05


def test_auto_uses_formation_tops():
    rng, wells = np.random.default_rng(0), []
    for well in make_wells():
        top = 1000 + rng.integers(10, 70)
        beds = type(well.core).of([(999, top, "Upper rock"), (top, 1100, "Lower rock")])
        wells.append(replace(well, tops=(Top("Upper", 999), Top("Lower", top)), core=beds, labels=beds))
    assert accuracy(learn(Recipe("auto", CURVES), wells[1:]), wells[0]) > 0.98


def test_merging_classes_adds_their_quick_scores_both_ways():
    model = learn(Recipe("lda", CURVES), make_wells(field_table(uncored=0)))
    first, second, third = model.card.classes
    card = replace(model.card, inner_confusion=((1, 2, 3), (4, 5, 6), (7, 8, 9)))
    merged = replace(model, card=card).with_classes({first: "b", second: "a", third: "b"})
    assert merged.card.inner_confusion == ((5, 4 + 6), (2 + 8, 1 + 3 + 7 + 9))
