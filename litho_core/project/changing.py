"""The one way to change a project's wells or settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from litho_core.project import class_registers, history, holdings
from litho_core.project.database import Project
from litho_core.project.snapshot import Snapshot


@contextmanager
def changing(project: Project) -> Iterator[Snapshot]:
    """One transaction, and the project as it stands within it, so that no change made elsewhere meanwhile is lost.

    Any class that the change brings is registered with it, and so keeps its code and colour from then on.
    """
    with project.transaction():
        yield Snapshot(project)
        after = Snapshot(project)
        class_registers.save(project, after.preparation.class_table, after.register)


@contextmanager
def changing_data(project: Project, description: str) -> Iterator[Snapshot]:
    """As `changing`, for what may also change the wells. All of it is then one step of the history."""
    with changing(project) as now:
        last_step = history.last_step(project)
        before = holdings.of(project)
        yield now
        earlier = before.differing_from(holdings.of(project))
        if earlier:
            history.add_change_of_data(project, description, earlier, since=last_step)


def set_settings(now: Snapshot, description: str, **values: Any) -> None:
    """Within `changing`: one step of the history, unless it changes nothing."""
    settings = replace(now.settings, **values)
    if settings != now.settings:
        history.add(now.project, description, settings)


def set_preparation(now: Snapshot, description: str, **values: Any) -> None:
    set_settings(now, description, preparation=replace(now.preparation, **values))
