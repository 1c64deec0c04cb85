"""Bring in legends and cost matrices, which can be corrected and removed as other files can."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from litho_core.formats.findings import Findings
from litho_core.project import reference_tables
from litho_core.project.changing import set_settings
from litho_core.project.reference_tables import ReferenceTable, costs_from, legend_from
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.replace_files import AGAIN
from litho_core.wells.names import label_key
from litho_core.wells.problems import ADD, REPLACE, Dialogue
from litho_core.wells.sources import Origin
from litho_core.wells.well import Well
from litho_core.wells.wording import counted, listed


def references_after(
    stored: Sequence[ReferenceTable],
    arriving: Sequence[Findings],
    wells: Callable[[], Iterable[Well]],
    dialogue: Dialogue,
) -> list[ReferenceTable]:
    """`wells` gives all those that the project will have."""
    kept = list(stored)
    added = []
    for found in arriving:
        if found.costs:
            new = ReferenceTable(found.source, costs=found.costs)
            dialogue.note(found.source, "A cost matrix. Switch it on under Predict to use it.")
            leaving = [old for old in kept if old.costs and _has_the_name_of(new, old)]
        elif found.legend:
            label_set = dialogue.given("set", found.source) or _set_explained_by(found, wells())
            new = ReferenceTable(found.source, label_set, found.legend)
            codes = counted(len(found.legend), "code")
            dialogue.note(found.source, f"A legend of {codes}, for the label set {label_set}.")
            leaving = _legends_replaced_by(new, kept, dialogue)
        else:
            continue
        kept = [old for old in kept if old not in leaving and old != new]
        added.append(new)
    after = kept + added
    _note_changes(stored, after, dialogue)
    return after


def store_references(now: Snapshot, tables: Sequence[ReferenceTable], dialogue: Dialogue) -> None:
    """Within `changing_data`. Predictions stop using a cost matrix that has left."""
    project = now.project
    costs_change = costs_from(tables) != costs_from(reference_tables.load(project))
    reference_tables.save(project, tables)
    calling = now.settings.calling
    if costs_change and calling.costs:
        set_settings(Snapshot(project), "Switch off the costs", calling=replace(calling, costs={}))
        dialogue.note("", "The earlier cost matrix was in use, and is switched off.")


def _has_the_name_of(new: ReferenceTable, old: ReferenceTable) -> bool:
    """The sheets of one workbook may be legends of different label sets."""
    return Origin(old.source).is_named(Origin(new.source).file) and old.label_set == new.label_set


def _legends_replaced_by(
    new: ReferenceTable, stored: Sequence[ReferenceTable], dialogue: Dialogue
) -> list[ReferenceTable]:
    """The user is asked only if some code would lose its name."""
    earlier = [
        old for old in stored if old.label_set == new.label_set and (_has_the_name_of(new, old) or not old.source)
    ]
    dropped = [f"{code} ({name})" for old in earlier for code, name in old.legend.items() if code not in new.legend]
    if not dropped:
        return earlier
    if new in stored:  # it was added beside them before
        return []
    text = f"The stored legend also names {listed(dropped)}. Does this one replace it, or is it added to it?"
    return earlier if dialogue.ask(AGAIN, new.source, text, [REPLACE, ADD]) == REPLACE else []


def _set_explained_by(found: Findings, wells: Iterable[Well]) -> str:
    """The label set whose codes are most like the legend's."""
    used: dict[str, set[str]] = {}
    for well in wells:
        for name, beds in well.label_sets.items():
            used.setdefault(name, set()).update(map(label_key, beds.classes))
    codes = set(found.legend)
    likeness = {name: len(codes & own) / len(codes | own) for name, own in used.items() if codes & own}
    return max(likeness, key=likeness.__getitem__, default=found.legend_for)


def _note_changes(before: Sequence[ReferenceTable], after: Sequence[ReferenceTable], dialogue: Dialogue) -> None:
    for label_set in dict.fromkeys(each.label_set for each in before if each.legend):
        old = legend_from(before, label_set)
        new = legend_from(after, label_set)
        changes = [f"{name} becomes {new.get(code, code)}" for code, name in old.items() if new.get(code) != name]
        if changes:
            dialogue.note("", f"In the legend of {label_set}, {listed(changes)}.")
