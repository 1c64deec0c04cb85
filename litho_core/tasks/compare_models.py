"""Score some models on wells that they never saw, and put them on the leaderboard."""

from litho_core.learn.recipe import Recipe
from litho_core.learn.validation import NothingBlind
from litho_core.models.evaluation import BLIND, VALIDATIONS, score_as_published, score_blind
from litho_core.models.leaderboard import Standing, standings
from litho_core.models.progress import Progress, part_of
from litho_core.models.stored_model import register
from litho_core.models.tuning import blind_fold
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task
from litho_core.wells.problems import Refusal

USUAL_MODELS = ("logistic", "lda", "knn", "tree", "forest", "xgboost")


class CompareModels(Task[list[Standing]]):
    """A paper's `validation` is scored beside the blind one. `blind_wells` are held out in place of the usual folds."""

    recipes: list[Recipe]
    validation: str = BLIND
    blind_wells: tuple[str, ...] = ()

    title = "Comparing"

    def run(self, snapshot: Snapshot, progress: Progress) -> list[Standing]:
        if not self.recipes:
            raise Refusal("Name at least one model.")
        if self.validation not in VALIDATIONS:
            raise Refusal(f"There is no validation named {self.validation}. Choose from: {', '.join(VALIDATIONS)}.")
        test_fold = blind_fold(snapshot, self.recipes[0], self.blind_wells) if self.blind_wells else None
        models = [register(snapshot, recipe, test_fold=test_fold) for recipe in self.recipes]
        if self.validation == BLIND:
            score_blind(snapshot, models, progress)
        else:
            score_blind(snapshot, models, part_of(progress, 0, 0.45))
            score_as_published(snapshot, models, self.validation, part_of(progress, 0.45, 1))
        rows = standings(snapshot, [model.key for model in models])
        if not rows:
            raise NothingBlind
        return rows
