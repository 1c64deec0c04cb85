"""The commands that choose and prepare curves."""

from argparse import Namespace

from litho_core.cli.printing import reporting_the_change, show
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import edit_curves
from litho_core.tasks.list_settings import settings_list
from litho_core.wells.problems import Refusal


def settings(project: Project, args: Namespace) -> None:
    show(settings_list(Snapshot(project)), args.json)


def learn_from(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_curves.learn_from(project, args.curves, args.derived, args.skip_flags, args.leave_out, args.zones)


def role(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_curves.set_role(project, args.role, args.curve, args.remember)


def recode(project: Project, args: Namespace) -> None:
    try:
        codes = {int(old): int(new) for old, new in args.codes}
    except ValueError as error:
        raise Refusal("Codes are whole numbers, as in 0=1 1=2.") from error
    with reporting_the_change(project):
        edit_curves.recode(project, args.well, args.curve, codes)


def normalise(project: Project, args: Namespace) -> None:
    if bool(args.references) == args.stop:
        raise Refusal("Name the reference wells, or else give --stop.")
    with reporting_the_change(project):
        edit_curves.normalise(project, args.curve, args.references)


def fill(project: Project, args: Namespace) -> None:
    with reporting_the_change(project):
        edit_curves.fill_gaps(project, args.curve, fill=not args.stop)
