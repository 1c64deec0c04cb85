"""Cross-validation on held-out wells. A sample is scored only if its fit's own record shows it to be blind."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from litho_core.learn.doubt import doubts
from litho_core.learn.fit import Fit, class_matrix
from litho_core.learn.folds import Fold
from litho_core.learn.parallel import in_parallel
from litho_core.learn.provenance import Basis, basis_of
from litho_core.learn.scores import Scored
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal

Learner = Callable[[Sequence[PreparedWell]], Fit]


class NothingBlind(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Nothing can be scored blind: no cored well that the model has not seen has readings of its curves."
        )


@dataclass(frozen=True, eq=False)
class Round:
    """A fit, and its probabilities in the wells that its fold held out: missing wherever a sample is not scored."""

    fold: Fold
    fit: Fit
    probabilities: dict[str, np.ndarray]

    def scored_rows(self, well: str) -> np.ndarray:
        return np.isfinite(self.probabilities[well][:, 0])


def cross_validate(plan: Sequence[tuple[Learner, Fold]], wells: Sequence[PreparedWell]) -> Iterator[Round]:
    """Fit each learner without its fold and predict that fold, in parallel, yielding in order."""
    return in_parallel(partial(_play, learner, fold, wells) for learner, fold in plan)


def _play(learner: Learner, fold: Fold, wells: Sequence[PreparedWell]) -> Round:
    fit = learner(fold.training(wells))
    probabilities = {}
    for well in wells:
        if well.name in fold.held:
            is_cored = well.scored.index_at(well.depth) >= 0
            is_blind = basis_of(fit.provenance, well) == Basis.BLIND
            wanted = fold.holds(well.name, well.depth) & is_cored & is_blind
            p = fit.probabilities(well, wanted)
            p[~wanted] = np.nan
            probabilities[well.name] = p
    return Round(fold, fit, probabilities)


def already(fit: Fit) -> Learner:
    """A learner for a fit that has been made before."""
    return lambda _: fit


def pooled(rounds: Sequence[Round], wells: Sequence[PreparedWell], with_doubt: bool = False) -> Scored:
    """The rounds' predictions set beside core."""
    called = {name for each in rounds for name in each.fit.card.classes}
    classes = sorted(called | {name for well in wells for name in well.core.classes})
    truths, probabilities, names, doubted = [], [], [], []
    for well in wells:
        own_rounds = [each for each in rounds if well.name in each.probabilities]
        for number, each in enumerate(own_rounds, 1):
            rows = each.scored_rows(well.name)
            if rows.any():
                truths.append(well.core.codes_at(well.depth[rows], classes))
                probabilities.append(each.probabilities[well.name][rows] @ class_matrix(each.fit.card.classes, classes))
                names.append(well.name if each.fold.whole_wells else f"{well.name}, block {number}")
                if with_doubt:
                    doubted.append(doubts(each.fit, well, each.probabilities[well.name])[rows] > 0)
    if not names:
        raise NothingBlind
    p = np.concatenate(probabilities)
    group = np.repeat(np.arange(len(names)), [len(truth) for truth in truths])
    is_doubted = np.concatenate(doubted) if with_doubt else None
    return Scored(tuple(classes), np.concatenate(truths), p.argmax(axis=1), p, group, tuple(names), is_doubted)


def baseline(rounds: Sequence[Round], wells: Sequence[PreparedWell]) -> float:
    """The accuracy, on the same samples, of always calling the class that is commonest in the training wells."""
    right = []
    for each in rounds:
        commonest = _commonest_class(each.fold.training(wells))
        for well in wells:
            if well.name in each.probabilities:
                right.append(well.core.at(well.depth[each.scored_rows(well.name)]) == commonest)
    return float(np.concatenate(right).mean())


def _commonest_class(wells: Sequence[PreparedWell]) -> str:
    counts: Counter[str] = Counter()
    for well in wells:
        classes = well.labels.classes
        codes = well.training_codes(classes)
        counts.update(dict(zip(classes, np.bincount(codes[codes >= 0]).tolist(), strict=False)))
    return max(counts, key=counts.__getitem__)
