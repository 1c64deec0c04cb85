"""The strip that shows a whole well, or a whole section, beside its window."""

import numpy as np

from litho_core.plots.drawing import Area, Drawing, Line, Overview, Span, boxes, extremes, rules
from litho_core.plots.heads import Head
from litho_core.plots.top_names import TOPS_COLOUR
from litho_core.wells.colours import Style
from litho_core.wells.intervals import Intervals

_WIDTH = 0.3
_GAP = 0.08
_POINTS = 500
_THINNEST_MARK = 1 / 200  # of the strip's length


class Strip:
    """It comes first in a drawing. Depths are the drawing's own."""

    def __init__(self, drawing: Drawing, whole: Span) -> None:
        self.whole = whole
        self.overview = drawing.overview = Overview(drawing.width, drawing.width + _WIDTH)
        self.head = Head(self.overview.left, self.overview.right, words=[("All", "")])
        drawing.width += _WIDTH + _GAP

    def _across(self, share: np.ndarray | float) -> np.ndarray:
        return self.overview.left + _WIDTH * np.asarray(share)

    def curve(self, depth: np.ndarray, shares: np.ndarray, colour: str) -> None:
        picked = extremes(shares, _POINTS)
        self.overview.lines.append(Line(self._across(shares[picked].clip(0, 1)), depth[picked], colour, weight=0.7))

    def tops(self, depths: np.ndarray) -> None:
        self.overview.lines.append(
            Line(*rules(self.overview.left, self.overview.right, depths), TOPS_COLOUR, weight=0.7)
        )

    def mark(self, where: Intervals, colour: str, shares: Span = (0, 1)) -> None:
        """`shares` is the part of the strip's width to fill. Even one sample can be seen."""
        thinnest = (self.whole[1] - self.whole[0]) * _THINNEST_MARK
        marks = at_least(where, thinnest)
        left, right = self._across(np.array(shares))
        self.overview.areas.append(Area(*boxes(left, right, marks.top, marks.base), Style(colour)))


def at_least(where: Intervals, thinnest: float) -> Intervals:
    """The ranges, each made this thick about its middle, and joined where they then overlap."""
    more = (thinnest - where.thickness).clip(min=0) / 2
    top, base = np.sort(where.top - more), np.sort(where.base + more)
    begins = top > np.append(-np.inf, base[:-1])
    ends = np.roll(begins, -1)
    return Intervals(top[begins], base[ends], np.full(begins.sum(), "marked", dtype=object))
