import pytest

from litho_core.tasks.import_files import store
from litho_core.tasks.plan_import import plan_import
from litho_core.tasks.read_uploads import Upload
from tests.support import field_csv, las

CORE = "Well,Top (m),Base (m),Lithology\n"


@pytest.mark.parametrize(
    ("files", "words", "answer", "column", "expected"),
    [
        ({"a.csv": "Depth,GR\n100,50\n"}, "metres or feet", ["--depth-unit", "ft"], "DEPTH_M", [30.48]),
        ({"a.las": las("100 50").replace("DEPT.M", "DEPT.FT")}, "both in", ["--depth-unit", "m"], "DEPTH_M", [100]),
        ({"a.las": las("1 0.2\n2 0.3", "NPHI.%")}, "NPHI", ["--answer", "unit:NPHI=v/v"], "NPHI", [0.2, 0.3]),
        (
            {"a.las": las("1 50\n2 60"), "b.las": las("2 90\n3 70")},
            "conflict",
            ["--answer", "conflict=last"],
            "GR",
            [50, 90, 70],
        ),
        (
            {"a.las": las("1 50\n2 60"), "b.las": las("2 90\n3 70")},
            "conflict",
            ["--answer", "conflict@b.las=first"],
            "GR",
            [50, 60, 70],
        ),
        (
            {"a.csv": "Depth (m),GR,Lithology A,Lithology B\n1,5,x,y\n2,5,x,z\n"},
            "label",
            ["--label", "lithology b"],
            "LITHOLOGY",
            ["y", "z"],
        ),
        (
            {"a.las": las("1 5\n2 5"), "c.csv": CORE + "Elm 1,0,3,x\nElm 1,2,3,y\n"},
            "overlap",
            ["--answer", "overlap=last"],
            "LITHOLOGY",
            ["x", "y"],
        ),
        (
            {"a.las": las("1 5"), "c.csv": CORE + "Oak,0,3,x\n"},
            "Which well",
            ["--answer", "well:Oak=Elm 1"],
            "LITHOLOGY",
            ["x"],
        ),
    ],
)
def test_a_question_stores_nothing_until_it_is_answered(litho, files, words, answer, column, expected):
    assert words in litho.turn_away(files)
    assert not litho.project.exists
    litho.add(files, *answer)
    assert litho.logs()[column].tolist() == expected


def test_the_depth_unit_flag_does_not_override_a_stated_unit(litho):
    litho.add({"a.las": las("100 50")}, "--depth-unit", "ft")
    assert litho.logs()["DEPTH_M"].tolist() == [100]


def test_core_that_names_no_well_is_placed_by_its_file_name_or_asked_about(litho):
    litho.add({"a.las": las("1 5"), "b.las": las("1 5", well="Elm 11")})
    core = "Top (m),Base (m),Lithology\n0,3,x\n"
    assert "Which well" in litho.turn_away({"core.csv": core})
    litho.add({"elm_11_core.csv": core})
    assert litho.intervals() == [("Elm 11", 0, 3, "x")]


def test_core_finds_logs_that_come_later(litho):
    litho.add({"c.csv": CORE + "elm-1,0,3,x\n"})
    litho.add({"a.las": las("1 5")})
    assert litho.logs()["LITHOLOGY"].tolist() == ["x"]


def test_runs_on_different_steps_merge_without_resampling(litho):
    gamma = "\n".join(f"{depth} {depth}" for depth in range(10, 30))
    density = "\n".join(f"{depth + 0.5} 2.5" for depth in range(10, 30))
    litho.add({"a.las": las(gamma), "b.las": las(density, "RHOB.G/C3", well="ELM-1")})
    assert litho.logs()[["GR", "RHOB"]].count().tolist() == [20, 20]
    assert litho.now.well("Elm 1").readings("GR")[:3].tolist() == [10, 10.5, 11]


def test_wells_of_one_name_and_two_uwis_stay_apart(litho):
    litho.add({f"{uwi}.las": las(f"1 {uwi}", more=f"UWI. 15-{uwi} :") for uwi in (10, 20)})
    assert litho.logs()[["WELL", "GR"]].to_numpy().tolist() == [["Elm 1", 10], ["Elm 1 (15-20)", 20]]


def test_importing_again_changes_nothing_and_the_original_is_kept(field):
    before = field.project.revision, sorted(field.project.folder.rglob("*"))
    assert "changed: none" in field.add({"field.csv": field_csv()})
    assert (field.project.revision, sorted(field.project.folder.rglob("*"))) == before
    assert [path.read_text() for path in field.project.folder.glob("*originals/*")] == [field_csv()]


def test_a_plan_made_before_another_import_loses_neither(litho):
    plan = plan_import(litho.project, [Upload("a.las", las("1 50").encode())], {})
    litho.add({"b.las": las("1 2.5", "RHOB.G/C3")})
    store(litho.project, plan)
    assert litho.logs()[["GR", "RHOB"]].to_numpy().tolist() == [[50, 2.5]]


def test_deleting_a_well_asks_first(field):
    assert "--yes" in field.refusal("delete", "w2")
    assert len(field("wells", "--json")) == 5
    field("delete", "w2", "--yes")
    assert [row["Well"] for row in field("wells", "--json")] == ["W1", "W3", "W4", "W5"]


def test_the_well_flag_joins_a_run_of_another_name_to_its_well(litho):
    litho.add({"a.las": las("1 50")})
    litho.add({"b.las": las("2 60", well="Elm One run 2")}, "--well", "elm-1")
    assert litho.logs()[["WELL", "GR"]].to_numpy().tolist() == [["Elm 1", 50], ["Elm 1", 60]]


def test_real_labels_take_over_from_the_demos_and_a_second_set_is_announced(litho):
    litho("demo")
    litho.add({"field.csv": field_csv()})
    assert litho.now.labelled == ["W1", "W2", "W3", "W4"]
    assert "Lithology stays the active one" in litho.add({"f.csv": "Well,Top (m),Base (m),Fluid\nW1,1000,1010,Oil\n"})
