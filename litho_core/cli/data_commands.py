"""The commands that move and describe data. Each calls a task, and prints what came of it."""

from argparse import Namespace

from litho_core.cli.printing import reporting_the_change, show
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data, describe_sources, export_data, remove_data
from litho_core.tasks.export_file import export_to
from litho_core.tasks.import_files import ImportReport, import_files
from litho_core.tasks.load_demo import load_demo
from litho_core.tasks.plan_import import Unreadable, plan_import
from litho_core.tasks.read_uploads import Upload, uploads_at
from litho_core.tasks.rebuild_new_wells import rebuild_for_import
from litho_core.wells.problems import Refusal, Unanswered


def import_(project: Project, args: Namespace) -> None:
    flags = {
        "label": args.label,
        "depth-unit": args.depth_unit,
        "well": args.well,
        "set": args.set,
        "source": args.source,
        "again": args.again,
    }
    answers = {key: value for key, value in flags.items() if value} | dict(args.answer)
    if args.preview:
        _preview(project, uploads_at(args.files), answers)
        return
    report = import_files(project, uploads_at(args.files), answers)
    _print_remarks(report)
    print(f"Wells added or changed: {', '.join(report.wells) or 'none'}.")
    for remark in rebuild_for_import(project, report):
        print(remark)


def _preview(project: Project, uploads: list[Upload], answers: dict[str, str]) -> None:
    try:
        plan = plan_import(project, uploads, answers)
    except Unreadable as refusal:
        show(describe_sources.column_list(refusal.layouts))
        raise
    show(describe_sources.column_list(plan.dialogue.layouts))
    print()
    show(describe_sources.understood(plan.read))
    _print_remarks(ImportReport([], plan.dialogue.notes))
    if plan.dialogue.questions:
        raise Unanswered(plan.dialogue.questions)


def _print_remarks(report: ImportReport) -> None:
    for source, note in report.remarks:
        print(f"{source}: {note}" if source else note)


def demo(project: Project, args: Namespace) -> None:
    load_demo(project, args.field)
    show(describe_data.well_list(Snapshot(project)))


def wells(project: Project, args: Namespace) -> None:
    show(describe_data.well_list(Snapshot(project)), args.json)


def stats(project: Project, args: Namespace) -> None:
    show(describe_data.statistics(Snapshot(project), args.by_class), args.json)


def delete(project: Project, args: Namespace) -> None:
    name = Snapshot(project).find_well(args.well)
    if not args.yes:
        raise Refusal(f"{remove_data.deletion_question(name)} Add --yes to confirm.")
    for remark in remove_data.delete_well(project, name):
        print(remark)


def sources(project: Project, args: Namespace) -> None:
    show(describe_sources.source_list(Snapshot(project), args.well), args.json)


def remove(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        for remark in remove_data.REMOVALS[args.what](project, args.name, args.well):
            print(remark)


def export(project: Project, args: Namespace) -> None:
    with export_to(project, args.out) as out:
        if args.what == "logs":
            export_data.write_logs(Snapshot(project), args.depth_unit, out, args.prepared)
        elif args.what == "tops":
            export_data.write_tops(Snapshot(project), args.depth_unit, out)
        elif args.what == "surveys":
            export_data.write_surveys(Snapshot(project), args.depth_unit, out)
        elif args.what == "wells":
            export_data.write_wells(Snapshot(project), args.depth_unit, out)
        elif args.what == "plugs":
            export_data.write_plugs(Snapshot(project), args.depth_unit, out)
        else:
            export_data.write_intervals(Snapshot(project), args.depth_unit, args.set, out)
