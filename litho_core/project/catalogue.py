"""The project's wells, label sets and legends."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec

from litho_core.project import class_registers
from litho_core.project.database import Project
from litho_core.project.files import atomically
from litho_core.project.stored_well import StoredPart, StoredWell, WellEntry, WellWriter, logs_as_parquet
from litho_core.wells.intervals import Intervals
from litho_core.wells.sources import Part
from litho_core.wells.well import LabelSet, Well

_WRITERS = 4
_LEGEND = "legend of "


@dataclass(frozen=True)
class WellRecord:
    """A well with the parts that it is assembled from. It has none if they were never recorded."""

    well: StoredWell
    parts: tuple[StoredPart, ...] = ()

    @property
    def stored_wells(self) -> list[StoredWell]:
        return [self.well, *(part.well for part in self.parts)]

    @property
    def files(self) -> list[str]:
        return sorted({each.file for each in self.stored_wells if each.file})


def stored_wells(project: Project) -> dict[str, StoredWell]:
    """In order of name."""
    rows = project.query("SELECT name, entry, file, labels FROM wells ORDER BY name")
    return {
        name: StoredWell(msgspec.json.decode(entry, type=WellEntry), file, msgspec.Raw(labels))
        for name, entry, file, labels in rows
    }


def records(project: Project) -> dict[str, WellRecord]:
    with project.reading():
        parts = dict(project.query("SELECT name, parts FROM wells"))
        return {
            name: WellRecord(well, msgspec.json.decode(parts[name] or b"[]", type=tuple[StoredPart, ...]))
            for name, well in stored_wells(project).items()
        }


def save(project: Project, wells: Sequence[Well], parts: Mapping[str, Sequence[Part]] | None = None) -> list[str]:
    """Store wells whole, and return the names of those that changed. Without `parts`, each keeps those it has."""

    def written(well: Well) -> WellRecord:
        old = before.get(well.name)
        writer = WellWriter(project, old.stored_wells if old else [])
        if parts is None:
            return WellRecord(writer.write(well), old.parts if old else ())
        stored_parts = tuple(StoredPart(part.origin, writer.write(part.well)) for part in parts[well.name])
        return WellRecord(writer.write(well), stored_parts)

    with project.transaction(), ThreadPoolExecutor(_WRITERS) as pool:
        before = records(project)
        changed = []
        for well, record in zip(wells, pool.map(written, wells), strict=True):
            old = before.get(well.name)
            if record != old:
                put(project, record)
            if not old or record.well.entry != old.well.entry:
                changed.append(well.name)
    return changed


def put(project: Project, record: WellRecord) -> None:
    well = record.well
    row = (
        well.entry.name,
        well.file,
        msgspec.json.encode(well.entry),
        bytes(well.labels),
        msgspec.json.encode(record.parts),
        msgspec.json.encode(record.files).decode(),
    )
    with project.transaction():
        delete(project, well.entry.name)
        project.execute("INSERT INTO wells VALUES (?, ?, ?, ?, ?, ?)", *row)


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


def set_label_sets(project: Project, known: Sequence[LabelSet]) -> None:
    project.set_fact("label sets", known)


def add_label_sets(project: Project, added: Sequence[LabelSet]) -> None:
    with project.transaction():
        known = label_sets(project, stored_wells(project))
        known |= {each.name: each for each in added if each.name not in known}
        set_label_sets(project, list(known.values()))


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
    return project.fact(_LEGEND + label_set, dict[str, str], {})


def legends(project: Project) -> dict[str, dict[str, str]]:
    rows = project.query("SELECT name FROM facts WHERE name GLOB ?", f"{_LEGEND}*")
    label_sets = [name.removeprefix(_LEGEND) for (name,) in rows]
    return {name: legend_of(project, name) for name in label_sets}


def set_legend(project: Project, label_set: str, legend: Mapping[str, str]) -> None:
    """The classes take the legend's names. One whose code it no longer explains goes by that code again."""
    with project.transaction():
        before = legend_of(project, label_set)
        if legend == before:
            return
        names = {**{code: code for code in before}, **legend}
        class_registers.save(project, label_set, class_registers.load(project, label_set).with_legend(names))
        project.set_fact(_LEGEND + label_set, legend)
        project.touch()


def costs(project: Project) -> dict[str, dict[str, float]]:
    """The imported cost matrix, by the true class and then the called one."""
    return project.fact("costs", dict[str, dict[str, float]], {})


def set_costs(project: Project, matrix: Mapping[str, Mapping[str, float]]) -> None:
    with project.transaction():
        if matrix != costs(project):
            project.set_fact("costs", matrix)
            project.touch()
