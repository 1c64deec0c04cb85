"""Lay out a well's tracks and columns, alone or beside other wells. Widths are in the units of a drawing's x."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from litho_core.plots.drawing import Area, Drawing, Line, Readout, Text, between, boxes, extremes, parted
from litho_core.plots.scales import (
    PENS,
    SYNTHETIC_PEN,
    Layout,
    Pen,
    grid_shares,
    scale_for_readings,
    share_across,
    standard_layout,
)
from litho_core.plots.style import ACCENT, MUTED, WRONG, palette_colour
from litho_core.wells.colours import Style
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepare_curves import synthetic_name
from litho_core.wells.sampling import evenly, gaps
from litho_core.wells.settings import Scale
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well

__all__ = ["SCREEN_POINTS", "Column", "Layout", "Panel", "section", "standard_layout", "well_log"]

SCREEN_POINTS = 1000  # a low and a high for each pixel of a laptop's screen

_GAP = 0.04
_WIDE_TRACK = 1.3
_SINGLE_CURVE_TRACK = 0.7
_DEPTH_TRACK = 0.36
_BEDS_TRACK = 0.6
_STRIP = 0.09
_PROBABILITY_TRACK = 0.9
_MEASURE_TRACK = 0.6
_NARROW = 0.9  # in a narrower track, a curve's name needs a header row to itself
_SECTION_CURVE_TRACK = 0.8
_SECTION_BEDS_TRACK = 0.5
_BETWEEN_WELLS = 0.45

_TITLE_LETTERS_A_UNIT = 20
_TOP_LETTER_WIDTH = 0.045
_MOST_TOP_NAMES = 45  # that fit above one another

_TOPS_COLOUR = "#b07d2b"
_CROSSOVER_COLOUR = "#fcc419"
_UNKNOWN_CLASS = Style(MUTED)
_DOUBTED = Style("#ffffff", "hatch")
_HATCHED_SHARE = 0.3  # of a column's width, which leaves the rock to be seen


@dataclass(frozen=True, eq=False)
class Column:
    """Beds to draw. A model's column adds where it is `wrong`, and its confidence at each of the well's samples.

    `doubts` are labelled with their reasons. `warning` stands in red above the `caption`, which may have several lines.
    """

    title: str
    beds: Intervals
    caption: str = ""
    wrong: Intervals | None = None
    confidence: np.ndarray | None = None
    doubts: Intervals | None = None
    warning: str = ""


class _DrawnCurve(NamedTuple):
    name: str
    title: str
    scale: Scale
    pen: Pen


class Panel:
    """Adds one well's tracks to a drawing, from left to right. `datum` is the depth, in metres, drawn at zero.

    The legend lists classes in the order of `styles`. A curve is thinned to about `points` points.
    """

    def __init__(
        self, drawing: Drawing, well: Well, styles: Mapping[str, Style], points: int = SCREEN_POINTS, datum: float = 0
    ) -> None:
        self.drawing = drawing
        self.well = well
        self.styles = styles
        self.points = points
        self.datum = datum
        self.left = drawing.width

        depth = self.down(well.depth)
        first, stop = np.searchsorted(depth, [drawing.top, drawing.base])
        # A sample more at each end lets the curves run to the edge of the view.
        self.rows = np.arange(max(first - 1, 0), min(stop + 1, len(depth)))
        self.depth = depth[self.rows]
        gaps_above = np.append(0, np.cumsum(gaps(well.depth)))
        self._gaps_above = gaps_above[self.rows]

    def down(self, metres: np.ndarray | float) -> np.ndarray:
        """Measured depth as the drawing's y."""
        return from_metres(np.asarray(metres) - self.datum, self.drawing.unit)

    def depth_track(self) -> None:
        left = self.drawing.width
        self.drawing.width += _DEPTH_TRACK
        self.drawing.depth_axis_at = self.drawing.width - _GAP
        self.drawing.header.append(Text(left + 0.16, 0, f"MD {self.drawing.unit}"))

    def curves(self, scales: Iterable[Scale], width: float = _WIDE_TRACK) -> None:
        """One track, with those of the curves that the well has, measured or synthetic."""
        curves = self._curves_to_draw(scales)
        if not curves:
            return
        left, right = self._add_frame(width)
        grid = left + width * grid_shares(curves[0].scale)
        self.drawing.grid += grid.tolist()

        places = {}
        lines = []
        for number, curve in enumerate(curves):
            values = self.well.readings(curve.name)[self.rows]
            unit = self.well.curves[curve.name].unit
            places[curve.name] = left + width * share_across(values, curve.scale).clip(0, 1)
            lines.append(self._curve_line(curve, unit, values, places[curve.name]))
            heading = f"{curve.title} {unit}" if width > _NARROW else curve.title
            row = len(curves) - 1 - number  # the first curve heads the track
            self._add_scale_header(left, right, row, heading, curve.scale, curve.pen)
        self.drawing.lines += reversed(lines)  # the track's main curve is drawn last, on top
        self._shade_curves(left, places)

    def column(self, column: Column, width: float = _BEDS_TRACK) -> None:
        gap = _GAP if column.wrong is None else 0  # the error strip touches its column
        left, right = self._add_frame(width, gap)
        beds = self._in_view(column.beds)
        for name in beds.classes:
            style = self.styles.get(name, _UNKNOWN_CLASS)
            self._add_beds(left, right, beds[beds.label == name], name, style)
        if column.doubts is not None and len(doubted := self._in_view(column.doubts)):
            self._add_beds(left, left + _HATCHED_SHARE * width, doubted, "Doubted", _DOUBTED)
        if column.wrong is not None:
            right = self.strip({"Differs from core": (column.wrong, WRONG)})
        middle = (left + right) / 2
        self._add_column_header(column, middle, width)
        self._add_readout(column, middle)

    def strip(self, marks: Mapping[str, tuple[Intervals, str]]) -> float:
        """A narrow strip of named, coloured marks. Returns its right edge."""
        left, right = self._add_frame(_STRIP)
        for name, (where, colour) in marks.items():
            marked = self._in_view(where)
            if len(marked):
                self._add_beds(left, right, marked, name, Style(colour))
        return right

    def probabilities(self, classes: Sequence[str], p: np.ndarray) -> None:
        """A band for each class, as wide as its probability. `p` has a row for each of the well's samples."""
        left, right = self._add_frame(_PROBABILITY_TRACK)
        picked = evenly(len(self.rows), self.points // 3)
        y = self._with_gaps(self.depth, picked)
        running_totals = [self._with_gaps(total, picked) for total in np.cumsum(p[self.rows], axis=1).T]
        zero = 0 * running_totals[0]  # missing wherever the probabilities are
        edges = [left + (right - left) * total for total in (zero, *running_totals)]
        for name, (start, stop) in zip(classes, pairwise(edges), strict=False):
            colour = self.styles.get(name, _UNKNOWN_CLASS).colour
            band_x, band_y = between(y, start, stop)
            self.drawing.areas.append(Area(band_x, band_y, Style(colour), opacity=0.9))
        rounding = 1e-9  # must not make this track count as narrow
        self._add_scale_header(left, right + rounding, 0, "Probability", Scale("", 0, 1), Pen(""))

    def measure(self, title: str, values: np.ndarray, full: float, alarm: float | None = None) -> None:
        """A track from 0 to `full`, shaded; or shaded in red only past `alarm`."""
        left, right = self._add_frame(_MEASURE_TRACK)
        width = right - left
        values = values[self.rows]
        place = left + width * (values / full).clip(0, 1)
        self.drawing.lines.append(self._thinned_line(place, values, Pen(ACCENT), title))

        picked = extremes(values, self.points)
        if alarm:
            threshold = np.full(len(place), left + width * alarm / full)
            self._shade(picked, threshold, place, WRONG, opacity=0.6)
        else:
            self._shade(picked, np.full(len(place), left), place, ACCENT, opacity=0.2)
        self._add_scale_header(left, right, 0, title, Scale("", 0, full), Pen(ACCENT))

    def tops(self, named: bool = True) -> None:
        """Drawn last, across all of this well's tracks."""
        drawing = self.drawing
        zones = self.well.formations
        zones_first = [(name, top) for top, _, name in zones] + [(top.name, top.depth) for top in self.well.tops]
        placed = [(name, float(self.down(depth))) for name, depth in zones_first]
        shown = [(name, y) for name, y in placed if drawing.top <= y <= drawing.base]
        edges = np.unique([*(y for _, y in shown), *self.down(zones.base)])
        edges = edges[(drawing.top <= edges) & (edges <= drawing.base)]
        # Each line is its two ends and a missing point.
        across = np.tile([self.left, drawing.width - _GAP, np.nan], len(edges))
        down = np.repeat(edges, 3)
        drawing.lines.append(Line(across, down, _TOPS_COLOUR, "dash"))
        if named and shown:
            self._name_tops(shown)

    def _name_tops(self, tops: list[tuple[str, float]]) -> None:
        """To the right of the tracks. A name that would overprint an earlier one is left off."""
        drawing = self.drawing
        line_height = (drawing.base - drawing.top) / _MOST_TOP_NAMES
        named_at: list[float] = []
        for name, y in tops:
            if all(abs(y - other) > line_height for other in named_at):
                drawing.labels.append(Text(drawing.width, y, name[:18], _TOPS_COLOUR, "left"))
                named_at.append(y)
        longest_name = max(len(name) for name, _ in tops)
        drawing.width += _TOP_LETTER_WIDTH * min(longest_name + 3, 20)

    def _add_frame(self, width: float, gap: float = _GAP) -> tuple[float, float]:
        """Begins a track, and returns its left and right edges."""
        left = self.drawing.width
        right = left + width
        self.drawing.frames.append((left, right))
        self.drawing.width += width + gap
        return left, right

    def _with_gaps(self, values: np.ndarray, picked: np.ndarray) -> np.ndarray:
        """The values at the picked rows, with a missing point wherever the log has a gap."""
        after_gaps = np.flatnonzero(np.diff(self._gaps_above[picked])) + 1
        return np.insert(values[picked].astype(float), after_gaps, np.nan)

    def _curves_to_draw(self, scales: Iterable[Scale]) -> list[_DrawnCurve]:
        """Each measured curve, followed by its synthetic twin on the same scale."""
        curves: list[_DrawnCurve] = []
        for scale in scales:
            names = [name for name in (scale.curve, synthetic_name(scale.curve)) if name in self.well.logs]
            if names and scale.left == scale.right:
                scale = scale_for_readings(scale, self.well.readings(names[0]))
            for name in names:
                if name == scale.curve:
                    pen = PENS.get(name, Pen(palette_colour(len(curves))))
                    curves.append(_DrawnCurve(name, name, scale, pen))
                else:
                    curves.append(_DrawnCurve(name, f"{scale.curve} synthetic", scale, SYNTHETIC_PEN))
        return curves

    def _curve_line(self, curve: _DrawnCurve, unit: str, values: np.ndarray, place: np.ndarray) -> Line:
        pen = curve.pen
        if len(values) > self.points:
            pen = Pen(pen.colour)  # dashes are lost in the zigzag of a thinned curve
        name = f"{curve.title} ({unit})" if unit else curve.title
        return self._thinned_line(place, values, pen, name)

    def _thinned_line(self, place: np.ndarray, values: np.ndarray, pen: Pen, name: str) -> Line:
        picked = extremes(values, self.points)
        x = self._with_gaps(place, picked)
        y = self._with_gaps(self.depth, picked)
        return Line(x, y, pen.colour, pen.dash, name, self._with_gaps(values, picked))

    def _shade_curves(self, left: float, places: Mapping[str, np.ndarray]) -> None:
        """Gamma ray from the track's edge, and between density and neutron."""
        if "GR" in places:
            picked = extremes(places["GR"], self.points)
            edge = np.full(len(self.rows), left)
            self._shade(picked, edge, places["GR"], PENS["GR"].colour, opacity=0.22)
        if "RHOB" in places and "NPHI" in places:
            picked = evenly(len(self.rows), self.points // 2)
            self._shade(picked, places["RHOB"], places["NPHI"], _CROSSOVER_COLOUR, opacity=0.6)
            self._shade(picked, places["NPHI"], places["RHOB"], MUTED, opacity=0.18)

    def _shade(self, picked: np.ndarray, left: np.ndarray, right: np.ndarray, colour: str, opacity: float) -> None:
        depth = self._with_gaps(self.depth, picked)
        x, y = between(depth, self._with_gaps(left, picked), self._with_gaps(right, picked))
        self.drawing.areas.append(Area(x, y, Style(colour), opacity))

    def _add_scale_header(self, left: float, right: float, row: int, title: str, scale: Scale, pen: Pen) -> None:
        """A curve's name between the ends of its scale, underlined with its pen."""
        title_row = row
        if right - left < _NARROW:
            row = 2 * row
            title_row = row + 1
        self.drawing.header += [
            Text(left, row, f"{scale.left:.4g}", pen.colour, "left"),
            Text((left + right) / 2, title_row, title[:22], pen.colour),
            Text(right, row, f"{scale.right:.4g}", pen.colour, "right"),
        ]
        just_below = np.full(2, row - 0.42)
        self.drawing.header_rules.append(Line(np.array([left, right]), just_below, pen.colour, pen.dash))

    def _in_view(self, beds: Intervals) -> Intervals:
        """The beds in the drawing's own depths, cut to its window."""
        top = self.drawing.top
        base = self.drawing.base
        beds = Intervals(self.down(beds.top), self.down(beds.base), beds.label).within(top, base)
        if len(beds) <= self.points // 3:
            return beds
        pixels = np.linspace(top, base, self.points)  # too fine to draw: sample each pixel
        return Intervals.from_samples(pixels, beds.at(pixels)).within(top, base)

    def _add_beds(self, left: float, right: float, beds: Intervals, name: str, style: Style) -> None:
        x, y = boxes(left, right, beds.top, beds.base)
        self.drawing.areas.append(Area(x, y, style))
        self._add_to_legend(name, style)

    def _add_to_legend(self, name: str, style: Style) -> None:
        """Classes stand in the order of `styles`. Marks and unknown classes follow, as they came."""
        entries = self.drawing.legend | {name: style}
        classes = {listed: entries[listed] for listed in self.styles if listed in entries}
        self.drawing.legend = classes | entries

    def _add_column_header(self, column: Column, middle: float, width: float) -> None:
        letters = int(width * _TITLE_LETTERS_A_UNIT)
        title = wrap(column.title, letters, max_lines=3, placeholder="…", break_long_words=False)
        warning = wrap(column.warning, letters, max_lines=3, placeholder="…", break_long_words=False)
        lines = [(line, "") for line in title]
        lines += [(line, WRONG) for line in warning]
        lines += [(line, MUTED) for line in column.caption.splitlines()]
        for row, (line, colour) in enumerate(reversed(lines)):  # rows count upwards
            self.drawing.header.append(Text(middle, row, line, colour))

    def _add_readout(self, column: Column, middle: float) -> None:
        picked = evenly(len(self.rows), self.points // 2)
        rows = self.rows[picked]
        texts = [name[:70] for name in column.beds.at(self.well.depth[rows])]
        if column.confidence is not None:
            calls = zip(texts, column.confidence[rows], strict=True)
            texts = [f"{name} ({confidence:.0%})" if name else "" for name, confidence in calls]
        if column.doubts is not None:
            doubts = zip(texts, column.doubts.at(self.well.depth[rows]), strict=True)
            texts = [f"{call or 'No call'}, doubted: {reasons}" if reasons else call for call, reasons in doubts]
        self.drawing.readouts.append(Readout(middle, self.depth[picked], column.title, texts))


def well_log(panel: Panel, layout: Layout) -> None:
    """The first track, then depth, then the others."""
    for track in layout[:1]:
        panel.curves(track, _track_width(track))
    panel.depth_track()
    for track in layout[1:]:
        panel.curves(track, _track_width(track))


def _track_width(track: tuple[Scale, ...]) -> float:
    if len(track) == 1 and track[0].curve not in PENS:
        return _SINGLE_CURVE_TRACK
    return _WIDE_TRACK


def section(
    wells: Sequence[tuple[Well, Column]], curve: Scale, styles: Mapping[str, Style], unit: str, flatten_on: str = ""
) -> Drawing:
    """Wells side by side with their tops joined, hung from the top `flatten_on` if one is named."""
    drawing = _empty_section([well for well, _ in wells], unit, flatten_on)
    tops_to_the_left: dict[str, float] = {}
    names = []
    for number, (well, column) in enumerate(wells, start=1):
        is_last = number == len(wells)
        panel = Panel(drawing, well, styles, SCREEN_POINTS // 2, _datum(well, flatten_on))
        panel.curves([curve], _SECTION_CURVE_TRACK)
        panel.column(column, _SECTION_BEDS_TRACK)
        names.append(((panel.left + drawing.width) / 2, well.name[:24]))
        panel.tops(named=is_last)

        own_tops = {name: float(panel.down(depth)) for name, depth in _first_picks(well).items()}
        drawing.lines.append(_correlation_lines(tops_to_the_left, own_tops, panel.left))
        tops_to_the_left = own_tops
        if not is_last:
            drawing.width += _BETWEEN_WELLS
    above_the_headers = max(drawing.header_rows, 2) + 0.2
    drawing.header += [Text(middle, above_the_headers, name) for middle, name in names]
    return drawing


def _empty_section(wells: list[Well], unit: str, flatten_on: str) -> Drawing:
    """A depth track long enough for every well."""
    ends_in_metres = [well.depth[[0, -1]] - _datum(well, flatten_on) for well in wells]
    ends = from_metres(np.array(ends_in_metres), unit)
    drawing = Drawing(float(ends.min()), float(ends.max()), unit, width=0.4, depth_axis_at=_DEPTH_TRACK)
    title = unit if flatten_on else f"MD {unit}"
    drawing.header.append(Text(_DEPTH_TRACK / 2, 0, title))
    return drawing


def _first_picks(well: Well) -> dict[str, float]:
    """Each unit's top. A fault can repeat one, and then the first stands."""
    return {top.name: top.depth for top in reversed(well.tops)}


def _datum(well: Well, flatten_on: str) -> float:
    return _first_picks(well).get(flatten_on, 0.0)


def _correlation_lines(left_tops: dict[str, float], right_tops: dict[str, float], right: float) -> Line:
    """Joins the tops that two neighbouring wells share, across the space that ends at `right`."""
    left = right - _BETWEEN_WELLS - _GAP
    shared = [name for name in right_tops if name in left_tops]
    x = np.tile([left, right, np.nan], len(shared))
    y = parted(np.array([left_tops[name], right_tops[name]]) for name in shared)
    return Line(x, y, _TOPS_COLOUR)
