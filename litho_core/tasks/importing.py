"""Bring files into a project: read them, ask what is ambiguous, then store all of it or nothing."""

import glob
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from litho_core.formats.files import read_file
from litho_core.formats.interpret import Findings
from litho_core.formats.label_columns import spellings
from litho_core.project import Project, catalogue, history
from litho_core.project.results import Shelf, digest
from litho_core.tasks.matching import Known, name_for
from litho_core.wells import demo, limits
from litho_core.wells.merge import merge
from litho_core.wells.names import label_key, well_key
from litho_core.wells.problems import Dialogue, Question, Refusal
from litho_core.wells.well import Well, no_logs


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes | Path

    def read(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        try:
            limits.require_within(self.content.stat().st_size, limits.FILE_BYTES, "bytes")
        except Refusal as refusal:
            raise Refusal(f"{self.name}: {refusal}") from refusal
        return self.content.read_bytes()


def uploads_at(paths: Iterable[Path]) -> list[Upload]:
    """Files, the files in folders, and wildcards, which Windows shells leave to the program."""
    named = [
        Path(each) for path in paths for each in ([] if path.exists() else sorted(glob.glob(str(path)))) or [str(path)]
    ]
    files = [each for path in named for each in (sorted(path.glob("[!.]*")) if path.is_dir() else [path])]
    return [Upload(path.name, path) for path in files if not path.is_dir()]


@dataclass(frozen=True)
class Report:
    """The wells that changed, and each (file, remark) on what was converted or left out."""

    wells: list[str]
    notes: list[tuple[str, str]]

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each remark once, with the files it is about."""
        sources: dict[str, list[str]] = {}
        for source, note in self.notes:
            sources.setdefault(note, []).append(source)
        return [
            (", ".join(own) if len(own) < 4 else f"{own[0]} and {len(own) - 1} more", n) for n, own in sources.items()
        ]


REPORTS = Shelf("import", Report)


class Unanswered(Refusal):
    def __init__(self, questions: Sequence[Question]) -> None:
        first = questions[0]
        flag = f"--{first.key} " if first.key in ("depth-unit", "label", "well") else f"--answer {first.key}="
        options = "|".join(first.options[:8]) + ("|..." if len(first.options) > 8 else "")
        more = f" ({len(questions) - 1} more to answer)" if len(questions) > 1 else ""
        super().__init__(f"{first.source}: {first.text} Answer with {flag}{options}{more}")


@dataclass
class Plan:
    """What an import would store. `read` is each file's part, and `wells` the wells after merging."""

    uploads: Sequence[Upload]
    dialogue: Dialogue
    revision: str
    read: list[Findings] = field(default_factory=list)
    wells: dict[str, Well] = field(default_factory=dict)


def plan_import(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> Plan:
    plan = Plan(uploads, Dialogue(answers), project.revision)
    aliases = catalogue.own_aliases(project)
    dialogues = [Dialogue(answers) for _ in uploads]
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for found in pool.map(lambda each, own: read_file(each.name, each.read(), own, aliases), uploads, dialogues):
            plan.read += found
    for own in dialogues:
        plan.dialogue.questions += own.questions
        plan.dialogue.notes += own.notes
    if "label" in answers and not any(found.label_was_named for found in plan.read):
        raise Refusal(f"No file has a column or curve named {answers['label']} to take labels from.")
    _merge_wells(project, plan)
    return plan


def _merge_wells(project: Project, plan: Plan) -> None:
    entries = catalogue.entries(project)
    known = {e.name: Known(e.name, e.uwi, e.other_names, e.rows > 0) for e in entries}
    stored = set(known)
    arriving = {each.name for found in plan.read for each in found.label_sets}
    unchecked = {each.name for found in plan.read for each in found.label_sets if each.source == "notes"}
    spelling = _spellings(project, plan, arriving - unchecked)
    parts = [(found, index) for found in plan.read for index in range(len(found.wells))]
    if "well" in plan.dialogue.answers and len({well_key(found.wells[index].name) for found, index in parts}) == 1:
        for found in plan.read:  # the user's name for the only well outranks the files'
            found.named = False
    # Logs come first, so that core can look for them.
    for found, index in sorted(parts, key=lambda part: (part[0].wells[part[1]].logs.empty, part[0].by_bed)):
        well = found.wells[index]
        if well.logs.empty and index == 0:
            _mark_described(known, entries, found, plan.dialogue)
        name = name_for(well, found, list(known.values()), plan.dialogue)
        sets = {
            each: beds if each in unchecked else beds.renamed(lambda label: spelling[label_key(label)])
            for each, beds in well.label_sets.items()
        }
        found.wells[index] = well = replace(well, name=name, label_sets=sets)
        before = plan.wells.get(name) or (catalogue.load(project, name, legend=False) if name in stored else Well(name))
        if (
            found.by_bed
            and len(well.logs)
            and before.logs.loc[well.depth[0] : well.depth[-1]].shape[0] > 2 * len(well.logs)
        ):
            plan.dialogue.note(found.source, f"Left out: the readings by bed, since {name} has finer logs there.")
            well = replace(well, logs=no_logs(), curves={})
        after = plan.wells[name] = merge(before, well, found.source, plan.dialogue, unchecked)
        with_logs = len(well.logs) > 0 or (name in known and known[name].arriving)
        known[name] = Known(name, after.uwi, after.other_names, len(after.logs) > 0, with_logs, well.logs.empty)


def _mark_described(
    known: dict[str, Known], entries: list[catalogue.Entry], found: Findings, dialogue: Dialogue
) -> None:
    """A name that matches no well is worth a question only while some well still lacks what this file brings."""
    sets = {each.name for each in found.label_sets}
    having = {entry.name for entry in entries if (sets & set(entry.label_sets) if sets else entry.tops)}
    quiet = Dialogue(dialogue.answers)
    having |= {name_for(well, found, list(known.values()), quiet) for well in found.wells if found.named}
    for each in known.values():
        each.described = each.name in having


def _spellings(project: Project, plan: Plan, sets: set[str]) -> dict[str, str]:
    """A class keeps the spelling it already has in the project."""
    arriving = [well for found in plan.read for well in found.wells]
    having = [entry.name for entry in catalogue.entries(project) if sets & set(entry.label_sets)]
    stored = (catalogue.load(project, name, logs=False, legend=False) for name in having)
    new, old = (
        spellings(
            label for well in wells for name in sets & well.label_sets.keys() for label in well.label_sets[name].classes
        )
        for wells in (arriving, stored)
    )
    return new | old


def store(project: Project, plan: Plan) -> Report:
    if plan.dialogue.questions:
        raise Unanswered(plan.dialogue.questions)
    with project.transaction():
        if project.revision != plan.revision:  # the project changed since the plan was made
            return store(project, plan_import(project, plan.uploads, plan.dialogue.answers))
        if not catalogue.entries(project):
            project.set_fact("first depth unit", "ft" if {f.depth_unit for f in plan.read} - {""} == {"ft"} else "m")
        catalogue.add_label_sets(project, [each for found in plan.read for each in found.label_sets])
        with ThreadPoolExecutor(1) as pool:
            originals = pool.map(lambda each: catalogue.keep_original(project, each.name, each.read()), plan.uploads)
            changed = catalogue.save(project, list(plan.wells.values()))
            list(originals)
        for found in plan.read:
            _store_extras(project, found, plan)
        report = Report(changed, list(dict.fromkeys(plan.dialogue.notes)))
        if project.revision != plan.revision:
            REPORTS.put(project, digest(time.time_ns()), ", ".join(each.name for each in plan.uploads), "", report)
    project.sweep()
    return report


def _store_extras(project: Project, found: Findings, plan: Plan) -> None:
    if found.legend:
        label_set = (
            plan.dialogue.given("set", found.source) or _set_with_codes(project, set(found.legend)) or found.legend_for
        )
        catalogue.add_legend(project, label_set, found.legend)
        plan.dialogue.note(found.source, f"A legend of {len(found.legend)} codes, for the label set {label_set}.")
    if found.costs:
        project.set_fact("costs", found.costs)
        plan.dialogue.note(found.source, "A cost matrix. Switch it on under Predict to use it.")
    if found.label_sets and found.label_sets[0].source not in ("model", "notes"):
        name, active = found.label_sets[0].name, history.settings(project).preparation.label_set
        if found.label_was_named or active == demo.LABELS.name:  # real labels always outrank the demo's
            history.set_preparation(project, f"Use the labels {name}", label_set=name)
        elif name != active:
            plan.dialogue.note(found.source, f"The labels are in the set {name}, but {active} stays the active one.")


def _set_with_codes(project: Project, codes: set[str]) -> str:
    """The label set that a legend explains best."""
    used: dict[str, set[str]] = {}
    for entry in catalogue.entries(project):
        for name, beds in catalogue.load(project, entry.name, logs=False, legend=False).label_sets.items():
            used.setdefault(name, set()).update(map(label_key, beds.classes))
    likeness = {name: len(codes & own) / len(codes | own) for name, own in used.items() if codes & own}
    return max(likeness, key=likeness.__getitem__, default="")


def import_files(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> Report:
    return store(project, plan_import(project, uploads, answers))


def add_demo(project: Project, field: str) -> None:
    with project.transaction():
        if catalogue.entries(project):
            raise Refusal("A demo field goes into an empty project only, so that it never mixes with real wells.")
        catalogue.add_label_sets(project, [demo.LABELS])
        catalogue.save(project, demo.demo_field(field))
