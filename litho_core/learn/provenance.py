"""Whose labels reached a fit, and so which samples it predicts blind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from functools import cached_property

import numpy as np

from litho_core.wells.prepared_well import DepthRange, PreparedWell
from litho_core.wells.rock import Rock, RockIndex


class Basis(IntEnum):
    """How a prediction stands to the labels of its rock. Where several apply, the highest counts."""

    BLIND = 0
    NO_CORE = 1  # unseen, in a well with no labels to be blind to
    UNKNOWN = 2  # the fit's record is incomplete
    TUNED = 3  # the labels helped to choose the parameters
    IN_SAMPLE = 4


class Road(Enum):
    """How labels reached a fit. Calibration is part of training, and a base model brings its own record."""

    TRAINING = "training"
    TUNING = "tuning"


@dataclass(frozen=True)
class Seen:
    """A well whose labels reached a fit. All its rock counts as seen, except the depths that were `hidden`."""

    rock: Rock
    road: Road
    hidden: tuple[DepthRange, ...] = ()


@dataclass(frozen=True)
class Provenance:
    """`complete` is false where labels may have come by a road that was not recorded."""

    seen: tuple[Seen, ...] = ()
    complete: bool = True

    @classmethod
    def of(cls, wells: Sequence[PreparedWell], road: Road) -> Provenance:
        teaching = [well for well in wells if (well.training_codes(well.labels.classes) >= 0).any()]
        return cls(tuple(Seen(well.rock.sampled(), road, well.hidden) for well in teaching))

    def __add__(self, other: Provenance) -> Provenance:
        return Provenance(self.seen + other.seen, self.complete and other.complete)

    @cached_property
    def index(self) -> RockIndex:
        return RockIndex([each.rock for each in self.seen])

    def for_another_project(self) -> Provenance:
        """There a name may be another well's, so it is kept only for rock with too few marks to be known by."""
        seen = [
            replace(each, rock=replace(each.rock, well="")) if each.rock.is_distinctive else each for each in self.seen
        ]
        return replace(self, seen=tuple(seen))


def basis_of(provenance: Provenance, well: PreparedWell) -> np.ndarray:
    """The `Basis` of each sample. This is the only place that decides what is blind."""
    if not len(well.labels):
        unseen = Basis.NO_CORE
    elif provenance.complete:
        unseen = Basis.BLIND
    else:
        unseen = Basis.UNKNOWN
    basis = np.full(len(well.logs), unseen, np.int8)
    for number, offset in provenance.index.offsets(well.rock).items():
        seen = provenance.seen[number]
        depth_there = well.depth - offset  # missing if the depths do not line up, and then nothing counts as hidden
        reached = np.ones(len(basis), dtype=bool)
        for top, base in seen.hidden:
            reached &= ~((depth_there >= top) & (depth_there < base))
        own = Basis.TUNED if seen.road is Road.TUNING else Basis.IN_SAMPLE
        basis[reached] = np.maximum(basis[reached], own)
    return basis
