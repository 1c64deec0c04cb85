"""Give a table's curves their canonical names and units."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from litho_core.formats.sheet import Sheet, SheetColumn
from litho_core.wells import units
from litho_core.wells.curves import (
    COPY_OF_DEPTH,
    ROLES,
    VERTICAL_DEPTHS,
    Curve,
    Role,
    curve_name,
    neutron_matrix,
    role_of,
    why_not_rock,
)
from litho_core.wells.descriptions import role_described
from litho_core.wells.names import unused
from litho_core.wells.problems import Dialogue

_EXPORTED_HEADINGS = {"WELL", "DEPTH_M", "DEPTH_FT", "LITHOLOGY"}  # no curve may take one of these names
_FEWEST_TO_CORRELATE = 30
_COPY_CORRELATION = 0.9999
_PLACEHOLDERS = ("DUMM", "DUMMY")  # what a tape holds where it has a header and no log
_SCANT_SHARE = 0.25  # of the readings in the fullest candidate for a role
_FEWEST_FLAT_ROWS = 20
_LONGEST_SKIP = 3  # rows; a coarser curve skips some between its samples without having stopped


class _Converted(NamedTuple):
    """A column in the unit it is stored in, with the name it asks for and the role whose unit that is."""

    name: str
    values: np.ndarray
    unit: str
    role: Role | None = None


def read_curves(
    sheet: Sheet,
    columns: Sequence[SheetColumn],
    depth: np.ndarray,
    depth_unit: str,
    dialogue: Dialogue,
    own_aliases: Mapping[str, str],
) -> tuple[dict[str, np.ndarray], dict[str, Curve]]:
    """The best candidate for each role takes its name, and goes on with the next best. Other curves keep their own.

    `depth` is in metres, and `depth_unit` is the unit that the file gave it in.
    """
    logs: dict[str, np.ndarray] = {}
    curves: dict[str, Curve] = {}
    runners_up: list[tuple[str, str]] = []  # each curve's name, with its role's
    ranked = _best_first(sheet, _with_readings(sheet, columns, dialogue), own_aliases)
    described = _described_roles(sheet, [column for column, role in ranked if role is None and not column.told])
    for column, role in ranked:
        if curve_name(column.name) in VERTICAL_DEPTHS:
            converted = _as_vertical_depth(sheet, column, depth_unit, dialogue)
        elif column in described and described[column].name not in logs:
            converted = _as_described(sheet, column, described[column], dialogue)
        elif role is None:
            converted = _as_written(sheet, column)
        elif role.name in logs:
            converted = _as_runner_up(sheet, column, role)
        else:
            converted = _in_role(sheet, column, role, dialogue)

        if converted.name in logs and np.array_equal(logs[converted.name], converted.values, equal_nan=True):
            dialogue.note(sheet.source, f"{column.name} appears twice with the same values, and is kept once.")
            continue
        name = unused(converted.name, logs.keys() | _reserved_names(converted.role))
        curve = _describe(sheet, column, converted, depth)
        if name == "NPHI" and curve.matrix not in ("", "limestone"):
            dialogue.note(sheet.source, f"NPHI is in {curve.matrix} units; the file has no limestone neutron curve.")
        logs[name] = converted.values
        curves[name] = curve
        if converted.role is not None and name != converted.role.name:
            runners_up.append((name, converted.role.name))

    for name, role_name in runners_up:
        if curves[name].matrix != curves[role_name].matrix:
            continue
        rows = _rows_to_fill(logs[role_name], logs[name])
        if rows.any():
            logs[role_name] = np.where(rows, logs[name], logs[role_name])
            filler = curves[name].mnemonic
            dialogue.note(sheet.source, f"Where {role_name} stops, it goes on with {filler}: {rows.sum():,} readings.")

    for name, curve in curves.items():
        if curve.left_out == COPY_OF_DEPTH:
            dialogue.note(sheet.source, f"{name} follows depth here. It is no input if it does so in most cored wells.")
        elif curve.left_out:
            dialogue.note(sheet.source, f"{name} {curve.left_out}, so it is kept but is not an input.")
    return logs, curves


def _with_readings(sheet: Sheet, columns: Sequence[SheetColumn], dialogue: Dialogue) -> list[SheetColumn]:
    kept = []
    for column in columns:
        if not sheet.is_numeric(column) and not role_of(column.name, {}):
            dialogue.note(sheet.source, f"{column.name} is left out: it holds text, not readings.")
        elif np.isnan(sheet.numbers(column)).all():
            dialogue.note(sheet.source, f"{column.name} is left out: it has no readings.")
        elif curve_name(column.name) in _PLACEHOLDERS and not np.nan_to_num(sheet.numbers(column)).any():
            dialogue.note(sheet.source, f"{column.name} is left out: it is a placeholder that holds only zeros.")
        else:
            kept.append(column)
    return kept


def _best_first(
    sheet: Sheet, columns: list[SheetColumn], own_aliases: Mapping[str, str]
) -> list[tuple[SheetColumn, Role | None]]:
    """Each column with the role it could fill, in order of rank. Scant ones come last, and then those with no role."""
    roles: dict[SheetColumn, Role | None] = {}
    ranks: dict[SheetColumn, float] = {}
    for column in columns:
        roles[column], ranks[column] = _role_and_rank(column, own_aliases)
    scant = _scant_candidates(sheet, roles)
    ranked = sorted(columns, key=lambda column: (roles[column] is None, column in scant, ranks[column]))
    return [(column, roles[column]) for column in ranked]


def _role_and_rank(column: SheetColumn, own_aliases: Mapping[str, str]) -> tuple[Role | None, float]:
    if column.told:
        return ROLES.get(column.told), -math.inf
    return role_of(column.name, own_aliases) or (None, math.inf)


def _described_roles(sheet: Sheet, unknown: list[SheetColumn]) -> dict[SheetColumn, Role]:
    """For each role, the fullest of the unknown curves whose descriptions suggest it."""
    candidates: dict[Role, list[SheetColumn]] = defaultdict(list)
    for column in unknown:
        role = role_described(_description(column), column.unit, sheet.numbers(column))
        if role is not None and not why_not_rock(curve_name(column.name)):
            candidates[role].append(column)
    return {
        max(rivals, key=lambda column: np.isfinite(sheet.numbers(column)).sum()): role
        for role, rivals in candidates.items()
    }


def _description(column: SheetColumn) -> str:
    """A table has no descriptions, but a heading with a unit may be one."""
    return column.description or (column.name if column.unit else "")


def _scant_candidates(sheet: Sheet, roles: Mapping[SheetColumn, Role | None]) -> set[SheetColumn]:
    """The columns with far fewer readings than another that can fill the same role."""
    scant = set()
    for role in ROLES.values():
        rivals = [column for column in roles if roles[column] is role]
        if len(rivals) < 2:
            continue
        able = [column for column in rivals if _as_runner_up(sheet, column, role).role is not None]
        counts = {column: np.isfinite(sheet.numbers(column)).sum() for column in able}
        enough = _SCANT_SHARE * max(counts.values(), default=0)
        scant |= {column for column in able if counts[column] < enough}
    return scant


def _rows_to_fill(best: np.ndarray, next_best: np.ndarray) -> np.ndarray:
    """Where the best curve stops and the next reads on. A tool that has stopped too may repeat its last reading."""
    rows = _stops(best) & np.isfinite(next_best)
    _, counts = np.unique(next_best[rows], return_counts=True)
    commonest = counts.max(initial=0)
    is_flat = commonest >= _FEWEST_FLAT_ROWS and commonest > rows.sum() / 2
    return np.zeros_like(rows) if is_flat else rows


def _stops(values: np.ndarray) -> np.ndarray:
    """The rows before a curve's first reading, after its last, and in any long gap between."""
    is_missing = np.isnan(values)
    readings_so_far = np.cumsum(~is_missing)  # the rows of one gap share a number
    gap_length = np.bincount(readings_so_far, weights=is_missing)[readings_so_far]
    is_at_an_end = (readings_so_far == 0) | (readings_so_far == readings_so_far[-1])
    return is_missing & (is_at_an_end | (gap_length > _LONGEST_SKIP))


def _as_written(sheet: Sheet, column: SheetColumn) -> _Converted:
    return _Converted(curve_name(column.name), sheet.numbers(column), units.standard(column.unit))


def _as_vertical_depth(sheet: Sheet, column: SheetColumn, depth_unit: str, dialogue: Dialogue) -> _Converted:
    """In metres. Without a unit of its own, it is in that of the measured depths beside it."""
    written = _as_written(sheet, column)
    unit = written.unit if written.unit in units.METRES_IN else depth_unit
    if unit == "m":
        return written
    dialogue.note(sheet.source, f"{column.name} ({unit}) is stored in metres.")
    return written._replace(values=units.to_metres(written.values, unit), unit="m")


def _in_role(sheet: Sheet, column: SheetColumn, role: Role, dialogue: Dialogue) -> _Converted:
    """Under the role's name and in its unit, if the column can fill it."""
    written = _as_written(sheet, column)
    read_as = _unit_of(column, written.values, role, sheet.source, dialogue)
    if not read_as:
        if written.name in ROLES:
            return written._replace(name=f"{written.name}_RAW")
        return written
    if read_as != role.unit or written.name != role.name:
        dialogue.note(sheet.source, f"{column.name} ({read_as}) is stored as {role.name} ({role.unit}).")
    factor = units.FACTORS[role.unit][read_as]
    return _Converted(role.name, written.values * factor, role.unit, role)


def _as_described(sheet: Sheet, column: SheetColumn, role: Role, dialogue: Dialogue) -> _Converted:
    text = (
        f"{column.name} is not a known name. It is taken as {role.name} from the words '{_description(column)[:60]}'."
    )
    dialogue.note(sheet.source, text)
    return _in_role(sheet, column, role, dialogue)


def _as_runner_up(sheet: Sheet, column: SheetColumn, role: Role) -> _Converted:
    """A second curve for a role is converted too, but keeps its own name and is not worth a question or a note."""
    converted = _in_role(sheet, column, role, Dialogue())
    if converted.role is None:
        return converted
    return converted._replace(name=curve_name(column.name))


def _reserved_names(own_role: Role | None) -> set[str]:
    other_roles = {name for name, role in ROLES.items() if role is not own_role}
    return _EXPORTED_HEADINGS | other_roles


def _describe(sheet: Sheet, column: SheetColumn, converted: _Converted, depth: np.ndarray) -> Curve:
    matrix = ""
    left_out = ""
    if converted.role is None:
        left_out = why_not_rock(curve_name(column.name))
        if not left_out and _is_copy_of_depth(converted.values, depth):
            left_out = COPY_OF_DEPTH
    elif converted.role.name == "NPHI":
        matrix = neutron_matrix(column.name, column.description) or sheet.neutron_matrix
    return Curve(
        unit=converted.unit,
        mnemonic=column.name,
        original_unit=column.unit,
        description=column.description,
        matrix=matrix,
        left_out=left_out,
    )


def _unit_of(column: SheetColumn, values: np.ndarray, role: Role, source: str, dialogue: Dialogue) -> str:
    """The unit to read a curve in, or "" if it cannot fill the role."""
    stated = units.standard(column.unit)
    fitting = role.units_that_fit(values, stated)
    is_of_the_role = stated in units.FACTORS[role.unit]
    if stated in fitting or (is_of_the_role and not fitting and role.could_read(values, stated)):
        return stated
    if is_of_the_role and fitting:
        text = (
            f"{column.name} ({role.title.lower()}) is declared in {stated}, but its median of "
            f"{np.nanmedian(values):.4g} looks like {fitting[0]}. Which unit is it in?"
        )
        return dialogue.ask(f"unit:{role.name}", source, text, [fitting[0], stated])

    if units.is_understood(stated) and not is_of_the_role:
        cause = f"is in {stated}"
    elif not fitting:
        cause = f"has a median of {np.nanmedian(values):.4g}"
    else:
        dialogue.note(source, f"{column.name} has no known unit; from its values, the unit is {fitting[0]}.")
        return fitting[0]
    dialogue.note(source, f"{column.name} {cause}, so it is kept as a curve of its own and not as {role.name}.")
    return ""


def _is_copy_of_depth(values: np.ndarray, depth: np.ndarray) -> bool:
    known = np.isfinite(values) & np.isfinite(depth)
    values = values[known]
    depth = depth[known]
    if len(values) < _FEWEST_TO_CORRELATE or values.std() == 0 or depth.std() == 0:
        return False
    correlation = np.corrcoef(values, depth)[0, 1]
    return bool(abs(correlation) > _COPY_CORRELATION) or _is_running_total(values, depth)


def _is_running_total(values: np.ndarray, depth: np.ndarray) -> bool:
    """Integrated travel time grows at every step down, though not evenly."""
    return bool((np.diff(values) * np.diff(depth) > 0).all())
