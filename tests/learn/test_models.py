"""One contract for every entry of the table of models."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from litho_core.learn import model_file
from litho_core.learn.classifiers import builders
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.learning import fit
from litho_core.learn.folds import folds_of
from litho_core.learn.recipe import IMBALANCE, Recipe
from litho_core.learn.scores import score
from litho_core.learn.validation import cross_validate, pooled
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
    model = fit(recipe, wells)
    p = model.probabilities(blind)
    assert accuracy(model, blind) > 0.8
    np.testing.assert_allclose(p.sum(axis=1), 1, atol=1e-4)
    np.testing.assert_array_equal(fit(recipe, wells).probabilities(blind), p)
    np.testing.assert_array_equal(model_file.from_bytes(model_file.to_bytes(model))[0].probabilities(blind), p)


def test_two_classes_and_one_that_a_fold_lacks(recipe):
    table = field_table(uncored=0).replace("Limestone", "Sandstone")
    table.loc[0, "Lithology"] = "Coal"
    wells = make_wells(table)
    rounds = list(cross_validate([(lambda seen: fit(recipe, seen), fold) for fold in folds_of(wells)[:2]], wells))
    assert [len(each.model.card.classes) for each in rounds] == [2, 3]
    scores = score(pooled(rounds, wells))
    assert scores.values["accuracy"] > 0.85
    assert sum(scores.confusion[scores.classes.index("Coal")]) == 1


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("build", "params", "reference"),
    [
        (builders.logistic, {}, LogisticRegression(max_iter=300)),
        (builders.lda, {"shrinkage": 0.1}, LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.1)),
        (builders.knn, {"n_neighbors": 5}, KNeighborsClassifier(5)),
        (builders.forest, {"n_estimators": 9}, RandomForestClassifier(9, random_state=0)),
        (
            builders.gbdt,
            {"n_estimators": 9},
            GradientBoostingClassifier(n_estimators=9, init="zero", max_features="sqrt", random_state=0),
        ),
        (
            builders.adaboost,
            {"n_estimators": 9, "max_depth": 2},
            AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=9, random_state=0),
        ),
        (builders.svm, {"gamma": 0.3}, SVC(gamma=0.3, decision_function_shape="ovo")),
    ],
)
def test_plain_arrays_predict_as_scikit_learn_does(build, params, reference, classes):
    rng = np.random.default_rng(0)
    y = np.arange(300) % classes
    x, new = (rng.normal(size=(300, 4)).astype(np.float32) + np.eye(4, dtype=np.float32)[y] for _ in range(2))
    ours = build(builders.TrainingSet(x, y, np.ones(300), 0), **params)
    reference.fit(x, y, **({"sample_weight": np.ones(300)} if build is builders.forest else {}))
    if build is builders.svm:
        margins = reference.decision_function(new).reshape(300, -1) * (-1 if classes == 2 else 1)
        np.testing.assert_allclose(ours.margins(new), margins, atol=1e-3)
        assert np.mean(ours.probabilities(new).argmax(axis=1) == reference.predict(new)) > 0.95
    elif build is builders.adaboost:
        assert list(ours.probabilities(new).argmax(axis=1)) == list(reference.predict(new))
    else:
        np.testing.assert_allclose(ours.probabilities(new), reference.predict_proba(new), atol=1e-4)


@pytest.mark.parametrize("imbalance", IMBALANCE)
def test_a_tiny_class_survives_resampling_and_is_announced(imbalance):
    table = field_table(uncored=0)
    table.loc[:2, "Lithology"] = "Coal"
    card = fit(replace(Recipe("tree", CURVES), imbalance=imbalance), make_wells(table)).card
    assert (card.classes[0], card.counts[0]) == ("Coal", 3)
    assert any("Coal" in note for note in card.notes) == imbalance.startswith("smote")
    if imbalance == "smote":
        assert card.resampled == (3, *[max(card.counts)] * 3)


def test_a_class_that_enn_wipes_out_is_put_back():
    x, y = np.arange(40, dtype=np.float32)[:, None], np.arange(40) % 2
    _, after, spared = resample(x, y, "smoteenn", 0)
    assert (np.bincount(after).tolist(), spared) == ([20, 20], [0, 1])


def test_auto_copes_with_another_sample_step_and_mends_ragged_beds():
    blind, *wells = make_wells(field_table(uncored=0, rows=400, noise=2))
    auto, plain = (fit(Recipe(name, CURVES), wells) for name in ("auto", "xgboost"))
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
        wells.append(replace(well, tops=(("Upper", 999), ("Lower", top)), core=beds, labels=beds))
    assert accuracy(fit(Recipe("auto", CURVES), wells[1:]), wells[0]) > 0.98
