import pytest

MARK = "FORWARD_TEXT_FORMAT_1.0\nSTDEP = 1000.0000\nENDEP = 1000.1250\nRLEV  = 0.1250\n"
NAMES = MARK + "CURVENAME = GR, DEN\n"
ROWS = "1000.000   45.500   2.310\n1000.125 -9999.000   2.380\n"
SAME_LOGS = {
    "both lists of names": NAMES + "END\n#DEPTH GR DEN\n" + ROWS,
    "no #DEPTH line": NAMES + "END\n" + ROWS,
    "no END": NAMES.replace("FORWARD_TEXT_FORMAT_1.0", "LOGEXPRESSTOP_TEXT_FORMAT") + "#DEPTH GR DEN\n" + ROWS,
    "closing commas": MARK + "CURVENAME = GR\t,DEN\t,\nEND\n#DEPTH\tGR\t,DEN\t,\n" + ROWS.replace("   ", "\t"),
    "depth among the names": MARK + "CURVENAME = DEPTH, GR, DEN\nEND\n" + ROWS,
    "names that touch": NAMES + "END\n#DEPTH GRDEN\n" + ROWS,
    "a null that touches": NAMES + "END\n" + ROWS.replace(" -9999.000", "-99999.000"),
    "commas": NAMES + "END\n#DEPTH,GR,DEN\n1000,45.5,2.31\n1000.125,,2.38\n",
    "units": NAMES + "CURVEUNIT = , kg/m3\nEND\n1000 45.5 2310\n1000.125 -99999 2380\n",
}


@pytest.mark.parametrize("form", SAME_LOGS)
def test_every_layout_gives_the_same_logs(litho, form):
    litho.add({"Elm 1.txt": SAME_LOGS[form]}, "--depth-unit", "m")
    assert list(litho.logs()) == ["WELL", "DEPTH_M", "GR", "RHOB"]
    assert litho.logs().fillna(0).to_numpy().tolist() == [["Elm 1", 1000, 45.5, 2.31], ["Elm 1", 1000.125, 0, 2.38]]


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-8-sig", "utf-16"])
def test_the_header_names_the_well(litho, encoding):
    litho.add({"a.txt": (NAMES + "WELLNAME = 长庆1井\nEND\n" + ROWS).encode(encoding)}, "--depth-unit", "m")
    assert litho.now.logged == ["长庆1井"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NAMES + "END\n" + ROWS, "metres or feet"),
        (NAMES + "END\n", "no data rows"),
        (MARK + "END\n" + ROWS, "not named"),
        (NAMES + "END\n" + ROWS + "1000.250 50\n", "row 3 has 2 values"),
    ],
)
def test_what_the_file_does_not_say_is_not_guessed(litho, content, cause):
    assert cause in litho.turn_away({"a.txt": content})
