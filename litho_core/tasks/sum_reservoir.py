"""Net thickness of the reservoir classes, by well and formation."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from litho_core.geology.thickness import net_and_gross, vertical_depth
from litho_core.models import blind_spots
from litho_core.models.expectation import column_scores
from litho_core.models.prediction import Prediction
from litho_core.models.predictor import Predictor
from litho_core.wells.names import label_key
from litho_core.wells.problems import Refusal

WHOLE_WELL = "Whole well"
LENGTHS = ["Gross", "Net", "Net, low", "Net, high", "Cored gross", "Cored net", "Predicted net in core"]
_COLUMNS = ["Well", "Formation", "Depth", *LENGTHS[:4], "Net-to-gross", *LENGTHS[4:], "Basis"]
_SHARE_IN_RANGE = 0.8


def net_thickness(predictor: Predictor, reservoir: Sequence[str]) -> pd.DataFrame:
    """In metres. The range is the 80th percentile of the error in net-to-gross, where core was predicted blind."""
    known = {label_key(each.name): each.name for each in predictor.classes}
    for name in reservoir:
        if label_key(name) not in known:
            raise Refusal(f"The model has no class {name}. It has: {', '.join(known.values())}.")
    classes = [known[label_key(name)] for name in reservoir]
    rows = [row for each in predictor.predict_all(predictor.snapshot.logged) for row in _zone_rows(each, classes)]
    table = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(LENGTHS, float))

    error = (table["Predicted net in core"] - table["Cored net"]).abs() / table["Cored gross"]
    is_whole_well = table["Formation"] == WHOLE_WELL
    usual_error = error.groupby(is_whole_well).transform(lambda own: own.quantile(_SHARE_IN_RANGE))
    margin = usual_error * table["Gross"]
    table["Net, low"] = (table["Net"] - margin).clip(lower=0)
    table["Net, high"] = (table["Net"] + margin).clip(upper=table["Gross"])
    if missed := [name for name in _rarely_found(predictor) if name in classes]:
        table.insert(_COLUMNS.index("Net") + 1, "Rarely found", ", ".join(missed))
    return table


def _rarely_found(predictor: Predictor) -> list[str]:
    """By the very columns that are summed, where any is blind."""
    scores = column_scores(predictor, predictor.snapshot.labelled)
    return blind_spots.rarely_found(blind_spots.recall_by_class(scores)) if scores else predictor.rarely_found()


def _zone_rows(prediction: Prediction, reservoir: Collection[str]) -> Iterator[dict[str, object]]:
    well = prediction.well
    vertical, depth_kind = vertical_depth(well)
    column = prediction.beds.overlaid(prediction.corrections)
    cored = well.core.clipped_to(column)
    beside_core = prediction.beds.clipped_to(cored)
    for top, base, zone in [(-np.inf, np.inf, WHOLE_WELL), *well.formations]:
        net, gross = net_and_gross(column.within(top, base), reservoir, vertical)
        if not gross:
            continue
        row: dict[str, object] = {"Well": well.name, "Formation": zone, "Depth": depth_kind}
        row |= {"Gross": gross, "Net": net, "Net-to-gross": net / gross}
        row["Basis"] = prediction.describe(prediction.weakest_basis)
        cored_net, cored_gross = net_and_gross(cored.within(top, base), reservoir, vertical)
        if cored_gross:
            row |= {"Cored gross": cored_gross, "Cored net": cored_net}
        in_zone = (well.depth >= top) & (well.depth < base) & prediction.beside_core
        if cored_gross and in_zone.any() and prediction.blind[in_zone].all():
            row["Predicted net in core"], _ = net_and_gross(beside_core.within(top, base), reservoir, vertical)
        yield row
