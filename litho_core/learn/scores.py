"""How well probabilities agree with core."""

from dataclasses import dataclass, field

import numpy as np

from litho_core import importing

METRICS = {
    "accuracy": ("Accuracy", "The share of cored samples called right."),
    "macro_f1": (
        "F1 (macro)",
        "Finding each rock without false calls, with every rock counting the same, however thin.",
    ),
    "weighted_f1": ("F1 (weighted)", "As macro F1, but each rock counts by how much of it there is."),
    "precision": ("Precision (macro)", "Of what is called a rock, how much is that rock; averaged over rocks."),
    "recall": ("Recall (macro)", "Of each rock in the core, how much is found; averaged over rocks."),
    "auc": ("AUC (macro)", "How well each rock's probability sets it apart from the rest: 0.5 is chance, 1 perfect."),
    "calibration_error": ("Calibration error", "How far stated confidence is from the share really right; 0 is best."),
    "beds_ratio": ("Beds ratio", "Beds predicted for each bed in the core. Far above 1 is a ragged column."),
}
ROC_GRID = np.round(np.linspace(0, 1, 41) ** 2, 4)


@dataclass(frozen=True, eq=False)
class Scored:
    """The cored samples that have readings, in depth order within each group: a held-out well or block."""

    classes: tuple[str, ...]
    truth: np.ndarray
    called: np.ndarray
    p: np.ndarray
    group: np.ndarray
    group_names: tuple[str, ...] = ()
    doubted: np.ndarray | None = None


@dataclass(frozen=True)
class Doubted:
    """The share of samples that are doubted, their accuracy, and that of the rest."""

    share: float
    accuracy: float
    accuracy_of_rest: float


@dataclass(frozen=True)
class Scores:
    """`by_group` is each held-out well's or block's accuracy. `reliability` has confidence, share right, count."""

    values: dict[str, float]
    classes: tuple[str, ...]
    confusion: list[list[int]]
    by_group: dict[str, float] = field(default_factory=dict)
    roc: dict[str, list[float]] = field(default_factory=dict)
    auc: dict[str, float] = field(default_factory=dict)
    reliability: list[tuple[float, float, int]] = field(default_factory=list)
    doubted: Doubted | None = None

    @property
    def usual_range(self) -> tuple[float, float]:
        if not self.by_group:
            return usual_range([self.values["accuracy"]])
        return usual_range(list(self.by_group.values()))


def usual_range(accuracies: list[float]) -> tuple[float, float]:
    """Where about eight wells in ten fall; with ten or fewer, the worst and the best."""
    percentiles = [10, 90] if len(accuracies) > 10 else [0, 100]
    low, high = np.percentile(accuracies, percentiles)
    return float(low), float(high)


def confusion(truth: np.ndarray, called: np.ndarray, classes: int = 0) -> np.ndarray:
    """Core down, calls across."""
    size = classes or max(truth.max(), called.max()) + 1
    cell = truth * size + called
    return np.bincount(cell, minlength=size * size).reshape(size, size)


def by_class(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision, recall and F1."""
    right = np.diag(counts)
    true = counts.sum(axis=1)
    called = counts.sum(axis=0)
    precision = right / called.clip(min=1)
    recall = right / true.clip(min=1)
    f1 = 2 * right / (true + called).clip(min=1)
    return precision, recall, f1


def macro_f1(counts: np.ndarray) -> float:
    _, _, f1 = by_class(counts)
    in_core = counts.sum(axis=1) > 0
    return float(f1[in_core].mean())


def score(rows: Scored, with_roc: bool = True) -> Scores:
    counts = confusion(rows.truth, rows.called, len(rows.classes))
    support = counts.sum(axis=1)
    in_core = support > 0
    right = rows.truth == rows.called
    precision, recall, f1 = by_class(counts)
    calibration_error, reliability = _calibration(rows, right)
    values = {
        "accuracy": right.mean(),
        "macro_f1": f1[in_core].mean(),
        "weighted_f1": np.average(f1[in_core], weights=support[in_core]),
        "precision": precision[in_core].mean(),
        "recall": recall[in_core].mean(),
        "calibration_error": calibration_error,
    }
    roc, auc = _roc(rows, support) if with_roc else ({}, {})
    if auc:
        values["auc"] = np.mean(list(auc.values()))
    if rows.group_names:
        values["beds_ratio"] = _count_beds(rows.called, rows.group) / _count_beds(rows.truth, rows.group)
    return Scores(
        values={name: float(value) for name, value in values.items()},
        classes=rows.classes,
        confusion=counts.tolist(),
        by_group={name: float(right[rows.group == number].mean()) for number, name in enumerate(rows.group_names)},
        roc=roc,
        auc=auc,
        reliability=reliability,
        doubted=None if rows.doubted is None else _doubted(rows.doubted, right),
    )


def _doubted(is_doubted: np.ndarray, right: np.ndarray) -> Doubted:
    def accuracy(among: np.ndarray) -> float:
        return float(right[among].sum() / max(among.sum(), 1))

    return Doubted(float(is_doubted.mean()), accuracy(is_doubted), accuracy(~is_doubted))


def _calibration(rows: Scored, right: np.ndarray) -> tuple[float, list[tuple[float, float, int]]]:
    """The calibration error, and the reliability in each tenth of the range of confidence that has samples."""
    confidence = rows.p[np.arange(len(right)), rows.called].astype(float)
    tenth = np.minimum(confidence * 10, 9).astype(int)
    sizes = np.bincount(tenth)
    stated = np.bincount(tenth, weights=confidence)
    achieved = np.bincount(tenth, weights=right)
    error = np.abs(stated - achieved).sum() / len(right)
    reliability = [
        (float(stated[each] / sizes[each]), float(achieved[each] / sizes[each]), int(sizes[each]))
        for each in np.flatnonzero(sizes)
    ]
    return float(error), reliability


def _count_beds(codes: np.ndarray, group: np.ndarray) -> int:
    new_class = np.diff(codes) != 0
    new_group = np.diff(group) != 0
    return int(np.count_nonzero(new_class | new_group)) + 1


def _roc(rows: Scored, support: np.ndarray) -> tuple[dict[str, list[float]], dict[str, float]]:
    """Each class's true positive rates along ROC_GRID, and the area under its curve."""
    with importing:
        from sklearn.metrics import roc_curve

    roc = {}
    auc = {}
    has_both_sides = (support > 0) & (support < support.sum())
    for code in np.flatnonzero(has_both_sides):
        name = rows.classes[code]
        false_rate, true_rate, _ = roc_curve(rows.truth == code, rows.p[:, code])
        roc[name] = np.interp(ROC_GRID, false_rate, true_rate).round(4).tolist()
        auc[name] = float(np.trapezoid(true_rate, false_rate))
    return roc, auc


def gap_between(first: Scores, second: Scores) -> tuple[float, float, int]:
    """The mean lead in accuracy over the wells both were scored on, its 95% margin, and how many wells that is."""
    with importing:
        from scipy.stats import t

    shared = [name for name in first.by_group if name in second.by_group]
    leads = np.array([first.by_group[name] - second.by_group[name] for name in shared])
    wells = len(leads)
    if wells < 2:
        return float(leads.sum()), np.inf, wells
    margin = t.ppf(0.975, wells - 1) * leads.std(ddof=1) / np.sqrt(wells)
    return float(leads.mean()), float(margin), wells
