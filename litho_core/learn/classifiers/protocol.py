"""What every kind of fitted classifier does."""

from typing import Protocol

import numpy as np


class Classifier(Protocol):
    def probabilities(self, x: np.ndarray) -> np.ndarray:
        """A row for each row of standardised features, and a column for each class."""

    def check(self, features: int, classes: int) -> None:
        """Raise ValueError unless the arrays make a sound classifier of that many feature columns and classes.

        Native code trusts what it is given, so call this before predicting with arrays from elsewhere.
        It needs only NumPy.
        """
