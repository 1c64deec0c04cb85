"""Remove a well, or one file, curve or label set. Models keep their own copy, and each removal can be undone."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from litho_core.project import Project, catalogue
from litho_core.project.changing import changing_data
from litho_core.project.snapshot import Snapshot
from litho_core.project.sweeping import sweep
from litho_core.tasks.reassemble import (
    OpenedWell,
    Reassembly,
    open_well,
    reassembled,
    sets_of_notes,
    settings_that_hold,
    store_wells,
)
from litho_core.wells.curves import curve_name
from litho_core.wells.names import fold
from litho_core.wells.problems import Dialogue, Refusal, file_of
from litho_core.wells.sources import Origin, Part, holds_data, without_curves, without_label_sets
from litho_core.wells.well import Well
from litho_core.wells.wording import listed

Remarks = list[str]  # on what lapsed with the data


def deletion_question(well: str) -> str:
    return f"Delete {well}, with its logs, labels and tops?"


def delete_well(project: Project, name: str) -> Remarks:
    """Its logs are not read, so a damaged well can be deleted too."""
    name = Snapshot(project).find_well(name)
    with changing_data(project, f"Delete {name}") as now:
        before = OpenedWell(now.stored[now.find_well(name)].without_logs(), [])
        remarks = _store(now, [Reassembly(before, [], Well(name))], Dialogue())
    sweep(project)
    return remarks


def remove_file(project: Project, file: str, well: str = "") -> Remarks:
    """All that the files of this name gave, in one well or in all."""

    def is_of_the_file(origin: Origin) -> bool:
        return origin.is_named(file) or fold(file) in map(fold, (origin.table, file_of(origin.table), origin.upload))

    def without_it(opened: OpenedWell) -> OpenedWell:
        return replace(opened, parts=[part for part in opened.parts if not is_of_the_file(part.origin)])

    files = {name: [part.origin for part in record.parts] for name, record in catalogue.records(project).items()}
    having = [name for name, origins in files.items() if file and any(map(is_of_the_file, origins))]
    return _remove(project, f"the file {file}", having, well, without_it)


def remove_curve(project: Project, curve: str, well: str = "") -> Remarks:
    name = curve_name(curve)
    having = [entry.name for entry in Snapshot(project).entries.values() if name in entry.curves]
    return _remove(project, f"the curve {name}", having, well, _stripping(without_curves, name))


def remove_label_set(project: Project, label_set: str, well: str = "") -> Remarks:
    now = Snapshot(project)
    name = next((each for each in now.label_sets if fold(each) == fold(label_set)), label_set)
    having = [entry.name for entry in now.entries.values() if name in entry.label_sets]
    return _remove(project, f"the label set {name}", having, well, _stripping(without_label_sets, name))


REMOVALS = {"file": remove_file, "curve": remove_curve, "labels": remove_label_set}


def _stripping(without: Callable[[Well, Collection[str]], Well], name: str) -> Callable[[OpenedWell], OpenedWell]:
    def stripped(opened: OpenedWell) -> OpenedWell:
        parts = [Part(part.origin, without(part.well, [name])) for part in opened.parts]
        is_made_here = all(new.well.curves == old.well.curves for new, old in zip(parts, opened.parts, strict=True))
        well = without(opened.well, [name]) if is_made_here else opened.well
        return OpenedWell(well, [part for part in parts if holds_data(part.well)])

    return stripped


def _remove(
    project: Project, what: str, having: Sequence[str], well: str, without_it: Callable[[OpenedWell], OpenedWell]
) -> Remarks:
    well = Snapshot(project).find_well(well) if well else ""
    names = [name for name in having if well in ("", name)]
    if not names:
        raise Refusal(f"{well or 'The project'} does not have {what}. The list of sources shows what it has.")
    with changing_data(project, f"Remove {what} from {listed(names)}") as now:
        records = catalogue.records(project)
        unchecked = sets_of_notes(now.label_sets.values())
        dialogue = Dialogue()
        wells = []
        for name in names:
            before = open_well(project, records[now.find_well(name)], unchecked)
            left = without_it(before)
            wells.append(replace(reassembled(left, left.parts, [], dialogue, unchecked), before=before))
        remarks = _store(now, wells, dialogue)
    sweep(project)
    return remarks


def _store(now: Snapshot, wells: Sequence[Reassembly], dialogue: Dialogue) -> Remarks:
    store_wells(now, wells, settings_that_hold(now.preparation, wells, dialogue))
    return [remark for _, remark in dialogue.notes]
