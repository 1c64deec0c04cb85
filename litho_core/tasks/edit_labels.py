"""Merge, split and ignore classes, and correct depth ranges. Each is one step of the history."""

from collections.abc import Sequence

from litho_core.project import Project, class_registers
from litho_core.project.changing import changing, set_preparation
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.edit_class_table import class_name
from litho_core.wells.class_register import Label
from litho_core.wells.classes import ClassTable, LabelClass
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import EVERYWHERE, NO_BASE, NO_TOP, Edit, Range
from litho_core.wells.units import from_metres


def merge_classes(project: Project, names: Sequence[str], into: str) -> None:
    """The class `into` keeps its code and colour, and the others' are never used again."""
    with changing(project) as now:
        target = now.find_class(into)
        merged = [each for each in dict.fromkeys(map(now.find_class, names)) if each != target]
        if not merged:
            raise Refusal(f"Name another class to merge into {target.name}.")
        edits = [Edit(now.preparation.label_set, target.identity, each.identity) for each in merged]
        description = f"Merge {', '.join(each.name for each in merged)} into {target.name}"
        set_preparation(now, description, edits=(*now.preparation.edits, *edits))


def ignore_class(project: Project, name: str) -> None:
    with changing(project) as now:
        _add_edit(now, None, only=now.find_class(name).identity, ranges=EVERYWHERE)


def split_class(project: Project, name: str, part_name: str, ranges: Sequence[Range]) -> None:
    """Within these ranges, the class becomes another: a new one, unless one has that name."""
    with changing(project) as now:
        parent = now.find_class(name)
        ranges = _checked(now, ranges)
        if not _has_class_within(now, parent, ranges):
            raise Refusal(f"There is no {parent.name} at those depths, so nothing to split off.")
        part = _class_called(now, part_name, parent)
        if part.identity == parent.identity:
            raise Refusal(f"Give the part another name than {parent.name}.")
        _add_edit(now, part, only=parent.identity, ranges=ranges)


def correct(project: Project, name: str, well: str, top: float, base: float) -> None:
    """Whatever is between these depths is this class, which may be a new one."""
    with changing(project) as now:
        ranges = _checked(now, [(now.find_well(well), top, base)])
        prepared = now.well(now.find_well(well))
        if not prepared.has_rock_between(top, base):
            raise Refusal(f"{prepared.name} has no logs or core between those depths. Check them, and their unit.")
        _add_edit(now, _class_called(now, name, parent=None), only=None, ranges=ranges)


def take_back(project: Project, edit: Edit) -> None:
    with changing(project) as now:
        description = f"Take back: {describe_edit(edit, now.class_table, now.depth_unit)}"
        set_preparation(now, description, edits=tuple(each for each in now.preparation.edits if each != edit))


def _checked(now: Snapshot, ranges: Sequence[Range]) -> tuple[Range, ...]:
    if not ranges or not all(top < base for _, top, base in ranges):
        raise Refusal("There is nothing to change: the base of a range must lie below its top.")
    wells = {well: now.find_well(well) if well else "" for well in {well for well, _, _ in ranges}}
    return tuple((wells[well], float(top), float(base)) for well, top, base in ranges)


def _has_class_within(now: Snapshot, parent: LabelClass, ranges: Sequence[Range]) -> bool:
    for well, top, base in ranges:
        labels = [now.labels.get(well, Intervals())] if well else now.labels.values()
        if any(parent.name in beds.within(top, base).classes for beds in labels):
            return True
    return False


def _class_called(now: Snapshot, text: str, parent: LabelClass | None) -> LabelClass:
    """The class that has this name, or else a new one, which is registered."""
    name = class_name(text)
    existing = now.class_table.called(name)
    if existing:
        return existing
    if parent:
        register, new = now.register.with_split(name, parent.identity)
    else:
        register, new = now.register.with_class(Label(name, name))
    class_registers.save(now.project, now.preparation.class_table, register)
    return new


def _add_edit(now: Snapshot, label: LabelClass | None, only: str | None, ranges: tuple[Range, ...]) -> None:
    edit = Edit(now.preparation.label_set, label.identity if label else "", only, ranges)
    if now.preparation.edits[-1:] == (edit,):  # a button pressed twice
        return
    table = Snapshot(now.project).class_table  # it has any class that is new with this edit
    set_preparation(now, describe_edit(edit, table, now.depth_unit), edits=(*now.preparation.edits, edit))


def describe_edit(edit: Edit, table: ClassTable, unit: str) -> str:
    label = table.name_of(edit.label)
    where = _describe_ranges(edit.ranges, unit)
    if edit.only is None:
        return f"Correct to {label}{where}"
    if not edit.label:
        return f"Ignore {table.name_of(edit.only)}{where}"
    if edit.ranges == EVERYWHERE:
        return f"Merge {table.name_of(edit.only)} into {label}"
    return f"Split {label} from {table.name_of(edit.only)}{where}"


def _describe_ranges(ranges: tuple[Range, ...], unit: str) -> str:
    if ranges == EVERYWHERE:
        return ""
    if len(ranges) > 1:
        return f" in {len(ranges)} intervals"
    ((well, top, base),) = ranges
    return f" in {well or 'every well'}{describe_depths(top, base, unit)}"


def describe_depths(top: float, base: float, unit: str) -> str:
    upper = f"{from_metres(top, unit):.2f}"
    lower = f"{from_metres(base, unit):.2f}"
    if top > NO_TOP and base < NO_BASE:
        return f", {upper} to {lower} {unit}"
    if top > NO_TOP:
        return f", below {upper} {unit}"
    return f", above {lower} {unit}" if base < NO_BASE else ""
