"""Search a model's parameters, or carry a search on."""

import math
from collections.abc import Mapping
from dataclasses import replace

from litho_core.learn.classifiers.algorithms import Span, algorithm_of
from litho_core.learn.search.trials import Search
from litho_core.models import tuning
from litho_core.models.progress import Progress
from litho_core.models.tuning import TUNINGS, Budget, Tuning
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal

# What the learning libraries accept, where that is narrower than any number from zero or any count from one.
_SHARES = ("subsample", "colsample_bytree", "shrinkage")
_ABOVE_ZERO = ("subsample", "colsample_bytree", "learning_rate")
_LEAST = {"min_samples_split": 2}


class TuneModel(Task[Tuning]):
    """`blind_wells` are kept from the search, to score it. Unless they are named, they are a third of the wells."""

    search: Search
    budget: Budget
    blind_wells: tuple[str, ...] = ()

    title = "Tuning"
    keeps_its_best = True

    def run(self, snapshot: Snapshot, progress: Progress) -> Tuning:
        if self.blind_wells:
            held = tuning.blind_fold(snapshot, self.search.recipe, self.blind_wells)
        else:
            held = tuning.unseen_fold(snapshot, self.search.recipe)
        return tuning.add_trials(snapshot, tuning.begin(snapshot, self.search, held), self.budget, progress).value


class ContinueTuning(Task[Tuning]):
    key: str
    budget: Budget

    title = "Tuning"
    keeps_its_best = True

    def run(self, snapshot: Snapshot, progress: Progress) -> Tuning:
        stored = TUNINGS.get(snapshot.project, self.key)
        if not stored:
            raise Refusal("There is no such search to continue. Start a new one.")
        return tuning.add_trials(snapshot, stored, self.budget, progress).value


def with_ranges(space: Mapping[str, Span], ranges: Mapping[str, tuple[float, float]]) -> dict[str, Span]:
    """The space with some of its ranges changed. A parameter that takes whole numbers still does."""
    changed = dict(space)
    for name, (low, high) in ranges.items():
        if name not in space:
            raise Refusal(f"There is no parameter {name} to search. Choose from: {', '.join(space) or 'none'}.")
        changed[name] = _span_between(low, high, name, space[name])
    return changed


def _span_between(low: float, high: float, name: str, usual: Span) -> Span:
    """Refuses a range that no search could get through."""
    takes_whole_numbers = isinstance(usual.low, int)
    least = _LEAST.get(name, 1 if takes_whole_numbers else 0)
    must_exceed_zero = usual.log or name in _ABOVE_ZERO
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        fault = "must run upward from one number to another"
    elif takes_whole_numbers and not (float(low).is_integer() and float(high).is_integer()):
        fault = "must be of whole numbers"
    elif low < least:
        fault = f"cannot start below {least}"
    elif low == 0 and must_exceed_zero:
        fault = "must start above zero"
    elif high > 1 and name in _SHARES:
        fault = "cannot go above 1"
    else:
        number = type(usual.low)
        return replace(usual, low=number(low), high=number(high))
    raise Refusal(f"The range of {name}, {low:g} to {high:g}, {fault}.")


def usual_space(model: str) -> dict[str, Span]:
    return algorithm_of(model.lower()).space
