"""What is said to be in force is, and nothing else."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.api import Field, Refusal
from litho_core.learn.classifiers.algorithms import ALGORITHMS, HONGCHE_SPACE
from litho_core.project import history, runs
from litho_core.tasks.find_electrofacies import electrofacies_names
from litho_core.tasks.shift_core import distance_in_force
from litho_core.tasks.tune_model import with_ranges
from litho_core.wells.settings import NO_BASE, NO_TOP
from litho_core.wells.wording import shortened_apart
from tests.support import field_table, las, well_csv

HEAD = "Well,Top (m),Base (m),Lithology\n"


def settings(litho):
    return [row["Setting"] for row in litho("settings", "--json")]


@pytest.fixture
def elm(litho):
    litho.add({"a.las": las("0 10\n30 20"), "core.csv": HEAD + "Elm 1,0,10,Sand\nElm 1,10,20,Shale\n"})
    return litho


def test_only_the_shifts_that_move_core_are_listed(elm):
    elm("shift", "Elm 1", 2, "--top", 10)
    said = elm("shift", "Elm 1", 1)
    assert "takes the place of an earlier shift" in said
    assert settings(elm) == ["Shift the core by +1.00 m in Elm 1"]
    elm("shift", "Elm 1", 3, "--top", 10)
    assert settings(elm)[0] == "Shift the core by +1.00 m in Elm 1, except below 10.00 m"
    assert elm.intervals() == [("Elm 1", 1, 11, "Sand"), ("Elm 1", 13, 23, "Shale")]
    runs_of_core = (NO_TOP, NO_BASE), (2, 4), (12, 14), (8, 12)
    assert [distance_in_force(elm.now, "Elm 1", *run) for run in runs_of_core] == [1, 1, 3, None]
    elm("shift", "Elm 1", 0)
    assert settings(elm) == []
    assert "no core to shift" in elm.refusal("shift", "Elm 1", 1, "--top", 25)


def test_a_run_that_covers_another_is_pointed_out(elm):
    assert "covers" not in elm("shift", "Elm 1", -2, "--base", 10)
    assert "covers 1.50 m of another in Elm 1, 10.00 to 11.50 m" in elm("shift", "Elm 1", 1.5, "--base", 10)
    assert "covers" not in elm("shift", "Elm 1", 1.5, "--top", 10)


def test_each_label_set_keeps_its_own_keywords(elm):
    elm.add({"b.csv": HEAD + "Elm 1,0,20,Grey limestone\n"}, "--set", "Cuttings")
    field = Field(elm.project.folder)
    field.use_labels("Lithology")
    field.group_by_keyword({"sand": "Coarse", "shale": "Fine"})
    fingerprint = elm.now.fingerprint
    field.use_labels("Cuttings")
    assert (settings(elm), elm.now.class_names) == ([], ["Grey limestone"])
    field.group_by_keyword({"limestone": "Carbonate"})
    assert elm.now.class_names == ["Carbonate"]
    field.use_labels("Lithology")
    assert set(elm.now.class_names) == {"Coarse", "Fine"}
    assert settings(elm) == ["Group Lithology by 2 keywords"]
    assert elm.now.fingerprint == fingerprint


def test_logs_are_exported_as_imported_or_as_prepared(litho):
    rows = np.arange(101)
    for well, readings in ("A", rows), ("B", 10 + 2 * rows):
        litho.add({f"{well}.las": las("\n".join(map("{} {}".format, rows, readings)), well=well)})
    litho("normalise", "GR", "A")
    litho("learn-from", "--derived", "VSH")
    assert settings(litho) == ["Normalise GR to 5–95, as in A", "Add the derived curves VSH"]
    assert litho.logs().query("WELL == 'B'")["GR"].tolist() == list(10 + 2 * rows)
    prepared = litho.table("export", "logs", "--prepared").query("WELL == 'B'")
    assert prepared["GR"].tolist() == pytest.approx(rows)
    assert prepared["VSH"].tolist() == pytest.approx(((rows - 5) / 90).clip(0, 1))


def test_a_well_imported_after_a_rebuild_gets_the_curve_in_the_same_step(field):
    field("rebuild", "RHOB")
    field("fill", "RHOB")
    fingerprint = field.now.fingerprint
    new = field_table(seed=5).query("Well == 'W5'").assign(Well="New")
    assert "RHOB is rebuilt in New too" in field.add({"new.csv": new.drop(columns="RHOB (g/cm3)").to_csv(index=False)})
    missed = field.now.well("New").readings("RHOB") - new["RHOB (g/cm3)"]
    assert np.sqrt(np.mean(missed**2)) < 0.7 * new["RHOB (g/cm3)"].std()
    assert field.now.fingerprint == fingerprint
    assert history.changes(field.project)[-1] == "Import new.csv"
    field("undo")
    assert "New" not in field.now.entries


def test_an_import_starts_no_run_if_nothing_was_rebuilt(field):
    field.add({"new.csv": well_csv(7)})
    assert not runs.recent(field.project)


def test_electrofacies_are_merged_or_replaced_only_when_asked(field):
    field("electrofacies", 3)
    field("name-electrofacies", "Electrofacies 1", "Clean")
    assert "Another electrofacies" in field.refusal("name-electrofacies", "Electrofacies 2", "clean")
    assert "no electrofacies named" in field.refusal("name-electrofacies", "Electrofacies 1", "Other")
    field("name-electrofacies", "Electrofacies 2", "clean", "--merge")
    assert "Clean" in field.refusal("electrofacies", 2)
    field("electrofacies", 2, "--yes")
    assert electrofacies_names(field.now) == ["Electrofacies 1", "Electrofacies 2"]
    field("undo")
    assert electrofacies_names(field.now) == ["Clean", "Electrofacies 3"]


@pytest.mark.parametrize(
    ("model", "span"),
    [
        ("xgboost", "subsample=0.5:1.5"),
        ("xgboost", "subsample=0:1"),
        ("xgboost", "max_depth=9:2"),
        ("xgboost", "max_depth=-1:2"),
        ("xgboost", "max_depth=2.5:4"),
        ("xgboost", "max_depth=2:inf"),
        ("svm", "C=nan:1"),
        ("svm", "C=0:1"),
        ("lda", "shrinkage=0.1:2"),
        ("tree", "min_samples_split=1:5"),
    ],
)
def test_an_impossible_range_is_refused(model, span):
    name, ends = span.split("=")
    with pytest.raises(Refusal, match=f"range of {name}"):
        with_ranges(ALGORITHMS[model].space, {name: tuple(map(float, ends.split(":")))})


def test_every_usual_range_is_possible():
    for space in HONGCHE_SPACE, *(algorithm.space for algorithm in ALGORITHMS.values()):
        assert with_ranges(space, {name: (span.low, span.high) for name, span in space.items()}) == space


def test_names_that_begin_alike_keep_their_ends():
    names = ["XGBoost (tuned, SMOTE, 5 curves)", "XGBoost (tuned, SMOTE, 6 curves)", "Logistic regression (context)"]
    assert shortened_apart(names, 18) == ["XGBoos…, 5 curves)", "XGBoos…, 6 curves)", "Logistic regressi…"]


@given(st.lists(st.text("ab", max_size=12), unique=True))
def test_shortened_names_stay_distinct(names):
    assert len(set(shortened_apart(names, 6))) == len(names)
