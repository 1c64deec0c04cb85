"""The Python API reaches what the commands reach, and gets the same."""

import threading

import pandas as pd
import pytest
from filelock import FileLock

from litho_core.api import Field, Refusal
from litho_core.project import history, runs
from tests.support import field_csv, field_table, wait_until, well_csv

EDITS = [
    (("rename-class", "Shale", "Fines"), lambda api: api.rename_class("Shale", "Fines")),
    (("recolour-class", "Fines", "#102030"), lambda api: api.recolour_class("Fines", "#102030")),
    (("code-classes", "Fines=9"), lambda api: api.code_classes({"Fines": 9})),
    (("order-classes", "Limestone"), lambda api: api.order_classes("Limestone")),
    (("split-class", "Fines", "Deep", "--top", 1050), lambda api: api.split_class("Fines", "Deep", top=1050)),
    (("merge-classes", "Deep", "--into", "Sandstone"), lambda api: api.merge_classes("Deep", into="Sandstone")),
    (
        ("correct", "w5", 3300, 3310, "Coal", "--depth-unit", "ft"),
        lambda api: api.correct("w5", 3300, 3310, "Coal", "ft"),
    ),
    (("ignore-class", "Coal"), lambda api: api.ignore_class("Coal")),
    (("shift", "W1", -1.5, "--base", 1040), lambda api: api.shift("W1", -1.5, base=1040)),
    (("normalise", "gr", "W1", "W2"), lambda api: api.normalise("gr", ["W1", "W2"])),
    (
        ("learn-from", "--leave-out", "w4", "--derived", "vsh"),
        lambda api: api.learn_from(leave_out=["w4"], derived=["vsh"]),
    ),
    (("role", "NPHI", "other"), lambda api: api.role("NPHI", "other")),
    (("recode", "W2", "RHOB"), lambda api: api.recode("W2", "RHOB", {})),
]


def test_every_edit_has_a_command_and_a_method_that_do_the_same(litho):
    files = {"a.csv": field_table().assign(Other=lambda t: t["NPHI (v/v)"] * 0.9).to_csv(index=False)}
    litho.add(files)
    api = Field(litho.folder / "api")
    api.add(*litho.files(files))
    for number, (command, method) in enumerate(EDITS, 1):
        assert litho(*command).startswith("Done")
        method(api)
        assert litho.beside("api").now.settings == litho.now.settings
        assert len(history.changes(litho.project)) == number + 1  # the import is a step too
    assert api.classes().to_dict("records") == litho("classes", "--json")
    assert litho.now.well("W1").core.top[0] == 998.25
    assert api.suggest_shift("W1") == 0
    assert api.undo() == "Drop RHOB in W2"


def test_tuning_and_model_files(field):
    api = Field(field.folder / "api")
    api.add(field.folder / "field.csv")
    tuned = api.tune("tree", trials=4, ranges={"min_samples_leaf": (2, 9)})
    assert tuned == field("tune", "tree", "--trials", 4, "--range", "min_samples_leaf=2:9", "--json")
    assert "from 1 well held out" in api.train("tree", tuned=True)
    api.save_model(path := field.folder / "a.litho")
    other = Field(field.folder / "other")
    other.add(*field.files({f"{number}.csv": well_csv(number) for number in (5, 6, 7)}))
    assert "the field it came from" in other.open_model(path)
    pd.testing.assert_frame_equal(other.predict(["W5"]).filter(like="P_"), api.predict(["W5"]).filter(like="P_"))
    assert other.adapt()["Model"].tolist() == ["Unadapted", "Local core alone", "Adapted"]
    with pytest.raises(Refusal, match="m or ft"):
        other.predict(depth_unit="yards")


def test_it_waits_for_its_turn_among_the_projects_runs(litho):
    litho.add({"a.csv": field_csv()})
    training = threading.Thread(target=Field(litho.project.folder).train, args=["lda"])
    with FileLock(litho.project.folder / "lithoscope.lock"):
        training.start()
        wait_until(lambda: runs.recent(litho.project))
        training.join(1)
        assert [run.status for run in runs.recent(litho.project)] == ["queued"]
    training.join()
    assert litho.model.name == "LDA"
