"""All the data that a project holds, as a value that can be put back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from litho_core.project import catalogue, reference_tables
from litho_core.project.catalogue import WellRecord
from litho_core.project.database import Project
from litho_core.project.reference_tables import ReferenceTable
from litho_core.wells.well import LabelSet


@dataclass(frozen=True)
class Holdings:
    """A well or a legend that is not named here is left as it is. A well that is None is not in the project."""

    wells: dict[str, WellRecord | None]
    label_sets: list[LabelSet]
    legends: dict[str, dict[str, str]]
    costs: dict[str, dict[str, float]]
    references: list[ReferenceTable] = field(default_factory=list)

    @property
    def records(self) -> list[WellRecord]:
        return [record for record in self.wells.values() if record]

    def differing_from(self, later: Holdings) -> Holdings | None:
        """What would have to be put back, or None if nothing."""
        wells = {name: self.wells.get(name) for name in self.wells | later.wells}
        wells = {name: record for name, record in wells.items() if record != later.wells.get(name)}
        legends = {name: self.legends.get(name, {}) for name in later.legends}
        legends = {name: legend for name, legend in legends.items() if legend != later.legends[name]}
        if not wells and not legends and (self.costs, self.references) == (later.costs, later.references):
            return None
        return replace(self, wells=wells, legends=legends)


def of(project: Project) -> Holdings:
    with project.reading():
        records = catalogue.records(project)
        label_sets = catalogue.label_sets(project, {name: record.well for name, record in records.items()})
        return Holdings(
            dict(records),
            list(label_sets.values()),
            catalogue.legends(project),
            catalogue.costs(project),
            reference_tables.recorded(project),
        )


def put_back(project: Project, holdings: Holdings) -> None:
    with project.transaction():
        for name, record in holdings.wells.items():
            if record:
                catalogue.put(project, record)
            else:
                catalogue.delete(project, name)
        for label_set, legend in holdings.legends.items():
            catalogue.set_legend(project, label_set, legend)
        catalogue.set_label_sets(project, holdings.label_sets)
        catalogue.set_costs(project, holdings.costs)
        reference_tables.record(project, holdings.references)
