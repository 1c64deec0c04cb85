"""Nothing is lost: backups, mending, and clearing away."""

import shutil
import zipfile

import pandas as pd
import pytest

from litho_core.models.progress import Stopped
from litho_core.tasks.compare_models import CompareModels
from tests.support import field_table, las, well_csv

CORE = "Well,Top (m),Base (m),Lithology\nElm 1,0,50,Sand\n"


def data_files(litho, pattern="*"):
    return sorted((litho.project.folder / "lithoscope-data").glob(pattern))


def logs_file(litho, well):
    return litho.project.path(litho.now.stored[well].file)


def flip(path, place=None):
    raw = bytearray(path.read_bytes())
    raw[len(raw) // 2 if place is None else place] ^= 0x55
    path.write_bytes(raw)


def test_a_backup_is_restored_or_unzipped_to_the_same_project(field):
    field("train", "tree")
    field("delete", "W1", "--yes")
    field("backup", "--out", backup := field.folder / "backup.zip")
    shutil.unpack_archive(backup, field.folder / "unzipped")
    field.beside("restored")("restore", backup)
    for name in "unzipped/project", "restored":
        pd.testing.assert_frame_equal(field.beside(name).table("predict"), field.table("predict"))


@pytest.mark.parametrize("pattern", ["*-data/*.parquet", "*-data/*.zip", "*-data/*.json", "*-originals/*"])
def test_a_damaged_project_does_not_replace_a_good_backup_until_it_is_mended(field, pattern):
    field("train", "tree")
    field("backup", "--out", backup := field.folder / "backup.zip")
    good = backup.read_bytes()
    flip(sorted(field.project.folder.glob(pattern))[0])
    assert "No backup was written" in field.refusal("backup", "--out", backup)
    assert backup.read_bytes() == good
    assert "Nothing is damaged" not in field("mend")
    field("backup", "--out", backup)
    field("retrain")
    assert field.table("predict")["LITHOLOGY"].notna().all()


def test_no_damaged_byte_of_a_log_changes_a_reading_unnoticed(litho):
    litho.add({"a.las": las("\n".join(f"{depth} {50 + depth}" for depth in range(9)))})
    path, logs = logs_file(litho, "Elm 1"), litho.logs()
    whole = path.read_bytes()
    for place in range(0, len(whole), 7):
        path.write_bytes(whole)
        flip(path, place)
        status, _, message = litho.attempt("backup", "--out", litho.folder / "backup.zip")
        if status:
            assert "the logs of Elm 1" in message
        else:
            pd.testing.assert_frame_equal(litho.logs(), logs)


def test_a_backup_is_never_restored_over_a_project_or_from_a_damaged_file(field):
    field("backup", "--out", backup := field.folder / "backup.zip")
    field("delete", "W1", "--yes")
    assert "already a project" in field.refusal("restore", backup)
    assert "W1" not in field.now.entries
    lacking = field.folder / "lacking.zip"
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(lacking, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, b"other" if name.endswith("parquet") else whole.read(name))
    flip(backup)
    for file in backup, lacking, field.folder / "field.csv":
        assert "damage" in field.beside("new").refusal("restore", file)
    assert sorted(path.name for path in field.folder.iterdir() if path.is_dir()) == ["project"]


def test_a_backup_cannot_write_outside_its_new_folder(field):
    field("backup", "--out", backup := field.folder / "backup.zip")
    with zipfile.ZipFile(backup, "a") as archive:
        for name in "../stray", "project/../../stray", "project/lithoscope-data/../../../stray", "project/stray":
            archive.writestr(name, "text")
    field.beside("deep/restored")("restore", backup)
    assert not list(field.folder.rglob("stray"))


@pytest.mark.parametrize(
    "lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")], ids=["missing", "empty"]
)
def test_without_its_database_a_project_is_left_alone(field, lose):
    field("train", "lda")
    lose(field.project.folder / "lithoscope.sqlite")
    before = sorted(field.project.folder.rglob("*"))
    assert "missing or empty" in field.turn_away({"a.csv": well_csv(6)})
    for command in "wells", "demo", "mend":
        assert "missing or empty" in field.refusal(command)
    assert sorted(field.project.folder.rglob("*")) == before


def runs_of(*spans, **options):
    rows = ["\n".join(f"{depth} {value + depth}" for depth in range(top, base)) for top, base, value in spans]
    return {f"run {number}.las": las(own, **options) for number, own in enumerate(rows)}


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        (runs_of((0, 30, 50)), []),
        (runs_of((0, 30, 50), well="Misnamed"), ["--well", "Elm 1"]),
        (runs_of((0, 30, 50), unit=""), ["--depth-unit", "ft"]),
        (runs_of((0, 30, 50), (20, 45, 90)), ["--answer", "conflict=last"]),
        ({"Elm 1.csv": "Depth (m),GR,R\n1,50,1\n2,60,2\n"}, ["--label", "R", "--set", "Other"]),
        ({"a.las": las("1 0.2\n2 0.3", "NPHI.%")}, ["--answer", "unit:NPHI=%"]),
    ],
    ids=["plain", "renamed", "unit asked", "two runs", "label named", "curve unit asked"],
)
def test_a_damaged_log_is_mended_from_its_original_and_keeps_its_core(litho, files, flags):
    litho.add(files, *flags)
    litho.add({"core.csv": CORE})
    before = litho.logs(), litho.intervals()
    logs_file(litho, "Elm 1").unlink()
    assert "litho mend" in litho.refusal("export", "logs", "--out", litho.folder / "a.csv")
    assert litho("mend") == "The logs of Elm 1 are mended.\n"
    pd.testing.assert_frame_equal(litho.logs(), before[0])
    assert litho.intervals() == before[1]


def test_mending_keeps_a_model_up_to_date_and_reaches_a_deleted_well_that_it_needs(field):
    field("train", "lda")
    flip(logs_file(field, "W2"))
    field("mend")
    assert field.bases("--well", "W5") == {"W5": {"final fit"}}
    path = logs_file(field, "W3")
    field("delete", "W3", "--yes")
    flip(path)
    assert "logs of W3 are mended" in field("mend")
    assert field.bases()["W1"] == {"blind: well left out; out of date"}


def test_with_no_original_the_logs_can_be_imported_again_and_the_core_stays(litho):
    litho.add(runs_of((0, 30, 50)) | {"core.csv": CORE})
    before = litho.logs()
    logs_file(litho, "Elm 1").write_bytes(b"PAR1")
    shutil.rmtree(litho.project.folder / "lithoscope-originals")
    assert "Import the log files again" in litho.refusal("mend")
    assert "these take their place" in litho.add(runs_of((0, 30, 50)))
    pd.testing.assert_frame_equal(litho.logs(), before)


def test_a_rebuilt_curve_is_the_only_loss_in_mending(litho):
    litho.add({"a.csv": field_table().to_csv(index=False)})
    before = litho.logs()
    litho("rebuild", "GR")
    flip(logs_file(litho, "W2"))
    assert "not its rebuilt curves" in litho("mend")
    pd.testing.assert_frame_equal(litho.logs().drop(columns="GR_SYN"), before)


def test_what_no_model_refers_to_is_cleared_away(field):
    def stop_at_the_second(share, message):
        if "tree" in message:
            raise Stopped

    logs = data_files(field)
    with pytest.raises(Stopped):
        CompareModels([field.recipe("lda"), field.recipe("tree")]).run(field.now, stop_at_the_second)
    for stray in f"{'0' * 32}.zip", ".lithoscope-0-1-2.partial":
        field.project.path(stray).write_text("left by a run that was killed")
    field("train", "lda")
    assert (len(data_files(field, "*.zip")), data_files(field, "*.partial")) == (5, [])
    field("remove-model", "LDA", "--yes")
    assert data_files(field) == logs
    assert field.project.query("SELECT kind FROM results") == [("import",)]


def test_all_of_a_models_damaged_fits_are_made_anew_together(field):
    field("train", "lda")
    before = field.table("predict")
    for path in field.project.folder.glob("lithoscope-data/*.zip"):
        path.write_bytes(b"damage")
    assert "Try again" in field.refusal("predict", "--out", field.folder / "a.csv")
    assert field.table("predict").equals(before)
