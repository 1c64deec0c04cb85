"""Logs and labels: a row for each sample or each interval, with any of curves, labels and stratigraphy."""

import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from litho_core.formats.beside_depths import BesideDepths, beside_depths
from litho_core.formats.curve_location import coordinate_curves, curve_location
from litho_core.formats.depth_table import DepthTable
from litho_core.formats.findings import Findings
from litho_core.formats.headings import DESCRIPTION, LABEL_KINDS, letters_of
from litho_core.formats.kinds import lacking
from litho_core.formats.kinds.tops import lists_tops, unit_columns
from litho_core.formats.label_beds import beds_by_set
from litho_core.formats.label_columns import is_prediction, named_label
from litho_core.formats.log_curves import read_curves
from litho_core.formats.sheet import CURVE, LABEL, SheetColumn, Unrecognised
from litho_core.formats.stratigraphic_units import tops_in_columns, without_gaps
from litho_core.wells.curves import Curve, curve_name, role_of, why_not_rock
from litho_core.wells.layout import Kind
from litho_core.wells.lithologies import lithology_of
from litho_core.wells.location import Location
from litho_core.wells.problems import Dialogue
from litho_core.wells.sampling import evenly
from litho_core.wells.tops import Top, simplified
from litho_core.wells.units import DEPTH_DECIMALS
from litho_core.wells.well import Well

_FEWEST_UNKNOWN_CURVES = 3  # fewer numbers beside intervals are likelier to be recovery or plug porosity
_LONGEST_STEP = 2.0  # metres
_ROWS_LOOKED_AT = 50


@dataclass(frozen=True)
class LogTable:
    """The curves of an interval are placed at its middle. `units` has the column of each stratigraphic level."""

    table: DepthTable
    units: dict[str, SheetColumn]
    columns: BesideDepths
    others_are_curves: bool

    @classmethod
    def recognise(cls, table: DepthTable, dialogue: Dialogue) -> Self | None:
        """Something must speak for it: the file's format, a heading, the names of rocks, or a log's close samples."""
        is_explained = named_label(table.sheet, dialogue) or dialogue.given("set", table.sheet.source)
        if table.sheet.from_log_file or is_explained:
            return cls.of(table, dialogue)
        if _are_spot_measurements(table):
            return None
        is_headed = table.has_known_curves or any(kind in table.by_meaning for kind in LABEL_KINDS)
        has_only_units = bool(table.free) and set(table.free) == set(unit_columns(table).values())
        by_cells = _describes_beds if table.depths.by_interval else _is_sampled_like_a_log
        if is_headed or has_only_units or by_cells(table):
            return cls.of(table, dialogue)
        return None

    @classmethod
    def of(cls, table: DepthTable, dialogue: Dialogue, kind: Kind | None = None) -> Self:
        units = {} if is_prediction(table.sheet) else _unit_columns(table, dialogue)  # its zones are only a copy
        rows_are_beds = kind is Kind.LABELS if kind else table.depths.by_interval
        columns = beside_depths(table, units.values(), rows_are_beds, dialogue)
        if kind is Kind.LABELS and not columns.labels:
            raise lacking("the labels", LABEL)
        return cls(table, units, columns, kind is Kind.LOGS if kind else _others_are_curves(columns))

    @property
    def kind(self) -> Kind:
        has_curves = self.others_are_curves and any(map(self.table.sheet.is_numeric, self.columns.others))
        return Kind.LABELS if self.columns.labels and not has_curves else Kind.LOGS

    @property
    def meanings(self) -> dict[SheetColumn, str]:
        curves = dict.fromkeys(self.columns.others if self.others_are_curves else [], CURVE)
        return self.columns.meanings | curves | {column: level for level, column in self.units.items()}

    def read(self, dialogue: Dialogue) -> Findings:
        table = self.table
        depth = table.depths.middle
        labels = self.columns.labels_by_set()
        logs, curves = self._read_curves(depth, dialogue)
        if not (logs or labels or self.units):
            raise Unrecognised("there are depths, but no readings, labels or formation names beside them.")
        names = {level: without_gaps(column.texts()) for level, column in self.units.items()}
        coordinates = coordinate_curves(table, self.columns.others) if logs else {}

        wells = []
        for well, rows in table.rows_by_well(dialogue):
            samples = rows
            if logs or not table.depths.by_interval:
                samples = self._samples(well, rows, depth, dialogue)
            well = _with_logs(well, samples, depth, logs, curves)
            labelled_rows = rows if table.depths.by_interval else samples  # intervals stay as written
            label_sets = beds_by_set(table, labelled_rows, labels, dialogue, beside_logs=bool(logs))
            location = _completed(well.location, curve_location(table, coordinates, samples))
            wells.append(replace(well, label_sets=label_sets, tops=self._tops(names, samples), location=location))
        return self.columns.findings(wells, dialogue)

    def _tops(self, names: dict[str, np.ndarray], rows: np.ndarray) -> tuple[Top, ...]:
        """The base of a bed or of a core is not that of its formation."""
        if not names:
            return ()
        top = self.table.depths.top[rows]
        no_bases = np.full(len(rows), np.nan)
        return simplified(tops_in_columns(top, no_bases, {level: own[rows] for level, own in names.items()}))

    def _read_curves(self, depth: np.ndarray, dialogue: Dialogue) -> tuple[dict[str, np.ndarray], dict[str, Curve]]:
        if not self.others_are_curves:
            self.columns.note_others_left_out(dialogue)
            return {}, {}
        table = self.table
        return read_curves(table.sheet, self.columns.others, depth, table.depths.unit, dialogue, table.own_aliases)

    def _samples(self, well: Well, rows: np.ndarray, depth: np.ndarray, dialogue: Dialogue) -> np.ndarray:
        """The rows in order of depth, with the first row of each repeated depth."""
        _, first_rows = np.unique(np.round(depth[rows], DEPTH_DECIMALS), return_index=True)
        repeats = len(rows) - len(first_rows)
        if repeats:
            text = f"{well.name}: rows that repeat a depth are left out, keeping the first: {repeats}."
            dialogue.note(self.table.sheet.source, text)
        return rows[first_rows]


def could_be_logs_or_labels(table: DepthTable) -> bool:
    """Whether anything would be stored, if the table were read as these."""
    if not table.depths.by_interval:
        return any(map(table.sheet.is_numeric, table.free))
    has_texts = not all(map(table.sheet.is_numeric, table.free))
    return has_texts or len(_readings_of_rock(table, table.free)) >= _FEWEST_UNKNOWN_CURVES


def _are_spot_measurements(table: DepthTable) -> bool:
    """Such as pressures or mineral analyses, which may have a lithology or a gamma ray noted beside them."""
    if table.depths.by_interval:
        return False
    steps = _steps(table)
    are_far_apart = len(steps) > 1 and np.median(steps) > _LONGEST_STEP
    if not are_far_apart:
        return False
    familiar = [each for each in table.free if each.meaning in LABEL_KINDS or role_of(each.name, table.own_aliases)]
    unknown = [each for each in _readings_of_rock(table, table.free) if not each.meaning and each not in familiar]
    if len(familiar) > 1:
        return False
    if len(unknown) == 1:  # without a unit, it could be the label's code
        return bool(unknown[0].unit) and not table.has_known_curves
    return len(unknown) > 1


def _describes_beds(table: DepthTable) -> bool:
    """Casing, perforations and core runs have remarks and descriptions too, mostly beside numbers."""
    texts = [column for column in table.free if not table.sheet.is_numeric(column)]
    if any(_names_rocks(column) for column in texts if column is not table.by_meaning.get("formation")):
        return True
    has_descriptions = any(re.fullmatch(DESCRIPTION, letters_of(column.name)) for column in texts)
    return has_descriptions and not _readings_of_rock(table, table.free)


def _names_rocks(column: SheetColumn) -> bool:
    texts = column.texts()
    texts = texts[texts != ""]
    texts = texts[evenly(len(texts), _ROWS_LOOKED_AT)]
    return len(texts) > 0 and bool(np.mean([bool(lithology_of(text)) for text in texts]) >= 0.5)


def _steps(table: DepthTable) -> np.ndarray:
    steps = np.abs(np.diff(table.depths.top))
    return steps[steps > 0]


def _is_sampled_like_a_log(table: DepthTable) -> bool:
    steps = _steps(table)
    if not len(steps):
        return False
    step = np.median(steps)
    return bool(step <= _LONGEST_STEP and np.isclose(steps, step, rtol=0.1).mean() > 0.8)


def _readings_of_rock(table: DepthTable, columns: list[SheetColumn]) -> list[SheetColumn]:
    numeric = [column for column in columns if table.sheet.is_numeric(column)]
    return [column for column in numeric if not why_not_rock(curve_name(column.name))]


def _unit_columns(table: DepthTable, dialogue: Dialogue) -> dict[str, SheetColumn]:
    """A zone number at every sample is a curve, and not a formation's name."""
    main = table.by_meaning.get("formation")
    if main is None or (table.sheet.is_numeric(main) and not lists_tops(table)):
        return {}
    label = named_label(table.sheet, dialogue)
    return {level: column for level, column in unit_columns(table).items() if column is not label}


def _completed(of_header: Location, of_curves: Location) -> Location:
    return Location(
        of_header.geographic or of_curves.geographic,
        of_header.grid or of_curves.grid,
        of_header.elevation or of_curves.elevation,
    )


def _others_are_curves(columns: BesideDepths) -> bool:
    """Whether the columns left over are logs, or only say more about the labels."""
    table = columns.table
    is_by_a_model = any(label_set.source == "model" for label_set in columns.labels)
    if is_by_a_model or table.sheet.notes_only:
        return table.has_known_curves
    if not table.depths.by_interval:
        return True
    return table.has_known_curves or len(_readings_of_rock(table, columns.others)) >= _FEWEST_UNKNOWN_CURVES


def _with_logs(
    well: Well, samples: np.ndarray, depth: np.ndarray, logs: dict[str, np.ndarray], curves: dict[str, Curve]
) -> Well:
    """The well with those of the table's curves that have a reading in its rows."""
    own_logs = {}
    for name, values in logs.items():
        own_values = values[samples]
        if np.isfinite(own_values).any():
            own_logs[name] = own_values
    if not own_logs:
        return well
    index = pd.Index(np.round(depth[samples], DEPTH_DECIMALS), name="depth")
    frame = pd.DataFrame(own_logs, index=index, copy=False)
    return replace(well, logs=frame, curves={name: curves[name] for name in own_logs})
