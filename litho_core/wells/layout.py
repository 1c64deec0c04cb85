"""How a table is read: its kind, and each column's meaning. The user is shown this, and can change either."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    LOGS = "logs"
    LABELS = "labels"
    TOPS = "tops"
    WIDE_TOPS = "wide-tops"
    SURVEY = "survey"
    LOCATIONS = "locations"
    PLUGS = "plugs"
    LEGEND = "legend"
    COSTS = "costs"
    IGNORE = "ignore"


KIND_TITLES: dict[str, str] = {
    Kind.LOGS: "Logs",
    Kind.LABELS: "Core or other labels",
    Kind.TOPS: "Tops",
    Kind.WIDE_TOPS: "Tops, a column each",
    Kind.SURVEY: "Survey",
    Kind.LOCATIONS: "Well locations",
    Kind.PLUGS: "Core plugs",
    Kind.LEGEND: "Legend",
    Kind.COSTS: "Cost matrix",
    Kind.IGNORE: "Leave it out",
}


@dataclass(frozen=True)
class ColumnLayout:
    """`name` and `unit` are as the file has them. `examples` are its first few values."""

    name: str
    unit: str
    examples: tuple[str, ...]
    meaning: str


@dataclass(frozen=True)
class Layout:
    """`kind` is None if the table is not understood."""

    source: str
    kind: Kind | None
    columns: tuple[ColumnLayout, ...]
