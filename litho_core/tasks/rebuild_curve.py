"""Store a synthetic twin of a curve in every well."""

from contextlib import AbstractContextManager
from dataclasses import replace

import pandas as pd

from litho_core.models.progress import Progress
from litho_core.project import Project, catalogue, history
from litho_core.project.changing import changing, changing_data
from litho_core.project.results import ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task
from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.prepare_curves import synthetic_name
from litho_core.wells.twins import with_twins_marked
from litho_core.wells.wording import listed

REBUILDS = ResultTable("rebuild", dict[str, float])  # the error in each held-out well, by the curve's name


class RebuildCurve(Task[pd.DataFrame]):
    """With `wells`, only in those: the others keep the twin that they have, and so no model goes out of date for it.

    `import_step` is the step of the history that brought those wells. If it is still the last, this becomes part of it.
    """

    curve: str
    wells: tuple[str, ...] = ()
    import_step: int = 0

    title = "Rebuilding a curve"

    def run(self, snapshot: Snapshot, progress: Progress) -> pd.DataFrame:
        # Every import of files asks what has been rebuilt, and must not wait for these.
        from litho_core.learn.unlabelled.regression import rebuild
        from litho_core.models.recipes import known_curves
        from litho_core.tasks.check_curves import honest_inputs

        as_measured = replace(snapshot.preparation, filled=(), derived=(), normalised={})
        measured = Snapshot(snapshot.project, replace(snapshot.settings, preparation=as_measured))
        (curve,) = known_curves(measured, [self.curve])
        wells = with_twins_marked(list(measured.wells(measured.logged)))
        progress(0.1, f"Rebuilding {curve}")
        rebuilt = rebuild(wells, curve, [name for name in honest_inputs(measured) if name != curve])
        wanted = [well for well in wells if not self.wells or well.name in self.wells]
        series = {well.name: pd.Series(rebuilt.values[well.name], well.logs.index).round(5) for well in wanted}

        name = synthetic_name(curve)
        about = replace(measured.curves[curve], mnemonic=name, description=f"Synthetic {curve}", left_out=SYNTHETIC)
        with snapshot.project.transaction(), self._change(snapshot.project, curve) as now:
            having = [now.imported(well) for well in now.logged if well in series and series[well].notna().any()]
            changed = [
                replace(well, logs=well.logs.assign(**{name: series[well.name]}), curves=well.curves | {name: about})
                for well in having
            ]
            catalogue.save(now.project, changed)
            if not self.wells:
                REBUILDS.put(now.project, curve, rebuilt.errors, name=curve)
        return error_table(rebuilt.errors)

    def _change(self, project: Project, curve: str) -> AbstractContextManager[Snapshot]:
        if self.import_step == history.last_step(project) != 0:
            return changing(project)
        return changing_data(project, f"Rebuild {curve} in {listed(self.wells)}" if self.wells else f"Rebuild {curve}")


def rebuilt_curves(snapshot: Snapshot) -> list[str]:
    """The curves that have a synthetic twin in some well."""
    twins = {name for name, curve in snapshot.curves.items() if curve.left_out == SYNTHETIC}
    return [name for name in snapshot.curves if synthetic_name(name) in twins]


def wells_lacking_twin(snapshot: Snapshot, curve: str) -> tuple[str, ...]:
    return tuple(well for well in snapshot.logged if synthetic_name(curve) not in snapshot.entries[well].curves)


def error_table(errors: dict[str, float]) -> pd.DataFrame:
    return pd.DataFrame(errors.items(), columns=["Held-out well", "RMS error"])
