"""Say which kind of table a sheet is, and have that kind read it."""

from collections.abc import Mapping

from litho_core.formats.depth_table import depth_table
from litho_core.formats.findings import Findings
from litho_core.formats.kinds import TableReading
from litho_core.formats.kinds.costs import CostTable
from litho_core.formats.kinds.legend import LegendTable
from litho_core.formats.kinds.logs import LogTable
from litho_core.formats.kinds.survey import SurveyTable
from litho_core.formats.kinds.tops import TopsTable
from litho_core.formats.sheet import NOTHING_OF_USE, Sheet, Unrecognised
from litho_core.wells.curves import role_of
from litho_core.wells.problems import Dialogue, Refusal

# The first kind that recognises a sheet reads it. Any other sheet with depths is read as logs and labels.
KINDS_WITH_DEPTHS = (SurveyTable, TopsTable)
KINDS_WITHOUT_DEPTHS = (CostTable, LegendTable)


def interpret(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> Findings:
    reading = reading_of(sheet, dialogue, own_aliases)
    return reading.read(dialogue)


def reading_of(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> TableReading:
    """What kind of table a sheet is, and what each of its columns means."""
    if not sheet.columns or sheet.columns[0].cells.empty:
        raise Unrecognised("there are no data rows below the header.")
    table = depth_table(sheet, dialogue, own_aliases)
    if table is None:
        return _reading_without_depths(sheet)
    for kind in KINDS_WITH_DEPTHS:
        reading = kind.recognise(table, dialogue)
        if reading is not None:
            return reading
    return LogTable.recognise(table, dialogue)


def _reading_without_depths(sheet: Sheet) -> TableReading:
    if sheet.notes_only:
        raise Unrecognised(NOTHING_OF_USE)
    for kind in KINDS_WITHOUT_DEPTHS:
        reading = kind.recognise(sheet)
        if reading is not None:
            return reading
    raise _lack_of_depths(sheet)


def _lack_of_depths(sheet: Sheet) -> Refusal:
    """Logs without depths stop an import. Any other table may be passed over."""
    headings = ", ".join(column.name[:20] for column in sheet.columns[:8])
    message = f"there is no column of depths among {headings}. Head one Depth, or two Top and Base."
    known_curves = [column for column in sheet.columns if sheet.is_numeric(column) and role_of(column.name, {})]
    if len(known_curves) > 1:
        return Refusal(message)
    return Unrecognised(message)
