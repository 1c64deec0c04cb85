"""Log displays of a well, its core and its predictions."""

from collections.abc import Mapping, Sequence

import numpy as np

from litho_core.plots.drawing import Drawing
from litho_core.plots.tracks import SCREEN_POINTS, Column, Layout, Panel, standard_layout, well_log
from litho_core.tasks.data import Data
from litho_core.tasks.predicting import Prediction
from litho_core.wells import quality
from litho_core.wells.intervals import Intervals
from litho_core.wells.units import from_metres
from litho_core.wells.well import PreparedWell

Window = tuple[float, float]  # top and base in metres
EVERY_SAMPLE_UP_TO = 4_000
_FLAG_COLOURS = dict(zip(quality.FLAGS, ("#f59f00", "#e03131", "#7048e8"), strict=True))


def whole_well(well: PreparedWell) -> Window:
    return float(well.depth[0]), float(max(well.depth[-1], well.depth[0] + 0.1))


def cored_window(well: PreparedWell) -> Window:
    """The labelled part of the logs, or else all of them."""
    labelled = well.labels.within(*whole_well(well))
    return (float(labelled.top[0]), float(labelled.base[-1])) if len(labelled) else whole_well(well)


def layout_of(data: Data) -> Layout:
    return data.settings.tracks or standard_layout(data.curves)


def marked(well: PreparedWell, mask: np.ndarray) -> Intervals:
    return Intervals.from_samples(well.depth, np.array(["", "marked"], dtype=object)[mask.astype(int)])


def log_display(
    data: Data,
    well: PreparedWell,
    window: Window,
    predictions: Mapping[str, Prediction] | None = None,
    *,
    other_sets: Sequence[str] = (),
    flags: bool = False,
    selected: Intervals | None = None,
    novelty: np.ndarray | None = None,
    for_paper: bool = False,
) -> Drawing:
    """Probabilities and confidence are those of the first prediction."""
    unit, predictions = data.settings.depth_unit, predictions or {}
    top, base = from_metres(np.array(window), unit).tolist()
    drawing, samples = Drawing(top, base, unit), int(np.ptp(np.searchsorted(well.depth, window))) + 2
    others = [name for each in predictions.values() for name in each.classes]
    others += [name for each in other_sets for name in well.label_sets.get(each, Intervals()).classes]
    points = 3 * samples + SCREEN_POINTS if for_paper or samples <= EVERY_SAMPLE_UP_TO else SCREEN_POINTS
    panel = Panel(drawing, well, data.styles(others), points)
    well_log(panel, layout_of(data)[: 3 if predictions and not data.settings.tracks else None])
    if flags and (raised := {name: mask for name, mask in quality.flags(well).items() if mask.any()}):
        panel.strip({name: (marked(well, mask), _FLAG_COLOURS[name]) for name, mask in raised.items()})
    if selected is not None and len(selected):
        panel.strip({"Lassoed on the crossplot": (selected, "#ff2d95")})
    if len(well.core):
        panel.column(Column(data.labels_title, well.core))
    if len(well.corrections):
        panel.column(Column("Corrections", well.corrections))
    for name in (name for name in other_sets if name in well.label_sets):
        panel.column(Column(name, well.label_sets[name]))
    for name, each in predictions.items():
        cored = (well.core.index_at(well.depth) >= 0) & (each.called >= 0)
        caption = f"{each.mark}, {1 - each.wrong[cored].mean():.0%}" if cored.any() else each.mark
        panel.column(
            Column(name, each.beds, caption, marked(well, each.wrong) if cored.any() else None, each.confidence)
        )
    if first := next(iter(predictions.values()), None):
        panel.probabilities(first.classes, first.p)
        panel.measure("Confidence", first.confidence, 1)
    if novelty is not None:
        panel.measure("Unfamiliar", novelty, 3, alarm=1)
    panel.tops()
    return drawing
