"""With no core, group samples that read alike, and name the groups."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from litho_core.learn.unlabelled.clustering import clusters
from litho_core.models.progress import Progress
from litho_core.project import Project, catalogue
from litho_core.project.changing import changing_data
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data
from litho_core.tasks.check_curves import honest_inputs
from litho_core.tasks.edit_class_table import class_name
from litho_core.tasks.task import Task
from litho_core.wells.intervals import Intervals
from litho_core.wells.well import ELECTROFACIES


class FindElectrofacies(Task[None]):
    """With no `curves`, from the project's inputs."""

    count: int
    curves: tuple[str, ...] = ()

    title = "Clustering"

    def run(self, snapshot: Snapshot, progress: Progress) -> None:
        wells = list(snapshot.wells(snapshot.logged))
        progress(0.2, "Clustering")
        numbers = clusters(wells, self.curves or honest_inputs(snapshot), self.count)
        names = np.array([*(f"Electrofacies {number + 1}" for number in range(self.count)), ""], dtype=object)
        beds = {well.name: Intervals.from_samples(well.depth, names[numbers[well.name]]) for well in wells}
        with changing_data(snapshot.project, f"Find {self.count} electrofacies"):
            catalogue.replace_label_set(snapshot.project, ELECTROFACIES, beds)


def wells_with_electrofacies(snapshot: Snapshot) -> list[str]:
    return [name for name in snapshot.logged if ELECTROFACIES.name in snapshot.entries[name].label_sets]


def median_readings(snapshot: Snapshot, curves: Sequence[str]) -> pd.DataFrame:
    table = describe_data.samples(snapshot, curves, wells_with_electrofacies(snapshot), ELECTROFACIES.name)
    table = table[table["Class"] != ""]
    names = table["Class"].astype(str).rename("Name")
    return table.groupby(names)[list(curves)].median().astype(float).round(3).reset_index()


def name_electrofacies(project: Project, old: str, new: str) -> None:
    new = class_name(new)
    with changing_data(project, f"Name {old} {new}") as now:
        beds = {}
        for well in wells_with_electrofacies(now):
            own = now.stored[well].without_logs().label_sets[ELECTROFACIES.name]
            beds[well] = own.renamed(lambda name: new if name == old else name).merged()
        catalogue.replace_label_set(project, ELECTROFACIES, beds)
