"""The settings, kept as a list of changes so that each can be undone."""

import msgspec

from litho_core.project.database import Project
from litho_core.wells.settings import Settings

FIRST_DEPTH_UNIT = "first depth unit"


def latest(project: Project) -> Settings:
    rows = project.query("SELECT value FROM settings ORDER BY id DESC LIMIT 1")
    if rows:
        return msgspec.json.decode(rows[0][0], type=Settings)
    return Settings(depth_unit=project.fact(FIRST_DEPTH_UNIT, str, "m"))


def add(project: Project, description: str, settings: Settings) -> None:
    with project.transaction():
        project.execute("INSERT INTO settings VALUES (NULL, ?, ?)", description, msgspec.json.encode(settings))
        project.touch()


def changes(project: Project) -> list[str]:
    """Oldest first."""
    return [change for (change,) in project.query("SELECT change FROM settings ORDER BY id")]


def drop_latest(project: Project) -> str:
    """Returns the description of the change, or "" if there was none."""
    with project.transaction():
        rows = project.execute("DELETE FROM settings WHERE id = (SELECT max(id) FROM settings) RETURNING change")
        project.touch()
    return str(rows[0][0]) if rows else ""
