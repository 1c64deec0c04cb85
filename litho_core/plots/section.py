"""Wells side by side, with their tops named and joined."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from litho_core.plots.drawing import Drawing, Line, Span, parted
from litho_core.plots.heads import Head, letter_heads
from litho_core.plots.media import Medium
from litho_core.plots.overview import Strip
from litho_core.plots.style import MUTED
from litho_core.plots.tracks import GAP, Column, Panel, depth_track
from litho_core.wells.colours import Style
from litho_core.wells.intervals import Intervals
from litho_core.wells.settings import Scale
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well

_CURVE_TRACK = 0.65
_BEDS_TRACK = 0.5
_USUAL_WELLS = 5  # with fewer, each has wider tracks, and with more, narrower
_STRETCH_LIMITS = 0.68, 3
_LEAST_BETWEEN_WELLS = 30  # pixels


def datum_in(well: Well, flatten_on: str) -> float:
    """The measured depth that is drawn at zero, in metres."""
    return _first_picks(well).get(flatten_on, 0.0)


def _first_picks(well: Well) -> dict[str, float]:
    """Each unit's top. A fault can repeat one, and then the first stands."""
    return {top.name: top.depth for top in reversed(well.tops)}


def logged_span(well: Well, flatten_on: str) -> Span:
    """In metres below the datum."""
    top, base = well.depth[[0, -1]] - datum_in(well, flatten_on)
    return float(top), float(base)


def draw_section(
    drawing: Drawing,
    wells: Sequence[tuple[Well, Column]],
    curve: Scale,
    styles: Mapping[str, Style],
    medium: Medium,
    flatten_on: str = "",
) -> None:
    """Hung from the top `flatten_on`, if one is named. `curve` is on the one scale in every well."""
    heads = _overview(drawing, [well for well, _ in wells], flatten_on)
    heads.append(depth_track(drawing, f"{drawing.unit} from top" if flatten_on else f"MD {drawing.unit}"))
    panels = [Panel(drawing, well, styles, medium, datum_in(well, flatten_on), in_section=True) for well, _ in wells]
    gaps = [max(panel.top_names.pixels, _LEAST_BETWEEN_WELLS) for panel in panels]
    stretch = float(np.clip(_USUAL_WELLS / len(wells), *_STRETCH_LIMITS))
    units = drawing.width + len(wells) * (stretch * (_CURVE_TRACK + _BEDS_TRACK) + GAP)
    drawing.unit_pixels = medium.unit_pixels(units, sum(gaps))

    edges = []
    for panel, (well, column), gap in zip(panels, wells, gaps, strict=True):
        left = drawing.width
        panel.curves([curve], stretch * _CURVE_TRACK, keep_empty=True)
        panel.column(column, stretch * _BEDS_TRACK)
        panel.heads[-1].spare = gap - 6
        right = panel.tops(left, gap)
        if panel.readout and len(wells) > 1:
            panel.readout.x = (left + right) / 2
        heads += [*panel.heads, Head(left - GAP, right + GAP, words=[(well.name, "")], above_all=True)]
        edges.append((panel, left, right))
    for (one, _, start), (other, end, _) in pairwise(edges):
        drawing.lines.append(_correlation_lines(one, other, start, end))
    letter_heads(drawing, heads)


def _overview(drawing: Drawing, wells: Sequence[Well], flatten_on: str) -> list[Head]:
    """A bar for each well's logs."""
    if not drawing.whole:
        return []
    strip = Strip(drawing, drawing.whole)
    for number, well in enumerate(wells):
        top, base = from_metres(np.array(logged_span(well, flatten_on)), drawing.unit)
        shares = (number + 0.3) / len(wells), (number + 0.7) / len(wells)
        strip.mark(Intervals.of([(top, base, well.name)]), MUTED, shares)
    return [strip.head]


def _correlation_lines(one: Panel, other: Panel, start: float, end: float) -> Line:
    """Joins the tops that two neighbouring wells share."""
    left_tops, right_tops = _first_picks(one.well), _first_picks(other.well)
    shared = [name for name in right_tops if name in left_tops]
    x = np.tile([start, end, np.nan], len(shared))
    y = parted(np.array([one.down(left_tops[name]), other.down(right_tops[name])]) for name in shared)
    return Line(x, y, MUTED, weight=0.7)
