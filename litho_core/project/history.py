"""The project's changes, each of which can be undone. A step has the settings after it, and any data before it."""

import msgspec

from litho_core.project import catalogue, holdings
from litho_core.project.catalogue import WellRecord
from litho_core.project.database import Project
from litho_core.project.holdings import Holdings
from litho_core.wells.settings import Settings

FIRST_DEPTH_UNIT = "first depth unit"
MOST_CHANGES_OF_DATA = 20  # each keeps the logs that it replaced
_CAN_BE_UNDONE = "change != ''"


def latest(project: Project) -> Settings:
    rows = project.query("SELECT value FROM settings ORDER BY id DESC LIMIT 1")
    if rows:
        return msgspec.json.decode(rows[0][0], type=Settings)
    return Settings(depth_unit=project.fact(FIRST_DEPTH_UNIT, str, "m"))


def add(project: Project, description: str, settings: Settings) -> None:
    with project.transaction():
        sql = "INSERT INTO settings (change, value) VALUES (?, ?)"
        project.execute(sql, description, msgspec.json.encode(settings))
        project.touch()


def add_change_of_data(project: Project, description: str, earlier: Holdings, since: int) -> None:
    """It takes in the steps that were added after the one numbered `since`."""
    files = [file for record in earlier.records for file in record.files]
    with project.transaction():
        row = description, msgspec.json.encode(latest(project)), msgspec.json.encode(earlier)
        project.execute("DELETE FROM settings WHERE id > ?", since)
        project.execute("INSERT INTO settings VALUES (NULL, ?, ?, ?, ?)", *row, msgspec.json.encode(files).decode())
        too_old = changes_of_data(project)[:-MOST_CHANGES_OF_DATA]
        if too_old:
            make_final(project, too_old[-1])


def last_step(project: Project) -> int:
    return next((step for (step,) in project.query("SELECT id FROM settings ORDER BY id DESC LIMIT 1")), 0)


def changes(project: Project) -> list[str]:
    """Oldest first."""
    return [change for (change,) in project.query(f"SELECT change FROM settings WHERE {_CAN_BE_UNDONE} ORDER BY id")]


def changes_of_data(project: Project) -> list[int]:
    """The numbers of those steps, oldest first."""
    return [step for (step,) in project.query("SELECT id FROM settings WHERE earlier IS NOT NULL ORDER BY id")]


def data_before(project: Project, step: int) -> Holdings:
    ((earlier,),) = project.query("SELECT earlier FROM settings WHERE id = ?", step)
    return msgspec.json.decode(earlier, type=Holdings)


def every_record(project: Project) -> list[WellRecord]:
    """The wells as each step found them, oldest first, and then as they stand."""
    earlier = [record for step in changes_of_data(project) for record in data_before(project, step).records]
    return [*earlier, *catalogue.records(project).values()]


def make_final(project: Project, step: int) -> None:
    """This step and those before it can no longer be undone, and the data that they replaced is let go."""
    with project.transaction():
        project.execute("DELETE FROM settings WHERE id < ?", step)
        project.execute("UPDATE settings SET change = '', earlier = NULL, needs = NULL WHERE id = ?", step)


def drop_latest(project: Project) -> str:
    """Returns the description of the change, or "" if there was none."""
    with project.transaction():
        step = last_step(project)
        if step in changes_of_data(project):
            holdings.put_back(project, data_before(project, step))
        rows = project.execute(f"DELETE FROM settings WHERE id = ? AND {_CAN_BE_UNDONE} RETURNING change", step)
        project.touch()
    return str(rows[0][0]) if rows else ""
