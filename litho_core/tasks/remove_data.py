"""Remove a well, or one file, curve, label set or legend. Models keep their own copy, and it can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from litho_core.project import Project, catalogue, reference_tables
from litho_core.project.changing import changing_data
from litho_core.project.reference_tables import ReferenceTable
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
from litho_core.tasks.replace_references import store_references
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
        dialogue = Dialogue()
        _store(now, [Reassembly(before, [], Well(name))], dialogue)
    sweep(project)
    return _remarks(dialogue)


def remove_file(project: Project, file: str, well: str = "") -> Remarks:
    """All that the files of this name gave, in one well or in all."""

    def is_of_the_file(origin: Origin) -> bool:
        names = (origin.file, origin.table, file_of(origin.table), origin.upload)
        return bool(file) and fold(file) in map(fold, names)

    def without_it(opened: OpenedWell) -> OpenedWell:
        return replace(opened, parts=[part for part in opened.parts if not is_of_the_file(part.origin)])

    files = {name: [part.origin for part in record.parts] for name, record in catalogue.records(project).items()}
    having = [name for name, origins in files.items() if any(map(is_of_the_file, origins))]
    references = [each for each in reference_tables.load(project) if is_of_the_file(Origin(each.source))]
    return _remove(project, f"the file {file}", having, well, without_it, [] if well else references)


def remove_curve(project: Project, curve: str, well: str = "") -> Remarks:
    name = curve_name(curve)

    def without_it(opened: OpenedWell) -> OpenedWell:
        # An imported curve stays in the well as it was, which shows what was made from it and must lapse.
        is_imported = any(name in part.well.curves for part in opened.parts)
        before = opened.well if is_imported else without_curves(opened.well, [name])
        return OpenedWell(before, _changed(opened.parts, lambda each: without_curves(each, [name])))

    having = [entry.name for entry in Snapshot(project).entries.values() if name in entry.curves]
    return _remove(project, f"the curve {name}", having, well, without_it)


def remove_label_set(project: Project, label_set: str, well: str = "") -> Remarks:
    now = Snapshot(project)
    name = next((each for each in now.label_sets if fold(each) == fold(label_set)), label_set)

    def without_it(opened: OpenedWell) -> OpenedWell:
        parts = _changed(opened.parts, lambda each: without_label_sets(each, [name]))
        return OpenedWell(without_label_sets(opened.well, [name]), parts)

    having = [entry.name for entry in now.entries.values() if name in entry.label_sets]
    return _remove(project, f"the label set {name}", having, well, without_it)


def remove_legend(project: Project, label_set: str, well: str = "") -> Remarks:
    """The label set's classes go by their codes again."""
    if well:
        raise Refusal("A legend belongs to all the wells, so it cannot be removed from one.")
    legends = [
        each for each in reference_tables.load(project) if each.legend and fold(each.label_set) == fold(label_set)
    ]
    return _remove(project, f"the legend of {label_set}", [], "", lambda opened: opened, legends)


REMOVALS = {"file": remove_file, "curve": remove_curve, "labels": remove_label_set, "legend": remove_legend}


def _changed(parts: Sequence[Part], change: Callable[[Well], Well]) -> list[Part]:
    """Without those that are left empty."""
    changed = [Part(part.origin, change(part.well)) for part in parts]
    return [part for part in changed if holds_data(part.well)]


def _remove(
    project: Project,
    what: str,
    having: Sequence[str],
    well: str,
    without_it: Callable[[OpenedWell], OpenedWell],
    references: Sequence[ReferenceTable] = (),
) -> Remarks:
    well = Snapshot(project).find_well(well) if well else ""
    names = [name for name in having if well in ("", name)]
    if not names and not references:
        raise Refusal(f"{well or 'The project'} does not have {what}. The list of sources shows what it has.")
    with changing_data(project, f"Remove {what} from {listed(names) or 'the project'}") as now:
        records = catalogue.records(project)
        unchecked = sets_of_notes(now.label_sets.values())
        dialogue = Dialogue()
        wells = []
        for name in names:
            before = open_well(project, records[now.find_well(name)], unchecked)
            left = without_it(before)
            wells.append(replace(reassembled(left, left.parts, [], dialogue, unchecked), before=before))
        _store(now, wells, dialogue)
        store_references(now, [each for each in reference_tables.load(project) if each not in references], dialogue)
    sweep(project)
    return _remarks(dialogue)


def _store(now: Snapshot, wells: Sequence[Reassembly], dialogue: Dialogue) -> None:
    store_wells(now, wells, settings_that_hold(now.preparation, wells, dialogue))


def _remarks(dialogue: Dialogue) -> Remarks:
    return [remark for _, remark in dialogue.notes]
