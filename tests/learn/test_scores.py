import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from litho_core.learn import reasons
from litho_core.learn.calling import call
from litho_core.learn.features import Inputs
from litho_core.learn.fitting.learning import learn
from litho_core.learn.folds import folds_of
from litho_core.learn.recipe import Recipe
from litho_core.learn.scores import Scored, Scores, gap_between, score
from litho_core.learn.validation import cross_validate
from litho_core.wells.sampling import runs
from litho_core.wells.settings import Calling
from tests.support import CURVES, field_table, make_well, make_wells


def test_scores_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 3, 500)
    p = rng.dirichlet([1, 1, 1], 500) * 0.8 + 0.2 * np.eye(3)[truth]
    called = p.argmax(axis=1)
    values = score(Scored(tuple("abc"), truth, called, p, np.zeros(500, int))).values
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, called, average="macro")
    assert [values[name] for name in ("precision", "recall", "macro_f1")] == pytest.approx([precision, recall, f1])
    assert values["weighted_f1"] == pytest.approx(metrics.f1_score(truth, called, average="weighted"))
    assert values["auc"] == pytest.approx(metrics.roc_auc_score(truth, p, multi_class="ovr"))


def test_calibration_beds_and_wells_by_hand():
    p = np.array([[0.95, 0.05], [0.05, 0.95], [0.65, 0.35], [0.65, 0.35]])
    scores = score(Scored(("a", "b"), np.array([0, 0, 0, 0]), p.argmax(axis=1), p, np.array([0, 0, 1, 1]), ("A", "B")))
    assert scores.values["calibration_error"] == pytest.approx((0.9 + 0.7) / 4)
    assert scores.values["beds_ratio"] == 3 / 2
    assert scores.by_group == {"A": 0.5, "B": 1}


def test_the_gap_between_two_models_is_a_paired_t_interval():
    first, second = (
        Scores({}, (), [], dict(zip("ABC", each, strict=True))) for each in ((0.5, 0.7, 0.9), (0.4, 0.5, 0.6))
    )
    assert gap_between(first, second) == pytest.approx((0.2, 4.3027 * 0.1 / 3**0.5, 3), abs=1e-4)


def test_costs_and_rare_classes_change_the_call():
    p, depth, counts = np.array([[0.7, 0.3], [np.nan, np.nan]]), np.array([1.0, 2.0]), np.array([90, 10])
    ways = Calling(), Calling(rare_classes=0.5), Calling(costs={"a": {"a": 0, "b": 1}, "b": {"a": 3, "b": 0}})
    assert [call(p, make_well(depth, GR=depth), ("A", "B"), counts, how).tolist() for how in ways] == [
        [0, -1],
        [1, -1],
        [1, -1],
    ]


def test_a_thin_bed_joins_the_neighbour_that_suits_it():
    p = np.array([[0.8, 0.1, 0.1]] * 3 + [[0.1, 0.5, 0.4]] + [[0.1, 0.1, 0.8]] * 3)
    assert call(p, make_well(np.arange(7.0), GR=np.ones(7)), "abc", np.ones(3), Calling(min_bed=2)).tolist() == [
        0,
        0,
        0,
        2,
        2,
        2,
        2,
    ]


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_no_bed_is_thinner_than_the_minimum(seed, least):
    p = np.random.default_rng(seed).dirichlet([1, 1, 1], 40)
    starts, stops = runs(call(p, make_well(np.arange(40.0), GR=np.ones(40)), "abc", np.ones(3), Calling(min_bed=least)))
    assert (stops - starts).min() >= least


def test_context_does_not_reach_across_a_gap():
    depth, gamma = np.r_[np.arange(50), np.arange(500, 550)], np.random.default_rng(0).normal(60, 9, 100)
    wells = [make_well(depth, GR=np.r_[gamma[:50], gamma[50:][::order]]) for order in (1, -1)]
    inputs = Inputs.learnt_from(wells, ["GR"], "context")
    first, second = (inputs.matrix(well, inputs.readings(well), np.arange(100)) for well in wells)
    np.testing.assert_array_equal(first[:50], second[:50])
    assert not np.array_equal(first[50:], second[50:])


def test_reasons_point_to_the_curve_that_matters():
    table = field_table(uncored=0).replace("Limestone", "Sandstone")
    table.iloc[:, 3:5] = np.random.default_rng(1).normal((2.4, 0.2), 0.05, (len(table), 2))
    wells = make_wells(table)
    rounds = list(
        cross_validate(
            [(lambda seen: learn(Recipe("lda", CURVES), seen), fold) for fold in folds_of(wells, CURVES)], wells
        )
    )
    assert reasons.importance(rounds, wells) == pytest.approx({"GR": 0.4, "RHOB": 0, "NPHI": 0}, abs=0.08)
    model, well = rounds[0].fit, wells[0]
    pushes = reasons.pushes(model, well, int(well.readings("GR").argmax()), "Shale")
    assert pushes == pytest.approx({"GR": 2 / 3, "RHOB": 0, "NPHI": 0}, abs=0.08)
    unusual = model.unfamiliarity(make_well([1, 200], GR=[45, 400], RHOB=[2.4, 2.4], NPHI=[0.2, 0.2]))
    assert unusual[0] < 1 < unusual[1]
