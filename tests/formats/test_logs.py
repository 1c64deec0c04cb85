import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.formats.files import read_file
from litho_core.wells.problems import Dialogue
from tests.formats.lis_files import lis_file, log_set
from tests.support import las

CSV = "Well,Depth (m),GR (gAPI),SP (mV)\nElm 1,1000.5,45.25,-10.5\nElm 1,1001.0,,-110.25\n"
ROWS = "1000.5 45.25 -10.5\n1001.0 -999.25 -110.25"
TWO = "GR.GAPI SP.MV"


def workbook(sheets):
    with pd.ExcelWriter(out := io.BytesIO()) as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return out.getvalue()


FORWARD = "FORWARD_TEXT_FORMAT_1.0\nWELLNAME = Elm 1\nCURVENAME = GR, SP\nCURVEUNIT = m, API, mV\nEND\n"
LIS_CHANNELS = [("DEPT", "M"), ("GR", "GAPI"), ("SP", "MV")]
LIS_LOG_SET = log_set(LIS_CHANNELS, [[1001, -999.25, -110.25], [1000.5, 45.25, -10.5]])


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


SAME_WELL = {
    "las 2.0": las(ROWS, TWO),
    "las 1.2": las(ROWS, TWO, version="1.2"),
    "wrapped": las("1000.5\n45.25 -10.5\n1001.0\n-999.25\n-110.25", TWO, wrap="YES"),
    "run-on negatives": las("1000.5 45.25-10.5\n1001.0-999.25-110.25", TWO),
    "upward, with a comment": las("1001.0 -999.25 -110.25\n# run 2\n1000.5 45.25 -10.5", TWO),
    "las decimal comma": las(ROWS.replace(".", ","), TWO),
    "las 3.0": las(ROWS.replace(" ", ","), TWO, version="3.0")
    .replace("~Curve", "~Log_Definition")
    .replace("~A", "~Log_Data | Log_Definition"),
    "a time column": las("1000.5 12:00 45.25 -10.5\n1001.0 12:01 -999.25 -110.25", "TIME. " + TWO),
    "utf-16, crlf and ctrl-z": (las(ROWS, TWO).replace("\n", "\r\n") + "\x1a").encode("utf-16"),
    "csv": CSV,
    "semicolons": CSV.replace(",", ";").replace(".", ","),
    "thousands": CSV.replace("1000.5", '"1,000.5"').replace("1001.0", '"1,001.0"'),
    "tabs, title, blank and total rows": "Export, final\n\n"
    + CSV.replace(",", "\t").replace("\nElm 1\t1001", "\n\t\t\t\nElm 1\t1001")
    + "Total\t2001.5\t45\t0\n",
    "units row": "well,DEPTH,gr,sp\n,m,gAPI,mV\nElm 1,1000.5,45.25,-10.5\nElm 1,1001.0,#N/A,-110.25\n",
    "aligned": "Well    Depth(m)  GR       SP\nElm 1   1000.5    45.25    -10.5\nElm 1   1001.0    -999.25  -110.25\n",
    "well in the title": "Well: Elm 1\nDepth_m,GR,SP\n1000.5,45.25,-10.5\n1001.0,NULL,-110.25\n",
    "a repeated depth": CSV + "Elm 1,1000.5,99,99\n",
    "xlsx": workbook(
        {"Notes": [["Read me"]], "Elm 1": [["Depth (m)", "GR", "SP"], [1000.5, 45.25, -10.5], [1001, None, -110.25]]}
    ),
    "parquet": pd.read_csv(io.StringIO(CSV)).to_parquet(),
    "forward": FORWARD + "#DEPTH GR SP\n" + ROWS.replace("-999.25", "-99999.000"),
    "lis": lis_file([LIS_LOG_SET]),
    "lis as a tape image": lis_file([LIS_LOG_SET], tape_image=True),
    "zip": zipped({"logs/a.las": las(ROWS, TWO), "readme.txt": "Logs of one well", "__MACOSX/._a.las": b"\0\5"}),
}


@pytest.mark.parametrize("form", SAME_WELL)
def test_every_form_of_a_well_gives_the_same_logs(litho, form):
    litho.add({"file": SAME_WELL[form]})
    expected = pd.DataFrame({"WELL": "Elm 1", "DEPTH_M": [1000.5, 1001], "GR": [45.25, np.nan], "SP": [-10.5, -110.25]})
    pd.testing.assert_frame_equal(litho.logs(), expected)


def test_dlis_takes_the_depth_frame_and_leaves_out_images(litho):
    from dliswriter import DLISFile

    file = DLISFile()
    logical = file.add_logical_file()
    logical.add_origin("ORIGIN", well_name="Elm 1")
    channels = [
        logical.add_channel("TDEP", data=np.array([1000.0, 1001.0]), units="ft"),
        logical.add_channel("GR", data=np.array([45.0, -999.25]), units="gAPI"),
        logical.add_channel("IMAGE", data=np.ones((2, 4))),
    ]
    logical.add_frame("MAIN", channels=channels, index_type="BOREHOLE-DEPTH")
    file.write(litho.folder / "a.dlis", output_chunk_size=2**16)
    assert "IMAGE is left out" in litho("import", litho.folder / "a.dlis")
    assert litho.logs().fillna(0).to_numpy().tolist() == [["Elm 1", 304.8, 45], ["Elm 1", 305.1048, 0]]


def test_roles_units_and_unknown_curves(litho):
    curves = "AT10.OHMM AT90.OHMM DEN.K/M3 NPHI_SAN.PU NPHI_LIM.PU AC. THOR.PPM TENS.LBF"
    told = litho.add({"a.las": las("1 2 20 2400 30 25 328.084 9 100\n2 2 20 2400 30 25 328.084 9 100", curves)})
    row = litho.logs().iloc[0]
    assert row[["RSHA", "RDEP", "RHOB", "NPHI", "NPHI_SAN", "DT", "THOR"]].tolist() == pytest.approx(
        [2, 20, 2.4, 0.25, 0.3, 100, 9]
    )
    assert litho.now.curves["NPHI"].matrix == "limestone"
    assert "TENS" not in litho.now.inputs
    assert "TENS is cable tension" in told
    assert "from its values, the unit is us/m" in told


@pytest.mark.parametrize("curve", ["NPHI.CPS", "NEUT."])
def test_counts_are_never_porosity(litho, curve):
    litho.add({"a.las": las("1 1500\n2 1700", curve)})
    assert "NPHI" not in litho.logs()
    assert litho.logs().iloc[:, 2].tolist() == [1500, 1700]


def test_the_user_can_extend_the_alias_table(litho):
    litho.project.folder.mkdir()
    (litho.project.folder / "aliases.csv").write_text("mnemonic,curve\nmygamma,GR\n")
    litho.add({"a.las": las("1 50\n2 60", "MYGAMMA.API")})
    assert litho.logs()["GR"].tolist() == [50, 60]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("<html><body>404</body></html>", "web page"),
        (las(""), "no data"),
        (las("1 2\n3"), "row 2 has 1 values"),
        (las("1\n2 3\n4\n5 6", "GR.GAPI SP.MV DT.US/F", wrap="YES"), "incomplete"),
        ("GR,RHOB\n1,2\n", "depth"),
        ("Depth (m),GR\n1,50\n2,about 60\n3,70\n", "'about 60' in data row 2"),
        ("Depth (m),GR\n1,50,5\n", "3 values"),
        ('Depth (m),GR\n"1,234",50\n"1,235",50\n', "decimal comma or a thousands"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("Top (m),Base (m),Lithology\n5,4,Sand\n", "above the top"),
        (las("1 2", unit="S"), "time"),
        (zipped({"inner.zip": zipped({"a.csv": CSV})}), "zip inside"),
        (zipped({"a.las": las(ROWS, TWO), "b.las": las("1 2\n3")}), "b.las"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "file",
)
def test_a_bad_file_is_named_with_its_cause_and_nothing_is_stored(litho, content, cause):
    message = litho.turn_away({"good.csv": CSV, "bad": content})
    assert message.startswith("bad")
    assert cause in message
    assert not litho.project.folder.exists()


READINGS = st.lists(st.none() | st.integers(-90_000, 90_000).map(lambda n: n / 100), min_size=2, max_size=12).filter(
    any
)


@given(
    READINGS,
    st.sampled_from([",", ";", "\t", "|", "las"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_written_readings_are_read_back(values, separator, line_end, encoding):
    rows = [(f"{100 + n / 4:.2f}", "-999.25" if value is None else f"{value:.2f}") for n, value in enumerate(values)]
    if separator == "las":
        text = las("\n".join(map(" ".join, rows)), "SP.MV")
    else:
        text = "\n".join(map(separator.join, [("Depth (m)", "SP (mV)"), *rows])).replace(
            ".", "," if separator == ";" else "."
        )
    (found,) = read_file("file", text.replace("\n", line_end).encode(encoding), Dialogue(), {})
    np.testing.assert_array_equal(found.wells[0].readings("SP"), np.array(values, dtype=float))
    assert list(found.wells[0].depth) == [100 + n / 4 for n in range(len(values))]


def test_a_stray_cell_in_the_far_corner_of_a_workbook_is_refused(litho):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(litho.folder / "a.xlsx")
    assert "past the limit" in litho.refusal("import", litho.folder / "a.xlsx")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë Bâtô-Süçrü", "utf-8"),
        ("Zoë Bâtô-Süçrü", "utf-16"),
        ("Forêt Brûlée", "cp1252"),
        ("Самотлорская", "cp1251"),
        ("大庆油田", "gb18030"),
    ],
)
def test_names_survive_their_encoding(litho, name, encoding):
    litho.add(
        {"a.csv": ("Well,Depth (m),GR\n" + "".join(f"{name},{depth},50\n" for depth in range(20))).encode(encoding)}
    )
    assert litho.now.logged == [name]
