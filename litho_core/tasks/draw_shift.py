"""A well's core beside its logs, before and after a depth shift."""

from dataclasses import replace

from litho_core.plots.drawing import Drawing
from litho_core.plots.media import Screen
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.draw_logs import layout_of, log_display
from litho_core.tasks.shift_core import described_core, shifts_with
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepared_well import DepthRange
from litho_core.wells.settings import Shift

_MARGIN = 2  # metres of log shown beyond the core
_MOST_TRACKS = 3


def shift_display(snapshot: Snapshot, shift: Shift, window: DepthRange, screen: Screen) -> Drawing:
    """The core as described, as it lies now if that differs, and as it would lie after this shift."""
    well = snapshot.well(shift.well)

    def core_with(shifts: tuple[Shift, ...]) -> Intervals:
        return snapshot.well(shift.well, replace(snapshot.preparation, shifts=shifts)).core

    shifted = well.core if shift in snapshot.preparation.shifts else core_with(shifts_with(snapshot, shift))
    columns = {"Described": core_with(()), "Now": well.core, "Shifted": shifted}
    if list(columns["Now"]) in (list(columns["Described"]), list(columns["Shifted"])):
        del columns["Now"]
    beside_logs = replace(well, label_sets=columns, core=Intervals(), corrections=Intervals())
    few_tracks = Snapshot(snapshot.project, replace(snapshot.settings, tracks=layout_of(snapshot, well)[:_MOST_TRACKS]))
    return log_display(few_tracks, beside_logs, window, medium=screen, other_sets=list(columns))


def window_on_run(snapshot: Snapshot, shift: Shift) -> DepthRange:
    """The core run, before and after."""
    run = described_core(snapshot, shift.well).within(shift.top, shift.base)
    top = run.top.min() + min(shift.metres, 0) - _MARGIN
    base = run.base.max() + max(shift.metres, 0) + _MARGIN
    return float(top), float(base)
