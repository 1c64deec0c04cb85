"""LAS and DLIS files as logging companies and old programs write them."""

import numpy as np
import pytest

from litho_core.formats.files import read_file
from litho_core.geology.thickness import vertical_depth
from litho_core.wells.curves import Curve
from litho_core.wells.problems import Dialogue, Refusal
from tests.support import las


def read(content, name="a.las", **answers):
    """The file's first well, with the questions and notes."""
    dialogue = Dialogue(answers)
    found = read_file(name, content.encode() if isinstance(content, str) else content, dialogue, {})
    return found[0].wells[0], dialogue


def notes(dialogue):
    return " ".join(text for _, text in dialogue.notes)


@pytest.mark.parametrize(
    "content",
    [
        las("1000 900\n1010 905", "TVD.FT", unit="FT"),
        las("1000 900\n1010 905", "TVD.", unit="FT"),
        las("304.8 900\n307.848 905", "TVD.F"),
        las("1000 274.32\n1010 275.844", "TVD.M", unit="FT"),
        "Depth (ft),GR,TVD\n1000,50,900\n1010,60,905\n",
    ],
)
def test_vertical_depth_is_stored_in_metres(content):
    well, _ = read(content)
    assert well.readings("TVD") == pytest.approx([274.32, 275.844])


def test_vertical_depth_that_was_stored_in_feet_gives_metres():
    well, _ = read(las("304.8 900\n307.848 905", "TVD.M"))
    well.curves["TVD"] = Curve("ft")
    to_vertical, _ = vertical_depth(well)
    assert to_vertical(well.depth) == pytest.approx([274.32, 275.844])


@pytest.mark.parametrize("name", ["UNKNOWN", "WELL", "Well Name", "<no name>", "XXXX", "N/A"])
def test_a_placeholder_does_not_join_two_wells(litho, name):
    header = {"well": name, "more": "UWI. 0000000000 :"}
    litho.add({"Alder 1.las": las("1 50\n2 60", **header), "Birch 2.las": las("3 50\n4 60", **header)})
    assert litho.now.logged == ["Alder 1", "Birch 2"]


@pytest.mark.parametrize("name", ["Well 1", "Newell", "X-1", "007"])
def test_a_plain_name_is_no_placeholder(name):
    assert read(las("1 50\n2 60", well=name))[0].name == name


@pytest.mark.parametrize("order", [("logs", "facies"), ("facies", "logs")])
def test_a_description_finds_logs_that_are_named_by_its_uwi(litho, order):
    files = {
        "logs": las("1 50\n2 60", well="100010203904W400"),
        "facies": las("1 1\n2 2", "FACIES.", well="Elm 1", more="UWI. 100010203904W400 :"),
    }
    for name in order:
        litho.add({f"{name}.las": files[name]})
    assert litho.logs()[["GR", "LITHOLOGY"]].to_numpy().tolist() == [[50, "1"], [60, "2"]]


@pytest.mark.parametrize(
    ("curve", "reading"), [("C1.PPM", 120), ("C2.UNITS", 12), ("SP.PSI", 900), ("RT.min/m", 4), ("DT.DEGC", 80)]
)
def test_a_unit_of_another_quantity_rules_a_role_out(curve, reading):
    well, _ = read(las(f"1 {reading}\n2 {reading}", curve))
    assert not well.curves.keys() & {"CALI", "SP", "RDEP", "DT"}
    assert well.logs.iloc[:, 0].tolist() == [reading, reading]


def test_a_misspelt_unit_does_not_rule_a_role_out():
    well, _ = read(las("1 8.5\n2 9", "C1.INCHS"))
    assert well.readings("CALI").tolist() == [8.5, 9]


def two_curves(curves, first, second):
    pairs = enumerate(zip(first.split(), second.split(), strict=True), 1)
    return las("\n".join(f"{depth} {a} {b}" for depth, (a, b) in pairs).replace("_", "-999.25"), curves)


@pytest.mark.parametrize(
    ("induction", "laterolog", "deep"),
    [
        ("1 2 3 _ _ _", "_ _ 30 40 50 60", [1, 2, 3, 40, 50, 60]),
        ("_ _ 3 _ _ _", "10 20 30 40 50 60", [10, 20, 30, 40, 50, 60]),
        ("1 _ _ _ _ 6", "10 20 30 40 50 60", [1, 20, 30, 40, 50, 6]),
        ("1 _ 3 _ 5 6", "10 20 30 40 50 60", [1, np.nan, 3, np.nan, 5, 6]),
    ],
)
def test_a_role_goes_on_with_the_next_best_curve(induction, laterolog, deep):
    well, _ = read(two_curves("ILD.OHMM LLD.OHMM", induction, laterolog))
    np.testing.assert_array_equal(well.readings("RDEP"), deep)


@pytest.mark.parametrize(("curves", "role"), [("NPHI_LIM.PU NPHI_SAN.PU", "NPHI"), ("CALI.IN C1.PPM", "CALI")])
def test_a_role_does_not_go_on_with_another_matrix_or_quantity(curves, role):
    well, _ = read(two_curves(curves, "10 12 _ _", "20 21 22 23"))
    assert np.isnan(well.readings(role)).tolist() == [False, False, True, True]


@pytest.mark.parametrize(
    ("line", "curve", "matrix"),
    [("MATR. SAND :", "NPHI", "sandstone"), ("NMAT.DOL :", "TNPH", "dolomite"), ("MATR. SAND :", "NPRL", "limestone")],
)
def test_the_parameters_give_the_matrix_unless_the_curve_does(line, curve, matrix):
    well, dialogue = read(las("1 20\n2 25", f"{curve}.PU", more=f"~Parameter\n{line}"))
    assert well.curves["NPHI"].matrix == matrix
    assert (f"{matrix} units" in notes(dialogue)) == (matrix != "limestone")


@pytest.mark.parametrize(
    ("written", "number"), [("8,250", 8.25), ("8,25", 8.25), ("8,25E1", 82.5), ("8,250.5", 8250.5)]
)
def test_one_comma_among_the_points_of_a_las(written, number):
    well, _ = read(las(f"1.5 12.500\n2.5 {written}\n3.5 4.500", "ILD.OHMM"))
    assert well.readings("RDEP").tolist() == [12.5, number, 4.5]


def test_one_comma_among_the_points_of_a_table_is_refused():
    with pytest.raises(Refusal, match="'8,250' in column ILD could have a decimal comma"):
        read("Depth (m)\tILD\n1.5\t12.5\n2.5\t8,250\n3.5\t4.5\n")


def dlis(folder, channels, index_type="BOREHOLE-DEPTH", matrix="LIME"):
    from dliswriter import DLISFile

    file = DLISFile()
    logical = file.add_logical_file()
    logical.add_origin("ORIGIN", well_name="BR@NN 1")
    logical.add_parameter("MATR", values=[matrix])
    added = [logical.add_channel(name, data=np.array(data, float), units=unit) for name, unit, data in channels]
    logical.add_frame("MAIN", channels=added, index_type=index_type)
    file.write(folder / "a.dlis", output_chunk_size=2**16)
    return (folder / "a.dlis").read_bytes()


GAMMA = ("GR", "gAPI", [50, 60])


@pytest.mark.parametrize(
    ("unit", "metres"), [("in", [254, 508]), ("0.1 in", [25.4, 50.8]), ("mm", [10, 20]), ("0.5 mm", [5, 10])]
)
def test_dlis_depth_in_small_units(tmp_path, unit, metres):
    well, dialogue = read(dlis(tmp_path, [("TDEP", unit, [10_000, 20_000]), GAMMA]))
    assert well.depth.tolist() == metres
    assert not dialogue.questions


def test_dlis_gives_a_latin_1_name_and_the_matrix(tmp_path):
    raw = dlis(tmp_path, [("TDEP", "m", [1, 2]), ("NPHI", "%", [20, 25])], matrix="SAND")
    well, _ = read(raw.replace(b"BR@NN", b"BR\xd8NN"))
    assert well.name == "BRØNN 1"
    assert well.curves["NPHI"].matrix == "sandstone"


def test_measured_depth_takes_the_place_of_a_vertical_index(tmp_path):
    raw = dlis(tmp_path, [("DEPT", "m", [90, 91]), ("MD", "m", [100, 102]), GAMMA], "VERTICAL-DEPTH")
    well, dialogue = read(raw)
    assert well.depth.tolist() == [100, 102]
    assert well.readings("TVD").tolist() == [90, 91]
    assert not dialogue.questions


def test_a_vertical_index_alone_is_asked_about(tmp_path):
    as_dlis = dlis(tmp_path, [("DEPT", "m", [90, 91]), GAMMA], "VERTICAL-DEPTH")
    as_las = las("90 50\n91 60").replace("DEPT.M", "TVD.M")
    for content in as_dlis, as_las:
        assert [question.key for question in read(content)[1].questions] == ["vertical-index"]
        assert read(content, **{"vertical-index": "yes"})[0].depth.tolist() == [90, 91]
        with pytest.raises(Refusal, match="indexed by vertical depth"):
            read(content, **{"vertical-index": "no"})


@pytest.mark.parametrize(
    ("depths", "stop", "is_short"),
    [((100, 101), 500, True), ((501, 500), 100, True), ((100, 101), 103, False), ((101, 100), -999.25, False)],
)
def test_rows_that_end_far_short_of_stop_get_a_remark(depths, stop, is_short):
    _, dialogue = read(las("\n".join(f"{depth} 50" for depth in depths), more=f"STOP.M {stop} :"))
    assert ("cut short" in notes(dialogue)) == is_short


@pytest.mark.parametrize("line", ["FLAG : Bad hole", "FLAG", "FLAG  V/V : Bad hole"])
def test_a_curve_line_needs_no_dot(line):
    well, _ = read(las("1 7 50\n2 8 60").replace("GR.GAPI", f"{line}\nGR.GAPI"))
    assert well.logs[["FLAG", "GR"]].to_numpy().tolist() == [[7, 50], [8, 60]]


def test_a_remark_among_the_curves_is_no_curve():
    well, _ = read(las("1 50\n2 60").replace("GR.GAPI", "Note : spliced\nGR.GAPI"))
    assert well.logs.to_dict("list") == {"GR": [50, 60]}


@pytest.mark.parametrize("rows", ["1 5\n2", "", "1 5\n2 bad\n3 6"])
def test_a_bad_extra_block_is_left_out_with_a_remark(rows):
    well, dialogue = read(las("1 50\n2 60") + f"~Curve\nMD.M :\nSP.MV :\n~A\n{rows}\n")
    assert well.readings("GR").tolist() == [50, 60]
    assert "Left out" in notes(dialogue)


def test_las_3_logs_may_have_another_name_but_core_is_not_logs():
    def named(title):
        text = las("1 2.3\n2 2.4", "RHOB.G/CC", version="3.0")
        return text.replace("~Curve", f"~{title}_Definition").replace("~A", f"~{title}_Data")

    assert read(named("Drilling"))[0].readings("RHOB").tolist() == [2.3, 2.4]
    with pytest.raises(Refusal, match="no logs"):
        read(named("Core"))


@pytest.mark.parametrize("curves", ["GRAFM RPCEHM NPCKLFM BDCFM", "GR_ARC P40H TNPH ROBB", "DGRC SEDP NPHI ALCDLC"])
def test_mnemonics_of_logging_while_drilling(curves):
    listed = " ".join(map(".".join, zip(curves.split(), ["API", "OHMM", "PU", "G/CC"], strict=True)))
    well, _ = read(las("1 45 12 25 2.3\n2 45 12 25 2.3", listed))
    assert well.logs.iloc[0].to_dict() == {"GR": 45, "RDEP": 12, "NPHI": 0.25, "RHOB": 2.3}


@pytest.mark.parametrize("pattern", ["", "*"])
def test_clutter_in_a_folder_is_passed_over(litho, pattern):
    (litho.folder / "logs").mkdir()
    clutter = {f"logs/{name}": "Not data" for name in ("desktop.ini", "README.txt", "~$core.xlsx", "Thumbs.db")}
    litho.files(clutter | {"logs/a.las": las("1 50\n2 60")})
    litho("import", litho.folder / "logs" / pattern)
    assert litho.now.logged == ["Elm 1"]


@pytest.mark.parametrize(
    ("mnemonic", "encoding"),
    [("Gammaé", "utf-8-sig"), ("Gammaé", "utf-16"), ("Radioactivité", "cp1252"), ("Гамма", "cp1251"), ("伽马", "gbk")],
)
def test_aliases_may_be_in_any_usual_encoding(litho, mnemonic, encoding):
    litho.project.folder.mkdir()
    (litho.project.folder / "aliases.csv").write_text(f"mnemonic,curve\n{mnemonic},GR\n", encoding=encoding)
    litho.add({"a.las": las("1 50\n2 60", f"{mnemonic}.API")})
    assert litho.logs()["GR"].tolist() == [50, 60]


def test_a_role_does_not_go_on_with_a_flat_line():
    readings = " ".join(map(str, range(40, 70)))
    well, _ = read(two_curves("GR.API SGR.API", readings + " _" * 30, readings + " 69" * 30))
    assert np.isfinite(well.readings("GR")).sum() == 30


def test_vertical_depth_is_exported_in_the_unit_of_depth(litho):
    litho.add({"a.las": las("304.8 50 274.32\n307.848 60 275.844", "GR.API TVD.M")})
    exported = litho.table("export", "logs", "--depth-unit", "ft")
    assert exported[["DEPTH_FT", "TVD"]].to_numpy().tolist() == [[1000, 900], [1010, 905]]


def test_full_chinese_curve_names():
    well, _ = read("深度(m),自然伽玛(API),体积密度(g/cm3),中感应(Ω·m)\n1,45,2.3,12\n2,45,2.3,12\n")
    assert well.logs.iloc[0].to_dict() == {"GR": 45, "RHOB": 2.3, "RMED": 12}
