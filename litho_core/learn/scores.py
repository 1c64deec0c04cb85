"""How well probabilities agree with core."""

from dataclasses import dataclass, field

import numpy as np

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

    @property
    def usual_range(self) -> tuple[float, float]:
        return usual_range(list(self.by_group.values()) or [self.values["accuracy"]])


def usual_range(accuracies: list[float]) -> tuple[float, float]:
    """Where about eight wells in ten fall; with ten or fewer, the worst and the best."""
    low, high = np.percentile(accuracies, [10, 90] if len(accuracies) > 10 else [0, 100])
    return float(low), float(high)


def confusion(truth: np.ndarray, called: np.ndarray, classes: int = 0) -> np.ndarray:
    """Core down, calls across."""
    size = classes or max(truth.max(), called.max()) + 1
    return np.bincount(truth * size + called, minlength=size * size).reshape(size, size)


def by_class(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Precision, recall and F1."""
    right, true, called = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
    return right / called.clip(min=1), right / true.clip(min=1), 2 * right / (true + called).clip(min=1)


def macro_f1(counts: np.ndarray) -> float:
    return float(by_class(counts)[2][counts.sum(axis=1) > 0].mean())


def score(rows: Scored, with_roc: bool = True) -> Scores:
    counts = confusion(rows.truth, rows.called, len(rows.classes))
    support, right = counts.sum(axis=1), rows.truth == rows.called
    precision, recall, f1 = (each[support > 0] for each in by_class(counts))
    confidence = rows.p[np.arange(len(right)), rows.called].astype(float)
    bins = np.minimum(confidence * 10, 9).astype(int)
    sizes, stated, achieved = (np.bincount(bins, weights) for weights in (None, confidence, right))
    values = {
        "accuracy": right.mean(),
        "macro_f1": f1.mean(),
        "weighted_f1": np.average(f1, weights=support[support > 0]),
        "precision": precision.mean(),
        "recall": recall.mean(),
        "calibration_error": np.abs(stated - achieved).sum() / len(right),
    }
    roc, auc = _roc(rows, support) if with_roc else ({}, {})
    if auc:
        values["auc"] = np.mean(list(auc.values()))
    if rows.group_names:
        beds = [np.count_nonzero(np.diff(each) | np.diff(rows.group)) + 1 for each in (rows.called, rows.truth)]
        values["beds_ratio"] = beds[0] / beds[1]
    return Scores(
        {name: float(value) for name, value in values.items()},
        rows.classes,
        counts.tolist(),
        {name: float(right[rows.group == number].mean()) for number, name in enumerate(rows.group_names)},
        roc,
        auc,
        [(float(stated[i] / size), float(achieved[i] / size), int(size)) for i, size in enumerate(sizes) if size],
    )


def _roc(rows: Scored, support: np.ndarray) -> tuple[dict[str, list[float]], dict[str, float]]:
    from sklearn.metrics import roc_curve

    roc, auc = {}, {}
    for code in np.flatnonzero((support > 0) & (support < support.sum())):
        false_rate, true_rate, _ = roc_curve(rows.truth == code, rows.p[:, code])
        roc[rows.classes[code]] = np.interp(ROC_GRID, false_rate, true_rate).round(4).tolist()
        auc[rows.classes[code]] = float(np.trapezoid(true_rate, false_rate))
    return roc, auc


def gap_between(first: Scores, second: Scores) -> tuple[float, float, int]:
    """The mean lead in accuracy over the wells both were scored on, its 95% margin, and how many wells that is."""
    from scipy.stats import t

    leads = np.array(
        [value - second.by_group[name] for name, value in first.by_group.items() if name in second.by_group]
    )
    if len(leads) < 2:
        return float(leads.sum()), np.inf, len(leads)
    return (
        float(leads.mean()),
        float(t.ppf(0.975, len(leads) - 1) * leads.std(ddof=1) / np.sqrt(len(leads))),
        len(leads),
    )
