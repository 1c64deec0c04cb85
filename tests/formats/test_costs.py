import pandas as pd
import pytest

from litho_core.formats.files import read_file
from litho_core.wells.problems import Dialogue
from tests.formats.test_logs import workbook

WRITERS = {
    "csv": lambda table: table.to_csv().encode(),
    "tabs": lambda table: table.to_csv(sep="\t").encode(),
    "below a title": lambda table: b"Costs\n\n" + table.to_csv(sep=";").encode(),
    "no cell for the corner": lambda table: table.to_csv(index_label=False).encode(),
    "aligned": lambda table: table.to_string().encode(),
    "xlsx": lambda table: workbook({"Costs": [[None, *table], *table.itertuples()]}),
    "parquet": lambda table: table.rename(columns=str).to_parquet(),
}


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("classes", [["sand", "shale"], ["sand(fine)", "sand(coarse)"], [30000, 65000]])
def test_the_corner_of_a_cost_matrix_may_be_empty(form, classes):
    table = pd.DataFrame([[0, 2.5], [4, 0]], index=classes, columns=classes)
    (found,) = read_file("file", WRITERS[form](table), Dialogue(), {})
    first, second = map(str, classes)
    assert found.costs == {first: {first: 0, second: 2.5}, second: {first: 4, second: 0}}
