"""Join what a new file says of a well to what is already known."""

from dataclasses import replace

import numpy as np
import pandas as pd

from litho_core.wells.intervals import Intervals
from litho_core.wells.names import fold
from litho_core.wells.problems import Dialogue
from litho_core.wells.sampling import read_at
from litho_core.wells.well import Well

SAME_DEPTH = 0.001  # metres; files round their depths differently


def merge(known: Well, new: Well, source: str, dialogue: Dialogue, unchecked: set[str]) -> Well:
    """Label sets named in `unchecked` may overlap themselves."""
    label_sets = dict(known.label_sets)
    for name, intervals in new.label_sets.items():
        rows = Intervals.of(dict.fromkeys(label_sets.get(name, Intervals()) + intervals))
        label_sets[name] = rows if name in unchecked else without_overlaps(rows, known.name, source, dialogue)
    repicked = {fold(name) for name, _ in new.tops}
    kept = [top for top in known.tops if fold(top[0]) not in repicked]
    if moved := sorted({name for name, _ in set(known.tops) - set(kept) - set(new.tops)}):
        text = f"{known.name} already has other depths for the tops {', '.join(moved[:5])}. Which should stand?"
        if dialogue.ask("conflict", source, text, ["first", "last"]) == "first":
            kept, new = list(known.tops), replace(new, tops=tuple(top for top in new.tops if top[0] not in moved))
    return replace(
        known,
        logs=_merge_logs(known, new, source, dialogue),
        curves=known.curves | {name: curve for name, curve in new.curves.items() if name not in known.curves},
        label_sets=label_sets,
        tops=tuple(sorted({*kept, *new.tops}, key=lambda top: (top[1], top[0]))),
        survey=new.survey or known.survey,
        uwi=known.uwi or new.uwi,
        other_names=tuple(dict.fromkeys(known.other_names + new.other_names)),
    )


def without_overlaps(rows: Intervals, well: str, source: str, dialogue: Dialogue) -> Intervals:
    rows = rows[rows.thickness > 0]
    flat, disputed = rows.flattened()
    disputed = disputed[disputed.thickness > 5 * SAME_DEPTH]
    if not len(disputed):
        return flat
    text = (
        f"In {well}, intervals with different labels overlap over {disputed.thickness.sum():.2f} m, first at "
        f"{disputed.top[0]:.2f} m. Keep the first label, the last, or drop both there?"
    )
    answer = dialogue.ask("overlap", source, text, ["drop", "first", "last"])
    dialogue.note(source, f"{well}: {disputed.thickness.sum():.2f} m of overlap was settled by '{answer}'.")
    if answer == "last":
        return rows[np.arange(len(rows))[::-1]].flattened()[0]
    return flat if answer == "first" else flat.erased(disputed)


def _merge_logs(known: Well, new: Well, source: str, dialogue: Dialogue) -> pd.DataFrame:
    if known.logs.empty or new.logs.empty:
        return new.logs if known.logs.empty else known.logs
    nearest = known.logs.index.get_indexer(new.logs.index, method="nearest", tolerance=SAME_DEPTH)
    arriving = new.logs.set_axis(pd.Index(np.where(nearest >= 0, known.depth[nearest], new.depth), name="depth"))
    first, last = known.logs.align(arriving[~arriving.index.duplicated()], axis=0)
    depth, merged = first.index.to_numpy(), first.join(last[last.columns.difference(first.columns, sort=False)])
    for name in first.columns.intersection(last.columns):
        winner, loser = first[name].to_numpy(), last[name].to_numpy()
        earlier = read_at(depth, winner, depth)
        differs = np.isfinite(earlier + loser) & ~np.isclose(earlier, loser, rtol=1e-3, atol=1e-4)
        if differs.any() and not known.curves[name].left_out:
            text = (
                f"{known.name} has two runs that conflict: {name} differs from {depth[differs][0]:.2f} to "
                f"{depth[differs][-1]:.2f} m. Keep the first run there, or the last?"
            )
            answer = dialogue.ask("conflict", source, text, ["first", "last"])
            dialogue.note(source, f"{known.name}: where the runs of {name} differ, the {answer} is kept.")
            winner, loser = (winner, loser) if answer == "first" else (loser, winner)
        merged[name] = np.where(np.isfinite(read_at(depth, winner, depth)), winner, loser)
    return merged[merged.notna().any(axis=1) | merged.index.isin(known.depth)]
