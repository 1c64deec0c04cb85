"""Bring files into a project: all of them, or nothing."""

import uuid
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from litho_core.formats.interpret import Findings
from litho_core.project import Project, catalogue, class_registers, history, originals
from litho_core.project.changing import changing, set_preparation
from litho_core.project.results import ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.project.sweeping import sweep
from litho_core.tasks.change_calling import COSTS
from litho_core.tasks.plan_import import Plan, plan_import
from litho_core.tasks.read_uploads import Upload
from litho_core.wells import demo
from litho_core.wells.names import label_key
from litho_core.wells.problems import Dialogue, Unanswered

_MOST_FILES_NAMED = 3


@dataclass(frozen=True)
class ImportReport:
    """The wells that changed, and each (file, remark) on what was converted or left out."""

    wells: list[str]
    notes: list[tuple[str, str]]

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each remark once, with the files it is about."""
        files_by_note: dict[str, list[str]] = {}
        for source, note in self.notes:
            files_by_note.setdefault(note, []).append(source)
        return [(_listed(files), note) for note, files in files_by_note.items()]


def _listed(files: Sequence[str]) -> str:
    return ", ".join(files) if len(files) <= _MOST_FILES_NAMED else f"{files[0]} and {len(files) - 1} more"


IMPORT_REPORTS = ResultTable("import", ImportReport)


def import_files(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> ImportReport:
    return store(project, plan_import(project, uploads, answers))


def store(project: Project, plan: Plan) -> ImportReport:
    _require_answers(plan)
    with changing(project) as before:
        if before.revision != plan.revision:  # the project changed since the plan was made
            plan = plan_import(project, plan.uploads, plan.dialogue.answers)
            _require_answers(plan)
        if not before.entries:
            units = {found.depth_unit for found in plan.read} - {""}
            project.set_fact(history.FIRST_DEPTH_UNIT, "ft" if units == {"ft"} else "m")
        catalogue.add_label_sets(project, [each for found in plan.read for each in found.label_sets])
        changed = _store_wells(before, plan)
        for found in plan.read:
            _store_tables(project, found, plan.dialogue)
        _choose_label_set(project, plan)
        report = ImportReport(changed, list(dict.fromkeys(plan.dialogue.notes)))
        if project.revision != before.revision:
            IMPORT_REPORTS.put(project, uuid.uuid4().hex, report, ", ".join(each.name for each in plan.uploads))
    sweep(project)
    return report


def _require_answers(plan: Plan) -> None:
    if plan.dialogue.questions:
        raise Unanswered(plan.dialogue.questions)


def _store_wells(before: Snapshot, plan: Plan) -> list[str]:
    project = before.project
    with ThreadPoolExecutor(1) as pool:
        kept = pool.map(lambda upload: originals.keep(project, upload.name, upload.read()), plan.uploads)
        for name in plan.damaged:
            catalogue.rewrite_logs(project, before.stored[name], plan.wells[name])
        changed = catalogue.save(project, list(plan.wells.values()))
        list(kept)
    return list(dict.fromkeys([*changed, *plan.damaged]))


def _store_tables(project: Project, found: Findings, dialogue: Dialogue) -> None:
    if found.legend:
        chosen = dialogue.given("set", found.source)
        label_set = chosen or _set_with_codes(project, set(found.legend)) or found.legend_for
        _add_to_legend(project, label_set, found.legend)
        dialogue.note(found.source, f"A legend of {len(found.legend)} codes, for the label set {label_set}.")
    if found.costs:
        project.set_fact(COSTS, found.costs)
        dialogue.note(found.source, "A cost matrix. Switch it on under Predict to use it.")


def _add_to_legend(project: Project, label_set: str, names: Mapping[str, str]) -> None:
    before = catalogue.legend_of(project, label_set)
    legend = {**before, **names}
    if legend != before:
        catalogue.set_legend(project, label_set, legend)
        class_registers.save(project, label_set, class_registers.load(project, label_set).with_legend(legend))


def _set_with_codes(project: Project, codes: set[str]) -> str:
    """The label set that a legend explains best."""
    used: dict[str, set[str]] = {}
    for stored in catalogue.stored_wells(project).values():
        for name, beds in stored.without_logs().label_sets.items():
            used.setdefault(name, set()).update(map(label_key, beds.classes))
    likeness = {name: len(codes & own) / len(codes | own) for name, own in used.items() if codes & own}
    return max(likeness, key=likeness.__getitem__, default="")


def _choose_label_set(project: Project, plan: Plan) -> None:
    """Labels that the user pointed to become the active ones, and real labels always outrank the demo's."""
    now = Snapshot(project)
    for found in plan.read:
        if not found.label_sets or not found.label_sets[0].can_be_learnt:
            continue
        name = found.label_sets[0].name
        active = now.preparation.label_set
        if name == active:
            continue
        if found.label_was_named or active == demo.LABELS.name:
            set_preparation(now, f"Use the labels {name}", label_set=name)
            now = Snapshot(project)
        else:
            plan.dialogue.note(found.source, f"The labels are in the set {name}, but {active} stays the active one.")
