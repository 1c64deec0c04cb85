"""What each round of validation holds out. Folds depend on where the core is, never on what it says."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.wells.intervals import Intervals
from litho_core.wells.prepared_well import DepthRange, PreparedWell
from litho_core.wells.problems import Refusal
from litho_core.wells.sampling import typical_step
from litho_core.wells.settings import NO_BASE, NO_TOP

WHOLE = (NO_TOP, NO_BASE)
FEWEST_WELLS = 3
_FEWEST_SAMPLES = 10
_GAP_SAMPLES = 16


@dataclass(frozen=True)
class Fold:
    """The depth range held out in each well, and a gap either side of it that is not learnt from."""

    held: dict[str, DepthRange]
    gap: float = 0.0

    @property
    def whole_wells(self) -> bool:
        return all(span == WHOLE for span in self.held.values())

    def holds(self, well: str, depth: np.ndarray, with_gap: bool = False) -> np.ndarray:
        if well not in self.held:
            return np.zeros(len(depth), dtype=bool)
        top, base = self.held[well]
        gap = self.gap if with_gap else 0
        return (depth >= top - gap) & (depth < base + gap)

    def training(self, wells: Sequence[PreparedWell]) -> list[PreparedWell]:
        """The wells with every held-out label removed."""
        kept = [well for well in wells if self.held.get(well.name) != WHOLE]
        return [self._without_block(well) if well.name in self.held else well for well in kept]

    def _without_block(self, well: PreparedWell) -> PreparedWell:
        top, base = self.held[well.name]
        block_and_gap = Intervals.of([(top - self.gap, base + self.gap, "")])
        erased = well.relabelled(lambda beds: beds.erased(block_and_gap))
        margin = self.gap / 2  # a twin's depths may not line up to the last digit
        return replace(erased, hidden=(*well.hidden, (top - margin, base + margin)))


FINAL = Fold({})  # holds nothing out


def fold_of_wells(names: Collection[str], wells: Sequence[PreparedWell]) -> Fold:
    """These wells whole, and any that share their readings."""
    families = {well.family for well in wells if well.name in names}
    return Fold({well.name: WHOLE for well in wells if well.family in families})


def make_folds(wells: Sequence[PreparedWell], depths: Mapping[str, np.ndarray], count: int = 5) -> list[Fold]:
    """Whole wells, dealt out in order of name; or, with too few wells, contiguous blocks of each.

    `depths` are the samples that can be scored. Wells that share readings count as one.
    """
    families = sorted({well.family for well in wells if len(depths.get(well.name, ()))})
    if len(families) < FEWEST_WELLS:
        return _blocks([well for well in wells if well.family in families], depths, count)
    hands = [families[start::count] for start in range(min(count, len(families)))]
    return [Fold({well.name: WHOLE for well in wells if well.family in hand}) for hand in hands]


def _blocks(wells: Sequence[PreparedWell], depths: Mapping[str, np.ndarray], count: int) -> list[Fold]:
    held: list[dict[str, DepthRange]] = [{} for _ in range(count)]
    gap = 0.0
    for family in sorted({well.family for well in wells}):
        members = [well for well in wells if well.family == family]
        aligned = [depths[well.name] - well.twin_offset for well in members if well.name in depths]
        cuts = np.quantile(np.concatenate(aligned), np.arange(1, count) / count)
        longest = max(aligned, key=len)
        quarter_of_a_block = len(longest) / count / 4
        gap = max(gap, typical_step(longest) * min(_GAP_SAMPLES, quarter_of_a_block))
        for well in members:
            edges = [NO_TOP, *(cuts + well.twin_offset).tolist(), NO_BASE]
            for number in range(count):
                held[number][well.name] = (edges[number], edges[number + 1])
    return [Fold(each, gap) for each in held]


def folds_of(wells: Sequence[PreparedWell], curves: Sequence[str], count: int = 5) -> list[Fold]:
    """Only core beside readings can be scored, so a well with nothing but corrections is always learnt from."""
    depths = {well.name: well.depth[can_be_scored(well, curves)] for well in wells}
    if sum(map(len, depths.values())) < _FEWEST_SAMPLES:
        raise Refusal(
            f"Fewer than {_FEWEST_SAMPLES} samples have both core and readings of the chosen curves, too few to hold "
            "any out. Import more core, or check the zones and curves under Prepare."
        )
    return make_folds(wells, depths, count)


def can_be_scored(well: PreparedWell, curves: Sequence[str]) -> np.ndarray:
    """Cored samples in the chosen zones. Flagged ones count: a new well will have its washouts too."""
    has_reading = np.zeros(len(well.logs), dtype=bool)
    for name in curves:
        has_reading |= np.isfinite(well.readings(name))
    return has_reading & (well.scored.index_at(well.depth) >= 0)
