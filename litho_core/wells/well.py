"""A well as it is stored, and as settings make it ready to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from litho_core.wells.curves import Curve
from litho_core.wells.intervals import Intervals

Top = tuple[str, float]
Station = tuple[float, float, float]  # measured depth (m), inclination, azimuth


@dataclass(frozen=True)
class LabelSet:
    """`source` is core, cuttings, interpretation or synthetic; notes, which are unchecked; or model, never truth."""

    name: str
    source: str = "core"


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

    def readings(self, curve: str) -> np.ndarray:
        """A curve's values, all missing if the well lacks it."""
        return self.logs[curve].to_numpy(dtype=float) if curve in self.logs else np.full(len(self.logs), np.nan)


@dataclass(frozen=True, eq=False)
class PreparedWell(Well):
    """Models learn from `labels`, the core with the user's corrections, less what is `set_aside`.

    They are scored where `scored` says: against the core itself, in the chosen zones.
    """

    core: Intervals = field(default_factory=Intervals)
    labels: Intervals = field(default_factory=Intervals)
    corrections: Intervals = field(default_factory=Intervals)
    set_aside: Intervals = field(default_factory=Intervals)
    scored: Intervals = field(default_factory=Intervals)

    @property
    def sampled_classes(self) -> list[str]:
        """The classes that label at least one sample."""
        index = self.labels.index_at(self.depth)
        return self.labels[np.unique(index[index >= 0])].classes

    def training_codes(self, classes: Sequence[str]) -> np.ndarray:
        """The number of the class to learn at each sample, or -1."""
        return np.where(self.set_aside.index_at(self.depth) >= 0, -1, self.labels.codes_at(self.depth, classes))
