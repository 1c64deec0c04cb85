"""The imported tables that belong to no well: legends and cost matrices. Where two disagree, the later stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from litho_core.project import catalogue
from litho_core.project.database import Project

_FACT = "reference tables"


@dataclass(frozen=True)
class ReferenceTable:
    """`source` is empty where the file was never recorded."""

    source: str
    label_set: str = ""
    legend: dict[str, str] = field(default_factory=dict)
    costs: dict[str, dict[str, float]] = field(default_factory=dict)


def recorded(project: Project) -> list[ReferenceTable]:
    return project.fact(_FACT, list[ReferenceTable], [])


def record(project: Project, tables: Sequence[ReferenceTable]) -> None:
    project.set_fact(_FACT, tables)


def load(project: Project) -> list[ReferenceTable]:
    """Oldest first. A project of format 1 has legends and costs, but no record of their files."""
    legends = [ReferenceTable("", name, legend) for name, legend in catalogue.legends(project).items() if legend]
    costs = catalogue.costs(project)
    return recorded(project) or legends + ([ReferenceTable("", costs=costs)] if costs else [])


def legend_from(tables: Sequence[ReferenceTable], label_set: str) -> dict[str, str]:
    return {code: name for each in tables if each.label_set == label_set for code, name in each.legend.items()}


def costs_from(tables: Sequence[ReferenceTable]) -> dict[str, dict[str, float]]:
    return next((each.costs for each in reversed(tables) if each.costs), {})


def save(project: Project, tables: Sequence[ReferenceTable]) -> None:
    """The project's legends and costs become what these tables say."""
    with project.transaction():
        before = load(project)
        if list(tables) == before:
            return
        for label_set in dict.fromkeys(each.label_set for each in (*before, *tables) if each.legend):
            catalogue.set_legend(project, label_set, legend_from(tables, label_set))
        catalogue.set_costs(project, costs_from(tables))
        record(project, tables)
        project.touch()
