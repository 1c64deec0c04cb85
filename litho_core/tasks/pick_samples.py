"""Which samples a crossplot shows, and the colours that they get. Tables are those of `describe_data.samples`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from litho_core.models.predictor import Predictor
from litho_core.plots.cloud import Groups
from litho_core.plots.style import WRONG
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.find_electrofacies import electrofacies_beds, electrofacies_colours
from litho_core.wells.colours import Paintbox
from litho_core.wells.intervals import Intervals
from litho_core.wells.settings import NO_BASE, NO_TOP
from litho_core.wells.tops import zonation
from litho_core.wells.wording import counted, listed

_ERROR_COLOURS = {"Called right": "#4c9be8", "Called wrong": WRONG}


@dataclass(frozen=True)
class Filter:
    """No wells or zones means all. Depths are in metres."""

    wells: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    top: float = NO_TOP
    base: float = NO_BASE
    cored_only: bool = False


def filtered(snapshot: Snapshot, table: pd.DataFrame, wanted: Filter, curves: Sequence[str]) -> pd.DataFrame:
    """The samples that pass, and that have all of these curves."""
    passes = table["Depth"].between(wanted.top, wanted.base) & np.isfinite(table[list(curves)]).all(axis=1)
    if wanted.wells:
        passes &= table["Well"].isin(wanted.wells)
    if wanted.zones:
        passes &= labels_at(table, _zones(snapshot)).isin(wanted.zones)
    if wanted.cored_only:
        passes &= table["Class"] != ""
    return table[passes]


def labels_at(table: pd.DataFrame, beds_by_well: Mapping[str, Intervals]) -> pd.Categorical:
    """The bed that each sample lies in, or ""."""
    names = list(dict.fromkeys(name for beds in beds_by_well.values() for name in beds.label))
    codes = np.full(len(table), -1)
    depth = table["Depth"].to_numpy()
    for well, rows in table.groupby("Well", observed=True).indices.items():
        if well in beds_by_well:
            codes[rows] = beds_by_well[well].codes_at(depth[rows], names)
    return pd.Categorical.from_codes(codes + 1, pd.Index(["", *names], dtype="str"))


def _zones(snapshot: Snapshot) -> dict[str, Intervals]:
    return {name: zonation(entry.tops) for name, entry in snapshot.entries.items()}


def by_class(snapshot: Snapshot, table: pd.DataFrame) -> Groups:
    return Groups(pd.Categorical(table["Class"]), snapshot.colours)


def by_well(snapshot: Snapshot, table: pd.DataFrame) -> Groups:
    return Groups(pd.Categorical(table["Well"]), _colours_in_turn(snapshot.logged))


def by_zone(snapshot: Snapshot, table: pd.DataFrame) -> Groups:
    """The legend runs down the hole."""
    zones = _zones(snapshot)
    all_beds = sum(zones.values(), Intervals())
    downward = pd.Series(all_beds.top).groupby(all_beds.label).median().sort_values().index
    return Groups(labels_at(table, zones), _colours_in_turn(downward), "No zone")


def by_electrofacies(snapshot: Snapshot, table: pd.DataFrame) -> Groups:
    return Groups(labels_at(table, electrofacies_beds(snapshot)), electrofacies_colours(snapshot), "No group")


def _colours_in_turn(names: Iterable[str]) -> dict[str, str]:
    paintbox = Paintbox(set())
    return {name: paintbox.style_for("").colour for name in names}


@dataclass(frozen=True, eq=False)
class PredictedBeds:
    """What a model calls each well, and where that is right or wrong. `remark` says how far to trust it."""

    called: dict[str, Intervals]
    errors: dict[str, Intervals]
    colours: dict[str, str]
    remark: str

    def by_call(self, table: pd.DataFrame) -> Groups:
        return Groups(labels_at(table, self.called), self.colours, "No prediction")

    def by_error(self, table: pd.DataFrame) -> Groups:
        return Groups(labels_at(table, self.errors), _ERROR_COLOURS, "Not scored")


def predicted_beds(predictor: Predictor, wells: Sequence[str]) -> PredictedBeds:
    called, errors = {}, {}
    marks: Counter[str] = Counter()
    verdicts = np.array(["", *_ERROR_COLOURS], dtype=object)
    for prediction in predictor.predict_all(wells):
        well = prediction.well
        called[well.name] = prediction.beds.renamed("Called {}".format)
        verdict = prediction.beside_core.astype(int) + prediction.wrong
        errors[well.name] = well.beds(verdicts[verdict])
        marks[prediction.mark] += 1
    remarks = [f"{mark} in {counted(count, 'well')}" for mark, count in marks.most_common()]
    if blocked := [name for name in wells if name not in called]:
        remarks.append(f"none in {listed(blocked)}")
    colours = {f"Called {each.name}": each.colour for each in predictor.classes}
    return PredictedBeds(called, errors, colours, f"Prediction: {'; '.join(remarks)}.")


def neutron_matrices(snapshot: Snapshot, table: pd.DataFrame) -> dict[str, list[str]]:
    """The wells of these samples, by the rock that their NPHI is scaled for. That is "" where the file does not say."""
    found: dict[str, list[str]] = {}
    for well in table["Well"].unique():
        found.setdefault(snapshot.curves_by_well[well]["NPHI"].matrix, []).append(well)
    return found
