"""The commands that choose and edit labels and their classes."""

from argparse import Namespace

from litho_core.cli.printing import reporting_the_change, show
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import choose_labels, edit_class_table, edit_labels, find_electrofacies, shift_core
from litho_core.tasks.shift_core import depth_range
from litho_core.wells.settings import Shift
from litho_core.wells.units import to_metres


def labels(project: Project, args: Namespace) -> None:
    if args.name:
        choose_labels.use_label_set(project, args.name, dict(args.answer))
    if args.by_keyword:
        choose_labels.group_by_keyword(project)
    snapshot = Snapshot(project)
    for each in snapshot.label_sets.values():
        mark = "*" if each.name == snapshot.preparation.label_set else " "
        print(f"{mark} {each.name} ({each.source})")


def classes(project: Project, args: Namespace) -> None:
    show(edit_class_table.class_list(Snapshot(project)), args.json)


def rename_class(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_class_table.rename_class(project, args.old, args.new)


def recolour_class(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_class_table.recolour_class(project, args.name, args.colour)


def code_classes(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_class_table.set_class_codes(project, dict(args.codes))


def order_classes(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_class_table.order_classes(project, args.names)


def merge_classes(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_labels.merge_classes(project, args.names, args.into)


def split_class(project: Project, args: Namespace) -> None:
    top, base = depth_range(args.top, args.base, args.depth_unit)
    with reporting_the_change(project):
        edit_labels.split_class(project, args.name, args.part, [(args.well, top, base)])


def ignore_class(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_labels.ignore_class(project, args.name)


def correct(project: Project, args: Namespace) -> None:
    top, base = depth_range(args.top, args.base, args.depth_unit)
    with reporting_the_change(project):
        edit_labels.correct(project, args.name, args.well, top, base)


def shift(project: Project, args: Namespace) -> None:
    top, base = depth_range(args.top, args.base, args.depth_unit)
    if args.distance is None:
        print(shift_core.suggest_shift(Snapshot(project), args.well, top, base).describe(args.depth_unit))
        return
    metres = float(to_metres(args.distance, args.depth_unit))
    with reporting_the_change(project):
        for remark in shift_core.shift_core(project, Shift(args.well, metres, top, base)):
            print(remark)


def name_electrofacies(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        find_electrofacies.name_electrofacies(project, args.old, args.new, args.merge)
