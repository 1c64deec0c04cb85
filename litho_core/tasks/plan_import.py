"""Read files and work out what importing them would store, and what must be asked first. Nothing is changed."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from litho_core.formats.files import read_file
from litho_core.formats.interpret import Findings
from litho_core.formats.label_columns import spellings
from litho_core.project import Project, aliases
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.match_wells import Known, name_for
from litho_core.tasks.read_uploads import Upload
from litho_core.wells.merge import merge
from litho_core.wells.names import label_key, well_key
from litho_core.wells.problems import Damage, Dialogue, Refusal
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well, no_logs

_MOST_READERS = 4


@dataclass
class Plan:
    """`read` is each file's part, and `wells` the wells after merging. `damaged` wells get new logs."""

    uploads: Sequence[Upload]
    dialogue: Dialogue
    revision: str
    read: list[Findings] = field(default_factory=list)
    wells: dict[str, Well] = field(default_factory=dict)
    damaged: list[str] = field(default_factory=list)


def plan_import(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> Plan:
    snapshot = Snapshot(project)
    plan = Plan(uploads, Dialogue(answers), snapshot.revision)
    own_aliases = aliases.own_aliases(project)

    def read(upload: Upload) -> tuple[list[Findings], Dialogue]:
        dialogue = Dialogue(answers)  # each file has its own, so that the questions come in the files' order
        return read_file(upload.name, upload.read(), dialogue, own_aliases), dialogue

    with ThreadPoolExecutor(min(_MOST_READERS, os.cpu_count() or 1)) as pool:
        for found, dialogue in pool.map(read, uploads):
            plan.read += found
            plan.dialogue.questions += dialogue.questions
            plan.dialogue.notes += dialogue.notes
    if plan.read and all(found.passed_over for found in plan.read):
        raise Refusal(f"{plan.read[0].source}: {plan.read[0].passed_over}")
    if "label" in answers and not any(found.label_was_named for found in plan.read):
        raise Refusal(f"No file has a column or curve named {answers['label']} to take labels from.")
    _merge_wells(snapshot, plan)
    return plan


def _merge_wells(snapshot: Snapshot, plan: Plan) -> None:
    known = {
        name: Known(name, entry.uwi, entry.other_names, entry.rows > 0) for name, entry in snapshot.entries.items()
    }
    label_sets = [each for found in plan.read for each in found.label_sets]
    unchecked = {each.name for each in label_sets if each.source == "notes"}
    spelling = _spellings(snapshot, plan, {each.name for each in label_sets} - unchecked)
    parts = [(found, index) for found in plan.read for index in range(len(found.wells))]
    is_one_well = len({well_key(found.wells[index].name) for found, index in parts}) == 1
    if is_one_well and "well" in plan.dialogue.answers:
        for found in plan.read:  # the user's name for the only well outranks the files'
            found.named = False
    # Logs come first, so that core can look for them.
    parts.sort(key=lambda part: (part[0].wells[part[1]].logs.empty, part[0].by_bed))
    for found, index in parts:
        well = found.wells[index]
        if well.logs.empty and index == 0:
            _mark_described(known, snapshot, found, plan.dialogue)
        name = name_for(well, found, list(known.values()), plan.dialogue)
        well = _respelled(replace(well, name=name), spelling, unchecked)
        found.wells[index] = well
        before = plan.wells.get(name) or _as_stored(snapshot, well, found.source, plan)
        if found.by_bed and _has_finer_logs(before, well):
            plan.dialogue.note(found.source, f"Left out: the readings by bed, since {name} has finer logs there.")
            well = replace(well, logs=no_logs(), curves={})
        after = merge(before, well, found.source, plan.dialogue, unchecked)
        plan.wells[name] = after
        logs_are_arriving = len(well.logs) > 0 or (name in known and known[name].arriving)
        known[name] = Known(name, after.uwi, after.other_names, len(after.logs) > 0, logs_are_arriving, well.logs.empty)


def _as_stored(snapshot: Snapshot, arriving: Well, source: str, plan: Plan) -> Well:
    """Logs that arrive take the place of damaged ones, and the well keeps its labels and tops."""
    name = arriving.name
    if name not in snapshot.stored:
        return Well(name)
    try:
        return snapshot.imported(name)
    except Damage:
        if arriving.logs.empty:
            raise
    plan.damaged.append(name)
    plan.dialogue.note(source, f"The stored logs of {name} were damaged, and these take their place.")
    return replace(snapshot.stored[name].without_logs(), curves={})


def _has_finer_logs(stored: Well, by_bed: Well) -> bool:
    if by_bed.logs.empty:
        return False
    samples_there = len(stored.logs.loc[by_bed.depth[0] : by_bed.depth[-1]])
    return samples_there > 2 * len(by_bed.logs)


def _mark_described(known: dict[str, Known], snapshot: Snapshot, found: Findings, dialogue: Dialogue) -> None:
    """A name that matches no well is worth a question only while some well still lacks what this file brings."""
    sets = {each.name for each in found.label_sets}
    if sets:
        having = {name for name, entry in snapshot.entries.items() if sets & set(entry.label_sets)}
    else:
        having = {name for name, entry in snapshot.entries.items() if entry.tops}
    if found.named:
        unheard = Dialogue(dialogue.answers)
        having |= {name_for(well, found, list(known.values()), unheard) for well in found.wells}
    for each in known.values():
        each.described = each.name in having


def _spellings(snapshot: Snapshot, plan: Plan, sets: set[str]) -> dict[str, str]:
    """A class keeps the spelling it already has in the project."""

    def labels(wells: Iterable[Well]) -> list[str]:
        return [
            label for well in wells for name in sets & well.label_sets.keys() for label in well.label_sets[name].classes
        ]

    arriving = labels(well for found in plan.read for well in found.wells)
    stored = labels(well.without_logs() for well in snapshot.stored.values() if sets & set(well.entry.label_sets))
    return spellings(arriving) | spellings(stored)


def _respelled(well: Well, spelling: Mapping[str, str], unchecked: Collection[str]) -> Well:
    sets = dict(well.label_sets)
    for name in sets.keys() - set(unchecked):
        sets[name] = sets[name].renamed(lambda label: spelling[label_key(label)])
    return replace(well, label_sets=sets)


def understood(read: Sequence[Findings]) -> pd.DataFrame:
    """What each file of an import was found to hold, well by well."""
    rows = []
    for found in read:
        if found.legend:
            rows.append((found.source, "", f"a legend of {len(found.legend)} codes", "", ""))
        if found.costs:
            rows.append((found.source, "", "a cost matrix", "", ""))
        for well in found.wells:
            curves = " ".join(name for name, curve in well.curves.items() if not curve.left_out)
            rows.append((found.source, well.name, _contents(well), _depths(well, found.depth_unit), curves))
    return pd.DataFrame(rows, columns=["File", "Well", "Holds", "Depths", "Input curves"])


def _contents(well: Well) -> str:
    parts = []
    if len(well.logs):
        parts.append(f"{len(well.logs):,} samples")
    for name, beds in well.label_sets.items():
        parts.append(f"{len(beds):,} intervals of {name} in {len(beds.classes)} classes")
    if well.tops:
        parts.append(f"{len(well.tops)} tops")
    if well.survey:
        parts.append("a survey")
    return ", ".join(parts)


def _depths(well: Well, unit: str) -> str:
    bed_ends = [np.r_[beds.top, beds.base] for beds in well.label_sets.values()]
    depths = from_metres(np.concatenate([well.depth, [depth for _, depth in well.tops], *bed_ends]), unit)
    return f"{depths.min():.1f} to {depths.max():.1f} {unit}" if len(depths) else ""
