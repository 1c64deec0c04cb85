"""Whether what one file says of a well could be a correction of what another said."""

from collections.abc import Iterable

import numpy as np

from litho_core.wells.intervals import Intervals
from litho_core.wells.names import fold
from litho_core.wells.plugs import Plug
from litho_core.wells.well import Well


def kinds_of_data(wells: Iterable[Well]) -> set[str]:
    """Broadly. A location counts only by itself, since any file's header may have one."""
    kinds = set()
    for well in wells:
        held = {
            "logs": well.curves,
            "labels": well.label_sets,
            "tops": well.tops,
            "survey": well.survey,
            "plugs": well.plugs,
        }
        kinds |= {kind for kind, data in held.items() if data}
    return kinds or {"location"}


def contents(well: Well) -> set[str]:
    """Each curve, label set and measurement on plugs, and the tops."""
    names = {f"curve {name}" for name in well.curves} | {f"labels {name}" for name in well.label_sets}
    for measurement in Plug._fields[1:]:
        if any(getattr(plug, measurement) is not None for plug in well.plugs):
            names.add(f"plugs {measurement}")
    if well.tops:
        names.add("tops")
    return names


def covers(new: Well, old: Well) -> bool:
    """Whether the new has all the contents of the old, over most of its depths, and most of its tops."""
    if not contents(old) or not contents(old) <= contents(new):
        return False
    shares = [_share_described_again(beds, new.label_sets[name]) for name, beds in old.label_sets.items()]
    if len(old.logs):
        shares.append(_share_within(old.depth, new.depth))
    if old.plugs:
        shares.append(_share_within(_plug_depths(old), _plug_depths(new)))
    if old.tops:
        picked_again = {(fold(top.name), top.level) for top in new.tops}
        shares.append(float(np.mean([(fold(top.name), top.level) in picked_again for top in old.tops])))
    return min(shares) > 0.5


def _share_within(old: np.ndarray, new: np.ndarray) -> float:
    return float(np.mean((old >= new.min()) & (old <= new.max())))


def _plug_depths(well: Well) -> np.ndarray:
    return np.array([plug.depth for plug in well.plugs])


def _share_described_again(old: Intervals, new: Intervals) -> float:
    """A correction may open gaps. But a core that lies wholly in a gap of the new file is another core."""
    if not any(old.within(top, base).thickness.sum() for top, base, _ in new):
        return 0.0
    return float(old.within(new.top.min(), new.base.max()).thickness.sum() / old.thickness.sum())
