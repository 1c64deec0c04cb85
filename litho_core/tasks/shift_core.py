"""Move core against the logs, and suggest how far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.geology.depth_match import match_by_shift
from litho_core.project import Project
from litho_core.project.changing import changing, set_preparation
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.edit_labels import describe_depths
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepare import core_by_shift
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


def described_core(snapshot: Snapshot, well: str) -> Intervals:
    return snapshot.stored[well].without_logs().label_sets.get(snapshot.preparation.label_set, Intervals())


def shift_core(project: Project, shift: Shift) -> list[str]:
    """A shift counts from the depths as described, so it takes the place of any earlier one of the same core.

    Returns what `overlaps` has to say of it.
    """
    with changing(project) as now:
        shift = checked(now, shift)
        set_preparation(now, describe_shift(shift, now.depth_unit), shifts=shifts_with(now, shift))
        return overlaps(now, shift)


def checked(snapshot: Snapshot, shift: Shift) -> Shift:
    """The shift, with its well as the project spells it."""
    if not (np.isfinite(shift.metres) and shift.top < shift.base):
        raise Refusal("A shift needs a distance, and the base of its core run must lie below the top.")
    well = snapshot.find_well(shift.well)
    if not len(described_core(snapshot, well).within(shift.top, shift.base)):
        raise Refusal(f"{well}{describe_depths(shift.top, shift.base, snapshot.depth_unit)} has no core to shift.")
    return replace(shift, well=well)


def shifts_with(snapshot: Snapshot, shift: Shift) -> tuple[Shift, ...]:
    """The project's shifts once this one is made. A shift by nothing is kept only to hold core back from another."""
    shifts = _in_force(snapshot, (*snapshot.preparation.shifts, shift))
    meets_another = any(_share_depths(each, shift) for each in shifts[:-1])
    return shifts if shift.metres or meets_another else shifts[:-1]


def shifts_in_force(snapshot: Snapshot) -> tuple[Shift, ...]:
    return _in_force(snapshot, snapshot.preparation.shifts)


def _in_force(snapshot: Snapshot, shifts: Sequence[Shift]) -> tuple[Shift, ...]:
    """Without those that have lost all their core to later ones."""
    kept = []
    for number, shift in enumerate(shifts):
        own = described_core(snapshot, shift.well).within(shift.top, shift.base)
        _, left = core_by_shift(own, shift.well, shifts[number + 1 :])
        is_for_other_labels = not len(own)
        if len(left) or is_for_other_labels:
            kept.append(shift)
    return tuple(kept)


def _share_depths(one: Shift, other: Shift) -> bool:
    return one.well == other.well and max(one.top, other.top) < min(one.base, other.base)


def distance_in_force(snapshot: Snapshot, well: str, top: float, base: float) -> float | None:
    """How far this run is moved now, in metres: by a shift of its own, or by one that takes in all of it."""
    for shift in shifts_in_force(snapshot):
        if (shift.well, shift.top, shift.base) == (well, top, base):
            return shift.metres
    run = described_core(snapshot, well).within(top, base)
    taken, staying = core_by_shift(run, well, snapshot.preparation.shifts)
    distances = {shift.metres for shift, beds in taken.items() if len(beds)}
    return distances.pop() if len(distances) == 1 and not len(staying) else None


def overlaps(snapshot: Snapshot, shift: Shift) -> list[str]:
    """A sentence on each other run whose shift this one would replace, and on any core that would then be covered."""
    unit = snapshot.depth_unit
    after = shifts_with(snapshot, shift)
    remarks = []
    for other in shifts_in_force(snapshot):
        if _share_depths(other, shift) and (other.top, other.base) != (shift.top, shift.base):
            extent = "part of " if other in after else ""
            remarks.append(f"This takes the place of {extent}an earlier shift: {describe_shift(other, unit)}.")
    return remarks + covered_core(snapshot, shift.well, after)


def covered_core(snapshot: Snapshot, well: str, shifts: Sequence[Shift]) -> list[str]:
    """A sentence on each place where these shifts move one core run onto another, whose beds are lost there."""
    unit = snapshot.depth_unit
    taken, staying = core_by_shift(described_core(snapshot, well), well, shifts)
    runs = [*(beds.shifted(shift.metres) for shift, beds in taken.items()), staying]
    above = Intervals()
    covered = Intervals()
    for run in runs:
        covered += run.clipped_to(above)
        above = run.overlaid(above)
    places, _ = covered.renamed(lambda _: "covered").flattened()
    return [
        f"One core run covers {from_metres(base - top, unit):.2f} {unit} of another in "
        f"{well}{describe_depths(top, base, unit)}. The run that was shifted last counts there."
        for top, base, _ in places.merged()
    ]


def take_back_shift(project: Project, shift: Shift) -> None:
    with changing(project) as now:
        others = tuple(each for each in shifts_in_force(now) if each != shift)
        set_preparation(now, f"Take back: {describe_shift(shift, now.depth_unit)}", shifts=others)


def describe_shift(shift: Shift, unit: str) -> str:
    where = shift.well + describe_depths(shift.top, shift.base, unit)
    return f"Shift the core by {from_metres(shift.metres, unit):+.2f} {unit} in {where}"


def describe_shifts_in_force(snapshot: Snapshot) -> dict[Shift, str]:
    """Each with any part of its core that a later one has taken."""
    unit = snapshot.depth_unit
    shifts = shifts_in_force(snapshot)
    words = {}
    for number, shift in enumerate(shifts):
        later = [each for each in shifts[number + 1 :] if _share_depths(each, shift)]
        taken = [describe_depths(each.top, each.base, unit).removeprefix(", ") for each in later]
        words[shift] = describe_shift(shift, unit) + (f", except {' and '.join(taken)}" if taken else "")
    return words
