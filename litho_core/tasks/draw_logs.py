"""Log displays of wells, their core and their predictions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from litho_core.learn.doubt import WORDS, Doubt
from litho_core.models.blind_spots import RARELY_FOUND, reservoir_among
from litho_core.models.prediction import Prediction
from litho_core.plots.drawing import Drawing
from litho_core.plots.tracks import SCREEN_POINTS, Column, Layout, Panel, section, standard_layout, well_log
from litho_core.project.snapshot import Snapshot
from litho_core.wells import quality
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepared_well import DepthRange, PreparedWell
from litho_core.wells.settings import Scale
from litho_core.wells.units import from_metres

EVERY_SAMPLE_UP_TO = 4_000
_TRACKS_BESIDE_PREDICTIONS = 3
_FLAG_COLOURS = dict(zip(quality.FLAGS, ("#f59f00", "#e03131", "#7048e8"), strict=True))
_LASSO_COLOUR = "#ff2d95"


def whole_well(well: PreparedWell) -> DepthRange:
    top = float(well.depth[0])
    return top, float(max(well.depth[-1], top + 0.1))


def cored_window(well: PreparedWell) -> DepthRange:
    """The labelled part of the logs, or else all of them."""
    labelled = well.labels.within(*whole_well(well))
    if not len(labelled):
        return whole_well(well)
    return float(labelled.top[0]), float(labelled.base[-1])


def layout_of(snapshot: Snapshot) -> Layout:
    return snapshot.settings.tracks or standard_layout(snapshot.curves)


def log_display(
    snapshot: Snapshot,
    well: PreparedWell,
    window: DepthRange,
    predictions: Mapping[str, Prediction] | None = None,
    *,
    other_sets: Sequence[str] = (),
    flags: bool = False,
    selected: Intervals | None = None,
    novelty: np.ndarray | None = None,
    for_paper: bool = False,
) -> Drawing:
    """Probabilities and confidence are those of the first prediction."""
    predictions = predictions or {}
    top, base = from_metres(np.array(window), snapshot.depth_unit).tolist()
    drawing = Drawing(top, base, snapshot.depth_unit)
    others = {name: snapshot.label_set_in(well, name) for name in other_sets if name in well.label_sets}
    styles = snapshot.styles(name for beds in others.values() for name in beds.classes)
    styles |= {each.name: each.style for own in predictions.values() for each in own.classes if each.name not in styles}
    panel = Panel(drawing, well, styles, _points(well, window, for_paper))

    layout = layout_of(snapshot)
    if predictions and not snapshot.settings.tracks:
        layout = layout[:_TRACKS_BESIDE_PREDICTIONS]
    well_log(panel, layout)
    if flags:
        _draw_flags(panel, well)
    if selected is not None and len(selected):
        panel.strip({"Lassoed on the crossplot": (selected, _LASSO_COLOUR)})
    for title, beds in {snapshot.labels_title: well.core, "Corrections": well.corrections}.items():
        if len(beds):
            panel.column(Column(title, beds))
    for title, beds in others.items():
        panel.column(Column(title, beds))
    for title, prediction in predictions.items():
        panel.column(_scored_column(title, prediction))
    if predictions:
        first = next(iter(predictions.values()))
        panel.probabilities(first.class_names, first.p)
        panel.measure("Confidence", first.confidence, 1)
    if novelty is not None:
        panel.measure("Unfamiliar", novelty, 3, alarm=1)
    panel.tops()
    _mark_rarely_found(drawing, predictions)
    return drawing


def _points(well: PreparedWell, window: DepthRange, for_paper: bool) -> int:
    """How many points a curve may have: enough for every sample, unless the screen could not show them."""
    samples = int(np.ptp(np.searchsorted(well.depth, window))) + 2
    if for_paper or samples <= EVERY_SAMPLE_UP_TO:
        return 3 * samples + SCREEN_POINTS
    return SCREEN_POINTS


def _draw_flags(panel: Panel, well: PreparedWell) -> None:
    raised = {name: mask for name, mask in quality.flags(well).items() if mask.any()}
    if raised:
        panel.strip({name: (_marked(well, mask), _FLAG_COLOURS[name]) for name, mask in raised.items()})


def _marked(well: PreparedWell, mask: np.ndarray) -> Intervals:
    return Intervals.from_samples(well.depth, np.array(["", "marked"], dtype=object)[mask.astype(int)])


def _predicted_column(title: str, prediction: Prediction) -> Column:
    """Its head warns only of reservoir that is rarely found. The legend marks every such class."""
    doubt = np.where(prediction.doubt == Doubt.NO_READINGS, 0, prediction.doubt)  # a gap speaks for itself
    doubts = Intervals.from_samples(prediction.well.depth, WORDS[doubt])
    missed = [each.name for each in reservoir_among(prediction.classes) if each.name in prediction.rarely_found]
    warning = f"misses {', '.join(missed)}" if missed else ""
    return Column(title, prediction.beds, prediction.mark, None, prediction.confidence, doubts, warning)


def _scored_column(title: str, prediction: Prediction) -> Column:
    column = _predicted_column(title, prediction)
    if not prediction.beside_core.any():
        return column
    accuracy = 1 - prediction.wrong[prediction.beside_core].mean()
    caption = f"{prediction.mark}, {accuracy:.0%}"
    if (found := prediction.reservoir_found) is not None:
        caption += f"\nreservoir {found:.0%}"
    return replace(column, caption=caption, wrong=_marked(prediction.well, prediction.wrong))


def _mark_rarely_found(drawing: Drawing, predictions: Mapping[str, Prediction]) -> None:
    drawing.annotate_legend({name for each in predictions.values() for name in each.rarely_found}, RARELY_FOUND)


def section_display(
    snapshot: Snapshot, wells: Sequence[PreparedWell], curve: str, datum: str, predictions: Mapping[str, Prediction]
) -> Drawing:
    """Each well has its prediction, if one is given, or else its labels. `datum` is the top to flatten on, or ""."""
    styles = snapshot.styles()
    columns = []
    for well in wells:
        prediction = predictions.get(well.name)
        if prediction:
            styles |= {each.name: each.style for each in prediction.classes if each.name not in styles}
            columns.append((well, _predicted_column("Predicted", prediction)))
        else:
            columns.append((well, Column(snapshot.labels_title, well.labels)))
    scales = [scale for track in layout_of(snapshot) for scale in track if scale.curve == curve]
    scale = scales[0] if scales else Scale(curve, 0, 0, snapshot.curves[curve].logarithmic)
    drawing = section(columns, scale, styles, snapshot.depth_unit, datum)
    _mark_rarely_found(drawing, predictions)
    return drawing
