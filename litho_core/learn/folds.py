"""What each round of validation holds out. Folds depend on where the core is, never on what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.sampling import typical_step
from litho_core.wells.well import PreparedWell

WHOLE = (-1e9, 1e9)
FEWEST_WELLS = 3


@dataclass(frozen=True)
class Fold:
    """The depth range held out in each well, and a gap either side of it that is not learnt from."""

    held: dict[str, tuple[float, float]]
    gap: float = 0.0

    @property
    def whole_wells(self) -> bool:
        return all(span == WHOLE for span in self.held.values())

    def holds(self, well: str, depth: np.ndarray, with_gap: bool = False) -> np.ndarray:
        if well not in self.held:
            return np.zeros(len(depth), dtype=bool)
        top, base = self.held[well]
        return (depth >= top - self.gap * with_gap) & (depth < base + self.gap * with_gap)

    def training(self, wells: Sequence[PreparedWell]) -> list[PreparedWell]:
        """The wells with every held-out label removed."""
        kept = []
        for well in wells:
            if well.name not in self.held:
                kept.append(well)
            elif self.held[well.name] != WHOLE:
                top, base = self.held[well.name]
                hidden = Intervals.of([(top - self.gap, base + self.gap, "")])
                parts = ("core", "labels", "corrections", "scored")
                kept.append(replace(well, **{part: getattr(well, part).erased(hidden) for part in parts}))
        return kept


def make_folds(labelled_depths: Mapping[str, np.ndarray], count: int = 5) -> list[Fold]:
    """Whole wells, dealt out in order of name; or, with too few wells, contiguous blocks of each."""
    names = sorted(name for name, depth in labelled_depths.items() if len(depth))
    if len(names) >= FEWEST_WELLS:
        return [Fold(dict.fromkeys(names[start::count], WHOLE)) for start in range(min(count, len(names)))]
    depths = [labelled_depths[name] for name in names]
    edges = [[WHOLE[0], *np.quantile(depth, np.arange(1, count) / count).tolist(), WHOLE[1]] for depth in depths]
    gap = max((typical_step(depth) * min(16, len(depth) / count / 4) for depth in depths), default=0.0)
    return [
        Fold({name: (own[k], own[k + 1]) for name, own in zip(names, edges, strict=True)}, gap) for k in range(count)
    ]


def folds_of(wells: Sequence[PreparedWell], count: int = 5) -> list[Fold]:
    depths = {well.name: well.depth[well.labels.index_at(well.depth) >= 0] for well in wells}
    if sum(map(len, depths.values())) < 10:
        raise Refusal("Fewer than 10 log samples have a label, too few to hold any out. Import more core.")
    return make_folds(depths, count)
