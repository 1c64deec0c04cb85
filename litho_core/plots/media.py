"""What a log display is drawn for. Both measure in a screen's pixels, so that one layout serves them."""

from typing import NamedTuple

from litho_core.plots.drawing import Drawing
from litho_core.wells.units import METRES_IN

PIXELS_AN_INCH = 110  # of paper

_METRES_AN_INCH = 0.0254
_UNIT_ON_PAPER = 154  # pixels in one unit of a drawing's x
_NARROWEST_UNIT = 80
_MOST_AROUND_TRACKS = 170  # what the header and the legend take of a screen's height


class Screen(NamedTuple):
    """One that `scrolls` is drawn again when its window moves."""

    width: float = 1080
    height: float = 800
    scrolls: bool = False

    def track_height(self, drawing: Drawing) -> float:
        return self.height - _MOST_AROUND_TRACKS

    def unit_pixels(self, units: float, lettering: float) -> float:
        """Tracks share the width that the lettering beside them leaves, but never get too narrow to read."""
        return max((self.width - lettering) / units, _NARROWEST_UNIT)


class Paper(NamedTuple):
    """At 1:`scale`, a metre of well is 1/`scale` metres of paper."""

    scale: int

    def track_height(self, drawing: Drawing) -> float:
        metres_of_well = (drawing.base - drawing.top) * METRES_IN[drawing.unit]
        return PIXELS_AN_INCH * metres_of_well / self.scale / _METRES_AN_INCH

    def unit_pixels(self, units: float, lettering: float) -> float:
        return _UNIT_ON_PAPER


Medium = Screen | Paper
