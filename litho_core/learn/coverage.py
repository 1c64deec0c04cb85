"""What a fit's labelled rock was like: how many curves it had, and which stratigraphic units it lay in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.learn.features import Inputs
from litho_core.wells.names import fold
from litho_core.wells.prepared_well import PreparedWell


@dataclass(frozen=True)
class Coverage:
    """`curves` is how many logs of the rock the typical labelled sample had. Units are of every level, folded."""

    curves: int
    cored_units: tuple[str, ...] = ()
    other_units: tuple[str, ...] = ()

    @classmethod
    def of(cls, wells: Sequence[PreparedWell], inputs: Inputs) -> "Coverage":
        counts = []
        cored: set[str] = set()
        for well in wells:
            is_labelled = well.training_codes(well.labels.classes) >= 0
            has_curve = [np.isfinite(well.readings(curve.name)[is_labelled]) for curve in inputs.curves]
            counts.append(np.array(has_curve)[inputs.of_the_rock()].sum(axis=0))
            for level in well.levels:
                units = well.units(level)
                reached = np.unique(units.index_at(well.depth[is_labelled]))
                cored.update(map(fold, units.label[reached[reached >= 0]]))
        count = np.concatenate(counts)
        others = {fold(top.name) for well in wells for top in well.tops} - cored
        typical = int(np.median(count[count > 0])) if count.any() else 0
        return cls(typical, tuple(sorted(cored)), tuple(sorted(others)))

    def joined(self, other: "Coverage | None") -> "Coverage":
        """With the units of a fit that this one was adapted from."""
        if other is None:
            return self
        cored = {*self.cored_units, *other.cored_units}
        others = {*self.other_units, *other.other_units} - cored
        return Coverage(self.curves, tuple(sorted(cored)), tuple(sorted(others)))
