"""Find curves that are the label under another name. A model that read one would score well and be useless."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.learn.fit import Card
from litho_core.wells import limits
from litho_core.wells.curves import role_of
from litho_core.wells.prepare_curves import DERIVED
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.sampling import evenly, runs, typical_step

GIVES_LABEL_AWAY = "gives the label away"
_FEWEST_SAMPLES, _MOST_SAMPLES = 20, 20_000
_SHARE_EXPLAINED = 0.8  # of the mistakes made by always calling the commonest class, or by never calling a flagged one
_SAMPLES_A_CODE = 5  # with fewer, any curve would seem to know the label
_FEWEST_FLAGGED_BEDS = 3  # one or two beds can match a bit size or a formation by chance
_FEW_VALUES = 12  # or two for each class, if that is more
_SHARE_IN_FEW_VALUES = 0.9  # resampling blends a code with its neighbour at each boundary
_FARTHEST_OFFSET = 5.0  # metres between a curve and the core that it was made from
_MOST_OFFSET_SAMPLES = 50
_SAMPLES_TO_ALIGN = 400  # in each well

# The usual distance from a class's own value, as a share of the span of all classes. A good log can part two classes
# cleanly, but none parts many.
_TIGHTEST_REAL_LOG = 0.04
_TIGHTEST_AMONG_MANY_CLASSES = 0.1
_TWO_OF_MANY_CLASSES = 0.6  # the most of the samples that the two commonest then hold


def giveaways(wells: Sequence[PreparedWell], curves: Sequence[str]) -> list[str]:
    """The curves that give these wells' labels away."""
    if not wells:
        return []
    classes = sorted({label for well in wells for label in well.labels.classes})
    suspects = [name for name in curves if _is_suspect(name, wells, len(classes))]
    if not suspects:
        return []
    labels = [well.training_codes(classes) for well in wells]
    return [name for name in suspects if _gives_away(name, wells, labels)]


def left_out_note(curve: str) -> str:
    return f"{curve} {GIVES_LABEL_AWAY}, so it is left out."


def notes_on_score(cards: Sequence[Card]) -> list[str]:
    """The notes of the fits behind one score. Each fit judges the curves on its own labels, so they can disagree."""
    read = {curve.name for card in cards for curve in card.inputs.curves}
    corrected = {left_out_note(name): _flattered_note(name) for name in read}
    return [corrected.get(note, note) for card in cards for note in card.notes]


def notes_on_final_fit(final: Card, score_notes: Sequence[str]) -> list[str]:
    """The final fit's notes, after a warning on each curve that the fits behind its score did not all judge alike."""
    read = {curve.name for curve in final.inputs.curves}
    warnings = []
    for name in final.recipe.curves:
        if left_out_note(name) in score_notes:
            if name in read:
                warnings.append(_still_read_note(name))
        elif left_out_note(name) in final.notes or _flattered_note(name) in score_notes:
            warnings.append(_flattered_note(name))
    return [*warnings, *final.notes]


def _flattered_note(curve: str) -> str:
    return (
        f"{curve} {GIVES_LABEL_AWAY} in some sets of wells but was read when scoring, so the score may be flattered. "
        "Take it out of the curves to learn from."
    )


def _still_read_note(curve: str) -> str:
    return (
        f"{curve} {GIVES_LABEL_AWAY} in some sets of wells. It was left out of the score, but this model reads it. "
        "Take it out of the curves to learn from."
    )


def _is_suspect(name: str, wells: Sequence[PreparedWell], classes: int) -> bool:
    """A standard log is a measurement, however well it tells the classes apart, unless it takes only a few values."""
    if not role_of(name, {}) and name not in DERIVED:
        return True
    values = np.concatenate([well.readings(name) for well in wells])
    values = values[np.isfinite(values)]
    _, counts = np.unique(values[evenly(len(values), _MOST_SAMPLES)], return_counts=True)
    commonest = np.sort(counts)[::-1][: max(_FEW_VALUES, 2 * classes)]
    are_repeated = counts.sum() >= _SAMPLES_A_CODE * len(counts)
    return bool(are_repeated and commonest.sum() >= _SHARE_IN_FEW_VALUES * counts.sum())


def _gives_away(name: str, wells: Sequence[PreparedWell], labels: Sequence[np.ndarray]) -> bool:
    """Judged as it lies, and again lined up with each well's core, which may have been shifted since it was made."""
    readings = [well.readings(name) for well in wells]
    if _encodes_label(readings, labels):
        return True
    return _encodes_label([_lined_up(*each) for each in zip(wells, readings, labels, strict=True)], labels)


def _lined_up(well: PreparedWell, values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The curve moved up or down the well to where it varies least within each class."""
    rows = np.flatnonzero(np.isfinite(values) & (labels >= 0))
    if len(rows) < _FEWEST_SAMPLES:
        return values
    rows = rows[evenly(len(rows), _SAMPLES_TO_ALIGN)]
    reach = min(int(np.ceil(_FARTHEST_OFFSET / typical_step(well.depth))), _MOST_OFFSET_SAMPLES)
    offsets = np.array(sorted(range(-reach, reach + 1), key=abs))  # so that the smallest wins a tie
    padded = np.pad(values, reach, constant_values=np.nan)
    moved = padded[reach + offsets[:, None] + rows]
    start = reach + offsets[_share_within_classes(moved, labels[rows]).argmin()]
    return padded[start : start + len(values)]


def _share_within_classes(curves: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each row of `curves`, the share of its variance that the classes leave unexplained."""
    is_known = np.isfinite(curves)
    known = np.where(is_known, curves, 0.0)
    means = known.sum(axis=1, keepdims=True) / is_known.sum(axis=1, keepdims=True).clip(min=1)
    centred = np.where(is_known, known - means, 0.0)
    membership = (labels[:, None] == np.unique(labels)).astype(float)
    between = ((centred @ membership) ** 2 / (is_known @ membership).clip(min=1)).sum(axis=1)
    total = (centred**2).sum(axis=1)
    can_tell = (total > 0) & (is_known.mean(axis=1) > 0.5)
    return 1 - np.divide(between, total, out=np.zeros(len(total)), where=can_tell)


@dataclass(frozen=True, eq=False)
class _Samples:
    """A curve's value, the number of the class and the number of the bed, at each labelled sample."""

    values: np.ndarray
    labels: np.ndarray
    beds: np.ndarray


def _encodes_label(readings: Sequence[np.ndarray], labels_by_well: Sequence[np.ndarray]) -> bool:
    values = np.concatenate(readings)
    labels = np.concatenate(labels_by_well)
    rows = np.flatnonzero(np.isfinite(values) & (labels >= 0))
    if len(rows) < _FEWEST_SAMPLES:
        return False
    rows = rows[evenly(len(rows), _MOST_SAMPLES)]
    samples = _Samples(values[rows], _renumbered(labels[rows]), _renumbered(_bed_numbers(labels)[rows]))
    if samples.labels.max() == 0:
        return False
    baseline_mistakes = len(rows) - np.bincount(samples.labels).max()
    allowed_mistakes = (1 - _SHARE_EXPLAINED) * baseline_mistakes
    counts = _counts_by_code(samples)
    if counts is not None:
        mistakes_as_codes = len(rows) - counts.max(axis=1).sum()
        if mistakes_as_codes <= allowed_mistakes or _flags_a_class(samples, counts):
            return True
    return bool(_mistakes_as_noisy_codes(samples) <= allowed_mistakes)


def _bed_numbers(labels: np.ndarray) -> np.ndarray:
    starts, stops = runs(labels)
    return np.repeat(np.arange(len(starts)), stops - starts)


def _renumbered(values: np.ndarray) -> np.ndarray:
    return np.unique(values, return_inverse=True)[1]


def _counts_by_code(samples: _Samples) -> np.ndarray | None:
    """The samples of each value (rows) in each class (columns), unless there are too many values to be codes."""
    code = _renumbered(samples.values)
    codes = code.max() + 1
    if codes > min(limits.CLASSES, len(code) / _SAMPLES_A_CODE):
        return None
    counts = np.zeros((codes, samples.labels.max() + 1), dtype=int)
    np.add.at(counts, (code, samples.labels), 1)
    return counts


def _flags_a_class(samples: _Samples, counts: np.ndarray) -> bool:
    """Whether one value marks the beds of one class, and little else."""
    in_class = counts.sum(axis=0)
    missed = in_class - counts
    wrongly_flagged = counts.sum(axis=1, keepdims=True) - counts
    rarer_side = np.minimum(in_class, in_class.sum() - in_class)  # or a constant would flag a dominant class
    is_flagged = (missed + wrongly_flagged <= (1 - _SHARE_EXPLAINED) * rarer_side).any(axis=0)
    _, first_rows = np.unique(samples.beds, return_index=True)
    beds = np.bincount(samples.labels[first_rows])
    return bool((is_flagged & (beds >= _FEWEST_FLAGGED_BEDS)).any())


def _mistakes_as_noisy_codes(samples: _Samples) -> int:
    """The mistakes made by calling the class with the nearest median, if the values keep as close as no log does.

    Each bed is also called by its mean, in which noise cancels and the real differences between beds do not.
    """
    values, labels, beds = samples.values, samples.labels, samples.beds
    medians = np.array([np.median(values[labels == label]) for label in range(labels.max() + 1)])
    scatter = np.median(np.abs(values - medians[labels]))
    has_many_classes = np.sort(np.bincount(labels))[-2:].sum() <= _TWO_OF_MANY_CLASSES * len(labels)
    tightest = _TIGHTEST_AMONG_MANY_CLASSES if has_many_classes else _TIGHTEST_REAL_LOG
    if scatter > tightest * np.ptp(medians):
        return len(values)
    bed_means = np.bincount(beds, values) / np.bincount(beds)
    by_sample = np.abs(values[:, None] - medians).argmin(axis=1)
    by_bed = np.abs(bed_means[:, None] - medians).argmin(axis=1)[beds]
    return int(min(np.count_nonzero(by_sample != labels), np.count_nonzero(by_bed != labels)))
