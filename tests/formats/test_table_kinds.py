"""Each kind of table is known for what it is, and never falls through to logs or lithology."""

import io
import math

import pytest
from xlsxwriter import Workbook

from litho_core.api import Field
from litho_core.wells.tops import Top

TOPS = [(100, "Ash Fm"), (250, "Oak Fm")]
SAME_TOPS = {
    "stratigraphic unit": "Well,Stratigraphic unit,Top (m),Base (m)\nA,Ash Fm,100,250\nA,Oak Fm,250,300\n",
    "form": "uwi,form,depth_m\nA,Ash Fm,100\nA,Oak Fm,250\n",
    "known by the names": "Well,Top (m),Base (m),Interval\nA,100,250,Ash Fm\nA,250,300,Oak Fm\n",
    "names under Top": "Well,Top,MD (m),TVD\nA,Ash Fm,100,99\nA,Oak Fm,250,240\n",
    "levels in rows": "Well,Rank,Name,Top (m)\nA,Group,Tree,100\nA,Formation,Ash Fm,100\nA,Member,Twig,120\n"
    "A,Formation,Oak Fm,250\n",
    "levels in names": "Well,Surface,MD (m)\nA,Ash Fm,100\nA,Tree Gp,100\nA,Oak Fm,250\n",
    "levels in columns": "Well,Top (m),Base (m),Group,Member,Formation\nA,100,110,Tree,a,Ash Fm\n"
    "A,110,120,Tree,b,Ash Fm\nA,120,130,Tree,c,Ash Fm\nA,130,140,Tree,d,Ash Fm\nA,140,250,Tree,e,Ash Fm\n"
    "A,250,300,Tree,f,Oak Fm\n",
    "wide": "Well,X,Y,KB,Oak Fm (m),Elm Fm (m),Top Ash Fm (m)\nA,5,6,30,250,,100\n",
    "petrel": "# Petrel well tops\n# Unit in depth: m\nVERSION 2\nBEGIN HEADER\nX\nY\nMD\nType\nSurface\nWell\n"
    'FLOAT,Dip angle\nEND HEADER\n5 6 100 Horizon "Ash Fm" "A" -999\n5 6 250 Horizon "Oak Fm" "A" -999\n',
    "a note below": "Well,Formation,Top (m)\nA,Ash Fm,100\nA,Oak Fm,250\n\nPicked on logs, not core, by us, in May\n",
}
SAME_SURVEY = {
    "dip": "HoleID,Depth_m,Azimuth,Dip\nA,0,45,-90\nA,90,50,-60\n",
    "a note below": "Well,MD (m),Inc,Azi\nA,0,0,45\nA,90,30,50\n,,,\nNote: grid north,2019,,\n",
    "aligned, with a note": "Well MD(m) Inc Azi\nA 0 0 45\nA 90 30 50\n\nFrom the rig floor, as are the logs\n",
    "petrel": "# WELL TRACE FROM PETREL\n# WELL NAME:   A\n# WELL DATUM (KB, Kelly bushing, from MSL): 30.0 (m)\n"
    "# MD AND TVD ARE REFERENCED (=0) AT WELL DATUM\n# DEPTH (Z, tvd_z) GIVEN IN m-UNITS\n#=======\n"
    "  MD  X  Y  AZIM_TN  INCL\n#=======\n 0.0  5.0  6.0  45.0  0.0\n 90.0  7.0  8.0  50.0  30.0\n",
}


def workbook(tab, rows):
    out = io.BytesIO()
    with Workbook(out) as book:
        sheet = book.add_worksheet(tab)
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


@pytest.mark.parametrize("form", SAME_TOPS)
def test_every_form_of_tops_gives_the_same_tops_and_nothing_else(litho, form):
    litho.add({"file": SAME_TOPS[form]})
    entry = litho.now.entries["A"]
    tops = [(top, name) for top, _, name in litho.now.imported("A").formations]
    assert (tops, entry.rows, list(entry.label_sets)) == (TOPS, 0, [])


def test_a_wide_table_is_tops_only_if_its_depths_are_in_order(litho):
    litho.add({"a.csv": "Well,Sand E,Sand F\nA,10,20\nB,,25\n"}, "--depth-unit", "m")
    assert litho.now.entries["A"].tops == (Top("Sand E", 10), Top("Sand F", 20))
    assert litho.now.entries["B"].tops == (Top("Sand F", 25),)
    assert "no column of depths" in litho.turn_away({"b.csv": "Well,Oil,Gas\nA,30,20\nB,5,25\n"}, "--depth-unit", "m")


@pytest.mark.parametrize("table", ["Ash,840\nOak,1075\nElm,1310\n", "Formation,TVD\nAsh,840\nOak,1075\n"])
def test_tops_without_a_heading_for_depth_are_no_legend(litho, table):
    assert "column of depths" in litho.turn_away({"a.csv": table})


@pytest.mark.parametrize("form", SAME_SURVEY)
def test_every_form_of_survey_gives_the_same_stations(litho, form):
    litho.add({"file": SAME_SURVEY[form]})
    entry = litho.now.entries["A"]
    assert (entry.survey, entry.rows) == (((0, 0, 45), (90, 30, 50)), 0)


def test_a_positive_dip_could_be_of_beds(litho):
    files = {"a.csv": "Well,Depth (m),Dip,Azimuth\nA,0,80,45\nA,90,60,50\n"}
    assert "dip=hole|beds" in litho.turn_away(files)
    litho.add(files, "--answer", "dip=hole")
    assert litho.now.entries["A"].survey == ((0, 10, 45), (90, 30, 50))


@pytest.mark.parametrize("headings", ["Porosity,VSH", "GR,CPOR", "X,Y,GR"])
def test_logs_that_resemble_plugs_or_locations_stay_logs(litho, headings):
    rows = "".join(f"A,{depth}{f',{20 + depth}' * len(headings.split(','))}\n" for depth in (1, 2, 3))
    litho.add({"a.csv": f"Well,Depth (m),{headings}\n{rows}"})
    assert len(litho.logs()) == 3


def test_a_well_whose_name_begins_with_a_hash_is_no_comment(litho):
    litho.add({"a.csv": "Well,Depth (m),GR\n# first run, by day\n# 2 Smith,1,50\n#Jones,1,60\n# end\n"})
    assert sorted(litho.now.logged) == ["# 2 Smith", "#Jones"]


def test_a_mistyped_last_depth_is_not_taken_for_a_note(litho):
    assert "1O2" in litho.turn_away({"a.csv": "Formation,Top (m)\nAsh,100\nOak,101\nOld Red Sandstone,1O2\n"})


@pytest.mark.parametrize("tab", ["Planilha1", "Foglio1", "Arkusz1", "Sheet1 (2)"])
def test_workbooks_with_a_default_tab_and_a_note_are_named_for_their_files(litho, tab):
    book = workbook(tab, [["Depth (m)", "GR"], [1, 50], [2, 60], [], ["Logged through casing"]])
    assert "Logged through casing" in litho.add({"Ash.xlsx": book, "Oak.xlsx": book})
    assert sorted(litho.now.logged) == ["Ash", "Oak"]


def test_exported_tops_and_surveys_come_back_the_same(litho, tmp_path):
    tops = "Well,Formation,Top (m)\nA,=Ash,30.48\nA,Oak,60.96\n"
    litho.add({"a.csv": tops, "b.csv": "Well,MD (m),Inc,Azi\nA,0,0,0\nA,100,60,0\n"})
    table = litho.table("export", "tops", "--depth-unit", "ft").astype(object).fillna("")
    assert list(table) == ["WELL", "LEVEL", "NAME", "TOP_FT", "BASE_FT"]
    assert table.to_numpy().tolist() == [["A", "Formation", "'=Ash", 100, 200], ["A", "Formation", "Oak", 200, ""]]
    radius = 100 / math.radians(60)
    assert litho.table("export", "surveys")["TVD_M"].tolist() == pytest.approx(
        [0, radius * math.sin(math.radians(60))], abs=0.002
    )

    field = Field(litho.project.folder)
    field.export_tops(tmp_path / "tops.csv")
    field.export_surveys(tmp_path / "surveys.csv")
    other = litho.beside("other")
    other("import", tmp_path / "tops.csv", tmp_path / "surveys.csv")
    assert other.now.entries["A"].tops == (Top("=Ash", 30.48), Top("Oak", 60.96))
    assert other.now.entries["A"].survey == ((0, 0, 0), (100, 60, 0))


def test_a_survey_whose_dips_are_not_numbers_is_refused(litho):
    assert "'60-'" in litho.turn_away({"a.csv": "Well,Depth (m),Dip,Azimuth\nA,0,60-,45\nA,90,59-,50\n"})


def test_units_of_mixed_rank_that_follow_one_another_are_all_kept_by_their_own_names(litho):
    rows = ["A,100,Member,Upper Shale,Alder", "A,200,Group,Birch,", "A,300,Formation,Cedar,Cedar"]
    litho.add({"tops.csv": "\n".join(["Well,Top (m),Rank,TOPN,Formation", *rows])})
    assert list(litho.now.imported("A").formations) == [
        (100, 200, "Upper Shale"),
        (200, 300, "Birch"),
        (300, math.inf, "Cedar"),
    ]
