"""Store a synthetic twin of a curve in every well."""

from dataclasses import replace

import pandas as pd

from litho_core.learn.unlabelled.regression import rebuild
from litho_core.models.progress import Progress
from litho_core.models.recipes import known_curves
from litho_core.project import catalogue
from litho_core.project.changing import changing_data
from litho_core.project.results import ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.check_curves import honest_inputs
from litho_core.tasks.task import Task
from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.prepare_curves import synthetic_name
from litho_core.wells.twins import with_twins_marked

REBUILDS = ResultTable("rebuild", dict[str, float])  # the error in each held-out well, by the curve's name


class RebuildCurve(Task[pd.DataFrame]):
    curve: str

    title = "Rebuilding a curve"

    def run(self, snapshot: Snapshot, progress: Progress) -> pd.DataFrame:
        as_measured = replace(snapshot.preparation, filled=(), derived=(), normalised={})
        measured = Snapshot(snapshot.project, replace(snapshot.settings, preparation=as_measured))
        (curve,) = known_curves(measured, [self.curve])
        wells = with_twins_marked(list(measured.wells(measured.logged)))
        progress(0.1, f"Rebuilding {curve}")
        rebuilt = rebuild(wells, curve, [name for name in honest_inputs(measured) if name != curve])
        series = {well.name: pd.Series(rebuilt.values[well.name], well.logs.index).round(5) for well in wells}

        name = synthetic_name(curve)
        about = replace(measured.curves[curve], mnemonic=name, description=f"Synthetic {curve}", left_out=SYNTHETIC)
        with changing_data(snapshot.project, f"Rebuild {curve}") as now:
            having = [now.imported(well) for well in now.logged if well in series and series[well].notna().any()]
            changed = [
                replace(well, logs=well.logs.assign(**{name: series[well.name]}), curves=well.curves | {name: about})
                for well in having
            ]
            catalogue.save(now.project, changed)
            REBUILDS.put(now.project, curve, rebuilt.errors, name=curve)
        return error_table(rebuilt.errors)


def error_table(errors: dict[str, float]) -> pd.DataFrame:
    return pd.DataFrame(errors.items(), columns=["Held-out well", "RMS error"])
