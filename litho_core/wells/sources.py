"""A well is assembled from what each imported file gave it, so that a file can be replaced or removed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import numpy as np

from litho_core.wells.curves import curve_name
from litho_core.wells.merge import merge
from litho_core.wells.names import fold
from litho_core.wells.problems import THIS_FILE, Dialogue, file_of
from litho_core.wells.well import Well, no_logs

# Removing a file can leave two others in a conflict that nobody was asked about. The later one had prevailed.
_UNLESS_ANSWERED = {"conflict": THIS_FILE, "overlap": THIS_FILE}


@dataclass(frozen=True)
class Origin:
    """The table that a part came from, and how it was read. All is empty where that was never recorded.

    `upload` is the file that held the table, perhaps a zip, and `kept` its copy among the project's originals.
    `lineage` is shared by all the parts of one file, and passes to its corrections.
    """

    table: str = ""
    upload: str = ""
    kept: str = ""
    lineage: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    by_bed: bool = False
    label_column: str = ""

    @property
    def file(self) -> str:
        """Without its folder or zip."""
        return PurePosixPath(file_of(self.table)).name

    def is_named(self, file: str) -> bool:
        return fold(self.file) == fold(file)

    def is_the_same_file(self, other: "Origin") -> bool:
        """Byte for byte, however it was read."""
        return self.kept == other.kept and file_of(self.table) == file_of(other.table)


@dataclass(frozen=True, eq=False)
class Part:
    """What one table gave one well."""

    origin: Origin
    well: Well


def by_well(parts: Iterable[Part]) -> dict[str, list[Part]]:
    grouped: dict[str, list[Part]] = {}
    for part in parts:
        grouped.setdefault(part.well.name, []).append(part)
    return grouped


def assemble(
    name: str, stored: Sequence[Part], arriving: Sequence[Part], dialogue: Dialogue, unchecked: Collection[str]
) -> Well:
    """Stored parts join as was answered at their import. `dialogue` is for those that are arriving."""
    label_columns = {part.origin.label_column for part in (*stored, *arriving)} - {""}
    well = Well(name)
    for part in stored:
        as_answered = Dialogue(_UNLESS_ANSWERED | part.origin.answers)
        well = _joined(well, part, label_columns, as_answered, unchecked)
    for part in arriving:
        well = _joined(well, part, label_columns, dialogue, unchecked)
    return well


def _joined(well: Well, part: Part, label_columns: set[str], dialogue: Dialogue, unchecked: Collection[str]) -> Well:
    """A column that any import named as the label is no curve."""
    labels_as_curves = [name for name, curve in part.well.curves.items() if curve_name(curve.mnemonic) in label_columns]
    new = without_curves(part.well, labels_as_curves)
    if part.origin.by_bed and _has_finer_logs(well, new):
        dialogue.note(part.origin.table, f"Left out: the readings by bed, since {well.name} has finer logs there.")
        new = without_curves(new, new.curves)
    return merge(well, new, part.origin.table, dialogue, unchecked)


def _has_finer_logs(stored: Well, by_bed: Well) -> bool:
    if by_bed.logs.empty:
        return False
    samples_there = len(stored.logs.loc[by_bed.depth[0] : by_bed.depth[-1]])
    return samples_there > 2 * len(by_bed.logs)


def without_curves(well: Well, names: Collection[str]) -> Well:
    curves = {name: curve for name, curve in well.curves.items() if name not in names}
    if len(curves) == len(well.curves):
        return well
    return replace(well, logs=well.logs[list(curves)] if curves else no_logs(), curves=curves)


def without_label_sets(well: Well, names: Collection[str]) -> Well:
    return replace(well, label_sets={name: beds for name, beds in well.label_sets.items() if name not in names})


def holds_data(well: Well) -> bool:
    return bool(well.curves or well.label_sets or well.tops or well.survey or well.location or well.plugs)


def depth_span(well: Well) -> tuple[float, float] | None:
    """The top and base of all that is known of a well at some depth."""
    bed_ends = [np.r_[beds.top, beds.base] for beds in well.label_sets.values()]
    tops = [top.depth for top in well.tops]
    plugs = [plug.depth for plug in well.plugs]
    stations = [depth for depth, _, _ in well.survey]
    depths = np.concatenate([well.depth, tops, plugs, stations, *bed_ends])
    return (float(depths.min()), float(depths.max())) if len(depths) else None


def parts_of_unknown_origin(well: Well) -> list[Part]:
    """A part for each kind of data, so that a corrected file takes the place of its own kind alone."""
    kinds = [
        Well(well.name, well.logs, well.curves, uwi=well.uwi, other_names=well.other_names),
        *(Well(well.name, label_sets={name: beds}) for name, beds in well.label_sets.items()),
        Well(well.name, tops=well.tops),
        replace(well, logs=no_logs(), curves={}, label_sets={}, tops=()),
    ]
    return [Part(Origin(), each) for each in kinds if holds_data(each) or each.uwi or each.other_names]
