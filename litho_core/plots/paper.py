"""Draw a log display at true scale with Matplotlib, as one long PDF page or PNG."""

import io
import warnings
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from litho_core.plots.drawing import Area, Drawing
from litho_core.wells.classes import Style
from litho_core.wells.problems import Refusal
from litho_core.wells.units import METRES_IN

_HATCHES = {"dots": "...", "dashes": "---", "bricks": "++", "slants": "///", "backslants": "\\\\\\", "crosses": "xx"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_INCHES_A_UNIT, _MARGIN, _ROW, _DPI = 1.4, 0.35, 0.19, 150
_LONGEST = 200  # inches: the longest page that PDF readers must support


def track_inches(drawing: Drawing, scale: int) -> float:
    return (drawing.base - drawing.top) * METRES_IN[drawing.unit] / scale / 0.0254


def on_paper(drawing: Drawing, title: str, scale: int, kind: str) -> bytes:
    """`kind` is pdf or png. At 1:`scale`, a metre of well is 1/`scale` metres of paper."""
    if track_inches(drawing, scale) > _LONGEST - 5:
        raise Refusal(f"At 1:{scale} this window is longer than a page can be (5 m). Choose a smaller scale or window.")
    with rc_context({"text.parse_math": False, "font.size": 7, "hatch.linewidth": 0.4}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        page(drawing, title, scale).savefig(out := io.BytesIO(), format=kind, dpi=_DPI)
    return out.getvalue()


def page(drawing: Drawing, title: str, scale: int) -> Figure:
    length, width = track_inches(drawing, scale), drawing.width * _INCHES_A_UNIT
    header, columns = drawing.header_rows * _ROW, max(1, int(width / 1.9))
    size = np.array(
        [width + 2 * _MARGIN, length + header + -(-len(drawing.legend) // columns) * _ROW + 2 * _MARGIN + 0.4]
    )
    figure = Figure(figsize=tuple(size))
    body = figure.add_axes(tuple(np.r_[_MARGIN, _MARGIN, width, length] / np.tile(size, 2)), frameon=False)
    head = figure.add_axes(tuple(np.r_[_MARGIN, _MARGIN + length, width, header] / np.tile(size, 2)), frameon=False)
    body.set(xlim=(0, drawing.width), ylim=(drawing.base, drawing.top), xticks=[], yticks=[])
    head.set(xlim=(0, drawing.width), ylim=(-0.55, drawing.header_rows - 0.45), xticks=[], yticks=[])
    ticks = np.array(MaxNLocator(max(2, int(length * 1.2)), steps=[1, 2, 5, 10]).tick_values(drawing.top, drawing.base))
    ticks = ticks[(ticks >= drawing.top) & (ticks <= drawing.base)]
    for left, right in drawing.frames:
        body.hlines(ticks, left, right, "#ddd", linewidth=0.4, zorder=0)
        body.vlines([left, right], drawing.top, drawing.base, "#555", linewidth=0.6, clip_on=False)
    body.vlines(drawing.grid, drawing.top, drawing.base, "#ddd", linewidth=0.4, zorder=0)
    for depth in ticks:
        body.text(drawing.depth_axis_at - 0.02, depth, f"{depth:g}", ha="right", va="center")
    for area in (area for area in drawing.areas if len(area.x)):
        body.add_artist(PathPatch(_path(area), alpha=area.opacity, **_paint(area.style)))
    for axes, lines, words in (body, drawing.lines, drawing.labels), (head, drawing.header_rules, drawing.header):
        for line in lines:
            axes.plot(line.x, line.y, color=line.colour or "#555", linestyle=_DASHES[line.dash], linewidth=0.7)
        for each in words:
            axes.text(each.x, each.y, each.text, color=each.colour or "black", ha=each.align, va="center")
    figure.text(_MARGIN / size[0], 1 - _MARGIN / size[1], f"{title}   1:{scale}", fontsize=11, weight="bold")
    if drawing.legend:
        handles = [Patch(**_paint(style)) for style in drawing.legend.values()]
        corner = (_MARGIN / size[0], 1 - (_MARGIN + 0.1) / size[1])
        figure.legend(
            handles,
            [name[:32] for name in drawing.legend],
            loc="upper left",
            bbox_to_anchor=corner,
            ncols=columns,
            frameon=False,
        )
    return figure


def _paint(style: Style) -> dict[str, Any]:
    return {"facecolor": style.colour, "hatch": _HATCHES.get(style.pattern), "edgecolor": "#333", "linewidth": 0}


def _path(area: Area) -> Path:
    known = np.isfinite(area.x)
    codes = np.where(np.r_[True, ~known[:-1]], Path.MOVETO, Path.LINETO)
    return Path(np.c_[area.x, area.y][known], codes[known])
