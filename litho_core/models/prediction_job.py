"""The work of predicting one well, as a value that can be sent to another machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.learn import reasons
from litho_core.learn.calling import call
from litho_core.learn.doubt import Doubt, doubts
from litho_core.learn.features import Inputs
from litho_core.learn.fit import Fit, class_matrix
from litho_core.learn.folds import FINAL, WHOLE, Fold
from litho_core.learn.provenance import Basis, basis_of
from litho_core.models.prediction import LeftOut, Prediction
from litho_core.wells.classes import LabelClass
from litho_core.wells.prepared_well import DepthRange, PreparedWell
from litho_core.wells.problems import Refusal
from litho_core.wells.profile import Mismatch, mismatches
from litho_core.wells.settings import Calling


class Blocked(Refusal):
    """One well cannot be predicted."""

    def __init__(self, text: str, mismatch: Mismatch | None = None) -> None:
        super().__init__(text)
        self.mismatch = mismatch


@dataclass(frozen=True)
class Stretch:
    """Some depths of a well, and the fold whose fit predicts them."""

    fold: Fold
    depths: DepthRange = WHOLE

    def rows(self, well: PreparedWell) -> np.ndarray:
        top, base = self.depths
        return (well.depth >= top) & (well.depth < base)


@dataclass(frozen=True, eq=False)
class Job:
    """All that one well's prediction needs, so that it can be made away from the project."""

    well: PreparedWell
    parts: Sequence[tuple[Stretch, Fit]]
    classes: Sequence[LabelClass]
    calling: Calling
    model_name: str
    out_of_date: bool
    rarely_found: Sequence[str]

    def check(self) -> tuple[list[str], list[str]]:
        """The curves that the well lacks, and what the user should be told. Raises `Blocked` if it cannot be read."""
        _, fit = self.parts[0]
        return _lacks_and_notes(self.well, fit.card.inputs)

    def predict(self) -> Prediction:
        well = self.well
        lacks, notes = self.check()
        identities = sorted(each.identity for each in self.classes)  # a tie must not turn on the user's order
        p = np.zeros((len(well.logs), len(identities)), np.float32)
        basis = np.full(len(well.logs), Basis.UNKNOWN, np.int8)
        doubt = np.zeros(len(well.logs), np.uint8)
        for stretch, fit in reversed(self.parts):
            rows = stretch.rows(well)
            own = fit.probabilities(well, rows)
            p[rows] = own[rows] @ class_matrix(fit.card.classes, identities)
            doubt[rows] = doubts(fit, well, own)[rows]
            basis[rows] = basis_of(fit.provenance, well)[rows]
        first, fit = self.parts[0]
        counts = np.array(fit.card.counts) @ class_matrix(fit.card.classes, identities)
        called = call(p, well, identities, counts, self.calling)
        in_order = np.array([identities.index(each.identity) for each in self.classes])
        return Prediction(
            well=well,
            model_name=self.model_name,
            out_of_date=self.out_of_date,
            classes=self.classes,
            p=p[:, in_order],
            called=np.where(called >= 0, np.argsort(in_order)[called], -1),
            basis=basis,
            doubt=doubt,
            left_out=_left_out(first),
            lacks=lacks,
            notes=notes,
            rarely_found=self.rarely_found,
        )

    def unfamiliarity(self, doubt: np.ndarray) -> np.ndarray:
        """One curve is near something in any field, so a sample with few curves never counts as familiar."""
        result = np.full(len(self.well.logs), np.nan)
        for stretch, fit in reversed(self.parts):
            rows = stretch.rows(self.well)
            result[rows] = fit.unfamiliarity(self.well)[rows]
        return np.where(doubt & Doubt.FEW_CURVES.value, np.maximum(result, 1), result)

    def pushes(self, row: int, called: LabelClass) -> dict[str, float]:
        """How far each curve moved the probability of a class at one sample."""
        fit = next(fit for stretch, fit in self.parts if stretch.rows(self.well)[row])
        if called.identity not in fit.card.classes:
            return {}
        return reasons.pushes(fit, self.well, row, called.identity)


def _left_out(stretch: Stretch) -> LeftOut:
    if stretch.fold == FINAL:
        return LeftOut.NOTHING
    return LeftOut.WELL if stretch.depths == WHOLE else LeftOut.BLOCK


def _lacks_and_notes(well: PreparedWell, inputs: Inputs) -> tuple[list[str], list[str]]:
    unlike = mismatches(well, inputs.curves)
    for mismatch in unlike:
        if mismatch.codes:
            raise Blocked(f"{mismatch.text} Recode it, or drop it for this well, to predict there.", mismatch)
    readings = inputs.readings(well)
    lacks = [curve.name for curve, values in zip(inputs.curves, readings, strict=True) if np.isnan(values).all()]
    if not inputs.logged(readings).any():
        as_logged = replace(inputs, cleaned=False)
        if as_logged.logged(as_logged.readings(well)).any():
            raise Blocked(f"{well.name} has no reading of rock: only casing, flat lines or logs of the hole.")
        raise Blocked(
            f"{well.name} has none of the model's logs ({', '.join(lacks)}). Give its curves their roles under Prepare."
        )
    notes = [mismatch.text for mismatch in unlike]
    if lacks:
        notes.append(f"{well.name} lacks {', '.join(lacks)}.")
    return lacks, notes
