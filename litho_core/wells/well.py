"""A well as it is stored."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from litho_core.wells.curves import Curve
from litho_core.wells.intervals import Intervals
from litho_core.wells.units import METRES_IN

Top = tuple[str, float]
Station = tuple[float, float, float]  # measured depth (m), inclination, azimuth


@dataclass(frozen=True)
class LabelSet:
    """`source` is core, cuttings, interpretation or synthetic; notes, which are unchecked; or model, never truth."""

    name: str
    source: str = "core"

    @property
    def can_be_learnt(self) -> bool:
        return self.source not in ("notes", "model")


ELECTROFACIES = LabelSet("Electrofacies", "model")


def set_made_from_notes(notes: str) -> LabelSet:
    return LabelSet(f"{notes} as labels", "cuttings")


def no_logs() -> pd.DataFrame:
    return pd.DataFrame(index=pd.Index([], dtype=float, name="depth"))


@dataclass(frozen=True, eq=False)
class Well:
    """Logs on their own samples, indexed by increasing depth in metres."""

    name: str
    logs: pd.DataFrame = field(default_factory=no_logs)
    curves: dict[str, Curve] = field(default_factory=dict)
    label_sets: dict[str, Intervals] = field(default_factory=dict)
    tops: tuple[Top, ...] = ()
    survey: tuple[Station, ...] = ()
    uwi: str = ""
    other_names: tuple[str, ...] = ()

    @property
    def depth(self) -> np.ndarray:
        return self.logs.index.to_numpy(dtype=float)

    @property
    def formations(self) -> Intervals:
        """Each formation runs to the next top, and the last to the bottom of the well."""
        tops = sorted(self.tops, key=lambda top: top[1])
        bases = [depth for _, depth in tops[1:]] + [np.inf]
        zones = Intervals.of((top, base, name) for (name, top), base in zip(tops, bases, strict=False))
        return zones[zones.thickness > 0]

    def metres(self, curve: str) -> np.ndarray:
        """The readings of a curve of depth, which a well of format 1 may hold in feet."""
        unit = self.curves[curve].unit if curve in self.curves else "m"
        return self.readings(curve) * METRES_IN.get(unit, 1.0)

    def readings(self, curve: str) -> np.ndarray:
        """A curve's values, all missing if the well lacks it."""
        return self.logs[curve].to_numpy(dtype=float) if curve in self.logs else np.full(len(self.logs), np.nan)
