"""A well as the settings make it: ready to learn from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from litho_core.wells.intervals import Intervals
from litho_core.wells.rock import Rock
from litho_core.wells.well import Well

DepthRange = tuple[float, float]  # top and base in metres


@dataclass(frozen=True, eq=False, kw_only=True)
class PreparedWell(Well):
    """Models learn from `labels`, the core with the user's corrections, less what is `set_aside`.

    They are scored where `scored` says: against the core itself, in the chosen zones. `hidden` lists the depths whose
    labels validation has taken away. `twin_of` names the first of the wells that share this one's readings, and
    `twin_offset` is how much deeper this one has them.
    """

    rock: Rock
    core: Intervals = field(default_factory=Intervals)
    labels: Intervals = field(default_factory=Intervals)
    corrections: Intervals = field(default_factory=Intervals)
    set_aside: Intervals = field(default_factory=Intervals)
    scored: Intervals = field(default_factory=Intervals)
    hidden: tuple[DepthRange, ...] = ()
    twin_of: str = ""
    twin_offset: float = 0.0

    @property
    def family(self) -> str:
        """The same name for all wells that share readings."""
        return self.twin_of or self.name

    @property
    def sampled_classes(self) -> list[str]:
        """The classes that label at least one sample."""
        index = self.labels.index_at(self.depth)
        return self.labels[np.unique(index[index >= 0])].classes

    def has_rock_between(self, top: float, base: float) -> bool:
        """Whether the depths meet the logs or the core."""
        tops, bases = self.extents
        meets_logs = len(tops) > 0 and top < bases[-1] and base > tops[0]
        return bool(meets_logs) or len(self.core.within(top, base)) > 0

    def training_codes(self, classes: Sequence[str]) -> np.ndarray:
        """The number of the class to learn at each sample, or -1."""
        is_set_aside = self.set_aside.index_at(self.depth) >= 0
        return np.where(is_set_aside, -1, self.labels.codes_at(self.depth, classes))

    def relabelled(self, change: Callable[[Intervals], Intervals]) -> PreparedWell:
        """The well with one change made to every form of its labels."""
        return replace(
            self,
            core=change(self.core),
            labels=change(self.labels),
            corrections=change(self.corrections),
            scored=change(self.scored),
        )
