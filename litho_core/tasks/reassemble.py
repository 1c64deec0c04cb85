"""Give wells other parts, assemble them again, and let go of what was made for the data that has left."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from litho_core.project import Project, catalogue, history
from litho_core.project.catalogue import WellRecord
from litho_core.project.snapshot import Snapshot
from litho_core.project.stored_well import StoredWell
from litho_core.wells.lapsing import as_imported, with_what_was_made, without_lapsed
from litho_core.wells.problems import Damage, Dialogue
from litho_core.wells.settings import Preparation
from litho_core.wells.sources import Part, assemble, holds_data, parts_of_unknown_origin
from litho_core.wells.well import LabelSet, Well


@dataclass(frozen=True, eq=False)
class OpenedWell:
    """A well as it stands, with its parts. Where `was_damaged`, some of its logs could not be read."""

    well: Well
    parts: list[Part]
    was_damaged: bool = False


@dataclass(frozen=True, eq=False)
class Reassembly:
    before: OpenedWell
    parts: list[Part]
    after: Well


def sets_of_notes(label_sets: Iterable[LabelSet]) -> set[str]:
    return {each.name for each in label_sets if each.source == "notes"}


def open_well(project: Project, record: WellRecord, unchecked: Collection[str], new: Sequence[Well] = ()) -> OpenedWell:
    """Damaged logs are a refusal, unless `new` logs have come to take their place."""
    spares = [well for well in new if len(well.logs)]
    logs_by_file: dict[str | None, pd.DataFrame] = {}
    damaged = []

    def load(stored: StoredWell) -> Well:
        try:
            if stored.file not in logs_by_file:
                logs_by_file[stored.file] = stored.load(project).logs
            return stored.with_logs(logs_by_file[stored.file])
        except Damage:
            if not spares:
                raise
        damaged.append(stored)
        same = next(filter(stored.has_logs_of, spares), None)
        return stored.with_logs(same.logs) if same else replace(stored.without_logs(), curves={})

    well = load(record.well)
    parts = [Part(part.origin, load(part.well)) for part in record.parts]
    return OpenedWell(well, parts or parts_of_unknown_origin(as_imported(well, unchecked)), bool(damaged))


def reassembled(
    before: OpenedWell, kept: Sequence[Part], arriving: Sequence[Part], dialogue: Dialogue, unchecked: Collection[str]
) -> Reassembly:
    imported = assemble(before.well.name, kept, arriving, dialogue, unchecked)
    after, remarks = with_what_was_made(before.well, imported, unchecked)
    for remark in remarks:
        dialogue.note("", remark)
    return Reassembly(before, [*kept, *arriving], after)


def settings_that_hold(preparation: Preparation, wells: Iterable[Reassembly], dialogue: Dialogue) -> Preparation:
    for each in wells:
        preparation, remarks = without_lapsed(preparation, each.before.well, each.after)
        for remark in remarks:
            dialogue.note("", remark)
    return preparation


def store_wells(now: Snapshot, wells: Sequence[Reassembly], preparation: Preparation) -> list[str]:
    """Within `changing_data`. A well that is left with nothing is deleted. Returns the names of those that changed."""
    project = now.project
    mended = [each.after.name for each in wells if each.before.was_damaged]
    _rewrite_damaged_logs(project, [each for each in wells if each.before.was_damaged])
    staying = [each for each in wells if holds_data(each.after)]
    emptied = [each.after.name for each in wells if not holds_data(each.after) and each.after.name in now.stored]
    for name in emptied:
        catalogue.delete(project, name)
    parts = {each.after.name: each.parts for each in staying}
    changed = catalogue.save(project, [each.after for each in staying], parts)
    if preparation != now.preparation:
        history.add(project, "Let settings lapse", replace(now.settings, preparation=preparation))
    return list(dict.fromkeys([*changed, *mended, *emptied]))


def _rewrite_damaged_logs(project: Project, wells: Sequence[Reassembly]) -> None:
    """Models' datasets may name those files too."""
    records = catalogue.records(project) if wells else {}
    for each in wells:
        for stored in records[each.after.name].stored_wells:
            for well in each.after, *(part.well for part in each.parts):
                catalogue.rewrite_logs(project, stored, well)
