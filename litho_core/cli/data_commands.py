"""The subcommands that move and describe data. Each calls a task, and prints what came of it."""

from argparse import Namespace

import pandas as pd

from litho_core.project import Project, catalogue, history
from litho_core.tasks.data import Data
from litho_core.wells.problems import Dialogue, Refusal


def show(table: pd.DataFrame, args: Namespace) -> None:
    as_text = (
        table.to_string(index=False, float_format="{:.3f}".format, na_rep="") if len(table) else "Nothing to list."
    )
    print(table.to_json(orient="records") if getattr(args, "json", False) else as_text)


def serve(project: Project, args: Namespace) -> None:
    from litho_core.ui.server import serve

    serve(project, args.port, not args.no_browser, args.allow_host)


def import_files(project: Project, args: Namespace) -> None:
    from litho_core.tasks.importing import import_files, uploads_at

    flags = {
        "label": args.label,
        "depth-unit": args.depth_unit,
        "well": args.well,
        "set": args.set,
        "source": args.source,
    }
    answers = {key: value for key, value in flags.items() if value} | dict(args.answer)
    report = import_files(project, uploads_at(args.files), answers)
    for source, note in report.remarks:
        print(f"{source}: {note}")
    print(f"Wells added or changed: {', '.join(report.wells) or 'none'}.")


def demo(project: Project, args: Namespace) -> None:
    from litho_core.tasks.importing import add_demo

    add_demo(project, args.field)
    wells(project, args)


def wells(project: Project, args: Namespace) -> None:
    from litho_core.tasks.describing import well_list

    show(well_list(Data(project)), args)


def delete(project: Project, args: Namespace) -> None:
    name = catalogue.find(project, args.well)
    if not args.yes:
        raise Refusal(f"Delete {name}, with its logs, labels and tops? Add --yes to confirm.")
    catalogue.delete(project, name)


def export(project: Project, args: Namespace) -> None:
    from litho_core.tasks import exporting

    with exporting.export_to(project, args.out) as out:
        if args.what == "logs":
            exporting.write_logs(Data(project), out, args.depth_unit)
        else:
            exporting.write_intervals(Data(project), out, args.depth_unit, args.set)


def labels(project: Project, args: Namespace) -> None:
    from litho_core.tasks import preparing
    from litho_core.tasks.importing import Unanswered

    if args.name:
        preparing.use_label_set(project, args.name, dialogue := Dialogue(dict(args.answer)))
        if dialogue.questions:
            raise Unanswered(dialogue.questions)
    if args.by_keyword:
        preparing.group_by_keyword(data := Data(project), preparing.suggested_keywords(data))
    active = history.settings(project).preparation.label_set
    for each in catalogue.label_sets(project):
        print(f"{'*' if each.name == active else ' '} {each.name} ({each.source})")


def recode(project: Project, args: Namespace) -> None:
    from litho_core.tasks.preparing import recode

    if not all(code.lstrip("-").isdecimal() for pair in args.codes for code in pair):
        raise Refusal("Codes are whole numbers, as in 0=1 1=2.")
    recode(Data(project), args.well, args.curve, {int(old): int(new) for old, new in args.codes})


def undo(project: Project, args: Namespace) -> None:
    print(f"Undone: {changes[-1]}." if (changes := history.changes(project)) else "There is nothing to undo.")
    history.undo(project)


def stats(project: Project, args: Namespace) -> None:
    from litho_core.tasks import describing

    data = Data(project)
    if not data.logged:
        raise Refusal("The project has no logs yet.")
    table = describing.samples(data, data.inputs, data.logged)
    by_class = describing.class_responses(describing.on_log_scale(data, table, data.inputs)) if args.by_class else None
    show(describing.curve_statistics(data, table, data.inputs) if by_class is None else by_class, args)


def backup(project: Project, args: Namespace) -> None:
    from litho_core.project.folders import back_up
    from litho_core.tasks.exporting import export_to

    with export_to(project, args.out) as out:
        back_up(project, out)
