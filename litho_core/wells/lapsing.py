"""What was made from a well's data, or set for it, lapses when that data changes."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.differences import readings_of
from litho_core.wells.intervals import Intervals
from litho_core.wells.settings import Edit, Preparation, Range, Recode, Shift
from litho_core.wells.sources import holds_data, without_curves, without_label_sets
from litho_core.wells.well import ELECTROFACIES, Well, set_made_from_notes
from litho_core.wells.wording import listed


def as_imported(well: Well, unchecked: Collection[str]) -> Well:
    """Without what was made within the project. `unchecked` names the sets of notes."""
    made_sets = [ELECTROFACIES.name, *(set_made_from_notes(notes).name for notes in unchecked)]
    return without_label_sets(without_curves(well, _rebuilt_curves(well)), made_sets)


def with_what_was_made(before: Well, imported: Well, unchecked: Collection[str]) -> tuple[Well, list[str]]:
    """The well as newly assembled, with all that was made from data that it still has; and a remark on the rest."""
    holds = _made_from_logs(before, imported) | _made_from_notes(before, imported, unchecked)
    curves = [name for name in _rebuilt_curves(before) if holds[name]]
    sets = {name: beds for name, beds in before.label_sets.items() if holds.get(name)}
    after = replace(imported, label_sets=imported.label_sets | sets)
    if curves:
        logs = after.logs.assign(**before.logs[curves])
        after = replace(after, logs=logs, curves=after.curves | {name: before.curves[name] for name in curves})

    lapsed = [name for name in holds if not holds[name]]
    remark = f"{before.name}: made from data that has changed, and so removed: {listed(lapsed)}."
    return after, [remark] if lapsed else []


def _made_from_logs(before: Well, imported: Well) -> dict[str, bool]:
    """The rebuilt curves and the electrofacies, and whether they still hold."""
    rebuilt = _rebuilt_curves(before)
    made = [*rebuilt, ELECTROFACIES.name] if ELECTROFACIES.name in before.label_sets else rebuilt
    if not made:
        return {}
    return dict.fromkeys(made, _keeps_readings(without_curves(before, rebuilt), imported))


def _made_from_notes(before: Well, imported: Well, unchecked: Collection[str]) -> dict[str, bool]:
    """Each label set that was made from a set of notes, and whether it still holds."""
    notes_by_set = {set_made_from_notes(notes).name: notes for notes in unchecked}
    return {
        name: _beds(before, notes) == _beds(imported, notes)
        for name, notes in notes_by_set.items()
        if name in before.label_sets
    }


def without_lapsed(preparation: Preparation, before: Well, after: Well) -> tuple[Preparation, list[str]]:
    """The settings that still fit a well, and a remark on each kind that does not."""
    recodes = tuple(each for each in preparation.recodes if _recode_holds(each, before, after))
    shifts = tuple(each for each in preparation.shifts if _shift_holds(each, preparation.label_set, before, after))
    edits = tuple(_edits_that_hold(preparation.edits, before, after))
    remarks = []
    for curve in dict.fromkeys(each.curve for each in preparation.recodes if each not in recodes):
        remarks.append(f"{before.name}: the recoding of {curve} has lapsed, with the readings that it was made for.")
    if shifts != preparation.shifts:
        remarks.append(f"{before.name}: the core's depth shift has lapsed, with the core or logs that it was made for.")
    if edits != preparation.edits:
        remarks.append(f"{before.name}: your corrections have lapsed, with the samples that they were made on.")
    return replace(preparation, recodes=recodes, shifts=shifts, edits=edits), remarks


def _recode_holds(recode: Recode, before: Well, after: Well) -> bool:
    if recode.well != before.name:
        return True
    return _stays(before, after) and readings_of(before, recode.curve).equals(readings_of(after, recode.curve))


def _shift_holds(shift: Shift, label_set: str, before: Well, after: Well) -> bool:
    if shift.well != before.name:
        return True
    core = [well.label_sets.get(label_set, Intervals()).within(shift.top, shift.base) for well in (before, after)]
    same_core = list(core[0].merged()) == list(core[1].merged())
    return _stays(before, after) and same_core and _keeps_samples(before, after, shift.top, shift.base)


def _edits_that_hold(edits: tuple[Edit, ...], before: Well, after: Well) -> Iterator[Edit]:
    def holds(edit: Edit, where: Range) -> bool:
        well, top, base = where
        if well != before.name:
            return True
        return _stays(before, after) and (not edit.is_correction or _keeps_samples(before, after, top, base))

    for edit in edits:
        ranges = tuple(where for where in edit.ranges if holds(edit, where))
        if ranges:
            yield replace(edit, ranges=ranges)


def _stays(before: Well, after: Well) -> bool:
    """A new well is not the one that once had its name."""
    return holds_data(before) and holds_data(after)


def _rebuilt_curves(well: Well) -> list[str]:
    return [name for name, curve in well.curves.items() if curve.left_out == SYNTHETIC]


def _beds(well: Well, label_set: str) -> list[tuple[float, float, str]]:
    return list(well.label_sets.get(label_set, Intervals()))


def _keeps_readings(before: Well, after: Well) -> bool:
    """Further runs and curves take nothing away."""
    old = (readings_of(before, name) for name in before.curves)
    new = (readings_of(after, name) for name in before.curves)
    return all(first.equals(second.reindex(first.index)) for first, second in zip(old, new, strict=True))


def _keeps_samples(before: Well, after: Well, top: float, base: float) -> bool:
    """Whether most readings there are still at their depths. Mending a spike or trimming an end moves nothing."""
    old = before.logs[(before.depth >= top) & (before.depth < base)]
    if old.empty:
        return True
    old = old[[name for name in old if name in after.curves]]
    same = (old == after.logs.reindex_like(old)).to_numpy().sum()
    return bool(same > old.notna().to_numpy().sum() / 2)
