"""Changes to the settings. Each is one step of the history, and can be undone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from litho_core.geology.depth_match import match_by_shift
from litho_core.project import Project, catalogue, history
from litho_core.tasks.data import Data
from litho_core.wells.classes import suggest_keywords
from litho_core.wells.curves import curve_name
from litho_core.wells.intervals import Intervals
from litho_core.wells.merge import without_overlaps
from litho_core.wells.names import label_key, tidy
from litho_core.wells.prepare import prepare, reference_range
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.settings import EVERYWHERE, Edit, Range, Recode, Settings, Shift
from litho_core.wells.units import from_metres
from litho_core.wells.well import LabelSet


def set_display(project: Project, description: str, **values: Any) -> None:
    history.change(project, description, lambda settings: replace(settings, **values))


def extend(project: Project, description: str, setting: str, more: tuple[Any, ...] | dict[str, Any]) -> None:
    """Add to one of the preparation's lists or tables."""
    with project.transaction():
        current = getattr(history.settings(project).preparation, setting)
        history.set_preparation(
            project, description, **{setting: current | more if isinstance(more, dict) else current + more}
        )


def remove(project: Project, description: str, setting: str, item: object) -> None:
    """Take one item, or key, out of one of the preparation's lists or tables."""
    with project.transaction():
        current = getattr(history.settings(project).preparation, setting)
        rest = (
            {k: v for k, v in current.items() if k != item}
            if isinstance(current, dict)
            else tuple(e for e in current if e != item)
        )
        history.set_preparation(project, description, **{setting: rest})


def use_label_set(project: Project, name: str, dialogue: Dialogue) -> None:
    """Notes are checked now, as a new set; if that raises questions, nothing changes until they are answered."""
    sources = {each.name: each.source for each in catalogue.label_sets(project)}
    if sources.get(name, "model") == "model":
        usable = ", ".join(each for each, source in sources.items() if source != "model") or "none"
        raise Refusal(f"{name} is not a label set that a model may learn from. Those are: {usable}.")
    checked = {}
    if sources[name] == "notes":
        for entry in (entry for entry in catalogue.entries(project) if name in entry.label_sets):
            notes = catalogue.load(project, entry.name, logs=False).label_sets[name]
            checked[entry.name] = without_overlaps(notes, entry.name, name, dialogue)
        name = f"{name} as labels"
    if not dialogue.questions:
        with project.transaction():
            if checked:
                catalogue.replace_label_set(project, LabelSet(name, "cuttings"), checked)
            history.set_preparation(project, f"Use the labels {name}", label_set=name)


def relabel(data: Data, label: str, only: str | None = None, ranges: Sequence[Range] = EVERYWHERE) -> None:
    """Rename, merge, ignore or split the class `only`; or, without one, correct whatever is in the ranges."""
    label = next((name for name in data.classes if label_key(name) == label_key(label) and name != only), tidy(label))
    if not ranges or any(base <= top for _, top, base in ranges):
        raise Refusal("There is nothing to change: the base of a range must lie below its top.")
    if only is None and not label:
        raise Refusal("Choose or type the class to correct to.")
    edit = Edit(data.how.label_set, label, only, tuple(ranges))
    extend(data.project, describe(edit, data.settings.depth_unit), "edits", (edit,))


def _span(top: float, base: float, unit: str) -> str:
    upper, lower = from_metres(np.array([top, base]), unit)
    if base >= 1e9:
        return f", below {upper:.2f} {unit}" if top > -1e9 else ""
    return f", {upper:.2f} to {lower:.2f} {unit}" if top > -1e9 else f", above {lower:.2f} {unit}"


def describe(edit: Edit, unit: str) -> str:
    (well, top, base), *others = edit.ranges
    where = f" in {len(edit.ranges)} intervals" if others else f" in {well or 'every well'}{_span(top, base, unit)}"
    where = "" if edit.ranges == EVERYWHERE else where
    if edit.only is None:
        return f"Correct to {edit.label}{where}"
    return f"Relabel {edit.only} as {edit.label}{where}" if edit.label else f"Ignore {edit.only}{where}"


def describe_shift(shift: Shift, unit: str) -> str:
    where = shift.well + _span(shift.top, shift.base, unit)
    return f"Shift the core by {from_metres(shift.metres, unit):+.2f} {unit} in {where}"


def recolour(project: Project, name: str, colour: str) -> None:
    def update(settings: Settings) -> Settings:
        return replace(settings, colours=settings.colours | {name: colour})

    history.change(project, f"Recolour {name}", update)


def recode(data: Data, well: str, curve: str, codes: dict[int, int]) -> None:
    well, curve = catalogue.find(data.project, well), curve_name(curve)
    if curve not in data.curves_in(well):
        raise Refusal(f"{well} has no curve named {curve}.")
    extend(data.project, f"{'Recode' if codes else 'Drop'} {curve} in {well}", "recodes", (Recode(well, curve, codes),))


def suggest_shift(data: Data, well: str, top: float = -1e9, base: float = 1e9) -> tuple[np.ndarray, np.ndarray]:
    """Shifts of the core as it was described, and how well it matches the logs at each."""
    unshifted = prepare(catalogue.load(data.project, well), replace(data.how, shifts=()))
    core: Intervals = unshifted.core.within(top, base)
    if len(core.classes) < 2:
        raise Refusal("A shift can be suggested only where the core has two classes or more.")
    return match_by_shift(unshifted, core, list(data.inputs))


def shift_core(data: Data, shift: Shift) -> None:
    extend(data.project, describe_shift(shift, data.settings.depth_unit), "shifts", (shift,))


def normalise(data: Data, curve: str, references: Sequence[str]) -> None:
    how = replace(data.how, normalised={})
    wells = [well for name in references if curve in (well := prepare(catalogue.load(data.project, name), how)).curves]
    if not wells:
        raise Refusal(f"Choose at least one reference well that has {curve}.")
    extend(
        data.project,
        f"Normalise {curve} to {', '.join(references)}",
        "normalised",
        {curve: reference_range(wells, curve)},
    )


def descriptions(data: Data) -> list[str]:
    """The active labels as they were imported, one for each interval."""
    wells = (catalogue.load(data.project, name, logs=False) for name in data.described)
    return [text for well in wells for text in well.label_sets.get(data.how.label_set, Intervals()).label]


def suggested_keywords(data: Data) -> dict[str, str]:
    return suggest_keywords(descriptions(data))


def group_by_keyword(data: Data, keywords: dict[str, str]) -> None:
    description = "Group descriptions by keyword" if keywords else "Stop grouping by keyword"
    history.set_preparation(
        data.project, description, keywords=keywords, keywords_set=data.how.label_set if keywords else ""
    )
