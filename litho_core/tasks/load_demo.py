"""Fill an empty project with a synthetic field."""

from litho_core.project import Project, catalogue
from litho_core.project.changing import changing_data
from litho_core.wells import demo
from litho_core.wells.problems import Refusal


def load_demo(project: Project, field: str) -> None:
    with changing_data(project, "Load the demo field") as now:
        if now.entries:
            raise Refusal("A demo field goes into an empty project only, so that it never mixes with real wells.")
        catalogue.add_label_sets(project, [demo.LABELS])
        catalogue.save(project, demo.demo_field(field))
