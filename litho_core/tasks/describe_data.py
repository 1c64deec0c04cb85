"""Tables that describe the data."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from litho_core.project.snapshot import Snapshot
from litho_core.wells.curves import on_scale
from litho_core.wells.intervals import Intervals
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Range
from litho_core.wells.units import from_metres
from litho_core.wells.wording import in_few_figures


def well_list(snapshot: Snapshot) -> pd.DataFrame:
    unit = snapshot.depth_unit
    rows = []
    for name, entry in snapshot.entries.items():
        cored = snapshot.labels.get(name, Intervals()).thickness.sum()
        about = [snapshot.curves.get(curve, own) for curve, own in entry.curves.items()]
        row = {
            "Well": name,
            f"Top ({unit})": float(from_metres(entry.top, unit)) if entry.rows else None,
            f"Base ({unit})": float(from_metres(entry.base, unit)) if entry.rows else None,
            "Samples": entry.rows,
            f"Cored ({unit})": float(from_metres(cored, unit)),
            "Tops": len(entry.tops),
            "Location": entry.location.has_coordinates,
            "Survey": bool(entry.survey),
            "Plugs": entry.plug_count,
            "Curves": " ".join(curve for curve, own in zip(entry.curves, about, strict=True) if not own.left_out),
        }
        rows.append(row)
    unused = [column for column in ("Location", "Survey", "Plugs") if not any(row[column] for row in rows)]
    return pd.DataFrame(rows).drop(columns=unused, errors="ignore")


def coverage(snapshot: Snapshot) -> pd.DataFrame:
    """The share of each well's samples at which each curve has a reading."""
    shares = pd.DataFrame.from_dict({name: snapshot.entries[name].coverage for name in snapshot.logged}, orient="index")
    curves = [name for name, curve in snapshot.curves.items() if not curve.left_out and name in shares]
    return shares.reindex(columns=curves).fillna(0)


def thickness_by_well(beds: Mapping[str, Intervals], names: Sequence[str], unit: str) -> pd.DataFrame:
    """A row for each well, and a column for each of these names."""
    sums = [[own.thickness[own.label == name].sum() for name in names] for own in beds.values()]
    return pd.DataFrame(from_metres(np.array(sums), unit), list(beds), list(names))


def samples(snapshot: Snapshot, curves: Sequence[str], wells: Sequence[str], label_set: str = "") -> pd.DataFrame:
    """Every sample of these wells: Well, Depth, Class ("" for none) and the curves."""
    if not wells:
        raise Refusal("The project has no logs yet.")
    parts, classes = [], []
    for well in snapshot.wells(wells):
        beds = snapshot.label_set_in(well, label_set) if label_set else well.labels
        codes = beds.codes_at(well.depth, beds.classes) + 1
        classes.append(pd.Categorical.from_codes(codes, pd.Index(["", *beds.classes], dtype="str")))
        readings = {name: well.readings(name).astype(np.float32) for name in curves}
        parts.append(pd.DataFrame({"Depth": well.depth, **readings}))
    table = pd.concat(parts, ignore_index=True)
    table["Class"] = pd.api.types.union_categoricals(classes, sort_categories=True)
    well_numbers = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    table["Well"] = pd.Categorical.from_codes(well_numbers, pd.Index(wells))
    return table


def curve_statistics(snapshot: Snapshot, table: pd.DataFrame, curves: Sequence[str]) -> pd.DataFrame:
    described = table[list(curves)].astype(float).describe().T
    described.columns = pd.Index(["Samples", "Mean", "Deviation", "Minimum", "25%", "Median", "75%", "Maximum"])
    described.insert(0, "Unit", [snapshot.curves[name].unit for name in curves])
    return described.astype({"Samples": int}).rename_axis("Curve").reset_index()


def on_log_scale(snapshot: Snapshot, table: pd.DataFrame, curves: Sequence[str]) -> pd.DataFrame:
    """The labelled samples by class, with resistivities as log10."""
    labelled = table[table["Class"] != ""]
    columns = {}
    for name in curves:
        logarithmic = snapshot.curves[name].logarithmic
        columns[f"log10 {name}" if logarithmic else name] = on_scale(labelled[name].to_numpy(), logarithmic)
    return pd.DataFrame(columns, index=pd.Index(labelled["Class"].astype(str), name="Class"))


def class_responses(snapshot: Snapshot, table: pd.DataFrame) -> pd.DataFrame:
    """For each class and input curve: minimum to maximum (mean)."""

    def summary(values: pd.Series) -> str:
        low, high, mean = map(in_few_figures, (values.min(), values.max(), values.mean()))
        return f"{low} to {high} ({mean})" if values.notna().any() else ""

    responses = on_log_scale(snapshot, table, snapshot.inputs).groupby("Class").agg(summary)
    return responses.loc[[name for name in snapshot.class_names if name in responses.index]].reset_index()


def statistics(snapshot: Snapshot, by_class: bool) -> pd.DataFrame:
    table = samples(snapshot, snapshot.inputs, snapshot.logged)
    return class_responses(snapshot, table) if by_class else curve_statistics(snapshot, table, snapshot.inputs)


def ranges_of(table: pd.DataFrame, picked: np.ndarray) -> list[Range]:
    """The depth ranges that some rows of a table of `samples` stand for."""
    marks = np.full(len(table), "", dtype=object)
    marks[picked] = "picked"
    depth = table["Depth"].to_numpy()
    ranges = []
    for well, rows in table.groupby("Well", observed=True).indices.items():
        ranges += [(well, top, base) for top, base, _ in Intervals.from_samples(depth[rows], marks[rows])]
    return ranges
