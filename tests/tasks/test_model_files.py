import io
import json
import pickle
import shutil
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from litho_core.learn.model_file import FORMAT_VERSION
from litho_core.project import database
from litho_core.tasks import leaderboard, preparing
from tests.support import ROOT, field_csv, field_table

RELEASED = ROOT / "tests" / "released"


@pytest.fixture
def saved(field):
    field("train", "tree")
    field("save-model", "--out", field.folder / "model.litho")
    return field.folder / "model.litho"


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return out.getvalue()


def as_npy(values):
    np.save(out := io.BytesIO(), values, allow_pickle=True)
    return out.getvalue()


def test_a_model_has_a_card_and_prepares_another_projects_curves_as_its_own(field):
    preparing.normalise(field.data, "GR", ["W1"])
    field("train", "forest")
    field("save-model", "--out", model := field.folder / "model.litho")
    card = json.loads(zipfile.ZipFile(model).read("card.json"))
    assert card["card"]["wells"] == ["W1", "W2", "W3", "W4"]
    assert card["card"]["inputs"]["curves"][1]["unit"] == "g/cm3"
    assert card["cover"]["blind_scores"]["accuracy"] > 0.85
    assert "xgboost" in card["cover"]["versions"]
    (other := field.beside("other")).add({"a.csv": field_table().query("Well == 'W5'").to_csv(index=False)})
    other("open-model", model)
    pd.testing.assert_frame_equal(other.table("predict"), field.table("predict", "--well", "W5"))


def test_an_opened_model_is_not_shown_in_sample_beside_core(field, saved):
    (other := field.beside("other")).add({"a.csv": field_csv()})
    other("open-model", saved)
    assert set(other.table("predict", "--well", "W1")["BASIS"]) == {"blind: well left out"}


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_damaged_and_hostile_files_are_refused_and_run_nothing(field, saved):
    raw, trap = saved.read_bytes(), Trap(field.folder / "sprung")
    for content in (
        raw[: len(raw) // 2],
        raw[:2000] + bytes(20) + raw[2020:],
        pickle.dumps(trap),
        rewritten(saved, "reference.npy", lambda _: as_npy(np.array([trap], dtype=object))),
        rewritten(saved, "0/predictor/children.npy", lambda old: as_npy(np.zeros_like(np.load(io.BytesIO(old))))),
        rewritten(saved, "0/predictor/feature.npy", lambda old: as_npy(np.load(io.BytesIO(old)) + 10**6)),
    ):
        assert "damaged" in field.refusal("open-model", *field.files({"bad.litho": content}))
    assert not trap.path.exists()


def test_newer_formats_are_refused_by_name(field, saved):
    newer = rewritten(saved, "card.json", lambda card: json.dumps(json.loads(card) | {"format_version": 99}))
    assert "format version 99" in field.refusal("open-model", *field.files({"new.litho": newer}))
    with closing(sqlite3.connect(field.project.folder / database.DATABASE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "format version 99" in field.refusal("wells")
    assert "format version 99" in field.turn_away({"a.csv": field_csv()})


def test_adapting_to_a_field_that_reads_differently(field, saved):
    local = field_table(seed=5).replace({"Sandstone": "Tuff", "Shale": "SHALE"})
    (other := field.beside("other")).add({"a.csv": local.assign(Well="Local " + local["Well"]).to_csv(index=False)})
    other("open-model", saved)
    scores = dict(line.strip().rsplit(maxsplit=2)[:2] for line in other("adapt").splitlines()[1:4])
    assert 0.55 < float(scores["Unadapted"]) < 0.7 < float(scores["Adapted"])
    assert {"Tuff", "SHALE"} < set(other.table("predict", "--well", "Local W5")["LITHOLOGY"])


def test_a_backup_unpacks_to_the_same_project(field, saved):
    field("backup", "--out", field.folder / "backup.zip")
    shutil.unpack_archive(field.folder / "backup.zip", field.folder / "restored")
    pd.testing.assert_frame_equal(field.beside("restored/project").table("predict"), field.table("predict"))


@pytest.mark.parametrize("version", range(1, database.FORMAT_VERSION + 1))
def test_every_released_project_opens_whole_and_predicts_the_same(litho, version):
    shutil.unpack_archive(RELEASED / f"project-{version}.zip", litho.folder)
    pd.testing.assert_frame_equal(litho.table("predict"), pd.read_csv(RELEASED / f"project-{version}.csv"), atol=2e-4)
    rows = leaderboard.standings(litho.data)
    assert (len(rows), any(row.out_of_date for row in rows)) == (2, False)
    assert litho.data.classes == ["Carbonate", "Sandstone", "Shale"]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_released_model_opens_and_predicts_the_same(litho, version):
    shutil.unpack_archive(RELEASED / "project-1.zip", litho.folder)
    expected = pd.read_csv(RELEASED / f"models-{version}.csv")
    with zipfile.ZipFile(RELEASED / f"models-{version}.zip") as models:
        assert set(models.namelist()) == set(expected["MODEL"])
        for name, own in expected.groupby("MODEL"):
            litho("open-model", *litho.files({name: models.read(name)}))
            np.testing.assert_allclose(
                litho.table("predict", "--well", "W5").filter(like="P_"), own.filter(like="P_"), atol=2e-4
            )
