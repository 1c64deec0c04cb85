"""Log files whose rows are indexed by vertical depth. Core and tops are in measured depth, and so must logs be."""

import re
from dataclasses import replace

from litho_core.formats.sheet import Sheet, SheetColumn, Unrecognised
from litho_core.wells.curves import VERTICAL_DEPTHS, curve_name
from litho_core.wells.problems import Dialogue

_DESCRIBED_AS_VERTICAL = r"(?i)[\d\s]*(true vertical|vertical depth|tvd)"  # some writers number their curves


def by_measured_depth(sheet: Sheet, dialogue: Dialogue) -> Sheet:
    """A curve of measured depth takes the place of a vertical index. Without one, the user is asked."""
    if not sheet.from_log_file or sheet.notes_only or not sheet.columns:
        return sheet
    index, *others = sheet.columns
    if not _is_vertical(index):
        return sheet
    if any(column.meaning in ("depth", "top") for column in others):
        name = index.name if curve_name(index.name) in VERTICAL_DEPTHS else "TVD"
        return replace(sheet, columns=[replace(index, name=name), *others])

    text = (
        "The rows are indexed by vertical depth, which equals measured depth only in a vertical well and from the "
        "same datum. Take it as measured depth?"
    )
    if dialogue.ask("vertical-index", sheet.source, text, ["yes", "no"]) == "no":
        raise Unrecognised("the rows are indexed by vertical depth. Export the logs by measured depth.")
    dialogue.note(sheet.source, "Vertical depth is taken as measured depth.")
    return replace(sheet, columns=[replace(index, name="DEPTH"), *others])


def _is_vertical(index: SheetColumn) -> bool:
    return curve_name(index.name) in VERTICAL_DEPTHS or re.match(_DESCRIBED_AS_VERTICAL, index.description) is not None
