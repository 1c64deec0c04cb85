"""Lithoscope from Python.

>>> field = Field("my-field")
>>> field.add("wells/*.las", "core.csv")
>>> field.train()
>>> field.predict().to_csv("lithology.csv")
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from litho_core.project import Project, catalogue
from litho_core.tasks import comparing, describing, importing, leaderboard, sharing, training
from litho_core.tasks.data import Data
from litho_core.tasks.delivering import Delivery
from litho_core.tasks.predicting import Predictor
from litho_core.wells.problems import Refusal

__all__ = ["Field", "Refusal"]


class Field:
    """A project folder, the same that the dashboard and `litho` use. What cannot be done raises `Refusal`."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._project = Project(Path(folder))

    def add(
        self, *files: str | os.PathLike[str], label: str = "", depth_unit: str = "", well: str = "",
        answers: Mapping[str, str] | None = None,
    ) -> pd.DataFrame:  # fmt: skip
        """Import files, folders or wildcard patterns. Returns what was converted or left out."""
        given = {"label": label, "depth-unit": depth_unit, "well": well, **(answers or {})}
        report = importing.import_files(
            self._project, importing.uploads_at(map(Path, files)), {k: v for k, v in given.items() if v}
        )
        return pd.DataFrame(report.remarks, columns=["Files", "Remark"])

    def wells(self) -> pd.DataFrame:
        return describing.well_list(Data(self._project))

    def compare(
        self, models: Sequence[str] = ("logistic", "forest", "xgboost", "auto"), validation: str = "wells"
    ) -> pd.DataFrame:
        """The leaderboard of these models on held-out wells."""
        data = Data(self._project)
        with threadpool_limits(1):
            compared = comparing.compare(data, [data.recipe(model) for model in models], validation)
        return leaderboard.summary(leaderboard.standings(data, [model.key for model in compared]))

    def train(self, model: str = "auto") -> str:
        """Train on every labelled well and make that the current model. Returns the accuracy to expect."""
        data = Data(self._project)
        with threadpool_limits(1):
            return sharing.expectation(self._project, training.train(data, data.recipe(model)))

    def predict(self, wells: Sequence[str] = (), depth_unit: str = "m", beds: bool = False) -> pd.DataFrame:
        """The current model's prediction, as `litho predict` has it. Refuses if a well cannot be predicted."""
        data = Data(self._project)
        predictor = Predictor(data, training.current_model(self._project))
        with threadpool_limits(1):
            delivery = Delivery(
                predictor, [catalogue.find(self._project, name) for name in wells] or data.logged, depth_unit, beds
            )
            tables = [table.to_pandas() for _, table in delivery.each(delivery.table)]
        if delivery.blocked:
            raise Refusal(" ".join(delivery.blocked))
        return pd.concat(tables, ignore_index=True)
