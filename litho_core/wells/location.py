"""Where a well is. Each part keeps the rank of its source, so that sources can arrive in any order."""

from dataclasses import dataclass
from enum import IntEnum


class Rank(IntEnum):
    """A higher rank takes the place of a lower."""

    CURVES = 1
    HEADER = 2
    TABLE = 3


@dataclass(frozen=True)
class Geographic:
    """In degrees north and east. `datum` is as the source wrote it, or ""."""

    latitude: float
    longitude: float
    datum: str = ""
    rank: Rank = Rank.TABLE


@dataclass(frozen=True)
class Grid:
    """Map coordinates as written. `unit` is m or ft, and `system` such as "EPSG:23031" or "UTM 31"; "" if unstated."""

    x: float
    y: float
    unit: str = ""
    system: str = ""
    datum: str = ""
    rank: Rank = Rank.TABLE


@dataclass(frozen=True)
class Elevation:
    """The height above sea level of the point from which depth is measured, usually the kelly bushing."""

    metres: float
    rank: Rank = Rank.TABLE


@dataclass(frozen=True)
class Location:
    """False if nothing is known."""

    geographic: Geographic | None = None
    grid: Grid | None = None
    elevation: Elevation | None = None

    def __bool__(self) -> bool:
        return self.has_coordinates or self.elevation is not None

    @property
    def has_coordinates(self) -> bool:
        return self.geographic is not None or self.grid is not None
