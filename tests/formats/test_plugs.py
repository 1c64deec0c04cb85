"""Core plugs are points beside the logs."""

import pytest

from litho_core.wells.plugs import Plug
from tests.support import las

LOGS = {"a.las": las("100 50\n101 60")}
PLUGS = (Plug(100.2, 0.18, 120, 2.65), Plug(100.5, 0.09, 0.01, None), Plug(101.7, 0.125, None, 2.71))
SAME_PLUGS = {
    "laboratory names": "Well,Depth (m),CPORV,CPOR,CKVG,CKHG,CKHL,CGD\nElm 1,101.7,1,12.5,1,broken,1,2.71\n"
    "Elm 1,100.2,1,18,1,120,1,2.65\nElm 1,100.5,1,9,1,<0.01,1,\nElm 1,102,,,,,,\n",
    "other units": "Depth (m),Porosity (v/v),Permeability (D),Grain density (kg/m3)\n100.2,0.18,0.12,2650\n"
    "100.5,0.09,0.00001,\n101.7,0.125,,2710\n",
    "decimal commas": "Sample;Depth_m;Poro_%;Perm_mD;GD\n1;100,2;18;120;2,65\n2;100,5;9;< 0,01;\n3;101,7;12,5;-;2,71\n",
    "las 3": "~Version\nVERS. 3.0 :\nDLM. COMMA :\n~Well\nNULL. -999.25 :\nWELL. Elm 1 :\n~Core_Definition\nCORT.M :\n"
    "CORB.M :\nPERM.md :\nCPOR.PU :\nGMCC.g/cc : Grain density\nCDES. :\n~Core_Data | Core_Definition\n"
    "100.2,100.3,120,18,2.65,sand\n100.5,100.6,0.01,9,-999.25,silt\n101.7,101.8,-999.25,12.5,2.71,lime\n",
}


@pytest.mark.parametrize("form", SAME_PLUGS)
def test_every_form_gives_the_same_plugs_and_leaves_the_logs_alone(litho, form):
    litho.add(LOGS | {"plugs": SAME_PLUGS[form]})
    assert litho.now.imported("Elm 1").plugs == PLUGS
    assert litho.logs().to_numpy().tolist() == [["Elm 1", 100, 50], ["Elm 1", 101, 60]]


def test_what_was_chosen_and_converted_is_said(litho):
    said = litho.add({"a.csv": SAME_PLUGS["laboratory names"]})
    for remark in "permeability from CKHG", "CPORV, CKVG, CKHL", "in % by its values", "at that limit: 1", "'broken'":
        assert remark in said


def test_evenly_spaced_plugs_come_back_from_an_export(litho):
    litho.add({"a.csv": "Well,Depth (m),CPOR\nA,1,20\nA,2,0.5\nA,2,7\nA,3,10\nB,1,5\n"})
    exported = litho.table("export", "plugs")
    assert list(exported) == ["WELL", "DEPTH_M", "POROSITY", "PERMEABILITY", "GRAIN_DENSITY"]
    assert exported["POROSITY"].tolist() == [0.2, 0.005, 0.07, 0.1, 0.05]
    assert "changed: none" in litho("import", litho.folder / "out.csv")
    assert [(row["Plugs"], "Survey" in row) for row in litho("wells", "--json")] == [(4, False), (1, False)]


def test_files_complete_one_another_and_ask_where_they_differ(litho):
    litho.add({"a.csv": "Well,Depth (m),CPOR\nA,1,20\n", "b.csv": "Well,Depth (m),CKHG\nA,1,5\nA,2,6\n"})
    corrected = {"c.csv": "Well,Depth (m),CPOR\nA,1,25\n"}
    assert "conflict=stored|this-file" in litho.turn_away(corrected, "--add")
    litho.add(corrected, "--answer", "conflict=last")
    assert litho.now.imported("A").plugs == (Plug(1, 0.25, 5), Plug(2, None, 6))
