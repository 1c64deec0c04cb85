"""The `litho` command. Each subcommand imports only what it needs, so that it starts quickly."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from litho_core import SINGLE_THREADED
from litho_core.cli.arguments import parser
from litho_core.wells.problems import explain


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.update(SINGLE_THREADED)  # before NumPy loads
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    args = parser().parse_args(argv)
    try:
        from litho_core.cli import data_commands
        from litho_core.project import Project

        project = Project(args.project)
        if args.needs_project and not project.exists:
            print(f"There is no project in {project.folder}. Start one with: litho import FILE...", file=sys.stderr)
            return 1
        commands = data_commands if hasattr(data_commands, args.run) else import_module("litho_core.cli.model_commands")
        getattr(commands, args.run)(project, args)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("LITHOSCOPE_DEBUG"):
            raise
        print(explain(error), file=sys.stderr)
        return 1
    return 0
