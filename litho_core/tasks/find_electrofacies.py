"""With no core, group samples that read alike, and name the groups."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from litho_core.learn.unlabelled.clustering import clusters
from litho_core.models.progress import Progress
from litho_core.models.recipes import known_curves
from litho_core.project import Project, catalogue
from litho_core.project.changing import changing_data
from litho_core.project.snapshot import Snapshot
from litho_core.tasks import describe_data
from litho_core.tasks.check_curves import honest_inputs
from litho_core.tasks.edit_class_table import class_name
from litho_core.tasks.task import Task
from litho_core.wells.intervals import Intervals
from litho_core.wells.names import label_key
from litho_core.wells.problems import Refusal
from litho_core.wells.well import ELECTROFACIES
from litho_core.wells.wording import listed

_NUMBERED = re.compile(r"Electrofacies \d+")


class FindElectrofacies(Task[None]):
    """With no `curves`, from the project's inputs."""

    count: int
    curves: tuple[str, ...] = ()

    title = "Clustering"

    def run(self, snapshot: Snapshot, progress: Progress) -> None:
        wells = list(snapshot.wells(snapshot.logged))
        progress(0.2, "Clustering")
        numbers = clusters(wells, known_curves(snapshot, self.curves) or honest_inputs(snapshot), self.count)
        names = np.array([*(f"Electrofacies {number + 1}" for number in range(self.count)), ""], dtype=object)
        beds = {well.name: well.beds(names[numbers[well.name]]) for well in wells}
        with changing_data(snapshot.project, f"Find {self.count} electrofacies"):
            catalogue.replace_label_set(snapshot.project, ELECTROFACIES, beds)


def wells_with_electrofacies(snapshot: Snapshot) -> list[str]:
    return [name for name in snapshot.logged if ELECTROFACIES.name in snapshot.entries[name].label_sets]


def electrofacies_names(snapshot: Snapshot) -> list[str]:
    """The user's own names first, and then the numbered ones in order."""
    names = {name for beds in electrofacies_beds(snapshot).values() for name in beds.classes}
    return sorted(names, key=lambda name: (1, len(name), name) if _NUMBERED.fullmatch(name) else (0, 0, name))


def loss_on_clustering(snapshot: Snapshot) -> str:
    """What to say before clustering again, or "" if no group has been named."""
    given = [name for name in electrofacies_names(snapshot) if not _NUMBERED.fullmatch(name)]
    return f"New groups replace those that you named: {listed(given)}. Undo brings them back." if given else ""


def electrofacies_beds(snapshot: Snapshot) -> dict[str, Intervals]:
    wells = wells_with_electrofacies(snapshot)
    return {well: snapshot.stored[well].without_logs().label_sets[ELECTROFACIES.name] for well in wells}


def median_readings(snapshot: Snapshot, curves: Sequence[str]) -> pd.DataFrame:
    table = describe_data.samples(snapshot, curves, wells_with_electrofacies(snapshot), ELECTROFACIES.name)
    groups = table.groupby(table["Class"].astype(str).rename("Name"))
    medians = groups[list(curves)].median().astype(float).round(3)
    medians.insert(0, "Samples", groups.size())
    return medians.reindex(electrofacies_names(snapshot)).reset_index()


def thickness_by_well(snapshot: Snapshot) -> pd.DataFrame:
    names = electrofacies_names(snapshot)
    return describe_data.thickness_by_well(electrofacies_beds(snapshot), names, snapshot.depth_unit)


def electrofacies_colours(snapshot: Snapshot) -> dict[str, str]:
    """As on the tracks."""
    names = electrofacies_names(snapshot)
    styles = snapshot.styles(sorted(names))
    return {name: styles[name].colour for name in names}


def group_called(names: Sequence[str], text: str) -> str | None:
    return next((name for name in names if label_key(name) == label_key(text)), None)


def name_electrofacies(project: Project, old: str, new: str, merge: bool = False) -> None:
    """Giving a group another's name makes the two one, so that is done only with `merge`."""
    names = electrofacies_names(Snapshot(project))
    group = group_called(names, old)
    if not group:
        raise Refusal(f"There is no electrofacies named {old}. The project has: {', '.join(names) or 'none'}.")
    namesake = group_called([name for name in names if name != group], class_name(new))
    if namesake and not merge:
        raise Refusal(f"Another electrofacies is named {namesake}. Choose another name, or merge the two.")
    name = namesake or class_name(new)
    with changing_data(project, f"Merge {group} into {name}" if namesake else f"Rename {group} as {name}") as now:
        renamed = {
            well: beds.renamed(lambda each: name if each == group else each).merged()
            for well, beds in electrofacies_beds(now).items()
        }
        catalogue.replace_label_set(project, ELECTROFACIES, renamed)
