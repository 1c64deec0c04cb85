"""The project's wells, label sets and legends."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import msgspec

from litho_core.project.database import Project
from litho_core.project.files import atomically
from litho_core.project.stored_well import StoredWell, WellEntry, entry_of, labels_as_json, logs_as_parquet
from litho_core.wells.intervals import Intervals
from litho_core.wells.well import LabelSet, Well

_WRITERS = 4


def stored_wells(project: Project) -> dict[str, StoredWell]:
    """In order of name."""
    rows = project.query("SELECT name, entry, file, labels FROM wells ORDER BY name")
    return {
        name: StoredWell(msgspec.json.decode(entry, type=WellEntry), file, msgspec.Raw(labels))
        for name, entry, file, labels in rows
    }


def save(project: Project, wells: Sequence[Well]) -> list[str]:
    """Store wells whole, and return the names of those that changed."""

    def write_if_changed(well: Well) -> StoredWell | None:
        entry = entry_of(well)
        if well.name in before and before[well.name].entry.digests == entry.digests:
            return None
        file = project.add_file(logs_as_parquet(well), ".parquet") if entry.rows else None
        return StoredWell(entry, file, msgspec.Raw(labels_as_json(well)))

    with project.transaction(), ThreadPoolExecutor(_WRITERS) as pool:
        before = stored_wells(project)
        changed = [each for each in pool.map(write_if_changed, wells) if each]
        for each in changed:
            delete(project, each.entry.name)
            row = each.entry.name, each.file, msgspec.json.encode(each.entry), bytes(each.labels)
            project.execute("INSERT INTO wells VALUES (?, ?, ?, ?)", *row)
    return [each.entry.name for each in changed]


def delete(project: Project, name: str) -> None:
    with project.transaction():
        for (file,) in project.execute("DELETE FROM wells WHERE name = ? RETURNING file", name):
            if file and project.path(file).exists():
                with suppress(OSError):
                    project.path(file).touch()  # the sweep's grace counts from now
        project.touch()


def rewrite_logs(project: Project, stored: StoredWell, well: Well) -> bool:
    """Write a damaged file again, if this well has just the readings that it had. Returns whether it has."""
    if not stored.file or not stored.has_logs_of(well):
        return False
    with project.transaction(), atomically(project.path(stored.file)) as file:
        file.write(logs_as_parquet(well))
        project.touch()
    return True


def label_sets(project: Project, wells: Mapping[str, StoredWell]) -> dict[str, LabelSet]:
    """The sets that any of these wells has, oldest first."""
    in_use = {name for well in wells.values() for name in well.entry.label_sets}
    return {each.name: each for each in project.fact("label sets", list[LabelSet], []) if each.name in in_use}


def add_label_sets(project: Project, added: Sequence[LabelSet]) -> None:
    with project.transaction():
        known = {each.name: each for each in project.fact("label sets", list[LabelSet], [])}
        known |= {each.name: each for each in added if each.name not in known}
        project.set_fact("label sets", list(known.values()))


def replace_label_set(project: Project, label_set: LabelSet, beds: Mapping[str, Intervals]) -> None:
    """Give the set these intervals and no others."""
    with project.transaction():
        add_label_sets(project, [label_set])
        changed = []
        for name, stored in stored_wells(project).items():
            if name in beds or label_set.name in stored.entry.label_sets:
                well = stored.load(project)
                sets = well.label_sets | {label_set.name: beds.get(name, Intervals())}
                changed.append(replace(well, label_sets={each: own for each, own in sets.items() if len(own)}))
        save(project, changed)


def legend_of(project: Project, label_set: str) -> dict[str, str]:
    """The name of each code."""
    return project.fact(f"legend of {label_set}", dict[str, str], {})


def set_legend(project: Project, label_set: str, legend: Mapping[str, str]) -> None:
    with project.transaction():
        project.set_fact(f"legend of {label_set}", legend)
        project.touch()
