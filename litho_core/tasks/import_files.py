"""Bring files into a project: all of them, or nothing."""

import uuid
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from litho_core.project import Project, catalogue, history, originals
from litho_core.project.changing import changing_data, set_preparation
from litho_core.project.results import ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.project.sweeping import sweep
from litho_core.tasks.plan_import import Plan, plan_import
from litho_core.tasks.read_uploads import Upload
from litho_core.tasks.reassemble import store_wells
from litho_core.tasks.replace_references import store_references
from litho_core.wells import demo
from litho_core.wells.problems import Unanswered
from litho_core.wells.wording import listed

_MOST_FILES_NAMED = 2


@dataclass(frozen=True)
class ImportReport:
    """The wells that changed, and each (file, remark) on what was converted or left out."""

    wells: list[str]
    notes: list[tuple[str, str]]
    has_changed: bool = True

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each remark once, with the files it is about."""
        files_by_note: dict[str, list[str]] = {}
        for source, note in self.notes:
            files_by_note.setdefault(note, []).append(source)
        return [(listed(files), note) for note, files in files_by_note.items()]

    @property
    def lapses(self) -> list[str]:
        """The remarks that are about the project's own data and settings, and not about a file."""
        return [note for source, note in self.notes if not source]


IMPORT_REPORTS = ResultTable("import", ImportReport)


def import_files(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> ImportReport:
    return store(project, plan_import(project, uploads, answers))


def store(project: Project, plan: Plan) -> ImportReport:
    _require_answers(plan)
    uploads = [each.upload for each in plan.uploads]
    files = listed([upload.name for upload in uploads])
    description = f"Import {files}" if len(uploads) <= _MOST_FILES_NAMED else f"Import {len(uploads)} files"
    with changing_data(project, description) as before:
        if before.revision != plan.revision:  # the project changed since the plan was made
            plan = plan_import(project, uploads, plan.dialogue.answers)
            _require_answers(plan)
        if not before.entries:
            project.set_fact(history.FIRST_DEPTH_UNIT, plan.dialogue.depth_unit)
        catalogue.add_label_sets(project, [each for found in plan.read for each in found.label_sets])
        changed = _store_wells(before, plan)
        store_references(before, plan.references, plan.dialogue)
        _choose_label_set(project, plan)
        report = ImportReport(changed, list(dict.fromkeys(plan.dialogue.notes)), project.revision != before.revision)
        if report.has_changed:
            IMPORT_REPORTS.put(project, uuid.uuid4().hex, report, files)
    if any(each.before.was_damaged for each in plan.wells):
        history.make_final(project, history.last_step(project))  # there is no going back to damaged logs
    sweep(project)
    return report


def _require_answers(plan: Plan) -> None:
    if plan.dialogue.questions:
        raise Unanswered(plan.dialogue.questions)


def _store_wells(before: Snapshot, plan: Plan) -> list[str]:
    with ThreadPoolExecutor(1) as pool:
        kept = pool.map(lambda each: originals.keep(before.project, each.kept, each.upload.read()), plan.uploads)
        changed = store_wells(before, plan.wells, plan.preparation)
        list(kept)
    return changed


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
        if found.named_label or active == demo.LABELS.name:
            set_preparation(now, f"Use the labels {name}", label_set=name)
            now = Snapshot(project)
        else:
            plan.dialogue.note(found.source, f"The labels are in the set {name}, but {active} stays the active one.")
