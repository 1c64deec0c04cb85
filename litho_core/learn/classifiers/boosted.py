"""XGBoost's trees."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np


@dataclass(frozen=True, eq=False)
class Boosted:
    """XGBoost's own UBJSON."""

    ubjson: np.ndarray

    @cached_property
    def _booster(self) -> Any:
        from xgboost import Booster

        booster = Booster(model_file=bytearray(self.ubjson.tobytes()))
        booster.set_param({"nthread": 1})
        return booster

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self._booster.inplace_predict(x)).reshape(len(x), -1)
