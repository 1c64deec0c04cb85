"""The kinds of table, one a file.

Each is a small frozen class, whose fields say what each column means. Its `recognise` looks at a sheet, and returns an
instance or None. Its `of` is for a sheet that the user says is of this kind, and refuses one that lacks what it needs.
An instance is a `TableReading`.
"""

from collections.abc import Mapping
from typing import Protocol

from litho_core.formats.findings import Findings
from litho_core.formats.sheet import SheetColumn
from litho_core.wells.layout import Kind
from litho_core.wells.problems import Dialogue, Refusal


class TableReading(Protocol):
    @property
    def kind(self) -> Kind | None: ...

    @property
    def meanings(self) -> Mapping[SheetColumn, str]:
        """Of the columns that are read."""

    def read(self, dialogue: Dialogue) -> Findings: ...


def lacking(what: str, meaning: str) -> Refusal:
    return Refusal(f"no column gives {what}. Say which does, in the preview or with --answer column:NAME={meaning}.")
