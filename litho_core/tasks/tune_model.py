"""Search a model's parameters, or carry a search on."""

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
        number = type(space[name].low)
        changed[name] = replace(space[name], low=number(low), high=number(high))
    return changed


def usual_space(model: str) -> dict[str, Span]:
    return algorithm_of(model.lower()).space
