"""Format 1 knew a class only by its name. That name becomes its identity, so edits and fits need no change."""

from collections.abc import Collection
from dataclasses import replace

import msgspec

from litho_core.project import Project, class_registers, history
from litho_core.project.snapshot import Snapshot
from litho_core.wells.class_register import ClassRegister, labels_by_legend
from litho_core.wells.classes import ClassChoices, is_colour
from litho_core.wells.settings import Preparation, Settings


def settings_history(project: Project) -> list[Settings]:
    """Newest first, down to the settings that the project began with."""
    rows = project.query("SELECT value FROM settings ORDER BY id DESC")
    first = Settings(depth_unit=project.fact(history.FIRST_DEPTH_UNIT, str, "m"))
    return [*(msgspec.json.decode(value, type=Settings) for (value,) in rows), first]


def migrate_classes(project: Project, classes_of_models: Collection[str]) -> None:
    past = settings_history(project)
    now = Snapshot(project)
    never_chosen = [
        Settings(Preparation(label_set=name)) for name, each in now.label_sets.items() if each.can_be_learnt
    ]
    edits = {edit for settings in past for edit in settings.preparation.edits}
    registers: dict[str, ClassRegister] = {}
    for settings in (*past, *never_chosen):
        snapshot = Snapshot(project, settings)
        preparation = snapshot.preparation
        if preparation.class_table not in registers:
            edited = {
                name for edit in edits if edit.label_set == preparation.label_set for name in (edit.label, edit.only)
            }
            registers[preparation.class_table] = _register(snapshot, {*filter(None, edited), *classes_of_models})
    for table, register in registers.items():
        class_registers.save(project, table, register)
    _move_choices(project, registers)


def _register(snapshot: Snapshot, other_classes: set[str]) -> ClassRegister:
    """The classes in use keep the order, numbers and colours that they had: those of the alphabet."""
    in_use = {name for beds in snapshot.labels.values() for name in beds.label}
    imported = {each.identity for each in snapshot.register.classes}
    names = [*sorted(in_use), *sorted((imported | other_classes) - in_use)]
    labels = [replace(label, name=label.text) for label in labels_by_legend(names, snapshot.legend)]
    return ClassRegister(tuple(ClassRegister().new_classes(labels)), snapshot.register.identities)


def _move_choices(project: Project, registers: dict[str, ClassRegister]) -> None:
    """Colours and reservoir classes were chosen by name, for every label set at once."""
    for number, value in project.query("SELECT id, value FROM settings"):
        old = msgspec.json.decode(value)
        choices = {}
        for table, register in registers.items():
            own = {each.identity for each in register.classes}
            colours = {name: colour for name, colour in old["colours"].items() if name in own and is_colour(colour)}
            reservoir = tuple(name for name in old["reservoir"] if name in own)
            choices[table] = ClassChoices(colours=colours, reservoir=reservoir)
        settings = replace(msgspec.json.decode(value, type=Settings), classes=choices)
        project.execute("UPDATE settings SET value = ? WHERE id = ?", msgspec.json.encode(settings), number)
