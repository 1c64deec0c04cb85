import io
import zipfile

import lasio
import numpy as np
import pytest

from litho_core.api import Field
from litho_core.learn.familiarity import Clusters, humbled
from litho_core.wells.problems import Refusal
from tests.support import ROOT, field_table

LOGS = ["GR (gAPI)", "RHOB (g/cm3)", "NPHI (v/v)"]
TOPS = "Well,Formation,Top (m)\nW1,Upper,1000\nW2,Upper,1000\nElm,Upper,1000\nElm,Deep,1250\n"


@pytest.fixture
def troubled(field):
    """A well of 600 samples with one trouble after another."""
    well = field_table(cored=0, rows=600, seed=5).drop(columns="Lithology").assign(Well="Elm")
    well["CALI (in)"] = 8.5
    well["DT (us/ft)"] = np.random.default_rng(0).normal(90, 5, 600)
    well.loc[0:39, "DT (us/ft)"] = 57 + np.tile([-0.5, 0.5], 20)
    well.loc[60:99, LOGS] = [50, 2.4, 0.2]
    well.loc[120:139, LOGS[1:]] = np.nan
    well.loc[160:179, LOGS] = np.nan
    well.loc[200:219, "CALI (in)"] = 14
    well.loc[300:319, "GR (gAPI)"] += 500
    field("train", "lda")
    field.add({"new.csv": well.to_csv(index=False), "tops.csv": TOPS})
    field("retrain")
    return field


def test_each_trouble_is_named_and_only_rock_is_called(troubled):
    table = troubled.table("predict", "--well", "Elm")
    doubt = table["DOUBT"].fillna("")
    assert list(table)[-3:] == ["BASIS", "ZONE", "DOUBT"]
    assert list(table["ZONE"]) == ["Upper"] * 500 + ["Deep"] * 100
    uncalled = ["casing"] * 40 + ["flat line"] * 40 + ["no readings"] * 20
    assert list(doubt[table["LITHOLOGY"].isna()]) == uncalled
    for reason, rows in {"few curves": (120, 140), "bad hole": (200, 220), "zone with no core": (500, 600)}.items():
        assert list(table.index[doubt.str.contains(reason)]) == list(range(*rows))
    assert doubt[300:320].str.contains("unfamiliar").all()
    assert table["CONFIDENCE"][300:320].max() < 0.5
    assert (doubt[340:500] != "").mean() < 0.2


def test_doubt_reaches_beds_and_las(troubled):
    beds = troubled.table("predict", "--well", "Elm", "--beds")
    deep = beds[beds["TOP_M"] > 1250]
    assert set(deep["ZONE"]) == {"Deep"}
    assert deep["DOUBT"].str.contains("zone with no core").all()
    troubled("predict", "--well", "Elm", "--out", path := troubled.folder / "new.las")
    las = lasio.read(path)
    assert set(las["DOUBT"][:40]) == {8}
    assert (las["DOUBT"][500:].astype(int) & 16).all()
    assert "8 = casing, 16 = zone with no core" in las.other


@pytest.mark.parametrize("flags", [("a.csv",), ("a.csv", "--beds"), ("a.xlsx",), ("a.las",)])
def test_a_prediction_comes_back_as_one_and_brings_no_tops(troubled, flags):
    name, *more = flags
    troubled("predict", "--well", "Elm", *more, "--out", path := troubled.folder / name)
    (other := troubled.beside("other"))("import", path)
    entry = other.now.entries["Elm"]
    assert (list(entry.label_sets), list(entry.tops), list(entry.curves)) == (["Predicted"], [], [])


def test_the_zones_of_another_field_are_not_doubted(troubled):
    troubled("save-model", "--out", path := troubled.folder / "a.litho")
    other = troubled.beside("other")
    other.add({"a.csv": field_table().to_csv(index=False), "t.csv": "Well,Formation,Top (m)\nW5,Far,1000\n"})
    other("open-model", path)
    assert not other.table("predict")["DOUBT"].str.contains("zone").any()


def test_only_unfamiliar_samples_lose_confidence():
    p = humbled(np.array([[0.9, 0.1], [0.9, 0.1], [0.1, 0.9]]), np.array([1, 2, 4]))
    np.testing.assert_allclose(p, [[0.9, 0.1], [0.7, 0.3], [0.4, 0.6]])


@pytest.mark.parametrize("rows", [9, 30, 2000])
def test_every_summary_is_of_several_samples(rows):
    z = np.random.default_rng(0).standard_t(2, (rows, 3))
    clusters = Clusters.of(z, np.arange(rows) % 3, 3)
    assert clusters.sizes.min() >= 5
    np.testing.assert_allclose(clusters.sizes @ clusters.means, z.sum(axis=0), atol=1e-2)


def test_a_model_of_release_1_is_saved_without_its_samples(field):
    old = zipfile.ZipFile(ROOT / "tests" / "released" / "models-1.zip").read("lda.litho")
    samples = np.load(io.BytesIO(zipfile.ZipFile(io.BytesIO(old)).read("reference.npy")))
    field("open-model", *field.files({"old.litho": old}))
    field("save-model", "--out", path := field.folder / "new.litho")
    with zipfile.ZipFile(path) as saved:
        arrays = [np.load(io.BytesIO(saved.read(name))) for name in saved.namelist() if name.endswith(".npy")]
    assert not any(np.isin(samples, values).all(axis=1).any() for values in arrays)


@pytest.mark.parametrize("model", ["knn", "svm"])
def test_saving_samples_asks_first(field, model):
    field("train", model)
    path = field.folder / "a.litho"
    assert "log readings and classes" in field.refusal("save-model", "--out", path)
    with pytest.raises(Refusal, match="confirm=True"):
        Field(field.project.folder).save_model(path)
    assert not path.exists()
    field("save-model", "--out", path, "--yes")
    assert path.exists()
