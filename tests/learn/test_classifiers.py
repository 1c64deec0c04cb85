"""Every kind of classifier predicts as its library does, and refuses arrays that would mislead or crash it."""

import subprocess
import sys
from dataclasses import fields, replace
from functools import cache

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from litho_core.learn.classifiers import KINDS, builders, ubjson
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.classifiers.boosted import Boosted
from litho_core.learn.classifiers.trees import Trees
from litho_core.learn.features import WINDOW
from tests.support import ROOT

FEATURES = WINDOW + 1
CLASSES = 3
SMALL = {
    "logistic": {},
    "lda": {"shrinkage": 0.1},
    "folded_lda": {},
    "knn": {"n_neighbors": 5},
    "svm": {"gamma": 0.1},
    "tree": {"min_samples_leaf": 5},
    "forest": {"n_estimators": 3},
    "extra_trees": {"n_estimators": 3},
    "gbdt": {"n_estimators": 2},
    "adaboost": {"n_estimators": 3, "max_depth": 2},
    "xgboost": {"n_estimators": 2, "max_depth": 3},
    "cnn": {"filters": 4, "learning_rate": 0.01, "steps": 2},
}
Y = np.arange(120) % CLASSES
X = (np.random.default_rng(0).normal(size=(120, FEATURES)) + Y[:, None] / 2).astype(np.float32)
ROWS = builders.TrainingSet(X, Y, np.ones(120), seed=0)


@cache
def fitted(name):
    if name == "cnn" and not ALGORITHMS[name].installed:
        pytest.skip("the cnn extra is not installed")
    defaults = ALGORITHMS[name].defaults if name in ALGORITHMS else {}
    return getattr(builders, name)(ROWS, **defaults | SMALL[name])


@pytest.fixture(params=SMALL)
def classifier(request):
    return fitted(request.param)


def arrays_of(classifier):
    return {field.name: getattr(classifier, field.name) for field in fields(classifier)}


def assert_gives_probabilities(classifier):
    p = classifier.probabilities(X)
    assert p.shape == (len(X), CLASSES)
    assert (p >= 0).all()
    np.testing.assert_allclose(p.sum(axis=1), 1, atol=1e-4)


def is_refused(classifier):
    try:
        classifier.check(FEATURES, CLASSES)
    except ValueError:
        return True
    return False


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


def test_a_smaller_c_shrinks_logistic_weights():
    strict, loose = (np.abs(builders.logistic(ROWS, C=C).weights).sum() for C in (0.001, 10))
    assert strict < loose / 5


def test_every_kind_is_under_contract():
    assert {type(fitted(name)) for name in SMALL} == set(KINDS.values())


@pytest.mark.filterwarnings("error::DeprecationWarning", "error::FutureWarning")
@pytest.mark.parametrize("name", SMALL)
def test_a_builder_uses_nothing_deprecated_and_its_result_passes_the_check(name):
    classifier = fitted.__wrapped__(name)
    classifier.check(FEATURES, CLASSES)
    assert_gives_probabilities(classifier)


def test_the_check_refuses_other_counts_of_features_and_classes(classifier):
    for features, classes in (1, CLASSES), (FEATURES, CLASSES - 1), (FEATURES, CLASSES + 1), (FEATURES, 0):
        with pytest.raises(ValueError):
            classifier.check(features, classes)


def test_the_check_refuses_any_array_of_another_shape_or_type_or_not_finite(classifier):
    for name, values in arrays_of(classifier).items():
        spoilt = [values[None], values.astype(str), values.astype(complex), values.astype(bool)]
        if values.size:
            spoilt += [np.full(values.shape, np.nan), np.full(values.shape, np.inf), values.ravel()[:0]]
        if values.size > 1:
            spoilt.append(values[:-1])
        for each in spoilt:
            assert is_refused(replace(classifier, **{name: each})), name


def test_an_altered_number_is_refused_or_harmless(classifier):
    rng = np.random.default_rng(0)
    arrays = {name: values for name, values in arrays_of(classifier).items() if values.size}
    for _ in range(150):
        name = rng.choice(list(arrays))
        values = arrays[name].copy()
        number = rng.choice([-(2**31), -2, -1, 0, 1, 2, 5, FEATURES, 255, 10**6, 2**31 - 1])
        values.flat[rng.integers(values.size)] = number.astype(values.dtype)
        altered = replace(classifier, **{name: values})
        if not is_refused(altered):
            assert_gives_probabilities(altered)


def test_released_models_pass_their_checks_without_the_libraries_that_fitted_them():
    script = """
import dataclasses, io, json, sys, zipfile
sys.modules.update(dict.fromkeys(["sklearn", "xgboost", "jax"]))  # importing them now fails
import numpy
from litho_core.learn.classifiers import KINDS
released = zipfile.ZipFile(sys.argv[1])
for file in released.namelist():
    arrays = numpy.load(io.BytesIO(released.read(file)))
    for number, (kind, _) in enumerate(json.loads(arrays["card.json"])["members"]):
        own = [arrays[f"{number}/predictor/{field.name}"] for field in dataclasses.fields(KINDS[kind])]
        KINDS[kind](*own).check(len(arrays[f"{number}/columns"]), len(arrays[f"{number}/votes"]))
        print(kind)
"""
    command = [sys.executable, "-c", script, ROOT / "tests" / "released" / "models-1.zip"]
    checked = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert set(checked.split()) >= {"Linear", "Trees", "Boosted", "Neighbours", "Kernel", "Convolutional"}


# Trees


def test_trees_reach_the_same_leaves_as_scikit_learn_even_beside_a_threshold():
    forest = ExtraTreesClassifier(5, random_state=0).fit(X, Y)
    trees = builders.extra_trees(ROWS, n_estimators=5)
    nearest = trees.threshold[trees.feature >= 0].astype(np.float32)
    edges = np.r_[nearest, np.nextafter(nearest, np.inf), np.nextafter(nearest, -np.inf)]
    x = np.random.default_rng(0).choice(edges, (30_000, FEATURES))
    np.testing.assert_allclose(trees.probabilities(x), forest.predict_proba(x), atol=1e-6)


def stump(threshold=0.0, children=((1, 2), (-1, -1), (-1, -1))):
    votes = np.array([[0, 0], [1, 0], [0, 1]], np.float32)
    return Trees(np.array([3]), np.array(children), np.array([0, -2, -2]), np.full(3, threshold), votes, np.zeros(0))


@pytest.mark.parametrize(("threshold", "side"), [(0.1, 1), (float(np.float32(0.1)), 0)])
def test_a_threshold_is_not_rounded_and_a_value_on_it_goes_left(threshold, side):
    assert stump(threshold).probabilities(np.array([[0.1]], np.float32)).argmax() == side


@pytest.mark.parametrize("root", [(0, 2), (1, 1), (1, 3), (1, -1), (-1, -1)])
def test_even_unchecked_trees_never_loop_or_stray(root):
    with pytest.raises(ValueError):
        stump(children=(root, (-1, -1), (-1, -1))).probabilities(X)


# XGBoost


def as_ubjson(value):
    def length(sized):
        return b"L" + len(sized).to_bytes(8, "big")

    if isinstance(value, dict):
        return b"{" + b"".join(length(name) + name.encode() + as_ubjson(value[name]) for name in value) + b"}"
    if isinstance(value, list):
        return b"[#" + length(value) + b"".join(map(as_ubjson, value))
    if isinstance(value, np.ndarray):
        marker = {"float32": b"d", "int32": b"l", "int64": b"L", "uint8": b"U"}[value.dtype.name]
        return b"[$" + marker + b"#" + length(value) + value.astype(value.dtype.newbyteorder(">")).tobytes()
    if isinstance(value, str):
        return b"S" + length(value) + value.encode()
    return b"L" + value.to_bytes(8, "big", signed=True)


def boosted_from(document):
    return Boosted(np.frombuffer(as_ubjson(document), np.uint8))


def xgboost_document():
    return ubjson.read(fitted("xgboost").ubjson.tobytes())


def model_in(document):
    return document["learner"]["gradient_booster"]["model"]


def places_in(value):
    """Every container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list | np.ndarray):
            yield from places_in(value[key])


def test_xgboost_reads_the_same_model_as_the_check_does():
    np.testing.assert_array_equal(boosted_from(xgboost_document()).probabilities(X), fitted("xgboost").probabilities(X))


@pytest.mark.parametrize("name", ["left_children", "right_children", "parents", "split_indices", "split_type"])
def test_one_altered_index_in_an_xgboost_tree_is_refused(name):
    document = xgboost_document()
    model_in(document)["trees"][-1][name][1] = 200
    assert is_refused(boosted_from(document))


def test_an_altered_or_missing_part_of_an_xgboost_model_is_refused_or_harmless():
    rng = np.random.default_rng(0)
    for _ in range(400):
        document = xgboost_document()
        in_arrays = rng.random() < 0.5
        places = [place for place in places_in(document) if isinstance(place[0], np.ndarray) == in_arrays]
        container, key = places[rng.integers(len(places))]
        number = rng.choice([-1, 0, 1, 2, 3, 5, FEATURES, 10**6, 2**31 - 1])
        if in_arrays:
            container[key] = number.astype(container.dtype)
        elif rng.random() < 0.2:
            del container[key]
        else:
            others = [int(number), str(number), [int(number)], np.array([number], np.int32), [], {}]
            container[key] = others[rng.integers(len(others))]
        altered = boosted_from(document)
        if not is_refused(altered):
            assert_gives_probabilities(altered)


def test_a_member_from_a_later_xgboost_is_accepted_only_while_it_is_empty():
    document = xgboost_document()
    model_in(document)["weight_drop"] = []
    assert not is_refused(boosted_from(document))
    assert_gives_probabilities(boosted_from(document))
    model_in(document)["weight_drop"] = [1]
    assert is_refused(boosted_from(document))


@pytest.mark.parametrize(("levels", "refused"), [(1000, False), (1001, True)])
def test_an_xgboost_tree_too_deep_for_the_stack_is_refused(levels, refused):
    document = xgboost_document()
    tree = model_in(document)["trees"][0]
    size = 2 * levels + 1
    tree |= {name: np.zeros(size, tree[name].dtype) for name in tree if np.ndim(tree[name]) and len(tree[name])}
    tree["tree_param"]["num_nodes"] = str(size)
    splits = np.arange(0, size - 1, 2)
    tree["left_children"][:] = tree["right_children"][:] = -1
    tree["left_children"][splits] = splits + 1
    tree["right_children"][splits] = splits + 2
    tree["parents"][:] = [2**31 - 1, *np.repeat(splits, 2)]
    assert is_refused(boosted_from(document)) == refused
    if not refused:
        assert_gives_probabilities(boosted_from(document))


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"{}{}",
        b'{"learner": 1}',
        as_ubjson({"a": 1})[:-1] + as_ubjson({"a": 2})[1:],
        as_ubjson([0])[:-9] * 5000,
        b"[$l#L" + (2**62).to_bytes(8, "big"),
        b"[#L" + (-1).to_bytes(8, "big", signed=True),
    ],
    ids=["empty", "trailing", "text", "repeated name", "nested", "huge count", "negative count"],
)
def test_malformed_ubjson_is_refused(raw):
    with pytest.raises(ValueError):
        ubjson.read(raw)
