"""Draw a log display at true scale with Matplotlib, as one long PDF page or PNG."""

import io
import math
import warnings
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from litho_core.plots.drawing import Area, Drawing, Line, Text
from litho_core.wells.colours import Style
from litho_core.wells.problems import Refusal
from litho_core.wells.units import METRES_IN

_HATCHES = {
    "dots": "...",
    "dashes": "---",
    "bricks": "++",
    "slants": "///",
    "backslants": "\\\\\\",
    "crosses": "xx",
    "hatch": "////////",
}
_LINE_STYLES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_MATPLOTLIB_SETTINGS: dict[Any, Any] = {"text.parse_math": False, "font.size": 7, "hatch.linewidth": 0.4}
_DARK_GREY = "#555"
_LIGHT_GREY = "#ddd"
_DPI = 150
_METRES_AN_INCH = 0.0254
_DEPTH_TICKS_AN_INCH = 1.2

# Lengths on the page, in inches.
_UNIT_WIDTH = 1.4  # of one unit of the drawing's x
_MARGIN = 0.35
_ROW_HEIGHT = 0.19
_TITLE_HEIGHT = 0.4
_LEGEND_ENTRY_WIDTH = 1.9
_LONGEST_TRACK = 195  # PDF readers need not support a page of over 200


def track_inches(drawing: Drawing, scale: int) -> float:
    metres_of_well = (drawing.base - drawing.top) * METRES_IN[drawing.unit]
    return metres_of_well / scale / _METRES_AN_INCH


def on_paper(drawing: Drawing, title: str, scale: int, kind: str) -> bytes:
    """`kind` is pdf or png. At 1:`scale`, a metre of well is 1/`scale` metres of paper."""
    if track_inches(drawing, scale) > _LONGEST_TRACK:
        raise Refusal(f"At 1:{scale} this window is longer than a page can be (5 m). Choose a smaller scale or window.")
    out = io.BytesIO()
    with rc_context(_MATPLOTLIB_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the font lacks some scripts
        page(drawing, title, scale).savefig(out, format=kind, dpi=_DPI)
    return out.getvalue()


def page(drawing: Drawing, title: str, scale: int) -> Figure:
    """From the top down: the title, the legend, the tracks' headers and the tracks."""
    width = drawing.width * _UNIT_WIDTH
    length = track_inches(drawing, scale)
    header_height = drawing.header_rows * _ROW_HEIGHT
    legend_columns = max(1, int(width / _LEGEND_ENTRY_WIDTH))
    legend_height = math.ceil(len(drawing.legend) / legend_columns) * _ROW_HEIGHT
    page_width = width + 2 * _MARGIN
    page_height = length + header_height + legend_height + 2 * _MARGIN + _TITLE_HEIGHT

    figure = Figure(figsize=(page_width, page_height))
    body = _add_axes(figure, bottom=_MARGIN, width=width, height=length)
    header = _add_axes(figure, bottom=_MARGIN + length, width=width, height=header_height)
    _draw_body(body, drawing, length)
    _draw_header(header, drawing)

    title_x, title_y = _below_top_margin(figure, 0)
    figure.text(title_x, title_y, f"{title}   1:{scale}", fontsize=11, weight="bold")
    if drawing.legend:
        _draw_legend(figure, drawing.legend, legend_columns)
    return figure


def _add_axes(figure: Figure, bottom: float, width: float, height: float) -> Axes:
    """Bare axes against the left margin. Matplotlib wants shares of the page, and these are inches."""
    page_width, page_height = figure.get_size_inches()
    place = (_MARGIN / page_width, bottom / page_height, width / page_width, height / page_height)
    return figure.add_axes(place, frameon=False, xticks=[], yticks=[])


def _below_top_margin(figure: Figure, inches: float) -> tuple[float, float]:
    """A point on the left margin, as shares of the page."""
    page_width, page_height = figure.get_size_inches()
    return _MARGIN / page_width, 1 - (_MARGIN + inches) / page_height


def _draw_body(axes: Axes, drawing: Drawing, length: float) -> None:
    axes.set(xlim=(0, drawing.width), ylim=(drawing.base, drawing.top))
    ticks = _depth_ticks(drawing, length)
    for left, right in drawing.frames:
        axes.hlines(ticks, left, right, _LIGHT_GREY, linewidth=0.4, zorder=0)
        axes.vlines([left, right], drawing.top, drawing.base, _DARK_GREY, linewidth=0.6, clip_on=False)
    axes.vlines(drawing.grid, drawing.top, drawing.base, _LIGHT_GREY, linewidth=0.4, zorder=0)
    for depth in ticks:
        axes.text(drawing.depth_axis_at - 0.02, depth, f"{depth:g}", ha="right", va="center")
    for area in drawing.areas:
        if len(area.x):
            axes.add_artist(PathPatch(_outline(area), alpha=area.opacity, **_paint(area.style)))
    _draw_lines(axes, drawing.lines)
    _draw_texts(axes, drawing.labels)


def _draw_header(axes: Axes, drawing: Drawing) -> None:
    axes.set(xlim=(0, drawing.width), ylim=(-0.55, drawing.header_rows - 0.45))  # about half a row spare at each end
    _draw_lines(axes, drawing.header_rules)
    _draw_texts(axes, drawing.header)


def _draw_legend(figure: Figure, legend: dict[str, Style], columns: int) -> None:
    swatches = [Patch(**_paint(style)) for style in legend.values()]
    names = [name[:40] for name in legend]
    corner = _below_top_margin(figure, 0.1)
    figure.legend(swatches, names, loc="upper left", bbox_to_anchor=corner, ncols=columns, frameon=False)


def _draw_lines(axes: Axes, lines: list[Line]) -> None:
    for line in lines:
        axes.plot(line.x, line.y, color=line.colour or _DARK_GREY, linestyle=_LINE_STYLES[line.dash], linewidth=0.7)


def _draw_texts(axes: Axes, texts: list[Text]) -> None:
    for text in texts:
        axes.text(text.x, text.y, text.text, color=text.colour or "black", ha=text.align, va="center")


def _depth_ticks(drawing: Drawing, length: float) -> np.ndarray:
    most = max(2, int(length * _DEPTH_TICKS_AN_INCH))
    round_numbers = MaxNLocator(most, steps=[1, 2, 5, 10])
    ticks = np.array(round_numbers.tick_values(drawing.top, drawing.base))
    return ticks[(ticks >= drawing.top) & (ticks <= drawing.base)]


def _paint(style: Style) -> dict[str, Any]:
    return {"facecolor": style.colour, "hatch": _HATCHES.get(style.pattern), "edgecolor": "#333", "linewidth": 0}


def _outline(area: Area) -> Path:
    """The pen is lifted at each missing point."""
    is_known = np.isfinite(area.x)
    begins_polygon = np.append(True, ~is_known[:-1])
    moves = np.where(begins_polygon, Path.MOVETO, Path.LINETO)
    points = np.column_stack([area.x, area.y])
    return Path(points[is_known], moves[is_known])
