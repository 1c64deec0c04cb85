"""One well's prediction as a table or a LAS file. Each says how it was made, and whether its model is out of date."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from litho_core import importing
from litho_core.learn.doubt import WORDS, Doubt
from litho_core.learn.provenance import Basis
from litho_core.models.prediction import Prediction
from litho_core.models.stored_model import OUT_OF_DATE
from litho_core.tasks.export_data import intervals_table, numbers, texts
from litho_core.wells.classes import LabelClass
from litho_core.wells.intervals import Intervals
from litho_core.wells.units import from_metres

CORRECTED = "corrected by the user"
_SHARE_OF_A_BED = 0.25  # that a reason for doubt must hold for


def by_sample(prediction: Prediction, unit: str) -> pa.Table:
    well = prediction.well
    p = prediction.p.astype(float).round(4)
    corrections = prediction.corrections.at(well.depth)
    is_corrected = corrections != ""
    if is_corrected.any():
        lithology = texts(np.where(is_corrected, corrections, prediction.labels))
    else:  # much quicker than a name for each sample
        lithology = pa.array(prediction.class_names).take(pa.array(prediction.called, mask=prediction.called < 0))
    confidence = p[np.arange(len(p)), prediction.called]
    columns = {
        "WELL": pa.repeat(well.name, len(p)),
        f"DEPTH_{unit.upper()}": from_metres(well.depth, unit),
        "LITHOLOGY": lithology,
        "CONFIDENCE": numbers(np.where(is_corrected, np.nan, confidence)),
        **{f"P_{name}": numbers(p[:, number]) for number, name in enumerate(prediction.class_names)},
        "BASIS": _basis_column(prediction, prediction.basis, is_corrected),
        "ZONE": _zone_column(well.formations, well.depth),
        "DOUBT": _doubt_column(prediction.doubt, is_corrected),
    }
    return pa.table(columns)


def by_bed(prediction: Prediction, unit: str) -> pa.Table:
    """A bed's confidence is the mean of its samples', and its basis the weakest of theirs. Its zone is its middle's."""
    beds = prediction.beds.overlaid(prediction.corrections)
    is_corrected = prediction.corrections.index_at(beds.top) >= 0
    bed = beds.index_at(prediction.well.depth)
    rows = (bed >= 0) & (prediction.called >= 0)
    counts = np.bincount(bed[rows], minlength=len(beds))
    totals = np.bincount(bed[rows], prediction.confidence[rows], len(beds))
    confidence = np.where(is_corrected | (counts == 0), np.nan, totals / counts.clip(min=1))
    # A sliver beside a correction may hold no sample, and then takes the whole well's basis.
    basis = np.where(counts > 0, Basis.BLIND, prediction.weakest_basis)
    np.maximum.at(basis, bed[rows], prediction.basis[rows])
    table = intervals_table(prediction.well.name, beds, unit)
    table = table.append_column("CONFIDENCE", numbers(confidence.round(4)))
    table = table.append_column("BASIS", _basis_column(prediction, basis, is_corrected))
    table = table.append_column("ZONE", _zone_column(prediction.well.formations, (beds.top + beds.base) / 2))
    doubt = _doubt_by_bed(prediction.doubt[rows], bed[rows], counts)
    return table.append_column("DOUBT", _doubt_column(doubt, is_corrected))


def _doubt_by_bed(doubt: np.ndarray, bed: np.ndarray, counts: np.ndarray) -> np.ndarray:
    total = np.zeros(len(counts), dtype=int)
    for reason in Doubt:
        doubted = np.bincount(bed[doubt & reason.value > 0], minlength=len(counts))
        total[doubted >= _SHARE_OF_A_BED * counts.clip(min=1)] += reason.value
    return total


def _zone_column(zones: Intervals, depth: np.ndarray) -> pa.Array:
    index = zones.index_at(depth)
    return texts(zones.label).take(pa.array(index, mask=index < 0))


def _doubt_column(doubt: np.ndarray, is_corrected: np.ndarray) -> pa.Array:
    """The doubt is the model's, and says nothing of the user's correction."""
    return texts(WORDS).take(np.where(is_corrected, 0, doubt))


def _basis_column(prediction: Prediction, basis: np.ndarray, is_corrected: np.ndarray) -> pa.Array:
    words = [*(prediction.describe(each) for each in Basis), CORRECTED]
    return pa.array(words).take(np.where(is_corrected, len(Basis), basis))


def as_las(prediction: Prediction, unit: str, project_classes: Sequence[LabelClass]) -> bytes:
    """A correction may be to one of the project's classes that the model lacks."""
    with importing:
        from litho_core.formats.las_writing import lithology_las

    well = prediction.well
    corrections = prediction.corrections
    classes = list(prediction.classes)
    for each in project_classes:
        if each.name in corrections.classes and each.name not in prediction.class_names:
            codes = {other.code for other in classes}  # they clash only if the model is of another label set
            classes.append(replace(each, code=max(codes) + 1) if each.code in codes else each)
    corrected = corrections.codes_at(well.depth, [each.name for each in classes])
    is_corrected = corrected >= 0
    p = np.pad(prediction.p, ((0, 0), (0, len(classes) - len(prediction.classes))))
    p[is_corrected] = np.nan
    called = np.where(is_corrected, corrected, prediction.called)

    remarks = [f"Predicted by Lithoscope ({prediction.describe(prediction.weakest_basis)}).", *prediction.notes]
    if prediction.out_of_date:
        remarks.append(f"The model is {OUT_OF_DATE}: the data has changed since it was trained.")
    if len(corrections):
        remarks.append(f"Where LITH has no CONFIDENCE, it was {CORRECTED}.")
    blind = prediction.blind & ~is_corrected
    doubt = np.where(is_corrected, 0, prediction.doubt)
    legend = ", ".join(f"{reason.value} = {WORDS[reason]}" for reason in Doubt)
    remarks.append(f"DOUBT is the sum of {legend}.")
    return lithology_las(well, unit, classes, called, p, blind, doubt, remarks)
