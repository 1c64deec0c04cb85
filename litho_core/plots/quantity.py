"""A curve along an axis."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from litho_core.wells.curves import Curve, on_scale


@dataclass(frozen=True)
class Quantity:
    name: str
    unit: str
    logarithmic: bool

    @classmethod
    def of(cls, name: str, curves: Mapping[str, Curve]) -> "Quantity":
        return cls(name, curves[name].unit, curves[name].logarithmic)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def axis_type(self) -> str:
        return "log" if self.logarithmic else "linear"

    def scaled(self, values: np.ndarray) -> np.ndarray:
        """Readings as distances along the axis."""
        return on_scale(values, self.logarithmic)

    def unscaled(self, distances: np.ndarray) -> np.ndarray:
        return 10**distances if self.logarithmic else distances
