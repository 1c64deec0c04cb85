"""Name, number, colour and order the classes. None of this changes what a model learns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from litho_core.project import Project, class_registers
from litho_core.project.changing import changing, set_settings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.classes import HIGHEST_CODE, is_colour
from litho_core.wells.intervals import Intervals
from litho_core.wells.lithologies import geological_rank, lithology_of
from litho_core.wells.names import is_gap, label_key, tidy
from litho_core.wells.problems import Refusal
from litho_core.wells.units import from_metres


def thickness_by_class(snapshot: Snapshot, most: int | None = None) -> dict[str, float]:
    """In the project's depth unit, and in the classes' order. With `most`, only the thickest."""
    beds = sum(snapshot.labels.values(), Intervals())
    metres = pd.Series(beds.thickness).groupby(beds.label).sum()
    if most:
        metres = metres.nlargest(most)
    return {
        name: float(from_metres(metres[name], snapshot.depth_unit)) for name in snapshot.class_names if name in metres
    }


def class_list(snapshot: Snapshot) -> pd.DataFrame:
    thickness = thickness_by_class(snapshot)
    rows = [(each.code, each.name, each.colour, each.reservoir, thickness[each.name]) for each in snapshot.classes]
    return pd.DataFrame(rows, columns=["Code", "Class", "Colour", "Reservoir", f"Thickness ({snapshot.depth_unit})"])


def class_name(text: str) -> str:
    """A name that the user typed, as it is kept."""
    name = tidy(text)
    if is_gap(name):
        raise Refusal(f"A class needs a name, and '{name}' means no class.")
    return name


def rename_class(project: Project, old: str, new: str) -> None:
    with changing(project) as now:
        renamed = now.find_class(old)
        name = class_name(new)
        namesake = now.class_table.called(name)
        if namesake != renamed and namesake in now.classes:
            raise Refusal(f"There is already a class named {name}. To make the two one, merge them.")
        if name != renamed.name:
            _choose(now, f"Rename {renamed.name} as {name}", names=_names_with(now, renamed.identity, name))


def _names_with(now: Snapshot, identity: str, name: str) -> dict[str, str]:
    """The chosen names, with this one given to a class and taken from any that has gone out of use."""
    others = {each: own for each, own in now.class_choices.names.items() if label_key(own) != label_key(name)}
    return others | {identity: name}


def recolour_class(project: Project, name: str, colour: str) -> None:
    if not is_colour(colour):
        raise Refusal(f"{colour} is not a colour. Write one as #f2d548.")
    with changing(project) as now:
        found = now.find_class(name)
        _choose(now, f"Recolour {found.name}", colours=now.class_choices.colours | {found.identity: colour.lower()})


def set_class_codes(project: Project, codes: Mapping[str, int]) -> None:
    """Several at once, so that two classes can swap."""
    with changing(project) as now:
        wanted = {now.find_class(name).identity: code for name, code in codes.items()}
        changed = {identity: code for identity, code in wanted.items() if code != now.class_table[identity].code}
        _require_free(now, changed)
        if changed:
            register = replace(now.register, chosen_codes=tuple({*now.register.chosen_codes, *changed.values()}))
            class_registers.save(project, now.preparation.class_table, register)
            _choose(now, "Change the classes' codes", codes=now.class_choices.codes | changed)


def _require_free(now: Snapshot, changed: Mapping[str, int]) -> None:
    owners = {each.code: each for each in now.class_table if each.identity not in changed}
    for identity, code in changed.items():
        if not 0 <= code <= HIGHEST_CODE:
            raise Refusal(f"A code is a whole number from 0 to {HIGHEST_CODE:,}.")
        if code in owners and owners[code] in now.classes:
            raise Refusal(f"Code {code} is {owners[code].name}'s. Two classes cannot share a code.")
        if code in owners:
            raise Refusal(f"Code {code} stands for {owners[code].name} in earlier models and files. Choose another.")
        owners[code] = now.class_table[identity]


def order_classes(project: Project, names: Sequence[str]) -> None:
    """These come first, and the others follow as they are. With none, the order is geological."""
    with changing(project) as now:
        first = [now.find_class(name).identity for name in names] or _geological_order(now)
        order = tuple(dict.fromkeys([*first, *(each.identity for each in now.class_table)]))
        if not _is_in_order(now, order):
            _choose(now, "Change the order of the classes", order=order)


def is_in_geological_order(now: Snapshot) -> bool:
    return _is_in_order(now, _geological_order(now))


def _is_in_order(now: Snapshot, order: Sequence[str]) -> bool:
    in_use = [each.identity for each in now.classes]
    return in_use == [identity for identity in order if identity in in_use]


def _geological_order(now: Snapshot) -> tuple[str, ...]:
    """A class renamed to an abbreviation is still the rock that its first name says."""
    classes = now.register.table(replace(now.class_choices, order=()))
    names = {each.identity: each.name if lithology_of(each.name) else each.identity for each in classes}
    return tuple(sorted(names, key=lambda identity: geological_rank(names[identity])))


def set_reservoir_classes(project: Project, identities: Sequence[str]) -> None:
    with changing(project) as now:
        _choose(now, "Change the reservoir classes", reservoir=tuple(identities))


def _choose(now: Snapshot, description: str, **choices: Any) -> None:
    chosen = replace(now.class_choices, **choices)
    if chosen != now.class_choices:
        set_settings(now, description, classes=now.settings.classes | {now.preparation.class_table: chosen})
