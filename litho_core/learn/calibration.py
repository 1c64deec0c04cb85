"""The chance that a call is right, as wells held out of training showed it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from litho_core import importing
from litho_core.learn.classifiers.checks import require
from litho_core.learn.confidence import with_confidence

_USUAL_SLOPES = np.array([0, 0.8, 0, 0, 0])
_RESTRAINT = 12  # beds; with so many, the evidence and the usual slopes have an equal say
_FEW_BEDS = 15
_BENEFIT_OF_THE_DOUBT = 0.05  # the most by which confidence may exceed the accuracy of the quicker fits that tested it


@dataclass(frozen=True)
class Calibration:
    """A logistic curve in a call's own odds, bent at even ones, and the share of the curves that its sample lacks.

    `coverage` is each curve's share of the training samples. The defaults are for a fit that could not be validated.
    """

    coverage: tuple[float, ...]
    slopes: tuple[float, ...] = (-0.5, 0.6, -0.5, 0, 0)
    ceiling: float = 1.0

    def check(self, curves: int) -> None:
        is_possible = len(self.slopes) == len(_USUAL_SLOPES) and 0 < self.ceiling <= 1
        require(
            is_possible and len(self.coverage) == curves and min(self.coverage) > 0, "its calibration is impossible"
        )

    def lacking(self, values: np.ndarray) -> np.ndarray:
        """For each row of the curves' values, the share of the usual ones that it lacks."""
        coverage = np.array(self.coverage)
        return np.isnan(values) @ coverage / coverage.sum()

    def learning_from(
        self, p: np.ndarray, lacking: np.ndarray, right: np.ndarray, weight: np.ndarray, beds: int
    ) -> "Calibration":
        """Samples of one bed say much the same, so beds measure the evidence. With few, it promises less.

        Squared error is used, since under log loss one odd well, sure and wrong, bends the curve for all.
        """
        with importing:
            from scipy.optimize import minimize

        terms = _terms(p, lacking)

        def loss(slopes: np.ndarray) -> float:
            misfit = np.average((expit(terms @ slopes) - right) ** 2, weights=weight)
            return float(misfit + _RESTRAINT / beds * ((slopes - _USUAL_SLOPES) ** 2).sum())

        slopes = minimize(loss, _USUAL_SLOPES).x
        shown = np.average(right, weights=weight) + _BENEFIT_OF_THE_DOUBT
        promised = np.average(expit(terms @ slopes), weights=weight)
        ceiling = min(1 / (1 + (_FEW_BEDS / beds) ** 2), shown / promised)
        return Calibration(self.coverage, tuple(slopes.tolist()), float(ceiling))

    def apply(self, p: np.ndarray, values: np.ndarray) -> np.ndarray:
        confidence = self.ceiling * expit(_terms(p, self.lacking(values)) @ self.slopes)
        return with_confidence(p, confidence)


def _terms(p: np.ndarray, lacking: np.ndarray) -> np.ndarray:
    odds = logit(p.max(axis=1).astype(float).clip(0.02, 0.995))
    return np.column_stack([np.ones(len(p)), odds, lacking, lacking * odds, np.maximum(odds, 0)])
