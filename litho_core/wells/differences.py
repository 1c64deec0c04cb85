"""How one state of a well differs from another, in a geologist's words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from litho_core.wells.intervals import Intervals
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well
from litho_core.wells.wording import counted, listed


def differences(before: Well, after: Well, unit: str) -> list[str]:
    """Empty if the two say the same of the rock, however their beds are cut into rows."""
    return [*_of_logs(before, after, unit), *_of_labels(before, after, unit), *_of_the_rest(before, after)]


def readings_of(well: Well, curve: str) -> pd.Series:
    """By depth, without the missing ones."""
    return pd.Series(well.readings(curve), well.depth).dropna()


def _of_logs(before: Well, after: Well, unit: str) -> Iterator[str]:
    same_depths = np.array_equal(before.depth, after.depth)
    if not same_depths:
        yield f"{_samples(before, unit)} become {_samples(after, unit)}"
    if before.logs.empty or after.logs.empty:
        return
    lost = [name for name in before.curves if name not in after.curves]
    gained = [name for name in after.curves if name not in before.curves]
    if lost:
        yield f"curves removed: {listed(lost)}"
    if gained:
        yield f"curves added: {listed(gained)}"

    in_both = [name for name in before.curves if name in after.curves]
    old = before.logs[in_both]
    new = after.logs[in_both]
    old, new = old.align(new, join="inner", axis=0)
    counts = {
        "blanked": (old.notna() & new.isna()).sum(),
        "changed": (old.notna() & new.notna() & (old != new)).sum(),
        "added": (old.isna() & new.notna()).sum(),
    }
    for verb, by_curve in counts.items():
        if by_curve.any():
            yield f"readings {verb}: {by_curve.sum():,} of {listed(list(by_curve.index[by_curve > 0]))}"


def _samples(well: Well, unit: str) -> str:
    if well.logs.empty:
        return "no samples"
    top, base = from_metres(well.depth[[0, -1]], unit)
    return f"{counted(len(well.logs), 'sample')} ({top:.1f} to {base:.1f} {unit})"


def _of_labels(before: Well, after: Well, unit: str) -> Iterator[str]:
    for name in before.label_sets | after.label_sets:
        old, _ = before.label_sets.get(name, Intervals()).flattened()
        new, _ = after.label_sets.get(name, Intervals()).flattened()
        _, relabelled = (old + new).flattened()
        beds = {"removed": old.erased(new), "relabelled": relabelled, "added": new.erased(old)}
        thickness = {verb: float(from_metres(own.thickness.sum(), unit)) for verb, own in beds.items()}
        changes = [f"{value:.2f} {unit} {verb}" for verb, value in thickness.items() if value > 0]
        if changes:
            yield f"{name}: {', '.join(changes)}"


def _of_the_rest(before: Well, after: Well) -> Iterator[str]:
    gone = {top.name for top in set(before.tops) - set(after.tops)}
    come = {top.name for top in set(after.tops) - set(before.tops)}
    for verb, names in ("removed", gone - come), ("moved", gone & come), ("added", come - gone):
        if names:
            yield f"tops {verb}: {listed(sorted(names))}"
    yield from _of_a_whole("survey", before.survey, after.survey)
    yield from _of_a_whole("location", before.location, after.location)
    if len(before.plugs) != len(after.plugs):
        yield f"plugs: {len(before.plugs):,} become {len(after.plugs):,}"
    else:
        yield from _of_a_whole("plugs", before.plugs, after.plugs)


def _of_a_whole(what: str, before: object, after: object) -> Iterator[str]:
    if before == after:
        return
    if before and after:
        yield f"{what} changed"
    else:
        yield f"{what} {'removed' if before else 'added'}"
