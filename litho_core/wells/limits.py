"""Sizes well above real use. Past one, the work is refused before it can exhaust the machine."""

from litho_core.wells.problems import Refusal

FILE_BYTES = 1_000_000_000
UNPACKED_BYTES = 2_000_000_000
ZIP_MEMBERS = 5_000
ROWS = 5_000_000
COLUMNS = 1_000
CELLS = 100_000_000
WELLS_IN_A_FILE = 5_000
CLASSES = 60


def require_within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"{count:,} {what} is past the limit of {limit:,}. Split the data into smaller parts.")


def require_table_within(rows: int, columns: int) -> None:
    require_within(columns, COLUMNS, "columns")
    require_within(rows, ROWS, "rows")
    require_within(rows * columns, CELLS, "values")
