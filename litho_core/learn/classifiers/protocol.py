"""What every kind of fitted classifier does."""

from typing import Protocol

import numpy as np


class Classifier(Protocol):
    def probabilities(self, x: np.ndarray) -> np.ndarray: ...
