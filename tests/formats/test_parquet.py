import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from litho_core.formats.files import read_file
from litho_core.wells import limits
from litho_core.wells.problems import Dialogue

TABLE = pd.DataFrame(
    {
        "Well": pd.Categorical(["007", "007", "007"]),
        "Depth (ft)": [1000, 1010, 1020],
        "GR_gAPI": np.array([45.1, np.nan, -999.99], dtype="float32"),
        "DEN (kg/m3)": [Decimal("2310.5"), None, Decimal("2450.0")],
        "CORED": [True, False, True],
        "NOTHING": [None, None, None],
        "Facies": pd.array([3, None, 4], dtype="Int8"),
    }
)


def read(content):
    dialogue = Dialogue()
    (found,) = read_file("file", content, dialogue, {})
    return found, dialogue.notes


@pytest.mark.parametrize("index", [[], ["Depth (ft)"], ["Well", "Depth (ft)"]])
def test_a_table_is_read_as_from_csv(index):
    found, notes = read((TABLE.set_index(index) if index else TABLE).to_parquet())
    from_csv, csv_notes = read(TABLE.to_csv(index=False).encode())
    (well,) = found.wells
    assert well.name == "007"
    assert well.depth.tolist() == [304.8, 307.848, 310.896]
    np.testing.assert_array_equal(well.readings("GR"), [45.1, np.nan, np.nan])
    np.testing.assert_allclose(well.readings("RHOB"), [2.3105, np.nan, 2.45])
    pd.testing.assert_frame_equal(well.logs, from_csv.wells[0].logs)
    assert list(well.label_sets["Facies"]) == list(from_csv.wells[0].label_sets["Facies"])
    assert notes == csv_notes


def test_an_index_stored_as_a_range_is_a_column():
    table = pd.DataFrame({"GR": [50.0, 60.0]}, index=pd.RangeIndex(100, 104, 2, name="Depth (m)"))
    found, _ = read(table.to_parquet())
    assert found.wells[0].depth.tolist() == [100, 102]


def test_lists_records_and_bytes_are_left_out():
    columns = {"Depth (m)": [1.0], "WAVE": [[1, 2]], "TOOL": [{"run": 1}], "PHOTO": [b"\xff\xd8"], "GR": [50]}
    pq.write_table(pa.table(columns), out := io.BytesIO())
    found, notes = read(out.getvalue())
    assert list(found.wells[0].logs) == ["GR"]
    assert [text.split()[0] for _, text in notes if "left out" in text] == ["WAVE", "TOOL", "PHOTO"]


def test_a_small_file_of_too_many_rows_is_refused(litho):
    table = pd.DataFrame({"Depth (m)": np.zeros(limits.ROWS + 1, dtype="int8")})
    assert "rows is past the limit" in litho.turn_away({"a": table.to_parquet()})


def test_a_file_cut_short_is_refused(litho):
    assert "Parquet file is damaged" in litho.turn_away({"a": TABLE.to_parquet()[:-20]})


def test_text_that_begins_like_parquet_is_text():
    found, _ = read(b"PAR1,Depth (m),GR\n7,1,50\n8,2,60\n")
    assert found.wells[0].readings("PAR1").tolist() == [7, 8]
