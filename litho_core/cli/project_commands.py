"""The commands about a project as a whole."""

from argparse import Namespace

from litho_core.project import Project


def serve(project: Project, args: Namespace) -> None:
    from litho_core.ui import server

    server.serve(project, args.port, not args.no_browser, args.allow_host)


def undo(project: Project, args: Namespace) -> None:
    from litho_core.tasks.undo import undo_last_change

    undone = undo_last_change(project)
    print(f"Undone: {undone}." if undone else "There is nothing to undo.")


def backup(project: Project, args: Namespace) -> None:
    from litho_core.tasks.back_up import back_up
    from litho_core.tasks.export_file import export_to

    with export_to(project, args.out) as out:
        back_up(project, out)


def restore(project: Project, args: Namespace) -> None:
    from litho_core.tasks import back_up

    back_up.restore(args.file, project.folder)
    print(f"Restored into {project.folder}")


def mend(project: Project, args: Namespace) -> None:
    from litho_core.tasks import mend_project

    print("\n".join(mend_project.mend(project)) or "Nothing is damaged.")
