"""Say what a sheet holds: logs, labelled intervals, formation tops, a survey, a legend or a cost matrix."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from litho_core.formats import label_columns as labelling
from litho_core.formats.headings import LABEL_KINDS, meaning
from litho_core.formats.log_curves import read_curves
from litho_core.formats.sheet import Column, Sheet, Unrecognised
from litho_core.formats.tables import require_rows
from litho_core.wells import limits, units
from litho_core.wells.curves import Curve, curve_name, role_of, why_not_rock
from litho_core.wells.intervals import Intervals
from litho_core.wells.names import is_gap, label_key, well_key
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.sampling import is_regular, runs
from litho_core.wells.well import LabelSet, Station, Top, Well

_NOTHING_OF_USE = "the section holds no logs, lithology, tops or survey."


@dataclass
class Findings:
    """Intervals are still as written, overlaps included. `named` is false where the well's name is only a guess."""

    source: str
    wells: list[Well] = field(default_factory=list)
    named: bool = True
    by_bed: bool = False
    label_sets: list[LabelSet] = field(default_factory=list)
    label_options: list[str] = field(default_factory=list)
    label_was_named: bool = False
    depth_unit: str = ""
    legend: dict[str, str] = field(default_factory=dict)
    legend_for: str = ""
    costs: dict[str, dict[str, float]] = field(default_factory=dict)


def interpret(sheet: Sheet, dialogue: Dialogue, own_aliases: Mapping[str, str]) -> Findings:
    require_rows(sheet)
    chosen = labelling.named_label(sheet, dialogue)
    by_meaning = {meaning(column.name): column for column in reversed(sheet.columns) if column is not chosen}
    if sheet.from_log_file and not by_meaning.keys() & {"depth", "top"} and _is_depth_unit(sheet.columns[0].unit):
        by_meaning["depth"] = sheet.columns[0]
    if not any(sheet.is_numeric(by_meaning[name]) for name in by_meaning.keys() & {"depth", "top"}):
        return _without_depth(sheet)
    return _Table(sheet, by_meaning, dialogue).findings(own_aliases)


def _is_depth_unit(unit: str) -> bool:
    return units.standard(unit) in units.METRES_IN


def _without_depth(sheet: Sheet) -> Findings:
    if sheet.notes_only:
        raise Unrecognised(_NOTHING_OF_USE)
    first, *rest = sheet.columns
    rows = [label_key(text) for text in first.texts()]
    if len(rest) > 1 and rows == [label_key(column.name) for column in rest]:
        matrix = np.column_stack([sheet.numbers(column) for column in rest])
        if not (matrix >= 0).all():
            raise Refusal("a cost matrix needs a cost of zero or more in every cell.")
        return Findings(sheet.source, costs=pd.DataFrame(matrix, rows, rows).to_dict("index"))
    numeric = [column for column in sheet.columns if sheet.is_numeric(column)]
    texts = [column for column in sheet.columns if column not in numeric]
    if len(numeric) == 1 and texts and not sheet.from_log_file and not role_of(numeric[0].name, {}):
        codes = sheet.numbers(numeric[0])
        names = next((column for column in texts if meaning(column.name) in LABEL_KINDS), texts[0])
        if (codes % 1 == 0).all() and len(set(codes)) == len(codes) and meaning(names.name) != "well":
            legend = {f"{code:.0f}": name for code, name in zip(codes, names.texts(), strict=True) if name}
            kind = meaning(numeric[0].name)
            return Findings(
                sheet.source, legend=legend, legend_for=kind.title() if kind in LABEL_KINDS else "Lithology"
            )
    headings = ", ".join(column.name[:20] for column in sheet.columns[:8])
    has_curves = sum(role_of(column.name, {}) is not None for column in numeric) > 1
    raise (Refusal if has_curves else Unrecognised)(
        f"there is no column of depths among {headings}. Head one Depth, or two Top and Base."
    )


class _Table:
    """A sheet with depths."""

    def __init__(self, sheet: Sheet, by_meaning: dict[str, Column], dialogue: Dialogue) -> None:
        self.sheet, self.by_meaning, self.dialogue = sheet, by_meaning, dialogue
        self.by_interval = "top" in by_meaning and bool(by_meaning.keys() & {"base", "thickness"})
        self.start = by_meaning["top"] if self.by_interval else by_meaning.get("depth") or by_meaning["top"]
        self.end = (by_meaning.get("base") or by_meaning["thickness"]) if self.by_interval else None
        stated = [self.start.unit, self.end.unit if self.end else "", *sheet.depth_units]
        self.unit = self._depth_unit(sorted({units.standard(unit) for unit in stated if _is_depth_unit(unit)}))
        self.top = self.base = units.to_metres(self._depths(self.start), self.unit)
        if self.end:
            written = self._depths(self.end) + (0 if "base" in by_meaning else self._depths(self.start))
            self.base = units.to_metres(written, self.unit)

    def _depths(self, column: Column) -> np.ndarray:
        # A positive null, such as 999.25 or 0, is a real depth.
        depths = replace(self.sheet, null=self.sheet.null if (self.sheet.null or 0) < 0 else None, _numbers={})
        values = depths.numbers(column)
        if (np.abs(values) > 1e7).any():
            raise Refusal(f"column {column.name} has a depth of {np.nanmax(np.abs(values)):.4g}, deeper than any well.")
        return values

    def _depth_unit(self, stated: list[str]) -> str:
        if len(stated) == 1:
            return stated[0]
        if units.standard(self.start.unit).lower() in ("s", "ms", "sec"):
            raise Refusal("the rows are indexed by time, not by depth.")
        if self.sheet.notes_only:
            raise Unrecognised("the section's depths have no unit.")
        cause = f"The file gives depth both in {' and in '.join(stated)}" if stated else "The depths have no unit"
        return self.dialogue.ask("depth-unit", self.sheet.source, f"{cause}. Are they metres or feet?", ["m", "ft"])

    def findings(self, own_aliases: Mapping[str, str]) -> Findings:
        sheet, by_meaning = self.sheet, self.by_meaning
        used = [self.start, self.end, by_meaning.get("well"), by_meaning.get("thickness") if self.end else None]
        free = [column for column in sheet.columns if column not in used]
        has_logs = any(role_of(column.name, own_aliases) for column in free)
        if {"inclination", "azimuth"} <= by_meaning.keys() and not has_logs and "formation" not in by_meaning:
            return self._found([replace(well, survey=self._survey(rows)) for well, rows in self._wells()])
        formation = by_meaning.get("formation")
        # In a table of tops, nearly every row names another formation than the row before.
        lists_tops = formation is not None and 3 * len(runs(formation.texts())[0]) > len(self.top) and not has_logs
        if formation and not lists_tops and sheet.is_numeric(formation):
            formation = None
        only_tops = lists_tops and not by_meaning.keys() & set(LABEL_KINDS)
        sets = labelling.label_columns(sheet, free, self.by_interval and not only_tops, self.dialogue)
        if sheet.notes_only and not (sets and self.by_interval):
            raise Unrecognised(_NOTHING_OF_USE)
        labels = {label_set.name: labelling.labels_in(sheet, column) for label_set, column in sets.items()}
        free = [column for column in free if column is not formation and column not in sets.values()]
        depth = (self.top + self.base) / 2 if self.by_interval else self.top
        predicted = any(label_set.source == "model" for label_set in sets)
        is_description = predicted or sheet.notes_only or only_tops or (self.by_interval and not self._are_logs(free))
        readings = free if has_logs or not is_description else []
        if free and not readings and not sheet.notes_only:
            self._note(f"Left out: the columns {', '.join(column.name for column in free)}.")
        logs, curves = read_curves(sheet, readings, depth, self.dialogue, own_aliases)
        self._note_left_out(curves)
        if not (logs or labels or formation):
            raise Unrecognised("there are depths, but no readings, labels or formation names beside them.")
        zones = formation.texts() if formation else None
        wells = []
        for well, rows in self._wells():
            samples = self._samples(rows, depth, well.name) if logs or not (self.by_interval or only_tops) else rows
            present = {name: own for name, values in logs.items() if np.isfinite(own := values[samples]).any()}
            if present:
                frame = pd.DataFrame(present, index=pd.Index(np.round(depth[samples], 6), name="depth"), copy=False)
                well = replace(well, logs=frame, curves={name: curves[name] for name in present})
            beds = {
                name: self._intervals(rows, each) if self.by_interval else self._beds(samples, each, bool(logs))
                for name, each in labels.items()
            }
            tops = () if zones is None else self._tops(samples, zones)
            wells.append(replace(well, label_sets={name: each for name, each in beds.items() if len(each)}, tops=tops))
        options = [column.name for column in (*sets.values(), *free) if labelling.could_be_label(sheet, column)]
        named = labelling.named_label(sheet, self.dialogue) is not None
        return replace(self._found(wells), label_sets=list(sets), label_options=options, label_was_named=named)

    def _note_left_out(self, curves: dict[str, Curve]) -> None:
        for name, curve in curves.items():
            if curve.left_out:
                self._note(f"{name} {curve.left_out}, so it is kept but is not an input.")

    def _are_logs(self, columns: list[Column]) -> bool:
        """Whether numbers beside intervals are logs, though of no known name, and not recovery or plug porosity."""
        numeric = [column for column in columns if self.sheet.is_numeric(column)]
        return sum(not why_not_rock(curve_name(column.name)) for column in numeric) >= 3

    def _note(self, text: str) -> None:
        self.dialogue.note(self.sheet.source, text)

    def _found(self, wells: list[Well]) -> Findings:
        named = bool(self.sheet.well) or any(well.name != self.sheet.fallback_name for well in wells)
        return Findings(self.sheet.source, wells, named, self.by_interval, depth_unit=self.unit)

    def _wells(self) -> list[tuple[Well, np.ndarray]]:
        """Each well, still empty, with the numbers of its rows."""
        sheet = self.sheet
        placed = np.isfinite(self.top) & (np.isfinite(self.base) | ("formation" in self.by_meaning))
        if not placed.any():
            raise Unrecognised(f"there are no data rows with a depth in column {self.start.name}.")
        if not placed.all():
            self._note(f"Rows left out for lack of a depth: {np.count_nonzero(~placed)}.")
        rows = np.flatnonzero(placed)
        names = self.by_meaning["well"].texts()[rows] if "well" in self.by_meaning else np.array([""])
        if (names == "").all():
            return [(Well(sheet.well or sheet.fallback_name, uwi=sheet.uwi, other_names=sheet.other_names), rows)]
        if names[0] == "":
            raise Refusal(f"data row {rows[0] + 1} names no well, though later rows do.")
        if (names == "").any():  # merged cells name a well once
            self._note("Rows that name no well belong to the well named above them.")
            names = pd.Series(names).replace("", None).ffill().to_numpy()
        codes, written = pd.factorize(names)
        limits.require_within(len(written), limits.WELLS_IN_A_FILE, "wells in one file")
        groups = pd.Series(rows).groupby(pd.factorize(np.array([well_key(name) for name in written]))[0][codes])
        return [(Well(str(names[own.index[0]])), own.to_numpy()) for _, own in groups]

    def _samples(self, rows: np.ndarray, depth: np.ndarray, well: str) -> np.ndarray:
        """The rows in order of depth, with the first row of each repeated depth."""
        first = np.unique(np.round(depth[rows], 6), return_index=True)[1]
        if len(first) < len(rows):
            self._note(f"{well}: rows that repeat a depth are left out, keeping the first: {len(rows) - len(first)}.")
        return rows[first]

    def _intervals(self, rows: np.ndarray, labels: np.ndarray) -> Intervals:
        intervals = Intervals(self.top[rows], self.base[rows], labels[rows])
        if self.sheet.notes_only:
            return intervals.labelled()
        if (upside_down := intervals.thickness < 0).any():
            row = rows[upside_down.argmax()]
            top, base = units.from_metres(np.array([self.top[row], self.base[row]]), self.unit)
            raise Refusal(f"in data row {row + 1} the base ({base:g}) lies above the top ({top:g}).")
        kept = intervals[intervals.thickness > 0].labelled()
        if len(kept) < len(intervals):
            self._note(f"Intervals left out for having no thickness or no core: {len(intervals) - len(kept)}.")
        return kept

    def _beds(self, rows: np.ndarray, labels: np.ndarray, beside_logs: bool) -> Intervals:
        """A label at each sample; or, in a discrete log, one at the top of each bed."""
        depth, labels = self.top[rows], labels[rows]
        uneven = not is_regular(depth) and (self.sheet.from_log_file or labels[-1] == "")
        if beside_logs or not (uneven or self.start is self.by_meaning.get("top")):
            return Intervals.from_samples(depth, labels)
        if labels[-1]:
            self._note(f"The last bed, {labels[-1]}, is left out: it has a top but no base.")
        return Intervals(depth[:-1], depth[1:], labels[:-1]).labelled()

    def _tops(self, rows: np.ndarray, zones: np.ndarray) -> tuple[Top, ...]:
        rows = rows[np.argsort(self.top[rows], kind="stable")]
        starts = rows[runs(zones[rows])[0]]
        return tuple((str(zones[row]), float(self.top[row])) for row in starts if not is_gap(zones[row]))

    def _survey(self, rows: np.ndarray) -> tuple[Station, ...]:
        rows = rows[np.unique(self.top[rows], return_index=True)[1]]
        angles = [self.sheet.numbers(self.by_meaning[name])[rows] for name in ("inclination", "azimuth")]
        stations = np.column_stack([self.top[rows], *angles])
        stations = stations[np.isfinite(stations).all(axis=1)]
        if ((stations[:, 1] < 0) | (stations[:, 1] >= 180)).any():
            raise Refusal("a survey's inclination must lie between 0 and 180 degrees from the vertical.")
        return tuple(map(tuple, stations.tolist()))
