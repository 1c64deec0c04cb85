"""Every table is shown for what it is, a doubtful one is asked about, and the user's word settles both."""

import pandas as pd
import pytest

from litho_core.tasks.describe_sources import table_list
from litho_core.tasks.plan_import import plan_import
from litho_core.tasks.read_uploads import Upload
from litho_core.wells.plugs import Plug
from litho_core.wells.tops import Top
from tests.support import las


def told(kind="", **columns):
    answers = [f"kind={kind}"] if kind else []
    answers += [f"column:{name}={meaning}" for name, meaning in columns.items()]
    return [word for answer in answers for word in ("--answer", answer)]


def meanings(litho, files, *flags):
    _, out, _ = litho.attempt("import", *litho.files(files), "--preview", *flags)
    rows = [line.split() for line in out.split("\n\n")[0].splitlines()[1:]]
    return rows[0][1], [row[-1] for row in rows]


@pytest.mark.parametrize(
    ("table", "kind", "expected"),
    [
        (las("1 50 3 1\n2 60 4 2", "SGR.GAPI FOO. LITH."), "logs", "depth GR curve label"),
        ("Well,From (m),To (m),Lithology,Box\nA,1,2,Sand,7\n", "labels", "well top base label ignore"),
        ("Well,Level,Name,Top (m)\nA,Group,Tree,1\n", "tops", "well level formation top"),
        ("Well,Ash Fm (m),Oak Fm (m)\nA,1,2\n", "wide-tops", "well its-tops its-tops"),
        ("MD (m),Incl,Azim,DLS\n1,2,3,4\n", "survey", "depth inclination azimuth ignore"),
        ("Well,Lat,Long,KB (m),Operator\nA,58,2,30,Us\n", "locations", "well latitude longitude elevation ignore"),
        ("Depth (m),CPOR,CKHG,CGD\n1,20,5,2.65\n", "plugs", "depth porosity permeability grain-density"),
        ("Code,Name\n1,Sand\n", "legend", "code label"),
        ("True,a,b\na,0,1\nb,1,0\n", "costs", "label cost cost"),
    ],
)
def test_the_preview_gives_the_kind_and_each_meaning_and_stores_nothing(litho, table, kind, expected):
    assert meanings(litho, {"a.txt": table}) == (kind, expected.split())
    assert not litho.project.exists


@pytest.mark.parametrize(
    "table",
    [
        "Well,Depth (m),Pressure,Mobility\nA,1000.3,210,4\nA,1012,211,9\nA,1090,219,2\n",
        "Well,MD (m),TWT\nA,100,90\nA,200,170\nA,300,240\n",
        "Well,Top (m),Base (m),Status\nA,100,104,Open\nA,120,122,Squeezed\n",
        "Well,From (m),To (m),Au,Cu,Zn\nA,1,2,0.1,30,40\nA,2,3,0.4,35,44\n",
    ],
    ids=["pressures", "checkshots", "perforations", "assays"],
)
def test_a_table_of_no_known_kind_is_asked_about_and_can_be_left_out(litho, table):
    files = {"a.las": las("1 5", well="A"), "odd.csv": table}
    assert "--answer kind@odd.csv=logs|labels|tops" in litho.turn_away(files)
    litho.add(files, "--answer", "kind@odd.csv=ignore")
    assert (litho.now.entries["A"].rows, litho.now.label_sets) == (1, {})


def test_a_logs_unit_shows_logs_and_names_of_rocks_are_labels_under_any_heading(litho):
    litho.add(
        {"A.csv": "Depth (m),Foo (cps)\n1,5\n1.5,6\n2,8\n", "b.csv": "Well,Top (m),Base (m),Bar\nA,0,3,grey shale\n"}
    )
    assert (list(litho.now.curves), litho.intervals()) == (["FOO"], [("A", 0, 3, "grey shale")])


def test_the_users_kind_settles_a_doubt_either_way(litho):
    table = {"a.csv": "Well,Top (m),Base (m),Thing\nA,100,104,Kappa\nA,104,122,Rho\n"}
    litho.add(table, *told("labels"))
    assert litho.intervals() == [("A", 100, 104, "Kappa"), ("A", 104, 122, "Rho")]
    litho.add(table, *told("tops"), "--replace")
    well = litho.now.imported("A")
    assert (well.label_sets, well.tops) == ({}, (Top("Kappa", 100), Top("Rho", 104, base=122)))


def test_any_layout_can_be_explained_column_by_column(litho):
    litho.add({"a.csv": "Bore,Z (m),Zone,Gam,Kaya\nA,1,4,50,x\nA,9,5,60,y\n"},
              *told(bore="well", Z="depth", Zone="curve", Gam="gr", Kaya="label"))  # fmt: skip
    expected = {"WELL": "A", "DEPTH_M": [1, 9], "GR": [50, 60], "ZONE": ["4", "5"], "LITHOLOGY": ["x", "y"]}
    pd.testing.assert_frame_equal(litho.logs(), pd.DataFrame(expected), check_dtype=False)

    litho.add({"b.csv": "Well,P (m),Q,R\nA,0,0,0\nA,30,5,90\n"}, *told(P="depth", Q="inclination", R="azimuth"))
    litho.add({"c.csv": "Well,Depth (m),Q (%)\nA,2,25\n"}, *told("plugs", Q="porosity"))
    litho.add({"d.csv": "Well,P,Q\nA,58.5,2.25\n"}, *told("locations", P="latitude", Q="longitude"))
    litho.add({"e.csv": "Well,Rho (m),Kappa (m)\nA,7,3\n"}, *told("wide-tops"))
    well = litho.now.imported("A")
    assert (well.survey, well.plugs) == (((0, 0, 0), (30, 5, 90)), (Plug(2, 0.25),))
    assert (well.location.geographic.longitude, well.tops) == (2.25, (Top("Kappa", 3), Top("Rho", 7)))


def test_the_users_meaning_outranks_a_heading(litho):
    table = {"A.csv": "Depth (m),Shifted (m),GR,SGR,CALI\n1,3,50,70,8\n2,4,60,80,9\n"}
    litho.add(table, *told(Shifted="depth", SGR="GR", GR="ignore", CALI="curve"))
    assert litho.logs().drop(columns="WELL").to_dict("list") == {"DEPTH_M": [3, 4], "GR": [70, 80], "CALI_2": [8, 9]}


def test_logs_that_were_explained_are_mended_with_the_same_answers(litho):
    litho.add({"A.csv": "Z (m),Gam\n1,50\n9,60\n"}, *told(Z="depth", Gam="GR"))
    litho.project.path(litho.now.stored["A"].file).unlink()
    litho("mend")
    assert litho.logs()["GR"].tolist() == [50, 60]


@pytest.mark.parametrize(
    ("table", "flags", "words"),
    [
        ("Depth (m),GR\n1,50\n", told("rocks"), "Choose from: logs"),
        ("Depth (m),GR\n1,50\n", told(GR="gamma"), "cannot mean 'gamma'"),
        ("Depth (m),GR\n1,50\n", told(GRR="curve"), "No file has the column:GRR"),
        ("Depth (m),GR\n1,50\n", told("survey"), "column:NAME=inclination"),
        ("Depth (m),GR\n1,50\n", told("labels"), "column:NAME=label"),
        ("A,Ash,100\nB,Oak,200\n", ["--answer", "column:100=top"], "no header row"),
    ],
)
def test_an_answer_that_cannot_hold_is_refused_with_its_cause(litho, table, flags, words):
    assert words in litho.turn_away({"a.csv": table}, *flags)


@pytest.mark.parametrize(
    "table",
    [
        "Well,Top (m),Base (m),SPF,Comments\nA,1,5,6,open to flow\nA,10,15,4,squeezed\n",
        "Well,Top (m),Base (m),Description,OD (in)\nA,0,100,Conductor,30\nA,100,900,Surface casing,13.375\n",
        "Well,Top (m),Base (m),Reservoir,Remarks\nA,1,5,Ash,\nA,5,9,Oak,faulted\n",
        "Well,MD (m),Formation,Pressure (psi)\nA,1,Ash,3000\nA,10,Ash,3010\nA,33,Oak,3050\n",
        "Well,MD (m),GR,Pressure (psi),Mobility\nA,1,40,3000,4\nA,10,44,3010,2\nA,33,33,3050,9\n",
        "Well,Depth (m),Lithology,Quartz,Illite\nA,1,Sand,90,10\nA,7,Shale,50,50\nA,20,Shale,40,60\n",
        "Well,Sample,Depth (m),Si,Al,K\nA,1,1,60,10,1\nA,2,7,50,20,2\nA,3,20,40,30,4\n",
    ],
    ids=["perforations", "casing", "reservoirs", "pressures by unit", "pressures", "minerals", "elements"],
)
def test_one_familiar_heading_does_not_make_a_table_logs_labels_or_tops(litho, table):
    assert "What kind is it?" in litho.turn_away({"a.csv": table})


def test_groups_of_rock_are_labels(litho):
    litho.add({"a.csv": "Well,Top (m),Base (m),Group\nA,1,2,Sandstone\nA,2,3,Shale\n"})
    assert litho.intervals() == [("A", 1, 2, "Sandstone"), ("A", 2, 3, "Shale")]


def test_rows_that_begin_like_the_first_are_no_repeated_header(litho):
    assert "no header row" in litho.turn_away({"a.csv": "A,Ash,100\nA,Oak,200\n"})


def test_a_wide_table_of_tops_gives_locations_too(litho):
    litho.add({"a.csv": "Well,X,Y,KB,Ash (ft),Oak (ft),Elm (ft)\nA,4500,6500,100,10,20,30\nB,4600,6600,50,,,\n"})
    assert litho.table("export", "tops")["NAME"].tolist() == ["Ash", "Oak", "Elm"]
    wells = litho.table("export", "wells", "--depth-unit", "m")
    assert wells[["X", "Y", "KB_M"]].to_numpy().tolist() == [[4500, 6500, 30.48], [4600, 6600, 15.24]]


def test_a_petrel_trace_gives_the_wells_location(litho):
    header = [
        "WELL TRACE FROM PETREL",
        "WELL NAME:              A",
        "WELL HEAD X-COORDINATE: 456789.00000000 (m)",
        "WELL HEAD Y-COORDINATE: 6712345.00000000 (m)",
        "WELL DATUM (KB, Kelly bushing, from MSL): 25.00000000 (m)",
        "XYZ TRACE IS GIVEN IN COORDINATE SYSTEM ED50-UTM31",
        "DEPTH (Z, tvd_z) GIVEN IN m-UNITS",
    ]
    litho.add({"a.dev": "".join(f"# {line}\n" for line in header) + " MD AZIM INCL\n 0 0 0\n 100 0 0\n"})
    wells = litho.table("export", "wells")
    assert wells[["X", "Y", "KB_M", "XY_SYSTEM"]].to_numpy().tolist() == [[456789, 6712345, 25, "ED50-UTM31"]]
    assert litho.table("export", "surveys")["TVDSS_M"].tolist() == [-25, 75]


def test_the_dashboards_preview_has_a_row_for_each_table(project):
    core = b"Well,Top (m),Base (m),Lithology,Box\nA,1,2,Sand,7\nA,2,3,Coal,7\nB,5,9,Sand,8\n"
    plan = plan_import(project, [Upload("core.csv", core), Upload("key.csv", b"Code,Name\n1,Sand\n")], {})
    assert table_list(plan.read, plan.dialogue.layouts).to_numpy().tolist() == [
        ["core.csv", "Core or other labels", "2 wells", "3 intervals of Lithology in 2 classes", "1.0 to 9.0 m", "Box"],
        ["key.csv", "Legend", "", "a legend of 1 code", "", ""],
    ]
