"""Lay out a well's tracks and columns the way a geologist expects them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import wrap

import numpy as np

from litho_core.plots.drawing import Area, Drawing, Line, Readout, Text, between, boxes, extremes
from litho_core.plots.style import ACCENT, MUTED, WRONG
from litho_core.wells.classes import PALETTE, Style
from litho_core.wells.curves import Curve
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepare import synthetic_name
from litho_core.wells.sampling import evenly, gaps
from litho_core.wells.settings import Scale
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well

Layout = tuple[tuple[Scale, ...], ...]
_RESISTIVITIES = tuple(Scale(name, 0.2, 2000, True) for name in ("RDEP", "RMED", "RSHA", "RXO"))
# Equal ends mean that the scale comes from the well's own percentiles.
_STANDARD: Layout = (
    (Scale("GR", 0, 150), Scale("CALI", 6, 16), Scale("SP", 0, 0)),
    _RESISTIVITIES,
    (Scale("RHOB", 1.95, 2.95), Scale("NPHI", 0.45, -0.15), Scale("PEF", 0, 10), Scale("DT", 140, 40)),
)
_PENS = {
    "GR": ("#2f9e44", "solid"), "CALI": (MUTED, "dash"), "SP": ("#4c8dd6", "solid"),
    "RDEP": ("#d9480f", "solid"), "RMED": ("#4c8dd6", "dash"), "RSHA": ("#2f9e44", "dot"), "RXO": (MUTED, "dot"),
    "RHOB": (WRONG, "solid"), "NPHI": ("#3b7ddd", "dash"), "PEF": ("#c255c9", "dot"), "DT": ("#a08a2c", "solid"),
}  # fmt: skip
_SYNTHETIC_PEN = ("#f08c00", "dashdot")
_MOST_OTHER_TRACKS, _GAP = 4, 0.04
SCREEN_POINTS = 1000  # a low and a high for each pixel of a laptop's screen


@dataclass(frozen=True, eq=False)
class Column:
    """Beds to draw. A model's column adds where it is `wrong`, and its confidence at each of the well's samples."""

    title: str
    beds: Intervals
    caption: str = ""
    wrong: Intervals | None = None
    confidence: np.ndarray | None = None


def standard_layout(curves: Mapping[str, Curve]) -> Layout:
    tracks = [tuple(scale for scale in track if scale.curve in curves) for track in _STANDARD]
    standard = {scale.curve for track in _STANDARD for scale in track}
    others = [name for name, curve in curves.items() if name not in standard and not curve.left_out]
    # Beside a full suite, the many other curves of a modern log would only crowd it.
    others = others[:_MOST_OTHER_TRACKS] if len(others) <= _MOST_OTHER_TRACKS or not all(tracks) else []
    return (*filter(None, tracks), *((Scale(name, 0, 0, curves[name].logarithmic),) for name in others))


class Panel:
    """Adds one well's tracks to a drawing, from left to right. `datum` is the depth, in metres, drawn at zero."""

    def __init__(
        self, drawing: Drawing, well: Well, styles: Mapping[str, Style], points: int = SCREEN_POINTS, datum: float = 0
    ) -> None:
        self.drawing, self.well, self.styles, self.points, self.datum = drawing, well, styles, points, datum
        depth = self.down(well.depth)
        first, last = np.searchsorted(depth, [drawing.top, drawing.base])
        self.rows = np.arange(max(first - 1, 0), min(last + 1, len(depth)))
        self.depth, self.left = depth[self.rows], drawing.width
        self._stretch = np.r_[0, np.cumsum(gaps(well.depth))][self.rows] if len(depth) else self.rows

    def down(self, metres: np.ndarray | float) -> np.ndarray:
        return from_metres(np.asarray(metres) - self.datum, self.drawing.unit)

    def _frame(self, width: float, gap: float = _GAP) -> tuple[float, float]:
        left = self.drawing.width
        self.drawing.frames.append((left, left + width))
        self.drawing.width += width + gap
        return left, left + width

    def _broken(self, picked: np.ndarray, *series: np.ndarray) -> list[np.ndarray]:
        """Depth and each series at the picked rows, with a missing point wherever the log has a gap."""
        breaks = np.flatnonzero(np.diff(self._stretch[picked])) + 1
        return [np.insert(each[picked].astype(float), breaks, np.nan) for each in (self.depth, *series)]

    def depth_track(self) -> None:
        left = self.drawing.width
        self.drawing.width += 0.36
        self.drawing.depth_axis_at = self.drawing.width - _GAP
        self.drawing.header.append(Text(left + 0.16, 0, f"MD {self.drawing.unit}"))

    def curves(self, scales: Iterable[Scale], width: float = 1.3) -> None:
        scales = [
            self._resolved(scale)
            for scale in scales
            if scale.curve in self.well.logs or synthetic_name(scale.curve) in self.well.logs
        ]
        if not scales:
            return
        left, right = self._frame(width)
        self.drawing.grid += (left + width * _grid_lines(scales[0])).tolist()
        names = [
            (scale, name)
            for scale in scales
            for name in (scale.curve, synthetic_name(scale.curve))
            if name in self.well.logs
        ]
        places, first = {}, len(self.drawing.lines)  # the track's main curve is drawn last, on top
        for row, (scale, name) in enumerate(names):
            colour, dash = (
                _PENS.get(name, (PALETTE[row % len(PALETTE)], "solid")) if name == scale.curve else _SYNTHETIC_PEN
            )
            values, unit = self.well.readings(name)[self.rows], self.well.curves[name].unit
            places[name] = left + width * _share(values, scale).clip(0, 1)
            y, x, shown = self._broken(extremes(values, self.points), places[name], values)
            title = name if name == scale.curve else f"{scale.curve} synthetic"
            self.drawing.lines.insert(
                first,
                Line(
                    x,
                    y,
                    colour,
                    dash if len(values) <= self.points else "solid",
                    f"{title} ({unit})" if unit else title,
                    shown,
                ),
            )
            self._scale_header(
                left, right, len(names) - 1 - row, f"{title} {unit}" if width > 0.9 else title, scale, colour, dash
            )
        picked = evenly(len(self.rows), self.points // 2)
        if "GR" in places:
            picked_gr = extremes(places["GR"], self.points)
            self._shade(picked_gr, np.full(len(self.rows), left), places["GR"], "#2f9e44", 0.22)
        if "RHOB" in places and "NPHI" in places:
            self._shade(picked, places["RHOB"], places["NPHI"], "#fcc419", 0.6)
            self._shade(picked, places["NPHI"], places["RHOB"], MUTED, 0.18)

    def _shade(self, picked: np.ndarray, left: np.ndarray, right: np.ndarray, colour: str, opacity: float) -> None:
        self.drawing.areas.append(Area(*between(*self._broken(picked, left, right)), Style(colour), opacity))

    def _resolved(self, scale: Scale) -> Scale:
        if scale.left != scale.right:
            return scale
        name = scale.curve if scale.curve in self.well.logs else synthetic_name(scale.curve)
        low, high = np.nanpercentile(self.well.readings(name), [1, 99])
        if scale.logarithmic:
            low, high = np.log10(np.clip([low, high], 0.001, None))
            return replace(scale, left=10 ** np.floor(low), right=10 ** (np.floor(high) + 1))
        step = 10 ** np.floor(np.log10((high - low) or 1) - 0.3)
        return replace(scale, left=np.floor(low / step - 0.01) * step, right=np.ceil(high / step + 0.01) * step)

    def _scale_header(
        self, left: float, right: float, row: int, title: str, scale: Scale, colour: str, dash: str
    ) -> None:
        narrow = right - left < 0.9  # the name then needs a row to itself
        row *= 1 + narrow
        self.drawing.header += [
            Text(left, row, f"{scale.left:.4g}", colour, "left"),
            Text((left + right) / 2, row + narrow, title[:22], colour),
            Text(right, row, f"{scale.right:.4g}", colour, "right"),
        ]
        self.drawing.header_rules.append(Line(np.array([left, right]), np.full(2, row - 0.42), colour, dash))

    def _in_view(self, beds: Intervals) -> Intervals:
        beds = Intervals(self.down(beds.top), self.down(beds.base), beds.label).within(
            self.drawing.top, self.drawing.base
        )
        if len(beds) <= self.points // 3:
            return beds
        pixels = np.linspace(self.drawing.top, self.drawing.base, self.points)  # too fine to draw: sample each pixel
        return Intervals.from_samples(pixels, beds.at(pixels)).within(self.drawing.top, self.drawing.base)

    def column(self, column: Column, width: float = 0.6) -> None:
        left, right = self._frame(width, 0 if column.wrong is not None else _GAP)
        beds = self._in_view(column.beds)
        for name in beds.classes:
            own, style = beds[beds.label == name], self.styles.get(name, Style(MUTED))
            self.drawing.areas.append(Area(*boxes(left, right, own.top, own.base), style))
            self.drawing.legend[name] = style
        if column.wrong is not None:
            right = self.strip({"Differs from core": (column.wrong, WRONG)})
        lines = [*filter(None, [column.caption]), *reversed(_wrapped(column.title, int(width * 20)))]
        self.drawing.header += [
            Text((left + right) / 2, row, line, MUTED * (line == column.caption)) for row, line in enumerate(lines)
        ]
        picked = evenly(len(self.rows), self.points // 2)
        names = [name[:70] for name in column.beds.at(self.well.depth[self.rows[picked]])]
        if column.confidence is not None:
            sure = column.confidence[self.rows[picked]]
            names = [f"{name} ({share:.0%})" if name else "" for name, share in zip(names, sure, strict=True)]
        self.drawing.readouts.append(Readout((left + right) / 2, self.depth[picked], column.title, names))

    def strip(self, marks: Mapping[str, tuple[Intervals, str]]) -> float:
        """A narrow strip of named, coloured marks. Returns its right edge."""
        left, right = self._frame(0.09)
        for name, (where, colour) in marks.items():
            if len(marked := self._in_view(where)):
                self.drawing.areas.append(Area(*boxes(left, right, marked.top, marked.base), Style(colour)))
                self.drawing.legend[name] = Style(colour)
        return right

    def probabilities(self, classes: Sequence[str], p: np.ndarray) -> None:
        left, right = self._frame(0.9)
        y, *edges = self._broken(evenly(len(self.rows), self.points // 3), *np.cumsum(p[self.rows], axis=1).T)
        edges = [left + (right - left) * edge for edge in (0 * edges[0], *edges)]
        for name, start, stop in zip(classes, edges, edges[1:], strict=False):
            band = between(y, start, stop)
            self.drawing.areas.append(Area(*band, Style(self.styles.get(name, Style(MUTED)).colour), 0.9))
        self._scale_header(left, right + 1e-9, 0, "Probability", Scale("", 0, 1), "", "solid")

    def measure(self, title: str, values: np.ndarray, full: float, alarm: float | None = None) -> None:
        """A track from 0 to `full`, shaded; or shaded in red only past `alarm`."""
        left, right = self._frame(0.6)
        values = values[self.rows]
        place, picked = left + (right - left) * (values / full).clip(0, 1), extremes(values, self.points)
        y, x, shown = self._broken(picked, place, values)
        self.drawing.lines.append(Line(x, y, ACCENT, name=title, values=shown))
        start = np.full(len(place), left + (right - left) * (alarm or 0) / full)
        self._shade(picked, start, place, WRONG if alarm else ACCENT, 0.6 if alarm else 0.2)
        self._scale_header(left, right, 0, title, Scale("", 0, full), ACCENT, "solid")

    def tops(self, named: bool = True) -> None:
        """Drawn last, across all of this well's tracks."""
        shown = [
            (name, y)
            for name, depth in self.well.tops
            if self.drawing.top <= (y := float(self.down(depth))) <= self.drawing.base
        ]
        x = np.tile([self.left, self.drawing.width - _GAP, np.nan], len(shown))
        self.drawing.lines.append(Line(x, np.repeat([y for _, y in shown], 3), "#b07d2b", "dash"))
        if named and shown:
            room, last = (self.drawing.base - self.drawing.top) / 45, -np.inf
            for name, y in shown:
                if y - last > room:
                    self.drawing.labels.append(Text(self.drawing.width, last := y, name[:18], "#b07d2b", "left"))
            self.drawing.width += 0.045 * min(max(len(name) for name, _ in shown) + 3, 20)


def _share(values: np.ndarray, scale: Scale) -> np.ndarray:
    left, right = scale.left, scale.right
    if scale.logarithmic:
        values, left, right = (np.log10(np.clip(each, 1e-6, None)) for each in (values, left, right))
    return (values - left) / ((right - left) or 1)


def _grid_lines(scale: Scale) -> np.ndarray:
    shares = _share(10.0 ** np.arange(-3, 7), scale) if scale.logarithmic else np.arange(1, 5) / 5
    return shares[(shares > 0) & (shares < 1)]


def _wrapped(title: str, width: int) -> list[str]:
    return wrap(title, width, max_lines=3, placeholder="…", break_long_words=False)


def well_log(panel: Panel, layout: Layout) -> None:
    """The first track, then depth, then the others."""
    for number, track in enumerate(layout or ((),)):
        panel.curves(track, 1.3 if len(track) > 1 or not track or track[0].curve in _PENS else 0.7)
        if number == 0:
            panel.depth_track()


def section(
    wells: Sequence[tuple[Well, Column]], curve: Scale, styles: Mapping[str, Style], unit: str, flatten_on: str = ""
) -> Drawing:
    """Wells side by side with their tops joined, hung from the top `flatten_on` if one is named."""
    datums = [dict(reversed(well.tops)).get(flatten_on, 0.0) for well, _ in wells]
    ends = from_metres(
        np.array([well.depth[[0, -1]] - datum for (well, _), datum in zip(wells, datums, strict=True)]), unit
    )
    drawing = Drawing(float(ends.min()), float(ends.max()), unit, width=0.4, depth_axis_at=0.36)
    drawing.header.append(Text(0.18, 0, unit if flatten_on else f"MD {unit}"))
    before: dict[str, float] = {}
    for number, ((well, column), datum) in enumerate(zip(wells, datums, strict=True)):
        edge, panel = drawing.width - 0.45 - _GAP, Panel(drawing, well, styles, SCREEN_POINTS // 2, datum)
        panel.curves([curve], 0.8)
        panel.column(column, 0.5)
        drawing.header.append(Text((panel.left + drawing.width) / 2, 2.2, well.name[:24]))
        panel.tops(named=number == len(wells) - 1)
        own = {name: float(panel.down(depth)) for name, depth in reversed(well.tops)}
        joins = np.array([(before[name], own[name], np.nan) for name in own if name in before]).ravel()
        drawing.lines.append(Line(np.tile([edge, panel.left, np.nan], len(joins) // 3), joins, "#b07d2b"))
        before = own
        drawing.width += 0.45 * (number < len(wells) - 1)
    return drawing
