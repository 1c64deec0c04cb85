"""What a model sees of a well. Nothing here looks at a label, another well or the far side of a gap."""

from litho_core.learn.features.definitions import DEPTH, TOPS, WINDOW
from litho_core.learn.features.inputs import Inputs

__all__ = ["DEPTH", "TOPS", "WINDOW", "Inputs"]
