"""No label of a scored well, and nothing fitted with one, reaches the model that predicts it."""

import numpy as np
import pandas as pd
import pytest

from litho_core.learn.folds import folds_of
from litho_core.models import leaderboard
from litho_core.models.predictor import Predictor
from litho_core.tasks.train_model import RetrainModel
from tests.support import CURVES, field_table, make_wells


def relabelled(table, rows):
    turned = {"Sandstone": "Shale", "Shale": "Limestone", "Limestone": "Sandstone"}
    return table.assign(Lithology=table["Lithology"].mask(rows, table["Lithology"].map(turned)))


def twins(litho, table, rows):
    for name, own in ("true", table), ("false", relabelled(table, rows)):
        (twin := litho.beside(name)).add({"field.csv": own.to_csv(index=False)})
        yield twin


@pytest.mark.parametrize("recipe", [["xgboost"], ["auto"], ["knn", "--imbalance", "smoteenn"]], ids=" ".join)
def test_changing_a_wells_labels_does_not_change_its_prediction(litho, recipe):
    table, columns = field_table(), []
    for twin in twins(litho, table, table["Well"] == "W2"):
        twin("train", *recipe)
        columns.append(dict(list(twin.table("predict", "--well", "W2", "--well", "W5").groupby("WELL"))))
    pd.testing.assert_frame_equal(columns[0]["W2"], columns[1]["W2"])
    assert set(columns[0]["W2"]["BASIS"]) == {"blind: well left out"}
    assert not columns[0]["W5"].equals(columns[1]["W5"])


def test_with_one_well_a_blocks_labels_do_not_change_its_prediction(litho):
    table, columns = field_table(cored=1, uncored=0), []
    for twin in twins(litho, table, table.index < 32):
        twin("train", "forest")
        columns.append(twin.table("predict"))
    pd.testing.assert_frame_equal(columns[0][:32], columns[1][:32])
    assert not columns[0].equals(columns[1])
    assert columns[0]["LITHOLOGY"].notna().all()


def test_blocks_tile_the_well_with_a_gap_either_side():
    (well,) = make_wells(field_table(cored=1, uncored=0))
    folds = folds_of([well], CURVES)
    assert (sum(fold.holds(well.name, well.depth) for fold in folds) == 1).all()
    seen = well.depth[folds[2].training([well])[0].labels.index_at(well.depth) >= 0]
    assert np.abs(seen[:, None] - well.depth[folds[2].holds(well.name, well.depth)]).min() >= 4


def test_the_search_never_sees_the_wells_that_score_it(litho):
    table = field_table()
    arguments = ("tune", "tree", "--trials", 10, "--json")
    true, false = (twin(*arguments) for twin in twins(litho, table, table["Well"] == "W2"))
    assert true["blind_wells"] == ["W2"]
    assert [true[key] for key in ("history", "best_params")] == [false[key] for key in ("history", "best_params")]
    assert true["blind_score"] > 0.8 > 0.2 > false["blind_score"]


def test_named_blind_wells_reach_neither_the_fit_nor_its_validation(litho):
    table = field_table()
    arguments = ("compare", "--models", "lda", "--blind", "W1", "--json")
    true, false = (twin(*arguments)["models"][0] for twin in twins(litho, table, table["Well"] == "W1"))
    assert list(true["accuracy_by_well"]) == ["W1"]
    assert true["validation"] == false["validation"]


def test_labels_that_the_logs_cannot_know_score_at_chance_except_by_the_papers_protocols(litho):
    table, rng = field_table(uncored=0), np.random.default_rng(0)
    table.iloc[:, 2:5] = np.repeat(rng.normal((70, 2.4, 0.2), (15, 0.1, 0.05), (80, 3)), 8, axis=0)
    litho.add({"field.csv": table.to_csv(index=False)})
    for protocol in "mahu", "hongche":
        (row,) = litho("compare", "--models", "forest", "--validation", protocol, "--json")["models"]
        assert row["blind_accuracy"] < 0.5 < 0.9 < row["accuracy"]


def test_a_models_own_calls_never_count_as_core(field):
    field("train", "lda")
    for form in "a.csv", "a.las":
        field("predict", "--well", "W5", "--out", field.folder / form)
        assert "never counts as core" in field("import", field.folder / form, "--answer", "overlap=last")
    assert "may learn from" in field.refusal("labels", "Predicted")
    field("correct", "W5", 1000, 1080, "Shale")
    assert list(field("compare", "--models", "lda", "--json")["models"][0]["accuracy_by_well"]) == [
        "W1",
        "W2",
        "W3",
        "W4",
    ]


def test_the_final_fit_comes_only_when_asked_for_and_says_so(field):
    field("train", "tree")
    assert set(field.table("predict", "--final", "--well", "W1")["BASIS"]) == {"final fit, in-sample"}


def test_a_retrained_tuned_model_is_still_scored_only_where_its_search_was_blind(field):
    field("tune", "tree", "--trials", 4)
    field("merge-classes", "Limestone", "--into", "Sandstone")
    field.run(RetrainModel(leaderboard.standings(field.now)[0].model.key, score=True))
    fresh = leaderboard.standings(field.now)[0]
    assert (fresh.out_of_date, list(fresh.blind.test.by_group)) == (False, ["W2"])


def test_with_tops_and_locations_a_held_out_wells_labels_reach_no_part_of_its_fit(litho):
    table, fitted = field_table(), []
    geology = {
        "tops.csv": "Well,Formation,Top (m)\n" + "".join(f"W{n},Ash,1000\nW{n},Oak,{1030 + n}\n" for n in range(1, 6)),
        "wells.csv": "Well,Latitude,Longitude\n" + "".join(f"W{n},58.0{n},2\n" for n in range(1, 6)),
    }
    for twin in twins(litho, table, table["Well"] == "W2"):
        twin.add(geology)
        twin("train")
        column = twin.table("predict", "--well", "W2")
        predictor = Predictor(twin.now, twin.model)
        ((_, fit),) = predictor.job("W2").parts
        assert fit.nearby is not None
        fitted.append((column, [fit.features(predictor.well(name))[1] for name in twin.now.logged]))
    (true_column, true_features), (false_column, false_features) = fitted
    pd.testing.assert_frame_equal(true_column, false_column)
    np.testing.assert_array_equal(true_features, false_features)


def test_a_location_outdates_a_model(field):
    field("train", "lda")
    field.add({"wells.csv": "Well,Latitude,Longitude\nW1,58,2\n"})
    assert field.bases("--well", "W5") == {"W5": {"final fit; out of date"}}
