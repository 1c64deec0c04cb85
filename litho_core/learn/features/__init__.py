"""What a model sees of a well. Nothing here looks at a label or another well."""

from litho_core.learn.features.definitions import DEPTH, TOPS, WINDOW
from litho_core.learn.features.inputs import Inputs

__all__ = ["DEPTH", "TOPS", "WINDOW", "Inputs"]
