import pandas as pd
import pytest

from litho_core.geology.places import well_map
from litho_core.tasks import check_curves


def test_panoma_from_files_to_columns(litho, shared):
    litho("import", shared / "data/panoma/las", *(shared / "data/panoma").glob("*.csv"))
    assert (litho.logs()["LITHOLOGY"].count(), len(litho.intervals())) == (3963, 659)
    assert {"MARINE", "RELPOS"} < set(litho.now.inputs)
    board = litho("compare", "--models", "xgboost,auto", "--json")
    accuracy = {row["model"]: row["accuracy"] for row in board["models"]}
    assert board["baseline"] == pytest.approx(844 / 3963)
    assert 0.50 < accuracy["xgboost"] < 0.56 < accuracy["auto"] < 0.65
    assert not check_curves.unlike_training(litho.now)


def test_panoma_as_published_stops_at_the_recoded_wells(litho, shared):
    litho("import", shared / "data/panoma/as-published/panoma_data.xlsx", "--depth-unit", "m")
    litho("train", "lda")
    for well in "STUART", "CRAWFORD":
        assert "MARINE is coded 0/1" in litho.refusal("predict", "--well", well, "--out", litho.folder / "stopped.csv")
        litho("recode", well, "marine", "0=1", "1=2")
    assert not (litho.folder / "stopped.csv").exists()
    assert litho.table("predict")["WELL"].nunique() == 9


def test_force(litho, shared):
    litho("import", *(shared / "data/force2020").glob("*.las"), shared / "data/force2020/legend.csv")
    logs = litho.logs()
    assert (logs["WELL"].nunique(), logs["LITHOLOGY"].count(), logs["LITHOLOGY"].mode()[0]) == (20, 181_675, "Shale")
    assert set(litho.now.inputs) == {"GR", "SP", "CALI", "RHOB", "NPHI", "PEF", "DT", "RDEP", "RMED", "RSHA", "DRHO"}
    assert [(each.well, each.curve) for each in check_curves.unlike_training(litho.now)] == [("31/4-10", "DRHO")]


@pytest.mark.parametrize(("folder", "flags", "rows"), [("crosswell", [], 7470), ("mahu", ["--label", "R"], 1601)])
def test_tables_without_units(litho, shared, folder, flags, rows):
    litho("import", shared / "data" / folder, "--depth-unit", "m", *flags)
    assert litho.logs()["LITHOLOGY"].count() == rows
    assert "PEF" not in litho.now.curves
    assert not check_curves.unlike_training(litho.now)


@pytest.mark.parametrize("field", ["hongliu", "parana", "weixing"])
def test_fields_in_parquet(litho, shared, field):
    path = shared / "data" / field / "logs.parquet"
    litho("import", path)
    table = pd.read_parquet(path)
    assert set(litho.now.logged) == set(table["WELL"])
    assert litho.logs()["LITHOLOGY"].count() == table["LITHOLOGY"].count()


@pytest.mark.parametrize(("file", "well"), [("2CA-1-SC.lis", "2CA  0001  SC"), ("1BN-2-SC.dlis", "1BN  0002  SC")])
def test_old_electric_logs(litho, shared, file, well):
    litho("import", shared / "data/wild" / file)
    assert litho.now.logged == [well]
    curves = litho.now.curves
    assert (curves["RDEP"].mnemonic, curves["RSHA"].mnemonic) == ("RLN", "RSN")
    assert not {"NPHI", "DT", "DUMM"} & set(curves)  # the neutron is in counts, and the only sonic is synthetic
    assert not {"TTI", "TOT"} & set(litho.now.inputs)  # integrated travel time


@pytest.mark.parametrize(
    ("file", "rows", "curves", "intervals", "tops"),
    [
        ("P-129_logs.las", 12_718, 24, 0, 0), ("P-135_out.LAS", 4951, 22, 0, 0), ("_Cuttings.xlsx", 0, 0, 155, 0),
        ("P-129_striplog_from_cuttings.las", 0, 0, 155, 0), ("Wellington_KGS-1-32-wDST2_LASv3.las", 9336, 36, 449, 17),
    ],
)  # fmt: skip
def test_wild_files(litho, shared, file, rows, curves, intervals, tops):
    litho("import", shared / "data/wild" / file)
    well = litho.now.imported(*litho.now.entries)
    assert (*well.logs.shape, sum(map(len, well.label_sets.values())), len(well.tops)) == (
        rows,
        curves,
        intervals,
        tops,
    )


@pytest.mark.parametrize("field", ["force2020", "geolink", "parana"])
def test_published_stratigraphy_and_locations_come_back_from_an_export(litho, shared, field):
    litho("import", shared / "data" / field / "stratigraphy.csv", shared / "data" / field / "wells.csv")
    assert not well_map({name: entry.location for name, entry in litho.now.entries.items()}).remarks
    for what in "tops", "wells":
        litho("export", what, "--out", litho.folder / "out.csv")
        assert "changed: none" in litho("import", litho.folder / "out.csv")


def test_volve_plugs_beside_their_logs(litho, shared):
    litho("import", *(shared / "data/wild").glob("15_9-19*.csv"), "--depth-unit", "m")
    assert litho.now.imported(*litho.now.entries).plugs[0] == (3838.6, 0.17, 13.8, 2.66)


@pytest.mark.parametrize(
    ("file", "latitude", "longitude", "elevation"),
    [
        ("1001178549.las", 37.41565, -101.58701, 978.408), ("P-135_out.LAS", 45.657366, -64.014263, 123),
        ("Wellington_KGS-1-32-wDST2_LASv3.las", 37.3153, -97.4424, 387.7056),
        ("1BN-2-SC.dlis", -27.52125, -49.73585, 635),
    ],
)  # fmt: skip
def test_locations_in_wild_headers(litho, shared, file, latitude, longitude, elevation):
    litho("import", shared / "data/wild" / file, "--answer", "conflict=first")
    [row] = litho.table("export", "wells")[["LATITUDE", "LONGITUDE", "KB_M"]].to_numpy()
    assert row == pytest.approx([latitude, longitude, elevation])
