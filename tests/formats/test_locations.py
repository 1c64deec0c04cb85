"""Well locations from tables, headers and curves, and the wells on one map."""

import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from litho_core.formats.coordinates import degrees
from litho_core.geology.coordinate_systems import geographic_of
from litho_core.geology.places import depth_below_sea, well_map
from litho_core.wells.location import Elevation, Geographic, Grid, Location, Rank
from tests.support import las

ROWS = "100 50\n101 60"
MERIDIAN_TO_45 = 4_984_944.378  # metres from the equator on the WGS 84 ellipsoid
NORTHING_AT_45 = 0.9996 * MERIDIAN_TO_45  # on a UTM zone's central meridian


@pytest.mark.parametrize(
    "text",
    [
        "-27.5125", "-27,5125", "27°30'45\"S", "S 27 30 45", "27G 30' 45.0\" S", "27d30m45s S", "-27:30:45",
        "27º 30.75' South",
    ],
)  # fmt: skip
def test_every_way_to_write_an_angle(text):
    assert degrees(text, "latitude") == pytest.approx(-27.5125)


@pytest.mark.parametrize("text", ["", "91", "nan", "27 75 00", "27 30 E", "Sec 28", "27.5 30"])
def test_what_is_no_latitude(text):
    assert math.isnan(degrees(text, "latitude"))


@seed(3)
@given(st.integers(0, 179), st.integers(0, 59), st.integers(0, 59), st.sampled_from("EW"))
def test_degrees_minutes_and_seconds(whole, minutes, seconds, side):
    angle = degrees(f"{whole}d{minutes}m{seconds}s{side}", "longitude")
    assert angle * 3600 == pytest.approx((whole * 3600 + minutes * 60 + seconds) * (1 if side == "E" else -1), abs=1e-4)


def test_a_table_is_stored_exported_and_read_again(litho):
    table = (
        "Well,Lat,Long,Easting (ft),Northing (ft),UTM zone,Datum,KB (ft),Spud\n"
        f"A,,,{500_000 / 0.3048},{NORTHING_AT_45 / 0.3048},31N,WGS84,100,May\n"
        "B,10 30 S,20 15 W,,,,SAD-69,,June\nC,0,0,,,,,,\n"
    )
    litho.add({"a.csv": table})
    exported = litho.table("export", "wells")
    assert list(exported)[:6] == ["WELL", "LATITUDE", "LONGITUDE", "X", "Y", "KB_M"]
    assert exported[["LATITUDE", "LONGITUDE"]].to_numpy() == pytest.approx(np.array([[45, 3], [-10.5, -20.25]]))
    assert (exported["KB_M"][0], list(exported["DATUM"])) == (30.48, ["WGS84", "SAD-69"])
    assert [row["Location"] for row in litho("wells", "--json")] == [True, True]

    other = litho.beside("other")
    other("import", litho.folder / "out.csv")
    assert other.table("export", "wells").equals(exported)
    assert other.now.entries["A"].location.grid == litho.now.entries["A"].location.grid


def test_a_collar_has_the_unit_of_its_depth_and_is_no_survey(litho):
    litho.add({"a.csv": "HoleID,Easting,Northing,RL,Depth_ft,Dip,Azimuth\nD1,5,7,10,90,-60,10\nD2,6,8,3,140,-55,20\n"})
    entry = litho.now.entries["D1"]
    assert (entry.location, entry.rows, entry.survey) == (Location(None, Grid(5, 7), Elevation(3.048)), 0, ())


def test_an_elevation_without_a_unit_is_asked_about_and_gives_depth_below_sea(litho):
    files = {"a.csv": "Well,KB\nA,100\n", "b.csv": "Well,MD (m),Inc,Azi\nA,0,0,0\nA,100,0,0\nB,0,0,0\n"}
    assert "--depth-unit" in litho.turn_away(files)
    litho.add(files, "--depth-unit", "ft")
    assert litho.table("export", "surveys")["TVDSS_M"].tolist() == pytest.approx([-30.48, 69.52, np.nan], nan_ok=True)
    assert depth_below_sea(litho.now.imported("A"))(np.array([50.0])) == pytest.approx(19.52)
    assert depth_below_sea(litho.now.imported("B")) is None


def test_a_northing_under_latitude_is_refused(litho):
    assert "'6539424' in data row 1" in litho.turn_away({"a.csv": "Well,Latitude,Longitude\nA,6539424,2\n"})


@pytest.mark.parametrize(
    ("lines", "location"),
    [
        ("LATI. 0 :\nLONG. 0.0 :\nX. -999.25 :\nY. 5 :\nEKB.M 0 :\nLAT. see map :", Location()),
        ("LAT. 1 30 N :\nLON. 2 W :\nGDAT. NAD27 :", Location(Geographic(1.5, -2, "NAD27", Rank.HEADER))),
        ("XWELL.FT 5 :\nYWELL.FT 6 :\nUTM. 14.0 :", Location(grid=Grid(5, 6, "ft", "UTM 14", "", Rank.HEADER))),
        ("~Parameter\nEKB.FT 20 :\nEDF.FT 10 :\nLMF. DF :", Location(elevation=Elevation(3.048, Rank.HEADER))),
        ("EKB. 20 :\nEGL. 15 :", Location(elevation=Elevation(20, Rank.HEADER))),
    ],
)
def test_las_headers(litho, lines, location):
    litho.add({"a.las": las(ROWS, more=lines)})
    assert litho.now.entries["Elm 1"].location == location


def test_the_best_source_of_each_part_stands_in_any_order(litho):
    files = {
        "curves.csv": "Well,Depth (m),SP,x_loc,y_loc,z_loc,Lat,Lon\nElm 1,100,1,5,6,-75,1,1\nElm 1,101,2,7,8,-76,1,1\n",
        "header.las": las(ROWS, more="LATI. 2 :\nLONG. 2 :\nEKB.M 30 :"),
        "table.csv": "Well,Latitude,Longitude\nElm 1,3,3\n",
    }
    for number, order in enumerate(permutations(files)):
        project = litho.beside(f"project {number}")
        for name in order:
            project.add({name: files[name]})
        expected = Location(Geographic(3, 3), Grid(5, 6, rank=Rank.CURVES), Elevation(30, Rank.HEADER))
        assert project.now.entries["Elm 1"].location == expected


@pytest.mark.parametrize(("lower", "elevation"), [(-85, Elevation(25, Rank.CURVES)), (-84, None)])
def test_curves_give_an_elevation_only_in_a_vertical_hole(litho, lower, elevation):
    litho.add({"a.csv": f"Well,Depth (m),GR,z_loc\nA,100,1,-75\nA,110,2,{lower}\n"})
    assert litho.now.entries["A"].location.elevation == elevation


def test_two_tables_are_asked_about_only_if_they_disagree(litho):
    litho.add({"a.csv": "Well,Lat,Lon,Datum\nA,58.991097,2.295297,ED50\n", "b.csv": "Well,Lat,Lon\nA,58.9911,2.2953\n"})
    assert litho.now.entries["A"].location.geographic.datum == "ED50"
    moved = {"c.csv": "Well,Lat,Lon\nA,59,2\n"}
    assert "conflict=stored|this-file" in litho.turn_away(moved)
    litho.add(moved, "--answer", "conflict=last")
    assert litho.now.entries["A"].location.geographic == Geographic(59, 2)


@pytest.mark.parametrize(
    ("system", "datum", "latitude"),
    [
        ("EPSG:32631", "", 45),
        ("WGS 84 / UTM zone 31N", "", 45),
        ("UTM 31T", "WGS-84", 45),
        ("UTM 31", "ETRS89", 45),
        ("UTM 31", "WGS84", None),  # either hemisphere
        ("UTM 31N", "", None),
        ("Mine grid", "WGS84", None),
        ("EPSG:99999", "", None),
    ],
)
def test_x_and_y_become_degrees_only_in_a_known_system(system, datum, latitude):
    place = geographic_of(Grid(500_000, NORTHING_AT_45, "", system, datum))
    assert (place and (place.latitude, place.longitude)) == (latitude and pytest.approx((latitude, 3)))


def test_known_systems_share_a_map_and_others_are_left_off():
    drawn = well_map(
        {
            "degrees": Location(Geographic(45, 3, "WGS84")),
            "utm": Location(grid=Grid(500_000, NORTHING_AT_45 + 999.6, "m", "EPSG:32631")),
            "old datum": Location(Geographic(45, 3, "ED50")),
            "no datum": Location(Geographic(45, 3)),
            "local": Location(grid=Grid(500_000, NORTHING_AT_45)),
            "nowhere": Location(),
        }
    )
    away = {name: math.dist(point, drawn.points["degrees"]) for name, point in drawn.points.items()}
    assert away["utm"] == pytest.approx(1000, abs=0.01)
    assert 100 < away["old datum"] < 170
    assert list(drawn.left_off) == ["local", "nowhere"]
    assert drawn.remarks[0].startswith("no datum:")


def test_wells_on_an_unstated_grid_are_placed_only_with_one_another():
    local = {"A": Location(grid=Grid(100, 0, "ft")), "B": Location(grid=Grid(1, 2, "m"))}
    drawn = well_map(local | {"C": Location(Geographic(45, 3))})
    assert (drawn.points, list(drawn.left_off)) == ({"A": (30.48, 0), "B": (1, 2)}, ["C"])


def test_a_northing_may_have_spaces_between_its_thousands(litho):
    litho.add({"a.csv": "Well;X;Y\nA;459 501,21;6 539 424,89\n"})
    assert litho.now.entries["A"].location.grid == Grid(459_501.21, 6_539_424.89)
