"""Rank a model's curves on held-out wells and, if asked, drop them one by one."""

import pandas as pd

from litho_core.learn.recipe import Recipe
from litho_core.models import importance
from litho_core.models.progress import Progress
from litho_core.models.stored_model import get_model, register
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.task import Task


class RankCurves(Task[pd.DataFrame]):
    """`model` is a stored model's key, or the recipe for one."""

    model: str | Recipe
    eliminate: bool = False

    title = "Ranking the curves"

    def run(self, snapshot: Snapshot, progress: Progress) -> pd.DataFrame:
        if isinstance(self.model, Recipe):
            model = register(snapshot, self.model)
        else:
            model = get_model(snapshot.project, self.model)
        if not self.eliminate:
            return importance.importance_table(importance.eliminate(snapshot, model, 1, progress)[0])
        steps = importance.eliminate(snapshot, model, len(model.recipe.curves), progress)
        return importance.elimination_table(model, steps)
