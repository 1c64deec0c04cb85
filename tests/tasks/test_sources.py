"""A corrected file replaces the old one, anything can be removed, and what was made for old data lapses with it."""

import io
import shutil
import tempfile
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from litho_core.api import Field
from litho_core.project import Project, catalogue, history
from litho_core.project.changing import changing, set_settings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.settings import Calling
from litho_core.wells.sources import Origin
from tests.support import ROOT, field_csv, field_table, las

HEAD = "Well,Top (m),Base (m),Lithology\n"
CORE = HEAD + "Elm 1,0,2,Sand\nElm 1,2,5,Shale\n"
LOG = las("1 10\n2 20\n3 30\n4 40")


@pytest.fixture
def elm(litho):
    litho.add({"a.las": LOG, "core.csv": CORE})
    return litho


def gamma(litho):
    return dict(litho.logs().dropna(subset="GR")[["DEPTH_M", "GR"]].to_numpy().tolist())


@pytest.mark.parametrize("name", ["core.csv", "CORE.CSV", "core (1).csv"])
@pytest.mark.parametrize(
    ("rows", "words", "expected"),
    [
        ("Elm 1,0,2,no core\nElm 1,2,5,Shale\n", "2.00 m removed", [(2, 5, "Shale")]),
        ("Elm 1,2,5,Shale\n", "2.00 m removed", [(2, 5, "Shale")]),
        ("Elm 1,0,2,Sand\nElm 1,2,4.5,Shale\n", "0.50 m removed", [(0, 2, "Sand"), (2, 4.5, "Shale")]),
        ("Elm 1,0,3,Sand\nElm 1,3,5,Shale\n", "1.00 m relabelled", [(0, 3, "Sand"), (3, 5, "Shale")]),
    ],
)
def test_corrected_core_is_asked_about_and_then_replaces_the_old(elm, name, rows, words, expected):
    question = elm.turn_away({name: HEAD + rows})
    assert f"Elm 1\n  If replaced: Lithology: {words}" in question
    assert "--replace or --add" in question
    elm.add({name: HEAD + rows}, "--replace")
    assert [row[1:] for row in elm.intervals()] == expected
    assert [row["File"] for row in elm("sources", "--json")] == ["a.las", name]


@pytest.mark.parametrize(
    ("rows", "words", "expected"),
    [
        ("1 10\n2 -999.25\n3 30\n4 40", "readings blanked: 1 of GR", {1: 10, 3: 30, 4: 40}),
        ("1 10\n2 20", "4 samples (1.0 to 4.0 m) become 2 samples (1.0 to 2.0 m)", {1: 10, 2: 20}),
        ("1.4 10\n2.4 20\n3.4 30\n4.4 40", "(1.4 to 4.4 m)", {1.4: 10, 2.4: 20, 3.4: 30, 4.4: 40}),
    ],
)
def test_a_corrected_log_replaces_the_old_and_the_core_stays(elm, rows, words, expected):
    assert words in elm.turn_away({"a.las": las(rows)})
    elm.add({"a.las": las(rows)}, "--replace")
    assert gamma(elm) == expected
    assert len(elm.logs()) == len(rows.splitlines())
    assert len(elm.intervals()) == 2


def test_a_file_that_only_grew_needs_no_question(elm):
    elm.add({"a.las": LOG + "5 50\n", "core.csv": CORE + "Elm 1,5,6,Sand\n"})
    assert (len(gamma(elm)), len(elm.intervals()), len(elm("sources", "--json"))) == (5, 3, 2)


def test_a_file_of_the_same_name_can_be_added_as_another_run(elm):
    elm.add({"a.las": las("5 50\n6 60")}, "--add")
    assert list(gamma(elm)) == [1, 2, 3, 4, 5, 6]
    assert "stored|this-file" in elm.turn_away({"a.las": las("1 11\n2 20")}, "--add")
    elm.add({"a.las": las("1 11\n2 20")}, "--answer", "conflict=this-file")
    assert list(gamma(elm).values()) == [11, 20, 30, 40, 50, 60]


def test_a_run_that_prevails_leaves_no_empty_rows_between_its_own(elm):
    elm.add({"b.las": las("0.5 5\n1.5 5\n2.5 5\n3.5 5\n4.5 5")}, "--answer", "conflict=last")
    assert elm.logs()["DEPTH_M"].tolist() == [0.5, 1.5, 2.5, 3.5, 4.5]


def test_a_table_read_as_feet_and_then_as_metres_does_not_double(litho):
    table = {"Elm 1.csv": "Depth,GR\n100,50\n101,60\n"}
    litho.add(table, "--depth-unit", "ft")
    assert "(100.0 to 101.0 ft) become 2 samples (328.1 to 331.4 ft)" in litho.turn_away(table, "--depth-unit", "m")
    litho.add(table, "--depth-unit", "m", "--replace")
    assert gamma(litho) == {100: 50, 101: 60}


def test_a_column_named_as_the_label_is_no_longer_an_input(litho):
    table = {"Elm 1.csv": "Depth (m),GR,R,S\n1,50,1,7\n2,60,2,8\n"}
    litho.add(table)
    litho.add(table, "--label", "R")
    assert list(litho.now.curves) == ["GR", "S"]
    litho.add(table, "--label", "S", "--set", "Other")
    assert (list(litho.now.curves), list(litho.now.label_sets)) == (["GR"], ["Lithology", "Other"])


def test_a_well_that_a_corrected_file_no_longer_names_loses_what_that_gave(litho):
    litho.add({"a.las": LOG, "b.las": las("1 5", well="Oak"), "core.csv": CORE + "Oak,0,2,Sand\nAsh,0,2,Sand\n"})
    litho.add({"core.csv": CORE}, "--replace")
    assert (list(litho.now.entries), litho.now.described) == (["Elm 1", "Oak"], ["Elm 1"])


def test_each_well_may_have_a_file_of_one_name(elm):
    elm.add({"a.las": las("1 5", well="Oak"), "core.csv": HEAD + "Oak,0,2,Sand\n"})
    elm.add({"core.csv": HEAD + "Oak,0,1,Sand\n"}, "--replace")
    assert elm.intervals() == [("Elm 1", 0, 2, "Sand"), ("Elm 1", 2, 5, "Shale"), ("Oak", 0, 1, "Sand")]


def test_replacing_mends_a_misnamed_well(litho):
    litho.add({"a.las": las("1 5", well="Nolen")})
    litho.add({"a.las": las("1 5", well="Nolan")}, "--replace")
    assert list(litho.now.entries) == ["Nolan"]


def in_folders(litho, files, *flags):
    for name in files:
        (litho.folder / name).parent.mkdir(exist_ok=True)
    return litho.add(files, *flags)


def test_replacing_leaves_other_wells_files_of_the_same_name(litho):
    in_folders(litho, {"elm/core.csv": HEAD + "Elm,0,1,Sand\n"}, "--replace")
    in_folders(litho, {"oak/core.csv": HEAD + "Oak,0,2,Sand\n"}, "--replace")
    assert litho.intervals() == [("Elm", 0, 1, "Sand"), ("Oak", 0, 2, "Sand")]


def test_a_wells_core_does_not_replace_its_logs_of_the_same_name(litho):
    in_folders(litho, {"logs/elm.txt": LOG})
    in_folders(litho, {"core/elm.txt": CORE})
    in_folders(litho, {"core/elm.txt": HEAD + "Elm 1,0,1,Sand\n"}, "--replace")
    assert (len(gamma(litho)), litho.intervals()) == (4, [("Elm 1", 0, 1, "Sand")])


def test_runs_of_one_name_come_again_and_are_corrected_apart(litho):
    runs = {"upper/a.las": las("1 10\n2 20"), "lower/a.las": las("8 80\n9 90")}
    in_folders(litho, {"upper/a.las": runs["upper/a.las"]})
    in_folders(litho, runs, "--replace")
    assert "changed: none" in in_folders(litho, runs)
    in_folders(litho, {"lower/a.las": las("8 81\n9 90")}, "--replace")
    assert gamma(litho) == {1: 10, 2: 20, 8: 81, 9: 90}


def test_a_run_that_was_added_is_not_asked_about_again(elm):
    elm.add({"a.las": las("8 80\n9 90")}, "--add")
    assert "changed: none" in elm.add({"a.las": las("8 80\n9 90")})
    elm.add({"a.las": las("8 80\n9 90")}, "--replace")
    assert gamma(elm) == {8: 80, 9: 90}


def test_cores_above_and_below_another_do_not_replace_it(elm):
    elm.add({"middle.csv": HEAD + "Elm 1,10,12,Coal\n"})
    elm.add({"more.csv": HEAD + "Elm 1,7,8,Sand\nElm 1,20,22,Shale\n"}, "--replace")
    assert ("Elm 1", 10, 12, "Coal") in elm.intervals()


def test_plugs_moved_under_another_name_are_not_doubled(litho):
    head = "Well,Depth (m),CPOR\n"
    litho.add({"plugs.csv": head + "A,1,20\nA,2,21\nA,3,22\n"})
    moved = {"moved.csv": head + "A,1.2,20\nA,2.2,21\nA,3.2,22\n"}
    assert "If added: plugs: 3 become 6" in litho.turn_away(moved)
    litho.add(moved, "--replace")
    assert litho.table("export", "plugs")["DEPTH_M"].tolist() == [1.2, 2.2, 3.2]


def test_a_deeper_survey_goes_on_from_the_stored_one(litho):
    head = "Well,MD (m),Incl,Azim\n"
    litho.add({"upper.csv": head + "A,0,0,0\nA,100,5,10\n"})
    litho.add({"lower.csv": head + "A,100,5,10\nA,200,9,10\n"})
    assert litho.table("export", "surveys")["DEPTH_M"].tolist() == [0, 100, 200]
    assert "takes the place" in litho.add({"gyro.csv": head + "A,0,0,0\nA,190,8,10\n"})


def test_legends_that_come_together_do_not_replace_each_other(litho):
    legends = {"clastics.csv": "Code,Name\n1,Sand\n", "others.csv": "Code,Name\n2,Coal\n"}
    litho.add({"core.csv": HEAD + "A,0,1,1\nA,1,2,2\n", **legends}, "--replace")
    assert [row[-1] for row in litho.intervals()] == ["Sand", "Coal"]


CODED = {"core.csv": HEAD + "A,0,1,1\nA,1,2,2\n", "legend.csv": "Code,Name\n1,Sand\n2,Coal\n"}


def names(litho):
    return [str(row[-1]) for row in litho.intervals()]


@pytest.mark.parametrize("removal", [("file", "legend.csv"), ("legend", "lithology")])
def test_a_legend_is_listed_and_can_be_removed_and_brought_back(litho, removal):
    litho.add(CODED)
    sources = litho("sources", "--json")
    assert (sources[-1]["File"], sources[-1]["Gave"]) == ("legend.csv", "a legend of 2 codes for Lithology")
    litho("remove", *removal)
    assert (names(litho), litho("sources", "--json")) == (["1", "2"], sources[:-1])
    litho("undo")
    assert (names(litho), litho("sources", "--json")) == (["Sand", "Coal"], sources)


@pytest.mark.parametrize(("flag", "expected"), [("--replace", ["Silt", "2"]), ("--add", ["Silt", "Coal"])])
def test_a_corrected_legend_that_drops_a_code_is_asked_about(litho, flag, expected):
    litho.add(CODED)
    corrected = {"legend.csv": "Code,Name\n1,Silt\n"}
    assert "also names 2 (Coal)" in litho.turn_away(corrected)
    assert "Sand becomes Silt" in litho.add(corrected, flag)
    steps = history.changes(litho.project)
    litho.add(corrected)
    assert (names(litho), history.changes(litho.project)) == (expected, steps)


def test_removing_a_legend_uncovers_the_one_before_it(litho):
    litho.add(CODED)
    litho.add({"other.csv": "Code,Name\n1,Silt\n"}, "--replace")
    assert names(litho) == ["Silt", "Coal"]
    litho("remove", "file", "other.csv")
    assert names(litho) == ["Sand", "Coal"]


def test_a_cost_matrix_that_is_removed_is_no_longer_used(field):
    field.add({"costs.csv": "True,Sandstone,Shale,Limestone\nSandstone,0,1,2\nShale,1,0,1\nLimestone,2,1,0\n"})
    with changing(field.project) as now:
        set_settings(now, "Use the costs", calling=Calling(costs=catalogue.costs(field.project)))
    assert "switched off" in field("remove", "file", "costs.csv")
    assert (catalogue.costs(field.project), field.now.settings.calling.costs) == ({}, {})


def forget_sources(litho):
    """As a project of format 1 has its wells."""
    for record in catalogue.records(litho.project).values():
        catalogue.put(litho.project, catalogue.WellRecord(record.well))


def test_a_correction_leaves_the_other_runs_cores_and_tops_of_a_well_with_no_recorded_files(litho):
    tops = "Well,Formation,Top (m)\n"
    litho.add({"a.las": LOG, "deep.las": las("8 80\n9 90"), "density.las": las("1 2.1\n2 2.2", "RHOB.G/C3")})
    litho.add({"core.csv": CORE, "core 2.csv": HEAD + "Elm 1,8,9,Coal\n"})
    litho.add({"tops.csv": tops + "Elm 1,Ash,1\nElm 1,Oak,3\n", "more.csv": tops + "Elm 1,Yew,8\n"})
    forget_sources(litho)
    corrected = {"a.las": las("1 11\n2 20"), "core.csv": HEAD + "Elm 1,0,1,Silt\n", "tops.csv": tops + "Elm 1,Ash,2\n"}
    assert "6 samples (1.0 to 9.0 m) become 4 samples" in litho.add(corrected, "--replace")
    assert gamma(litho) == {1: 11, 2: 20, 8: 80, 9: 90}
    assert litho.logs()["RHOB"].dropna().tolist() == [2.1, 2.2]
    assert litho.intervals() == [("Elm 1", 0, 1, "Silt"), ("Elm 1", 8, 9, "Coal")]
    assert [(top.name, top.depth) for top in litho.now.imported("Elm 1").tops] == [("Ash", 2), ("Yew", 8)]


def test_an_earlier_file_with_no_depth_unit_is_traced_in_the_unit_that_was_answered(litho):
    litho.add({"A.csv": "Depth,GR\n100,10\n101,20\n"}, "--depth-unit", "ft")
    forget_sources(litho)
    litho.add({"A.csv": "Depth,GR\n100,10\n101,20\n"}, "--depth-unit", "m", "--replace")
    assert gamma(litho) == {100: 10, 101: 20}


def test_logs_from_a_doubtful_table_are_mended_though_no_answer_was_recorded(litho):
    litho.add({"A.csv": "Depth (m),TOC\n1,2\n2,4\n"}, "--answer", "kind=logs")
    forget_sources(litho)
    litho.project.path(litho.now.stored["A"].file).unlink()
    litho("mend")
    assert litho.logs()["TOC"].tolist() == [2, 4]


def test_another_wells_file_of_the_same_name_takes_nothing_from_a_well_with_no_recorded_files(litho):
    litho.add({"core.csv": HEAD + "Oak,0,2,Salt\n", "elm.csv": CORE})
    forget_sources(litho)
    litho.add({"core.csv": HEAD + "Elm 1,8,9,Coal\n"}, "--replace")
    assert len(litho.intervals()) == 4


def test_what_goes_with_a_whole_kind_of_unrecorded_data_is_said(elm):
    forget_sources(elm)
    report = elm.add({"new.csv": HEAD + "Elm 1,0,2,Sand\nElm 1,2,4,Shale\n"}, "--replace")
    assert "whichever file gave it: Lithology: 1.00 m removed" in report


@pytest.mark.parametrize("core", ["Top (m),Base (m),Lithology\n1,2,Sand\n", "Depth (m),CPOR\n150,20\n"])
def test_core_that_names_no_well_is_offered_to_the_one_that_comes_with_it(litho, core):
    assert "--well Elm 1|core" in litho.turn_away({"a.las": LOG, "core.csv": core})
    litho.add({"a.las": LOG, "elm_1 core.csv": core})
    assert list(litho.now.entries) == ["Elm 1"]


def test_a_file_that_came_in_a_zip_is_corrected_alone(litho):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("logs/a.las", LOG)
        archive.writestr("core/core.csv", CORE)
    litho.add({"field.zip": packed.getvalue()})
    litho.add({"core.csv": HEAD + "Elm 1,0,1,Sand\n"}, "--replace")
    assert (len(gamma(litho)), litho.intervals()) == (4, [("Elm 1", 0, 1, "Sand")])


def test_a_well_of_release_1_takes_a_corrected_file(litho):
    shutil.unpack_archive(ROOT / "tests/released/project-1.zip", litho.folder)
    before = litho.now.imported("W1")
    assert {row["File"] for row in litho("sources", "--json")} == {"(not recorded)"}
    top, base = before.depth[[0, -1]]
    core = {"new core.csv": f"{HEAD}W1,{top},{base - 5},Shale\n"}
    assert "the same rock as what is stored" in litho.turn_away(core)
    litho.add(core, "--replace")
    after = litho.now.imported("W1")
    assert list(after.label_sets["Lithology"]) == [(top, base - 5, "Shale")]
    assert (after.logs.equals(before.logs), after.tops) == (True, before.tops)


def test_wells_of_release_1_that_a_corrected_table_drops_are_named(litho):
    shutil.unpack_archive(ROOT / "tests/released/project-1.zip", litho.folder)
    top, base = litho.now.imported("W1").depth[[0, -1]]
    report = litho.add({"core.csv": f"{HEAD}W1,{top},{base},Shale\nW2,{top},{base},Shale\n"}, "--replace")
    assert "their files were not recorded: W3" in report
    assert "nothing" not in {row["Gave"] for row in litho("sources", "--json")}


@pytest.mark.parametrize("table", ["a.dlis", "a.dlis [60B]", "f [2].zip/a.dlis [[0,1,GR/DEPTH/M]]", "a.dlis [Log[2]]"])
def test_a_tables_file_is_known_whatever_the_table_is_called(table):
    assert Origin(table).file == "a.dlis"


def test_removing_a_file_brings_back_what_it_overrode(elm):
    elm.add({"b.las": las("4 99\n5 50\n6 60")}, "--answer", "conflict=this-file")
    assert "Remove the file b.las from Elm 1" in elm("remove", "file", "b.las")
    assert gamma(elm) == {1: 10, 2: 20, 3: 30, 4: 40}
    assert "does not have the file b.las" in elm.refusal("remove", "file", "b.las")


def test_a_curve_or_a_label_set_is_removed_for_good_from_one_well_or_all(field):
    field("remove", "curve", "nphi", "--well", "w2")
    field("remove", "curve", "RHOB")
    field("remove", "labels", "lithology", "--well", "W1")
    field.add({"tops.csv": "Well,Formation,Top (m)\nW1,Ash,1000\nW2,Ash,1000\n"})
    assert [row["Curves"] for row in field("wells", "--json")][:2] == ["GR NPHI", "GR"]
    assert field.now.described == ["W2", "W3", "W4"]
    field.add({"field.csv": field_csv()})
    assert (field.now.described[0], set(field.now.entries["W2"].curves)) == ("W1", {"GR", "RHOB", "NPHI"})


def test_undoing_an_import_brings_a_model_back_up_to_date(field):
    field("train", "lda")
    field.add({"field.csv": field_csv(seed=1)}, "--replace")
    assert field.bases()["W5"] == {"final fit; out of date"}
    assert field("undo") == "Undone: Import field.csv.\n"
    assert field.bases()["W5"] == {"final fit"}
    field("undo")
    assert (field.now.entries, field("undo")) == ({}, "There is nothing to undo.\n")


def test_undoing_a_legend_gives_the_classes_their_codes_again(litho):
    litho.add({"a.las": LOG, "core.csv": HEAD + "Elm 1,0,2,1\nElm 1,2,5,2\n"})
    litho.add({"legend.csv": "Code,Name\n1,Sand\n2,Sand\n"})
    assert litho.now.class_names == ["Sand"]
    litho("undo")
    assert sorted(litho.now.class_names) == ["1", "2"]


def test_only_the_latest_changes_of_data_keep_their_old_logs(elm, monkeypatch):
    monkeypatch.setattr(history, "MOST_CHANGES_OF_DATA", 2)
    elm("rename-class", "Sand", "Pay")
    for value in range(3):
        elm.add({"a.las": las(f"1 {value}\n2 20")}, "--replace")
    assert len(elm.project.files_in_use()) == 3
    assert [elm("undo")[:6] for _ in range(3)] == ["Undone", "Undone", "There "]
    assert (gamma(elm), elm.now.class_names) == ({1: 0, 2: 20}, ["Pay", "Shale"])


def test_logs_that_undoing_needs_are_backed_up_and_mended(elm):
    old_file = elm.project.path(elm.now.stored["Elm 1"].file)
    elm.add({"a.las": las("1 5\n2 6")}, "--replace")
    old_file.unlink()
    assert "No backup" in elm.refusal("backup", "--out", elm.folder / "a.zip")
    elm("mend")
    elm("backup", "--out", elm.folder / "a.zip")
    restored = elm.beside("restored")
    restored("restore", elm.folder / "a.zip")
    restored("undo")
    assert gamma(restored) == {1: 10, 2: 20, 3: 30, 4: 40}

    old_file.unlink()
    shutil.rmtree(elm.project.folder / "lithoscope-originals")
    assert "can no longer be undone" in elm("mend")
    assert elm("undo") == "There is nothing to undo.\n"


def coded(*codes, gamma=10):
    return {"a.las": las("\n".join(f"{n} {gamma + n} {code}" for n, code in enumerate(codes)), "GR.GAPI MARINE.")}


def test_a_recode_lasts_only_as_long_as_the_readings_it_was_made_for(litho):
    litho.add(coded(0, 1, 1))
    litho("recode", "Elm 1", "MARINE", "0=1", "1=2")
    litho.add(coded(0, 1, 1, gamma=20), "--replace")
    assert litho.now.well("Elm 1").readings("MARINE").tolist() == [1, 2, 2]
    assert "recoding of MARINE has lapsed" in litho.add(coded(1, 2, 2), "--replace")
    assert litho.now.well("Elm 1").readings("MARINE").tolist() == [1, 2, 2]
    litho("undo")
    assert litho.now.well("Elm 1").readings("MARINE").tolist() == [1, 2, 2]


@pytest.mark.parametrize(
    ("files", "shift_stays", "correction_stays"),
    [
        ({"a.las": las("1 10\n2 20\n3 30\n4 -999.25")}, True, True),
        ({"tops.csv": "Well,Formation,Top (m)\nElm 1,Ash,1\n"}, True, True),
        ({"core.csv": HEAD + "Elm 1,1,3,Sand\nElm 1,3,6,Shale\n"}, False, True),
        ({"a.las": las("2 10\n3 20\n4 30\n5 40")}, False, False),
    ],
)
def test_shifts_and_corrections_lapse_with_their_data(elm, files, shift_stays, correction_stays):
    elm("shift", "Elm 1", 1)
    elm("correct", "Elm 1", 1, 3, "Coal")
    said = elm.add(files, "--replace")
    assert bool(elm.now.preparation.shifts) == shift_stays == ("shift has lapsed" not in said)
    assert bool(elm.now.preparation.edits) == correction_stays == ("corrections have lapsed" not in said)


def test_a_shift_does_not_outlive_its_well_unless_the_deletion_is_undone(elm):
    elm("shift", "Elm 1", 1)
    assert "shift has lapsed" in elm("delete", "Elm 1", "--yes")
    elm.add({"a.las": LOG, "core.csv": CORE})
    assert elm.intervals()[0] == ("Elm 1", 0, 2, "Sand")
    elm("undo")
    elm("undo")
    assert elm.intervals()[0] == ("Elm 1", 1, 3, "Sand")


def test_rebuilt_curves_and_electrofacies_lapse_only_where_the_readings_change(field):
    field("rebuild", "GR")
    field("electrofacies", 2)
    table = field_table()
    table.loc[0, "RHOB (g/cm3)"] = 2.0
    table.loc[200, "Lithology"] = "Coal"
    said = field.add({"field.csv": table.to_csv(index=False)}, "--replace")
    assert "W1: made from data that has changed, and so removed: GR_SYN, Electrofacies" in said
    having = [name for name, entry in field.now.entries.items() if "GR_SYN" in entry.curves]
    assert having == ["W2", "W3", "W4", "W5"]
    assert having == [name for name, entry in field.now.entries.items() if "Electrofacies" in entry.label_sets]


def test_a_misspelt_well_is_asked_about_even_when_every_well_has_core(litho):
    litho.add({"a.las": las("1 5", well="NOLAN"), "core.csv": HEAD + "NOLAN,0,2,Sand\n"})
    assert "well:NOLEN=NOLEN|NOLAN" in litho.turn_away({"more.csv": HEAD + "NOLEN,2,4,Shale\n"})
    assert "well:NOLEN" in litho.turn_away({"more.csv": HEAD + "NOLAN,2,3,Shale\nNOLEN,3,4,Shale\n"})
    litho.add({"more.csv": HEAD + "NOLAN,2,3,Shale\nNOLAN 2,3,4,Shale\n"})


def test_tops_of_a_whole_field_need_no_question_for_each_well(litho):
    litho.add({"a.las": las("1 5"), "b.las": las("1 5", well="Oak")})
    litho.add({"tops.csv": "Well,Formation,Top (m)\n" + "".join(f"Elm {n},Ash,1\n" for n in range(1, 9))})
    assert len(litho.now.entries) == 9


def test_core_that_names_no_well_is_offered_to_the_only_one(litho):
    core = {"described.csv": "Top (m),Base (m),Lithology\n0,3,x\n"}
    assert "--well Elm 1|described" in litho.turn_away({"a.las": las("100 5\n101 6"), **core})
    litho.add({"a.las": LOG})
    assert "--well Elm 1|described" in litho.turn_away(core)
    litho.add(core, "--well", "Elm 1")
    assert litho.intervals() == [("Elm 1", 0, 3, "x")]


FILES = st.sampled_from(["a.csv", "b.csv", "c.csv"])
SAMPLES = st.dictionaries(st.integers(0, 4), st.integers(20, 22), max_size=4)


class AnyImports(RuleBasedStateMachine):
    """Each file brings a curve of its own to one well, so the well must be just what the current files say."""

    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.field = Field(self.folder / "project")
        self.states = [{}]

    def teardown(self):
        self.temporary.cleanup()

    def becomes(self, files):
        if files != self.states[-1]:
            self.states.append(files)

    def without(self, name):
        return {file: samples for file, samples in self.states[-1].items() if file != name}

    @rule(name=FILES, samples=SAMPLES.filter(bool))
    def replace(self, name, samples):
        rows = "".join(f"Elm,{depth},{value}\n" for depth, value in samples.items())
        (self.folder / name).write_text(f"Well,Depth (m),CURVE_{name[0]}\n{rows}")
        self.field.add(self.folder / name, replace=True, answers={"kind": "logs"})
        self.becomes(self.states[-1] | {name: samples})

    @rule(name=FILES, as_curve=st.booleans())
    def remove(self, name, as_curve):
        if name in self.states[-1]:
            self.field.remove_curve(f"CURVE_{name[0]}") if as_curve else self.field.remove_file(name)
            self.becomes(self.without(name))

    @precondition(lambda self: self.states[-1])
    @rule()
    def delete(self):
        self.field.delete("Elm")
        self.becomes({})

    @precondition(lambda self: len(self.states) > 1)
    @rule()
    def undo(self):
        assert self.field.undo()
        self.states.pop()

    @invariant()
    def the_well_is_what_its_files_say(self):
        now = Snapshot(Project(self.folder / "project"))
        expected = pd.DataFrame({f"CURVE_{name[0].upper()}": own for name, own in self.states[-1].items()})
        logs = now.imported("Elm").logs if now.entries else pd.DataFrame()
        assert {name: logs[name].dropna().to_dict() for name in logs} == {
            name: expected[name].dropna().to_dict() for name in expected
        }
        assert len(logs) == len(expected)


TestAnyImports = AnyImports.TestCase
TestAnyImports.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=12, suppress_health_check=list(HealthCheck)
)
