import hashlib
import io
import json
import pickle
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from litho_core.project import database
from tests.support import ROOT, field_csv, field_table, well_csv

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
    field("normalise", "GR", "W1")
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


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_damaged_and_hostile_files_are_refused_and_run_nothing(field, saved):
    raw, trap = saved.read_bytes(), Trap(field.folder / "sprung")
    altered = [
        rewritten(saved, "clusters/means.npy", lambda _: as_npy(np.array([trap], dtype=object))),
        rewritten(saved, "0/predictor/children.npy", lambda old: as_npy(np.zeros_like(np.load(io.BytesIO(old))))),
        rewritten(saved, "0/predictor/feature.npy", lambda old: as_npy(np.load(io.BytesIO(old)) + 10**6)),
    ]
    for content in (
        raw[: len(raw) // 2],
        raw[:2000] + bytes(20) + raw[2020:],
        pickle.dumps(trap),
        *map(with_checksum, altered),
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


def with_checksum(raw):
    """A file as someone who knows the format would alter it."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name != "sha256.txt"}
    hashes = b"".join(name.encode() + hashlib.sha256(parts[name]).digest() for name in sorted(parts))
    return rewritten(io.BytesIO(raw), "sha256.txt", lambda _: hashlib.sha256(hashes).hexdigest())


def with_card(path, change):
    def changed(raw):
        change(card := json.loads(raw))
        return json.dumps(card)

    return rewritten(path, "card.json", changed)


def with_a_wild_tree_index(raw):
    model = np.load(io.BytesIO(raw)).tobytes()
    first = model.index(b"left_children[$l#L") + len(b"left_children[$l#L") + 8
    return as_npy(np.frombuffer(model[:first] + (10**8).to_bytes(4, "big") + model[first + 4 :], np.uint8))


@pytest.fixture(params=["format 1", "format 2"])
def boosted(request, field):
    """An XGBoost model's file, and a function that makes an altered copy look whole."""
    path = field.folder / "boosted.litho"
    if request.param == "format 1":
        path.write_bytes(zipfile.ZipFile(RELEASED / "models-1.zip").read("auto.litho"))
        return path, lambda raw: raw
    field("train", "xgboost")
    field("save-model", "--out", path)
    return path, with_checksum


def test_a_file_is_checked_whole_before_it_is_used(field, boosted):
    path, disguised = boosted
    field("open-model", *field.files({"same.litho": disguised(with_card(path, lambda card: None))}))
    before = field.model.key
    altered = {
        "a branch of a tree": rewritten(path, "0/predictor/ubjson.npy", with_a_wild_tree_index),
        "classes are out of order": with_card(path, lambda card: card["card"]["classes"].reverse()),
        "curves differ": with_card(path, lambda card: card["card"]["inputs"]["curves"].reverse()),
        "counts": with_card(path, lambda card: card["card"]["counts"].pop()),
        "columns": rewritten(path, "0/columns.npy", lambda old: as_npy(np.load(io.BytesIO(old)) + 10**6)),
        "vote": rewritten(path, "0/votes.npy", lambda old: as_npy(-np.load(io.BytesIO(old)))),
    }
    for fault, content in altered.items():
        assert fault in field.refusal("open-model", *field.files({"bad.litho": disguised(content)}))
    assert field.model.key == before


def test_any_change_to_a_saved_file_is_noticed(field, saved):
    swapped = rewritten(saved, "0/votes.npy", lambda old: as_npy(np.load(io.BytesIO(old))[::-1]))
    assert "changed after it was saved" in field.refusal("open-model", *field.files({"bad.litho": swapped}))


def reopened(litho, elsewhere):
    litho("save-model", "--out", path := litho.folder / "again.litho")
    elsewhere("open-model", path)


@pytest.mark.parametrize(
    "renames",
    [
        [("Shale", "Mudstone"), ("Limestone", "Shale")],
        [("Shale", "Spare"), ("Limestone", "Shale"), ("Spare", "Limestone")],
    ],
)
def test_a_name_that_has_passed_to_another_class_changes_no_call(field, renames):
    for old, new in renames:
        field("rename-class", old, new)
    field("train", "lda")
    before = field.table("predict", "--well", "W5")
    reopened(field, field)
    assert field.table("predict", "--well", "W5").equals(before)


def test_two_classes_of_a_file_never_become_one(field):
    (other := field.beside("other")).add({"a.csv": field_csv()})
    other("rename-class", "Shale", "Mudstone")
    field("rename-class", "Limestone", "Mudstone")
    field("train", "lda")
    reopened(field, other)
    calls = [each.table("predict", "--well", "W5")["LITHOLOGY"].tolist() for each in (field, other)]
    assert calls[0] == calls[1]


def test_a_model_saved_out_of_date_says_so_wherever_it_is_opened(field):
    field("train", "lda")
    field("delete", "W1", "--yes")
    (other := field.beside("other")).add({"a.csv": field_csv()})
    reopened(field, other)
    assert other.bases()["W5"] == {"final fit; out of date"}


def test_wells_too_short_to_be_known_by_their_readings_are_known_by_name(litho):
    other = litho.beside("other")
    for each in litho, other:
        each.add({"a.csv": field_csv(cored=12, uncored=0, rows=18)})
    litho("train", "tree")
    reopened(litho, other)
    assert set.union(*other.bases().values()) == {"final fit, in-sample"}


def test_auto_gives_away_its_wells_only_when_asked_to(field):
    field.add({"tops.csv": "Well,Formation,Top (m)\n" + "".join(f"W{n},Secret Sand,1000\n" for n in range(1, 6))})
    field("train")
    said = field("save-model", "--out", part := field.folder / "part.litho")
    assert "facies, smoothed logs, tops and locations of 4 cored wells" in said
    with zipfile.ZipFile(part) as archive:
        assert not any("nearby" in name for name in archive.namelist())
        assert b"secret sand" not in archive.read("card.json").lower()

    at_home = field.table("predict", "--well", "W5").filter(like="P_")
    field("save-model", "--out", whole := field.folder / "whole.litho", "--yes")
    field("open-model", whole)
    assert field.table("predict", "--well", "W5").filter(like="P_").equals(at_home)

    elsewhere = field.beside("elsewhere")
    elsewhere.add({f"{number}.csv": well_csv(number) for number in (7, 8, 9)})
    columns = []
    for file in part, whole:
        elsewhere("open-model", file)
        columns.append(elsewhere.table("predict").filter(like="P_"))
    assert columns[0].equals(columns[1])
    assert "Adapted" in elsewhere("adapt")
