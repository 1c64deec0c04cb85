"""Give the wells that an import brings the rebuilt curves that the others have."""

from litho_core.project import Project, history
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.import_files import ImportReport
from litho_core.tasks.rebuild_curve import RebuildCurve, rebuilt_curves, wells_lacking_twin
from litho_core.wells.problems import Refusal
from litho_core.wells.wording import listed


def rebuilds_for_import(project: Project, report: ImportReport) -> list[RebuildCurve]:
    """The tasks to run, straight after the import."""
    step = history.last_step(project)
    if not report.wells or step not in history.changes_of_data(project):
        return []
    now = Snapshot(project)
    curves = rebuilt_curves(now)
    before = history.data_before(project, step).wells if curves else {}
    newly_logged = {name for name, record in before.items() if not (record and record.well.entry.rows)}
    wanting = {curve: sorted(newly_logged.intersection(wells_lacking_twin(now, curve))) for curve in curves}
    return [RebuildCurve(curve, tuple(wells), step) for curve, wells in wanting.items() if wells]


def rebuild_for_import(project: Project, report: ImportReport) -> list[str]:
    """Run them here, and return a remark on each. The import stands even if a curve cannot be rebuilt."""
    remarks = []
    for task in rebuilds_for_import(project, report):
        from litho_core.tasks.run_tasks import run_here  # it loads the models, which most imports do without

        try:
            run_here(project, task)
        except Refusal as refusal:
            remarks.append(f"{task.curve} could not be rebuilt in {listed(task.wells)}. {refusal}")
            continue
        lacking = wells_lacking_twin(Snapshot(project), task.curve)
        if done := [well for well in task.wells if well not in lacking]:
            remarks.append(f"{task.curve} is rebuilt in {listed(done)} too.")
        if others := [well for well in task.wells if well in lacking]:
            remarks.append(f"There are no curves to rebuild {task.curve} from in {listed(others)}.")
    return remarks
