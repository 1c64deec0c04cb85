"""Tables that describe the data."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from litho_core.formats.interpret import Findings
from litho_core.tasks.data import Data
from litho_core.wells.curves import on_scale
from litho_core.wells.intervals import Intervals
from litho_core.wells.profile import Mismatch, mismatches, profile_of
from litho_core.wells.settings import Range
from litho_core.wells.units import from_metres


def well_list(data: Data) -> pd.DataFrame:
    unit = data.settings.depth_unit
    return pd.DataFrame(
        {
            "Well": name,
            f"Top ({unit})": float(from_metres(entry.top, unit)) if entry.rows else None,
            f"Base ({unit})": float(from_metres(entry.base, unit)) if entry.rows else None,
            "Samples": entry.rows,
            f"Cored ({unit})": float(from_metres(data.labels.get(name, Intervals()).thickness.sum(), unit)),
            "Tops": len(entry.tops),
            "Curves": " ".join(curve for curve, about in entry.curves.items() if not about.left_out),
        }
        for name, entry in data.entries.items()
    )


def coverage(data: Data) -> pd.DataFrame:
    """The share of each well's samples at which each curve has a reading."""
    shares = pd.DataFrame.from_dict({name: data.entries[name].coverage for name in data.logged}, orient="index")
    return shares.reindex(
        columns=[name for name, curve in data.curves.items() if not curve.left_out and name in shares]
    ).fillna(0)


def thickness_by_class(data: Data) -> pd.Series:
    """In metres, thickest first."""
    beds = sum(data.labels.values(), Intervals())
    return pd.Series(beds.thickness).groupby(beds.label).sum().sort_values(ascending=False)


def samples(data: Data, curves: Sequence[str], wells: Sequence[str], label_set: str = "") -> pd.DataFrame:
    """Every sample of these wells: Well, Depth, Class ("" for none) and the curves."""
    parts = []
    for well in data.wells(wells):
        beds = well.label_sets.get(label_set, Intervals()) if label_set else well.labels
        classes = pd.Categorical.from_codes(
            beds.codes_at(well.depth, beds.classes) + 1, pd.Index(["", *beds.classes], dtype="str")
        )
        readings = {name: well.readings(name).astype(np.float32) for name in curves}
        parts.append(pd.DataFrame({"Depth": well.depth, "Class": classes, **readings}))
    table = pd.concat([part.drop(columns="Class") for part in parts], ignore_index=True)
    table["Class"] = pd.api.types.union_categoricals([part["Class"] for part in parts], sort_categories=True)
    table["Well"] = pd.Categorical.from_codes(np.repeat(np.arange(len(parts)), list(map(len, parts))), pd.Index(wells))
    return table


def curve_statistics(data: Data, table: pd.DataFrame, curves: Sequence[str]) -> pd.DataFrame:
    described = table[list(curves)].astype(float).describe().T
    described.columns = pd.Index(["Samples", "Mean", "Deviation", "Minimum", "25%", "Median", "75%", "Maximum"])
    described.insert(0, "Unit", [data.curves[name].unit for name in curves])
    return described.astype({"Samples": int}).rename_axis("Curve").reset_index()


def on_log_scale(data: Data, table: pd.DataFrame, curves: Sequence[str]) -> pd.DataFrame:
    """The labelled samples by class, with resistivities as log10."""
    labelled = table[table["Class"] != ""]
    columns = {
        f"log10 {name}" if data.curves[name].logarithmic else name: on_scale(
            labelled[name].to_numpy(), data.curves[name].logarithmic
        )
        for name in curves
    }
    return pd.DataFrame(columns, index=pd.Index(labelled["Class"].astype(str), name="Class"))


def class_responses(scaled: pd.DataFrame) -> pd.DataFrame:
    """For each class and curve: minimum to maximum (mean)."""

    def summary(values: pd.Series) -> str:
        return f"{values.min():.3g} to {values.max():.3g} ({values.mean():.3g})" if values.notna().any() else ""

    return scaled.groupby("Class").agg(summary).reset_index()


def unlike_training(data: Data) -> list[Mismatch]:
    """Input curves that are coded or scaled unlike those of the cored wells."""
    profiles = profile_of(list(data.wells(data.labelled or data.logged)), data.inputs)
    return [mismatch for well in data.wells(data.logged) for mismatch in mismatches(well, profiles)]


def ranges_of(table: pd.DataFrame, picked: np.ndarray) -> list[Range]:
    """The depth ranges that some rows of a table of `samples` stand for."""
    marks = np.full(len(table), "", dtype=object)
    marks[picked] = "picked"
    wells = table.groupby("Well", observed=True).indices
    depth = table["Depth"].to_numpy()
    return [
        (well, top, base)
        for well, rows in wells.items()
        for top, base, _ in Intervals.from_samples(depth[rows], marks[rows])
    ]


def understood(read: Sequence[Findings]) -> pd.DataFrame:
    """What each file of an import was found to hold, well by well."""
    rows = []
    for found in read:
        if found.legend or found.costs:
            rows.append(
                (
                    found.source,
                    "",
                    f"a legend of {len(found.legend)} codes" if found.legend else "a cost matrix",
                    "",
                    "",
                )
            )
        for well in found.wells:
            holds = [f"{len(well.logs):,} samples"] * bool(len(well.logs))
            holds += [
                f"{len(beds):,} intervals of {name} in {len(beds.classes)} classes"
                for name, beds in well.label_sets.items()
            ]
            holds += [f"{len(well.tops)} tops"] * bool(well.tops) + ["a survey"] * bool(well.survey)
            ends = [
                well.depth,
                np.array([depth for _, depth in well.tops]),
                *(np.r_[b.top, b.base] for b in well.label_sets.values()),
            ]
            depths = from_metres(np.concatenate(ends), found.depth_unit)
            span = f"{depths.min():.1f} to {depths.max():.1f} {found.depth_unit}" if len(depths) else ""
            curves = " ".join(name for name, curve in well.curves.items() if not curve.left_out)
            rows.append((found.source, well.name, ", ".join(holds), span, curves))
    return pd.DataFrame(rows, columns=["File", "Well", "Holds", "Depths", "Input curves"])
