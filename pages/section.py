"""Several wells side by side."""

import streamlit as st

from litho_core.plots.screen import on_screen
from litho_core.plots.tracks import Column, section
from litho_core.tasks import displays
from litho_core.tasks.predicting import Blocked
from litho_core.ui import predictions, progress, session, widgets
from litho_core.wells.settings import Scale

MEASURED_DEPTH = "Measured depth"

data = session.data_with_logs()
busy = progress.show_runs(data.project)
models = predictions.models_by_preference(data)
with widgets.row():
    names = widgets.choose_some(
        "Wells, left to right", data.logged, "section wells", data.logged[:5], max_selections=12, wrap=False
    )
    tops = list(dict.fromkeys(top for name in names for top, _ in data.entries[name].tops))
    shared = next((top for top in tops if all(top in dict(data.entries[name].tops) for name in names)), None)
    datum = widgets.choose("Flatten on", [MEASURED_DEPTH, *tops], "datum", shared, width=160)
    curve = widgets.choose("Curve", list(data.curves), "section curve", width=120)
    source = widgets.choose(
        "Column", ["", *models], "section column", width=160,
        format_func=lambda key: predictions.title_of(models[key], data) if key else data.labels_title,
    )  # fmt: skip
wells = [session.well(data, name) for name in names]
if without := [well.name for well in wells if datum != MEASURED_DEPTH and datum not in dict(well.tops)]:
    st.caption(widgets.plain(f"Left out, having no top {datum}: {', '.join(without)}."))
ready = predictions.ready_predictors(data, [models[source]] if source else [], busy)
columns = []
for well in (well for well in wells if well.name not in without):
    column = Column(data.labels_title, well.labels)
    try:
        if ready:
            predicted = predictions.predicted(ready[0], well.name)
            column = Column("Predicted", predicted.beds, predicted.mark)
    except Blocked as blocked:
        st.warning(widgets.plain(blocked))
    columns.append((well, column))
if columns:
    scales = (scale for track in displays.layout_of(data) for scale in track if scale.curve == curve)
    scale = next(scales, Scale(curve, 0, 0, data.curves[curve].logarithmic))
    styles = data.styles([name for _, column in columns for name in column.beds.classes])
    drawing = section(columns, scale, styles, data.settings.depth_unit, "" if datum == MEASURED_DEPTH else datum)
    figure = on_screen(drawing, 640, widgets.ink())
    figure.layout.dragmode, figure.layout.hovermode = "zoom", "closest"
    widgets.chart(figure, "section")
