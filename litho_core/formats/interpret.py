"""Say which kind of table a sheet is, and have that kind read it."""

import re
from collections.abc import Mapping

from litho_core.formats.depth_table import depth_table
from litho_core.formats.findings import Findings
from litho_core.formats.headings import meaning
from litho_core.formats.kinds import TableReading
from litho_core.formats.kinds.costs import CostTable
from litho_core.formats.kinds.legend import LegendTable
from litho_core.formats.kinds.locations import LocationTable
from litho_core.formats.kinds.logs import LogTable
from litho_core.formats.kinds.plugs import PlugTable
from litho_core.formats.kinds.survey import SurveyTable
from litho_core.formats.kinds.tops import TopsTable
from litho_core.formats.kinds.wide_tops import WideTopsTable
from litho_core.formats.label_columns import named_label
from litho_core.formats.sheet import NOTHING_OF_USE, Sheet, Unrecognised
from litho_core.wells.curves import role_of
from litho_core.wells.problems import Dialogue, Refusal

# The first kind that recognises a sheet reads it. Any other sheet with depths is read as logs and labels.
KINDS_WITH_DEPTHS = (SurveyTable, TopsTable)


def interpret(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> Findings:
    reading = reading_of(sheet, dialogue, own_aliases)
    for note in sheet.notes_below:
        dialogue.note(sheet.source, f"Left out: a note below the table, '{note[:60]}'.")
    return reading.read(dialogue)


def reading_of(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> TableReading:
    """What kind of table a sheet is, and what each of its columns means."""
    if not sheet.columns or sheet.columns[0].cells.empty:
        raise Unrecognised("there are no data rows below the header.")
    reading = _reading_by_headings(sheet, dialogue, own_aliases)
    if reading is not None:
        return reading
    table = depth_table(sheet, dialogue, own_aliases)
    if table is None:
        return _reading_without_depths(sheet)
    for kind in KINDS_WITH_DEPTHS:
        reading = kind.recognise(table, dialogue)
        if reading is not None:
            return reading
    return LogTable.recognise(table, dialogue)


def _reading_by_headings(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> TableReading | None:
    """The kinds to know before any question about depths. A column that the user names as the label rules them out."""
    if named_label(sheet, dialogue) is not None:
        return None
    if not any(meaning(column.name) in ("depth", "top") for column in sheet.columns):
        wide_tops = WideTopsTable.recognise(sheet, own_aliases)
        if wide_tops is not None:
            return wide_tops
    return PlugTable.recognise(sheet, own_aliases) or LocationTable.recognise(sheet, own_aliases)


def _reading_without_depths(sheet: Sheet) -> TableReading:
    if sheet.notes_only:
        raise Unrecognised(NOTHING_OF_USE)
    costs = CostTable.recognise(sheet)  # its headings may be codes
    if costs is not None:
        return costs
    if any(re.fullmatch(r"-?\d[\d.,]*", column.name) for column in sheet.columns):
        raise Unrecognised(
            "the table has no header row, or none with a column of depths. "
            "Name its columns in the first row, such as Formation and Depth, or Code and Name."
        )
    legend = LegendTable.recognise(sheet)
    if legend is None:
        raise _lack_of_depths(sheet)
    return legend


def _lack_of_depths(sheet: Sheet) -> Refusal:
    """Logs without depths stop an import. Any other table may be passed over."""
    headings = ", ".join(column.name[:20] for column in sheet.columns[:8])
    message = f"there is no column of depths among {headings}. Head one Depth, or two Top and Base."
    known_curves = [column for column in sheet.columns if sheet.is_numeric(column) and role_of(column.name, {})]
    if len(known_curves) > 1:
        return Refusal(message)
    return Unrecognised(message)
