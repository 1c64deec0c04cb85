"""Choose how probabilities become a column."""

from dataclasses import replace

from litho_core.project import Project, catalogue
from litho_core.project.changing import changing, set_settings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.names import label_key
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Calling


def calling_with(
    snapshot: Snapshot, min_bed: float | None = None, rare_classes: float | None = None, costs: bool | None = None
) -> Calling:
    """The project's options, with any that are given in their place. `min_bed` is in metres."""
    calling = snapshot.settings.calling
    if min_bed is not None:
        calling = replace(calling, min_bed=min_bed)
    if rare_classes is not None:
        calling = replace(calling, rare_classes=rare_classes)
    if costs is not None:
        calling = replace(calling, costs=_cost_matrix(snapshot) if costs else {})
    return calling


def change_calling(project: Project, min_bed: float, rare_classes: float, costs: bool) -> None:
    with changing(project) as now:
        set_settings(now, "Change how classes are called", calling=calling_with(now, min_bed, rare_classes, costs))


def _cost_matrix(snapshot: Snapshot) -> dict[str, dict[str, float]]:
    """The imported cost matrix by identity. It may name a class by its code, its first name or its name today."""
    costs = catalogue.costs(snapshot.project)
    if not costs:
        raise Refusal("Import a cost matrix first: a table with the classes down its side and across its top.")
    known = {label_key(each.name): each.identity for each in (*snapshot.register.classes, *snapshot.class_table)}
    known |= {label_key(text): identity for text, identity in snapshot.register.identities.items()}
    names = {written: label_key(snapshot.legend.get(written, written)) for written in costs}
    keys = {written: label_key(known.get(name, name)) for written, name in names.items()}
    in_use = {label_key(each.identity) for each in snapshot.classes}
    if len(in_use) >= 2 and len(in_use & set(keys.values())) < 2:
        raise Refusal(f"The cost matrix is for other classes: {', '.join(list(names.values())[:6])}.")
    return {keys[true]: {keys[called]: cost for called, cost in row.items()} for true, row in costs.items()}
