"""The settings, kept as a list of changes so that each can be undone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from litho_core.project import catalogue
from litho_core.project.database import Project
from litho_core.wells.settings import Settings


def settings(project: Project) -> Settings:
    """Until the user chooses, the active label set is the oldest that can be learnt from."""
    rows = project.query("SELECT value FROM settings ORDER BY id DESC LIMIT 1")
    current = msgspec.json.decode(rows[0][0], type=Settings) if rows else Settings(depth_unit=_first_unit(project))
    sets = {each.name: each.source for each in catalogue.label_sets(project)}
    if current.preparation.label_set in sets:
        return current
    active = next((name for name, source in sets.items() if source not in ("notes", "model")), "")
    return replace(current, preparation=replace(current.preparation, label_set=active))


def _first_unit(project: Project) -> str:
    return project.fact("first depth unit", str, "m")


def change(project: Project, description: str, update: Callable[[Settings], Settings]) -> None:
    """The update is applied inside the transaction, so that it loses no change made elsewhere meanwhile."""
    with project.transaction():
        before = settings(project)
        if (after := update(before)) != before:
            project.execute(
                "INSERT INTO settings (change, value) VALUES (?, ?)", description, msgspec.json.encode(after)
            )
            project.touch()


def set_preparation(project: Project, description: str, **values: Any) -> None:
    change(project, description, lambda now: replace(now, preparation=replace(now.preparation, **values)))


def changes(project: Project) -> list[str]:
    return [change for (change,) in project.query("SELECT change FROM settings ORDER BY id")]


def undo(project: Project) -> None:
    with project.transaction():
        project.execute("DELETE FROM settings WHERE id = (SELECT max(id) FROM settings)")
        project.touch()
