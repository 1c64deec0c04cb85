"""One well's predicted column, and the words for how it was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from litho_core.learn.provenance import Basis
from litho_core.models.blind_spots import reservoir_among
from litho_core.models.stored_model import OUT_OF_DATE
from litho_core.wells.classes import LabelClass
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepared_well import PreparedWell


class LeftOut(Enum):
    """What the fits that made a column were made without."""

    NOTHING = "final fit"
    WELL = "well left out"
    BLOCK = "depth block left out"


_BY_THE_FINAL_FIT = {
    Basis.BLIND: "blind: never seen by the model",
    Basis.NO_CORE: "final fit",
    Basis.UNKNOWN: "final fit, origin unknown",
    Basis.TUNED: "final fit, in-sample",
    Basis.IN_SAMPLE: "final fit, in-sample",
}
_BY_A_FOLD = {
    Basis.BLIND: "blind: {}",
    Basis.NO_CORE: "no core here: {}",
    Basis.UNKNOWN: "{}, origin unknown",
    Basis.TUNED: "in-sample: {} of the fit but not of the tuning",
    Basis.IN_SAMPLE: "in-sample: {}, but its rock reached the model by another road",
}
_MARKS = {
    Basis.BLIND: "blind",
    Basis.NO_CORE: "no core",
    Basis.UNKNOWN: "unproven",
    Basis.TUNED: "in-sample",
    Basis.IN_SAMPLE: "in-sample",
}
_CAUTIONS = {
    Basis.UNKNOWN: "There is no full record of the rock that this model has seen, so this well may have trained it.",
    Basis.TUNED: "This well was left out of the fit, but helped to tune it.",
    Basis.IN_SAMPLE: "The model has seen this well's labels, so it flatters itself here.",
}


@dataclass(frozen=True, eq=False)
class Prediction:
    """`called` numbers the classes, and is -1 where there are no readings. `basis` has each sample's `Basis`.

    `doubt` has the sum of each sample's `Doubt`s. `lacks` names the model's curves that the well does not have.
    `rarely_found` names the classes that the model misses blind.
    """

    well: PreparedWell
    model_name: str
    out_of_date: bool
    classes: Sequence[LabelClass]
    p: np.ndarray
    called: np.ndarray
    basis: np.ndarray
    doubt: np.ndarray
    left_out: LeftOut
    lacks: Sequence[str]
    notes: Sequence[str]
    rarely_found: Sequence[str]

    @property
    def class_names(self) -> list[str]:
        return [each.name for each in self.classes]

    @property
    def confidence(self) -> np.ndarray:
        return self.p[np.arange(len(self.p)), self.called]

    @property
    def labels(self) -> np.ndarray:
        return np.array([*self.class_names, ""], dtype=object)[self.called]

    @cached_property
    def beds(self) -> Intervals:
        return self.well.beds(self.labels)

    @property
    def corrections(self) -> Intervals:
        """Beside core the column stays the model's own; elsewhere the user's word stands."""
        corrections = self.well.corrections
        return corrections.erased(self.well.core) if len(corrections) else corrections

    @cached_property
    def beside_core(self) -> np.ndarray:
        return (self.well.core.index_at(self.well.depth) >= 0) & (self.called >= 0)

    @cached_property
    def wrong(self) -> np.ndarray:
        return self.beside_core & (self.called != self.well.core.codes_at(self.well.depth, self.class_names))

    @property
    def reservoir_found(self) -> float | None:
        """The share of the core's reservoir that is called reservoir. None if the core has none."""
        names = [each.name for each in reservoir_among(self.classes)]
        in_reservoir = self.beside_core & (self.well.core.codes_at(self.well.depth, names) >= 0)
        return float(np.isin(self.labels[in_reservoir], names).mean()) if in_reservoir.any() else None

    @property
    def blind(self) -> np.ndarray:
        return self.basis == Basis.BLIND

    @property
    def weakest_basis(self) -> Basis:
        return Basis(self.basis.max())

    @property
    def mark(self) -> str:
        """A word or two for the head of the column."""
        return _MARKS[self.weakest_basis]

    @property
    def caution(self) -> str:
        return _CAUTIONS.get(self.weakest_basis, "")

    def describe(self, basis: Basis) -> str:
        """What files say of a sample with this basis."""
        if self.left_out is LeftOut.NOTHING:
            parts = [_BY_THE_FINAL_FIT[basis]]
        else:
            parts = [_BY_A_FOLD[basis].format(self.left_out.value)]
        if self.lacks:
            parts.append(f"lacks {' '.join(self.lacks)}")
        if self.out_of_date:
            parts.append(OUT_OF_DATE)
        return "; ".join(parts)
