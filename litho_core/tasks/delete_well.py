"""Delete a well. A model that learnt from it keeps its own copy, and the files that it came from are kept."""

from litho_core.project import Project, catalogue
from litho_core.project.changing import changing
from litho_core.project.sweeping import sweep


def deletion_question(well: str) -> str:
    return f"Delete {well}, with its logs, labels and tops?"


def delete_well(project: Project, name: str) -> None:
    with changing(project) as now:
        catalogue.delete(project, now.find_well(name))
    sweep(project)
