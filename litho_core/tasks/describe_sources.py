"""What files hold: those about to be imported, and those that the wells were assembled from."""

from collections.abc import Sequence

import pandas as pd

from litho_core.formats.findings import Findings
from litho_core.project import catalogue, reference_tables
from litho_core.project.snapshot import Snapshot
from litho_core.project.stored_well import StoredPart
from litho_core.wells.layout import KIND_TITLES, Kind, Layout
from litho_core.wells.sources import Origin, depth_span, holds_data
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well
from litho_core.wells.wording import counted

NOT_RECORDED = "(not recorded)"
_COSTS = "a cost matrix"


def understood(read: Sequence[Findings]) -> pd.DataFrame:
    """What each file of an import was found to hold, well by well."""
    rows = []
    for found in read:
        kind = KIND_TITLES[found.kind] if found.kind else "Not known"
        if found.kind in (None, Kind.IGNORE):
            rows.append((found.source, kind, "", "", "", ""))
        if found.legend:
            rows.append((found.source, kind, "", f"a legend of {len(found.legend)} codes", "", ""))
        if found.costs:
            rows.append((found.source, kind, "", _COSTS, "", ""))
        for well in found.wells:
            curves = " ".join(name for name, curve in well.curves.items() if not curve.left_out)
            depths = _depths(depth_span(well), found.depth_unit or "m")
            rows.append((found.source, kind, well.name, _contents(well, len(well.logs)), depths, curves))
    return pd.DataFrame(rows, columns=["File", "Kind", "Well", "Holds", "Depths", "Input curves"])


def column_list(layouts: Sequence[Layout]) -> pd.DataFrame:
    rows = [
        (layout.source, layout.kind or "not known", column.name, column.unit, column.meaning)
        for layout in layouts
        for column in layout.columns
    ]
    return pd.DataFrame(rows, columns=["File", "Kind", "Column", "Unit", "Meaning"])


def source_list(snapshot: Snapshot, well: str = "") -> pd.DataFrame:
    """What each file gave each well, or only the one that is named, in the order of their import.

    Legends and cost matrices belong to no well, and come last.
    """
    records = catalogue.records(snapshot.project)
    rows = []
    for name in [snapshot.find_well(well)] if well else records:
        record = records[name]
        for part in record.parts or [StoredPart(Origin(), record.well)]:
            entry = part.well.entry
            without_logs = part.well.without_logs()
            if not holds_data(without_logs):  # it keeps only the well's other names
                continue
            span = (entry.top, entry.base) if entry.rows else depth_span(without_logs)
            file = part.origin.table or NOT_RECORDED
            depths = _depths(span, snapshot.depth_unit)
            rows.append((name, file, _contents(without_logs, entry.rows), depths, " ".join(entry.curves)))
    for table in [] if well else reference_tables.load(snapshot.project):
        gave = f"a legend of {counted(len(table.legend), 'code')} for {table.label_set}" if table.legend else _COSTS
        rows.append(("", table.source or NOT_RECORDED, gave, "", ""))
    return pd.DataFrame(rows, columns=["Well", "File", "Gave", "Depths", "Curves"])


def _contents(well: Well, samples: int) -> str:
    parts = []
    if samples:
        parts.append(counted(samples, "sample"))
    for name, beds in well.label_sets.items():
        parts.append(f"{counted(len(beds), 'interval')} of {name} in {counted(len(beds.classes), 'class')}")
    if well.tops:
        parts.append(counted(len(well.tops), "top"))
    if well.survey:
        parts.append("a survey")
    if well.location:
        parts.append("a location" if well.location.has_coordinates else "an elevation")
    if well.plugs:
        parts.append(counted(len(well.plugs), "core plug"))
    return ", ".join(parts) or "nothing"


def _depths(span: tuple[float, float] | None, unit: str) -> str:
    if not span:
        return ""
    top, base = (from_metres(depth, unit) for depth in span)
    return f"{top:.1f} to {base:.1f} {unit}"
