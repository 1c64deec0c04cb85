"""What files hold: those about to be imported, and those that the wells were assembled from."""

from collections.abc import Sequence, Sized

import pandas as pd

from litho_core.formats.findings import Findings
from litho_core.formats.meanings import IGNORE
from litho_core.project import catalogue, reference_tables
from litho_core.project.snapshot import Snapshot
from litho_core.project.stored_well import StoredPart
from litho_core.wells.layout import KIND_TITLES, Kind, Layout
from litho_core.wells.sources import Origin, depth_span, holds_data
from litho_core.wells.units import from_metres
from litho_core.wells.well import Well
from litho_core.wells.wording import counted, listed

NOT_RECORDED = "(not recorded)"
_OF_A_TABLE = ["File", "Kind", "Well", "Holds", "Depths", "Input curves"]


def understood(read: Sequence[Findings]) -> pd.DataFrame:
    """What each file of an import was found to hold, well by well."""
    rows = []
    for found in read:
        rows += [_row(found, [well]) for well in found.wells] or [_row(found, [])]
    return pd.DataFrame(rows, columns=_OF_A_TABLE)


def table_list(read: Sequence[Findings], layouts: Sequence[Layout]) -> pd.DataFrame:
    """A row for each table of an import, with any columns that it does not read."""
    tables = pd.DataFrame([_row(found, found.wells) for found in read], columns=_OF_A_TABLE)
    left_out = {
        layout.source: listed([column.name for column in layout.columns if column.meaning == IGNORE])
        for layout in layouts
        if layout.kind not in (None, Kind.IGNORE)
    }
    tables["Columns left out"] = [left_out.get(found.source, "") for found in read]
    return tables.loc[:, (tables != "").any()]


def _row(found: Findings, wells: Sequence[Well]) -> tuple[str, ...]:
    kind = KIND_TITLES[found.kind] if found.kind else "Not known"
    if not wells:
        return found.source, kind, "", _reference(found.legend, found.costs), "", ""
    name = wells[0].name if len(wells) == 1 else counted(len(wells), "well")
    holds = _contents(wells, sum(len(well.logs) for well in wells))
    ends = [depth for well in wells for depth in depth_span(well) or ()]
    depths = _depths((min(ends), max(ends)) if ends else None, found.depth_unit or "m")
    curves = dict.fromkeys(name for well in wells for name, curve in well.curves.items() if not curve.left_out)
    return found.source, kind, name, holds, depths, " ".join(curves)


def _reference(legend: Sized, costs: Sized) -> str:
    if len(legend):
        return f"a legend of {counted(len(legend), 'code')}"
    return "a cost matrix" if len(costs) else ""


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
            rows.append((name, file, _contents([without_logs], entry.rows), depths, " ".join(entry.curves)))
    for table in [] if well else reference_tables.load(snapshot.project):
        gave = _reference(table.legend, table.costs) + (f" for {table.label_set}" if table.legend else "")
        rows.append(("", table.source or NOT_RECORDED, gave, "", ""))
    return pd.DataFrame(rows, columns=["Well", "File", "Gave", "Depths", "Curves"])


def _contents(wells: Sequence[Well], samples: int) -> str:
    parts = [counted(samples, "sample")] if samples else []
    for name in dict.fromkeys(name for well in wells for name in well.label_sets):
        sets = [well.label_sets[name] for well in wells if name in well.label_sets]
        classes = {label for beds in sets for label in beds.classes}
        parts.append(f"{counted(sum(map(len, sets)), 'interval')} of {name} in {counted(len(classes), 'class')}")
    counts = {
        "top": sum(len(well.tops) for well in wells),
        "survey": sum(bool(well.survey) for well in wells),
        "location": sum(well.location.has_coordinates for well in wells),
        "elevation": sum(bool(well.location) and not well.location.has_coordinates for well in wells),
        "core plug": sum(len(well.plugs) for well in wells),
    }
    parts += [counted(count, noun) for noun, count in counts.items() if count]
    return ", ".join(parts) or "nothing"


def _depths(span: tuple[float, float] | None, unit: str) -> str:
    if not span:
        return ""
    top, base = (from_metres(depth, unit) for depth in span)
    return f"{top:.1f} to {base:.1f} {unit}"
