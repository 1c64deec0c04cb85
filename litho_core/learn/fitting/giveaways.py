"""Find curves that are the label under another name. A model that read one would score well and be useless."""

from collections.abc import Sequence

import numpy as np

from litho_core.wells import limits
from litho_core.wells.curves import role_of
from litho_core.wells.prepare_curves import DERIVED
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.sampling import evenly

GIVES_LABEL_AWAY = "gives the label away"
_FEWEST_SAMPLES, _MOST_SAMPLES = 20, 20_000
_SHARE_EXPLAINED = 0.8  # of the mistakes made by always calling the commonest class
_SAMPLES_A_CODE = 5  # with fewer, any curve would seem to know the label
_TIGHTEST_REAL_LOG = 0.04  # the usual distance from a class's own value, as a share of the span of all classes


def suspects(curves: Sequence[str]) -> list[str]:
    """A standard log is a measurement, however well it tells the classes apart."""
    return [name for name in curves if not role_of(name, {}) and name not in DERIVED]


def giveaways(wells: Sequence[PreparedWell], curves: Sequence[str]) -> list[str]:
    """The curves that give these wells' labels away."""
    if not wells or not suspects(curves):
        return []
    classes = sorted({label for well in wells for label in well.labels.classes})
    labels = np.concatenate([well.training_codes(classes) for well in wells])
    readings = {name: np.concatenate([well.readings(name) for well in wells]) for name in suspects(curves)}
    return [name for name, values in readings.items() if _gives_away(values, labels)]


def _gives_away(values: np.ndarray, labels: np.ndarray) -> bool:
    rows = np.flatnonzero(np.isfinite(values) & (labels >= 0))
    if len(rows) < _FEWEST_SAMPLES:
        return False
    rows = rows[evenly(len(rows), _MOST_SAMPLES)]
    values = values[rows]
    _, labels = np.unique(labels[rows], return_inverse=True)
    if labels.max() == 0:
        return False
    baseline_mistakes = len(labels) - np.bincount(labels).max()
    mistakes = min(_mistakes_as_codes(values, labels), _mistakes_as_noisy_codes(values, labels))
    return bool(mistakes <= (1 - _SHARE_EXPLAINED) * baseline_mistakes)


def _mistakes_as_codes(values: np.ndarray, labels: np.ndarray) -> int:
    """The mistakes made by calling each value its commonest class."""
    codes, code = np.unique(values, return_inverse=True)
    if len(codes) > min(limits.CLASSES, len(values) / _SAMPLES_A_CODE):
        return len(values)
    counts = np.zeros((len(codes), labels.max() + 1), dtype=int)
    np.add.at(counts, (code, labels), 1)
    return int(len(values) - counts.max(axis=1).sum())


def _mistakes_as_noisy_codes(values: np.ndarray, labels: np.ndarray) -> int:
    """The mistakes made by calling the class with the nearest median, if the values keep as close as no log does."""
    medians = np.array([np.median(values[labels == label]) for label in range(labels.max() + 1)])
    scatter = np.median(np.abs(values - medians[labels]))
    if scatter > _TIGHTEST_REAL_LOG * np.ptp(medians):
        return len(values)
    called = np.abs(values[:, None] - medians).argmin(axis=1)
    return int(np.count_nonzero(called != labels))
