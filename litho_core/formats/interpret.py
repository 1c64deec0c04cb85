"""Have a sheet read as the kind of table that it is, or that the user says it is, and record how it was read."""

from collections.abc import Mapping
from dataclasses import replace

from litho_core.formats.findings import Findings
from litho_core.formats.kinds import TableReading
from litho_core.formats.meanings import IGNORE, MEANINGS, as_told
from litho_core.formats.recognise import reading_of
from litho_core.formats.sheet import CURVE, Sheet, SheetColumn, Unrecognised
from litho_core.wells.curves import ROLES
from litho_core.wells.layout import ColumnLayout, Layout
from litho_core.wells.problems import Dialogue

_EXAMPLES = 3
_EXAMPLES_WITHIN = 200  # rows


def interpret(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> Findings:
    """The layout is recorded even if the sheet is refused, since the user may then explain it."""
    if not sheet.columns or sheet.columns[0].cells.empty:
        raise Unrecognised("there are no data rows below the header.")
    told: dict[SheetColumn, SheetColumn] = {}
    reading = None
    findings = None
    try:
        told = as_told(sheet, dialogue)
        reading = reading_of(replace(sheet, columns=list(told.values())), dialogue, own_aliases)
        findings = reading.read(dialogue)
    finally:
        dialogue.layouts.append(_layout(sheet, told, reading, findings))
    _note_columns_left_out(sheet, told, reading, dialogue)
    for note in sheet.notes_below:
        dialogue.note(sheet.source, f"Left out: a note below the table, '{note[:60]}'.")
    return replace(findings, kind=reading.kind)


def _note_columns_left_out(
    sheet: Sheet, told: Mapping[SheetColumn, SheetColumn], reading: TableReading, dialogue: Dialogue
) -> None:
    meanings = reading.meanings
    unread = [column.name for column in sheet.columns if told.get(column) not in meanings]
    if unread and meanings and not sheet.notes_only:
        dialogue.note(sheet.source, f"Left out: the {'columns' if unread[1:] else 'column'} {', '.join(unread)}.")


def _layout(
    sheet: Sheet, told: Mapping[SheetColumn, SheetColumn], reading: TableReading | None, findings: Findings | None
) -> Layout:
    meanings = reading.meanings if reading else {}
    stored_as = _curves_stored(findings) if findings else None
    columns = []
    for written in sheet.columns:
        column = told.get(written)
        meaning = IGNORE
        if column and meanings:
            meaning = meanings.get(column, IGNORE)
        elif column:
            meaning = column.told or (column.meaning if column.meaning in MEANINGS else IGNORE)
        if column and meaning == CURVE and stored_as is not None:
            meaning = stored_as.get(column.name, IGNORE)
        columns.append(ColumnLayout(written.name, written.unit, _examples(written), meaning))
    return Layout(sheet.source, reading.kind if reading else None, tuple(columns))


def _curves_stored(findings: Findings) -> dict[str, str]:
    """Whether a column can fill a role is known only once its values have been read."""
    curves = {name: curve for well in findings.wells for name, curve in well.curves.items()}
    return {curve.mnemonic: name if name in ROLES else CURVE for name, curve in reversed(curves.items())}


def _examples(column: SheetColumn) -> tuple[str, ...]:
    first_cells = dict.fromkeys(column.cells.array[:_EXAMPLES_WITHIN].tolist())
    filled = (str(cell)[:40] for cell in first_cells if cell is not None and cell == cell)  # NaN is not itself
    return tuple(filled)[:_EXAMPLES]
