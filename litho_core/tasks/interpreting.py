"""Second looks, reservoir thickness, rebuilt curves and electrofacies."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from litho_core.geology.thickness import net_and_gross, vertical_depth
from litho_core.learn import unlabelled
from litho_core.project import catalogue
from litho_core.project.results import Shelf
from litho_core.tasks.data import Data, Progress, quietly
from litho_core.tasks.predicting import Predictor
from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.intervals import Intervals
from litho_core.wells.names import tidy
from litho_core.wells.prepare import synthetic_name
from litho_core.wells.sampling import extents, runs
from litho_core.wells.well import LabelSet

REBUILDS = Shelf("rebuild", dict[str, float])
ELECTROFACIES = LabelSet("Electrofacies", "model")
WHOLE_WELL = "Whole well"


def second_looks(predictor: Predictor, most: int = 50) -> pd.DataFrame:
    """Where a blind prediction confidently disagrees with core, the thick and sure first. Depths are in metres."""
    rows = []
    for each in predictor.predict_all(predictor.data.labelled):
        depth, core = each.well.depth, each.well.core
        (top, base), bed, confidence = extents(depth), core.index_at(depth), each.confidence
        dispute = np.where(each.wrong & (confidence >= 0.6), bed * len(each.classes) + each.called, -1)
        for start, stop in zip(*runs(dispute), strict=True):
            if dispute[start] >= 0:
                called, sure = each.classes[each.called[start]], float(confidence[start:stop].mean())
                rows.append((each.well.name, top[start], base[stop - 1], core.label[bed[start]], called, sure))
    table = pd.DataFrame(rows, columns=["Well", "Top", "Base", "Core", "Predicted", "Confidence"])
    merit = (table["Base"] - table["Top"]) ** 0.5 * (table["Confidence"] - 0.5)
    return table.loc[merit.sort_values(ascending=False).index[:most]].reset_index(drop=True)


def net_thickness(predictor: Predictor, reservoir: Collection[str]) -> pd.DataFrame:
    """Metres by well and formation. The range is the 80th percentile of the blind error in net-to-gross."""
    rows = []
    for each in predictor.predict_all(predictor.data.logged):
        well, (vertical, kind) = each.well, vertical_depth(each.well)
        column = each.beds.overlaid(each.corrections)
        cored = well.core.clipped_to(column)
        beside_core = each.beds.clipped_to(cored)
        for top, base, zone in [(-np.inf, np.inf, WHOLE_WELL), *well.formations]:
            (net, gross), (core_net, core_gross), (net_there, _) = (
                net_and_gross(beds.within(top, base), reservoir, vertical) for beds in (column, cored, beside_core)
            )
            if gross:
                in_core = (core_gross, core_net, net_there) if core_gross else (np.nan,) * 3
                rows.append((well.name, zone, kind, gross, net, net / gross, *in_core))
    columns = [
        "Well",
        "Formation",
        "Depth",
        "Gross",
        "Net",
        "Net-to-gross",
        "Cored gross",
        "Cored net",
        "Predicted net in core",
    ]
    table = pd.DataFrame(rows, columns=columns)
    error = ((table["Predicted net in core"] - table["Cored net"]) / table["Cored gross"]).abs()
    margin = error.groupby(table["Formation"] == WHOLE_WELL).transform(lambda own: own.quantile(0.8)) * table["Gross"]
    table.insert(5, "Net, low", (table["Net"] - margin).clip(lower=0))
    table.insert(6, "Net, high", (table["Net"] + margin).clip(upper=table["Gross"]))
    return table


def rebuild_curve(data: Data, curve: str, progress: Progress = quietly) -> dict[str, float]:
    """Store a synthetic twin of the curve in every well, and return its error in each held-out well."""
    measured = Data(
        data.project, replace(data.settings, preparation=replace(data.how, filled=(), derived=(), normalised={}))
    )
    wells = list(measured.wells(data.logged))
    progress(0.1, f"Rebuilding {curve}")
    read, errors = unlabelled.rebuild(wells, curve, [name for name in measured.inputs if name != curve])
    name = synthetic_name(curve)
    twin = replace(measured.curves[curve], mnemonic=name, description=f"Synthetic {curve}", left_out=SYNTHETIC)
    rebuilt = {well.name: pd.Series(read(well), well.logs.index).round(5) for well in wells}
    with data.project.transaction():
        for well in catalogue.stored_wells(
            data.project, [each for each, values in rebuilt.items() if values.notna().any()]
        ):
            logs = well.logs.assign(**{name: rebuilt[well.name]})
            catalogue.save(data.project, [replace(well, logs=logs, curves=well.curves | {name: twin})])
        REBUILDS.put(data.project, curve, curve, "", errors)
    return errors


def find_electrofacies(data: Data, curves: list[str], count: int, progress: Progress = quietly) -> None:
    wells = list(data.wells(data.logged))
    progress(0.2, "Clustering")
    read = unlabelled.electrofacies(wells, curves, count)
    names = np.array([*(f"Electrofacies {number + 1}" for number in range(count)), ""], dtype=object)
    beds = {well.name: Intervals.from_samples(well.depth, names[read(well)]) for well in wells}
    catalogue.replace_label_set(data.project, ELECTROFACIES, beds)


def name_electrofacies(data: Data, names: dict[str, str]) -> None:
    with data.project.transaction():
        having = [entry.name for entry in catalogue.entries(data.project) if ELECTROFACIES.name in entry.label_sets]
        stored = {
            well: catalogue.load(data.project, well, logs=False).label_sets[ELECTROFACIES.name] for well in having
        }
        beds = {
            well: each.renamed(lambda old: tidy(names.get(old, "")) or old).merged() for well, each in stored.items()
        }
        catalogue.replace_label_set(data.project, ELECTROFACIES, beds)
