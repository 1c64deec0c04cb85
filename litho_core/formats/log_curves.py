"""Give a table's curves their canonical names and units."""

from collections.abc import Mapping, Sequence

import numpy as np

from litho_core.formats.sheet import Column, Sheet
from litho_core.wells import units
from litho_core.wells.curves import COPY_OF_DEPTH, ROLES, Curve, Role, curve_name, neutron_matrix, role_of, why_not_rock
from litho_core.wells.names import unused
from litho_core.wells.problems import Dialogue

_RESERVED = {"WELL", "DEPTH_M", "DEPTH_FT", "LITHOLOGY"}


def read_curves(
    sheet: Sheet, columns: Sequence[Column], depth: np.ndarray, dialogue: Dialogue, own_aliases: Mapping[str, str]
) -> tuple[dict[str, np.ndarray], dict[str, Curve]]:
    """The best candidate for each role takes its name. Every other curve keeps its own."""
    candidates = {column: role_of(column.name, own_aliases) for column in _with_readings(sheet, columns, dialogue)}
    logs: dict[str, np.ndarray] = {}
    curves: dict[str, Curve] = {}
    for column, candidate in sorted(candidates.items(), key=lambda item: item[1][1] if item[1] else 1000):
        values, name, unit = sheet.numbers(column), curve_name(column.name), units.standard(column.unit)
        role = candidate[0] if candidate else None
        if role:
            wins = role.name not in logs
            read_as = _unit_of(column, values, role, sheet.source, dialogue if wins else Dialogue())
            if read_as:
                values, unit = values * units.FACTORS[role.unit][read_as], role.unit
                name = role.name if wins else name
            if read_as and wins and (read_as != unit or name != curve_name(column.name)):
                dialogue.note(sheet.source, f"{column.name} ({read_as}) is stored as {name} ({unit}).")
            if not read_as:
                name, role = f"{name}_RAW" if name in ROLES else name, None
        if name in logs and np.array_equal(logs[name], values, equal_nan=True):
            dialogue.note(sheet.source, f"{column.name} appears twice with the same values, and is kept once.")
            continue
        name = unused(name, logs.keys() | _RESERVED | (ROLES.keys() - {role.name if role else ""}))
        left_out = "" if role else why_not_rock(curve_name(column.name)) or _copy_of_depth(values, depth)
        matrix = neutron_matrix(column.name, column.description) if role and role.name == "NPHI" else ""
        logs[name], curves[name] = values, Curve(unit, column.name, column.unit, column.description, matrix, left_out)
        if name == "NPHI" and matrix not in ("", "limestone"):
            dialogue.note(sheet.source, f"NPHI is in {matrix} units; the file has no limestone neutron curve.")
    return logs, curves


def _with_readings(sheet: Sheet, columns: Sequence[Column], dialogue: Dialogue) -> list[Column]:
    kept = []
    for column in columns:
        if not sheet.is_numeric(column) and not role_of(column.name, {}):
            dialogue.note(sheet.source, f"{column.name} is left out: it holds text, not readings.")
        elif np.isnan(sheet.numbers(column)).all():
            dialogue.note(sheet.source, f"{column.name} is left out: it has no readings.")
        else:
            kept.append(column)
    return kept


def _unit_of(column: Column, values: np.ndarray, role: Role, source: str, dialogue: Dialogue) -> str:
    """The unit to read a curve in, or "" if it cannot fill the role."""
    stated, fitting = units.standard(column.unit), role.units_that_fit(values)
    if stated in units.FACTORS[role.unit]:
        if stated in fitting or not fitting:
            return stated
        text = (
            f"{column.name} ({role.title.lower()}) is declared in {stated}, but its median of "
            f"{np.nanmedian(values):.4g} looks like {fitting[0]}. Which unit is it in?"
        )
        return dialogue.ask(f"unit:{role.name}", source, text, [fitting[0], stated])
    if units.is_known(stated) or not fitting:
        cause = f"is in {stated}" if units.is_known(stated) else f"has a median of {np.nanmedian(values):.4g}"
        dialogue.note(source, f"{column.name} {cause}, so it is kept as a curve of its own and not as {role.name}.")
        return ""
    dialogue.note(source, f"{column.name} has no known unit; from its values, the unit is {fitting[0]}.")
    return fitting[0]


def _copy_of_depth(values: np.ndarray, depth: np.ndarray) -> str:
    known = np.isfinite(values) & np.isfinite(depth)
    if known.sum() < 30 or not values[known].std() or not depth[known].std():
        return ""
    return COPY_OF_DEPTH if abs(np.corrcoef(values[known], depth[known])[0, 1]) > 0.9999 else ""
