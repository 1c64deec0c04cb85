"""The kinds of table, one a file.

Each is a small frozen class. Its `recognise` looks at a sheet, and returns None or an instance whose fields say what
each column means. That instance is a `TableReading`, and its `read` makes the data.
"""

from typing import Protocol

from litho_core.formats.findings import Findings
from litho_core.wells.problems import Dialogue


class TableReading(Protocol):
    def read(self, dialogue: Dialogue) -> Findings: ...
