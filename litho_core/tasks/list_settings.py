"""What is laid over the imported labels and curves, in words, and how to take each thing back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from litho_core.project.snapshot import Snapshot
from litho_core.tasks import choose_labels, edit_curves, edit_labels, shift_core
from litho_core.wells.settings import Recode
from litho_core.wells.wording import counted, listed


@dataclass(frozen=True)
class InForce:
    words: str
    take_back: Callable[[], None]


def over_labels(snapshot: Snapshot) -> list[InForce]:
    """For the active label set, in the order in which they apply."""
    project, preparation = snapshot.project, snapshot.preparation
    found = []
    if preparation.active_keywords:
        words = f"Group {preparation.label_set} by {counted(len(preparation.active_keywords), 'keyword')}"
        found.append(InForce(words, partial(choose_labels.group_by_keyword, project, {})))
    found += shifts(snapshot)
    for edit in preparation.active_edits:
        words = edit_labels.describe_edit(edit, snapshot.class_table, snapshot.depth_unit)
        found.append(InForce(words, partial(edit_labels.take_back, project, edit)))
    return found


def shifts(snapshot: Snapshot) -> list[InForce]:
    return [
        InForce(words, partial(shift_core.take_back_shift, snapshot.project, shift))
        for shift, words in shift_core.describe_shifts_in_force(snapshot).items()
    ]


def over_curves(snapshot: Snapshot) -> list[InForce]:
    """In the order in which they apply."""
    return [*roles(snapshot), *recodes(snapshot), *fills(snapshot), *normalisations(snapshot), *_choices(snapshot)]


def roles(snapshot: Snapshot) -> list[InForce]:
    return [
        InForce(f"Use {curve} as {role}", partial(edit_curves.set_role, snapshot.project, role, None))
        for role, curve in snapshot.preparation.roles.items()
    ]


def recodes(snapshot: Snapshot) -> list[InForce]:
    return [
        InForce(_describe_recode(recode), partial(edit_curves.take_back_recode, snapshot.project, recode))
        for recode in snapshot.preparation.recodes
    ]


def _describe_recode(recode: Recode) -> str:
    if not recode.codes:
        return f"Drop {recode.curve} in {recode.well}"
    changes = ", ".join(f"{old} to {new}" for old, new in recode.codes.items())
    return f"Recode {recode.curve} in {recode.well}: {changes}"


def fills(snapshot: Snapshot) -> list[InForce]:
    return [
        InForce(
            f"Fill the gaps in {curve} with its rebuilt twin",
            partial(edit_curves.fill_gaps, snapshot.project, curve, fill=False),
        )
        for curve in snapshot.preparation.filled
    ]


def normalisations(snapshot: Snapshot) -> list[InForce]:
    found = []
    for curve, ends in snapshot.preparation.normalised.items():
        is_logarithmic = curve in snapshot.curves and snapshot.curves[curve].logarithmic
        low, high = (10**end if is_logarithmic else end for end in ends)
        wells = edit_curves.reference_wells(snapshot, curve)
        words = f"Normalise {curve} to {low:.4g}–{high:.4g}" + (f", as in {listed(wells)}" if wells else "")
        found.append(InForce(words, partial(edit_curves.normalise, snapshot.project, curve, [])))
    return found


def _choices(snapshot: Snapshot) -> list[InForce]:
    """What to learn from."""
    now = snapshot.preparation
    learn_from = partial(edit_curves.learn_from, snapshot.project)
    choices = [
        ("Add the derived curves", now.derived, partial(learn_from, derived=[])),
        ("Learn only from", snapshot.inputs if now.curves else (), partial(learn_from, curves=[])),
        ("Do not learn from samples flagged", now.skip_flags, partial(learn_from, skip_flags=[])),
        ("Leave out the wells", now.wells_left_out, partial(learn_from, wells_left_out=[])),
        ("Learn and score only in", now.zones, partial(learn_from, zones=[])),
    ]
    return [InForce(f"{words} {', '.join(names)}", take_back) for words, names, take_back in choices if names]


def settings_list(snapshot: Snapshot) -> pd.DataFrame:
    rows = [("Labels", each.words) for each in over_labels(snapshot)]
    rows += [("Curves", each.words) for each in over_curves(snapshot)]
    return pd.DataFrame(rows, columns=["Over", "Setting"])
