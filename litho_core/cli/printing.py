"""What commands print."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from litho_core.project import Project, history


def show(table: pd.DataFrame, as_json: bool = False) -> None:
    if as_json:
        print(table.to_json(orient="records"))
    elif len(table):
        print(table.to_string(index=False, float_format="{:.3f}".format, na_rep=""))
    else:
        print("Nothing to list.")


@contextmanager
def reporting_the_change(project: Project) -> Iterator[None]:
    """Says what was added to the history, which is what `litho undo` would take back."""
    before = history.last_step(project)
    yield
    has_changed = history.last_step(project) != before
    print(f"Done: {history.changes(project)[-1]}." if has_changed else "Nothing needed to change.")
