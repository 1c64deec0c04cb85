"""Cross-validation on held-out wells: the one path to every blind score."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from litho_core.learn.fit import Model, on_classes
from litho_core.learn.folds import Fold
from litho_core.learn.parallel import in_parallel
from litho_core.learn.scores import Scored
from litho_core.wells.problems import Refusal
from litho_core.wells.well import PreparedWell

Learner = Callable[[Sequence[PreparedWell]], Model]


@dataclass(frozen=True, eq=False)
class Round:
    """A fit, and its probabilities in the wells that its fold held out."""

    fold: Fold
    model: Model
    probabilities: dict[str, np.ndarray]


def cross_validate(rounds: Sequence[tuple[Learner, Fold]], wells: Sequence[PreparedWell]) -> Iterator[Round]:
    """Fit each learner without its fold and predict that fold, in parallel, yielding in order."""
    return in_parallel(partial(_play, learner, fold, wells) for learner, fold in rounds)


def _play(learner: Learner, fold: Fold, wells: Sequence[PreparedWell]) -> Round:
    model = learner(fold.training(wells))
    held = [well for well in wells if well.name in fold.held]
    return Round(fold, model, {well.name: model.probabilities(well, scored_rows(well, fold)) for well in held})


def scored_rows(well: PreparedWell, fold: Fold) -> np.ndarray:
    """Cored samples in the chosen zones. Flagged ones count: a new well will have its washouts too."""
    return fold.holds(well.name, well.depth) & (well.scored.index_at(well.depth) >= 0)


def pooled(rounds: Sequence[Round], wells: Sequence[PreparedWell]) -> Scored:
    """The rounds' predictions set beside core."""
    classes = sorted(
        {name for each in rounds for name in each.model.card.classes}.union(*(w.core.classes for w in wells))
    )
    truths, probabilities, names = [], [], []
    for well in wells:
        for number, each in enumerate(each for each in rounds if well.name in each.probabilities):
            p = each.probabilities[well.name]
            if (rows := scored_rows(well, each.fold) & np.isfinite(p[:, 0])).any():
                truths.append(well.core.codes_at(well.depth[rows], classes))
                probabilities.append(on_classes(p[rows], each.model.card.classes, classes))
                names.append(well.name if each.fold.whole_wells else f"{well.name}, block {number + 1}")
    if not names:
        raise Refusal("The held-out wells have no core with readings of the chosen curves, so nothing can be scored.")
    p, group = np.concatenate(probabilities), np.repeat(np.arange(len(names)), list(map(len, truths)))
    return Scored(tuple(classes), np.concatenate(truths), p.argmax(axis=1), p, group, tuple(names))


def baseline(folds: Sequence[Fold], wells: Sequence[PreparedWell]) -> float:
    """The accuracy of always calling the class that is commonest in the training wells."""
    right = total = 0
    for fold in folds:
        seen: Counter[str] = Counter()
        for well in fold.training(wells):
            codes = well.training_codes(classes := well.labels.classes)
            seen.update(dict(zip(classes, np.bincount(codes[codes >= 0]).tolist(), strict=False)))
        commonest = [name for name, _ in seen.most_common(1)]
        for well in (well for well in wells if well.name in fold.held):
            depth = well.depth[scored_rows(well, fold) & well.logs.notna().any(axis=1).to_numpy()]
            right += int(np.sum(well.core.codes_at(depth, commonest) == 0))
            total += len(depth)
    return right / max(total, 1)
