"""Move core against the logs, and suggest how far."""

from dataclasses import dataclass, replace

import numpy as np

from litho_core.geology.depth_match import match_by_shift
from litho_core.project import Project
from litho_core.project.changing import changing, set_preparation
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.edit_labels import describe_depths
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import NO_BASE, NO_TOP, Shift
from litho_core.wells.units import from_metres, to_metres


@dataclass(frozen=True, eq=False)
class ShiftMatch:
    """Shifts of the core as it was described, smallest first, and the share of the logs' variance explained at each."""

    metres: np.ndarray
    explained: np.ndarray

    @property
    def best(self) -> float:
        return float(self.metres[self.explained.argmax()])

    def describe(self, unit: str) -> str:
        return (
            f"The classes explain the logs best at {from_metres(self.best, unit):+.2f} {unit} from the depths as "
            f"described: {self.explained.max():.0%}, against {self.explained[0]:.0%} unshifted."
        )


def depth_range(top: float | None, base: float | None, unit: str) -> tuple[float, float]:
    """In metres, and open at an end that is not given."""
    return (
        NO_TOP if top is None else float(to_metres(top, unit)),
        NO_BASE if base is None else float(to_metres(base, unit)),
    )


def suggest_shift(snapshot: Snapshot, well: str, top: float = NO_TOP, base: float = NO_BASE) -> ShiftMatch:
    unshifted = snapshot.well(snapshot.find_well(well), replace(snapshot.preparation, shifts=()))
    core = unshifted.core.within(top, base)
    if len(core.classes) < 2 or not len(unshifted.logs):
        raise Refusal("A shift can be suggested only where there are logs, and core of two classes or more.")
    return ShiftMatch(*match_by_shift(unshifted, core, list(snapshot.inputs)))


def shift_core(project: Project, shift: Shift) -> None:
    """A shift counts from the depths as described, so it takes the place of an earlier one of the same core."""
    if not (np.isfinite(shift.metres) and shift.top < shift.base):
        raise Refusal("A shift needs a distance, and the base of its core run must lie below the top.")
    with changing(project) as now:
        shift = replace(shift, well=now.find_well(shift.well))
        if shift.well not in now.described:
            raise Refusal(f"{shift.well} has no core to shift.")
        others = [each for each in now.preparation.shifts if replace(each, metres=shift.metres) != shift]
        set_preparation(now, describe_shift(shift, now.depth_unit), shifts=(*others, shift))


def take_back_shift(project: Project, shift: Shift) -> None:
    with changing(project) as now:
        others = tuple(each for each in now.preparation.shifts if each != shift)
        set_preparation(now, f"Take back: {describe_shift(shift, now.depth_unit)}", shifts=others)


def describe_shift(shift: Shift, unit: str) -> str:
    where = shift.well + describe_depths(shift.top, shift.base, unit)
    return f"Shift the core by {from_metres(shift.metres, unit):+.2f} {unit} in {where}"
