"""Labelled rows gathered from wells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from litho_core.learn.features import Inputs
from litho_core.learn.parallel import in_parallel
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.sampling import evenly

_FEWEST_OF_A_CLASS = 10


@dataclass(frozen=True, eq=False)
class Samples:
    """`x` has the features. `y` numbers the classes, `well` the wells, and `row` each well's own samples."""

    x: np.ndarray
    y: np.ndarray
    well: np.ndarray
    row: np.ndarray
    depth: np.ndarray

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, which: np.ndarray) -> Samples:
        return Samples(self.x[which], self.y[which], self.well[which], self.row[which], self.depth[which])

    def runs(self) -> list[slice]:
        """A new one begins at each new well or skipped row."""
        starts = np.flatnonzero((np.diff(self.well) != 0) | (np.diff(self.row) != 1)) + 1
        return [slice(start, stop) for start, stop in pairwise([0, *starts, len(self)])]

    def bed_count(self) -> int:
        return 1 + int(np.count_nonzero((np.diff(self.well) != 0) | (np.diff(self.y) != 0)))


def labelled_rows(wells: Sequence[PreparedWell], inputs: Inputs) -> tuple[Samples, list[str]]:
    """Every sample that has a label and a reading, as yet without features; and the classes among them."""
    classes = sorted({label for well in wells for label in well.labels.classes})
    codes, numbers, rows, depths = [], [], [], []
    for number, well in enumerate(wells):
        own_codes = well.training_codes(classes)
        own_rows = np.flatnonzero((own_codes >= 0) & inputs.logged(inputs.readings(well)))
        codes.append(own_codes[own_rows])
        numbers.append(np.full(len(own_rows), number))
        rows.append(own_rows)
        depths.append(well.depth[own_rows])
    present, y = np.unique(np.concatenate(codes), return_inverse=True)
    no_features = np.zeros((len(y), 0))
    samples = Samples(no_features, y, np.concatenate(numbers), np.concatenate(rows), np.concatenate(depths))
    return samples, [classes[code] for code in present]


def with_features(samples: Samples, wells: Sequence[PreparedWell], inputs: Inputs) -> Samples:
    def features(well: PreparedWell, rows: np.ndarray) -> np.ndarray:
        return inputs.matrix(well, inputs.readings(well), rows)

    jobs = (partial(features, wells[number], samples.row[samples.well == number]) for number in np.unique(samples.well))
    return replace(samples, x=np.concatenate(list(in_parallel(jobs))))


def thinned(y: np.ndarray, most: int) -> np.ndarray:
    """Evenly spaced rows, and enough more that no class is lost."""
    rows = [evenly(len(y), most)]
    counts = np.bincount(y[rows[0]], minlength=y.max() + 1)
    for scarce in np.flatnonzero(counts < _FEWEST_OF_A_CLASS):
        own = np.flatnonzero(y == scarce)
        rows.append(own[evenly(len(own), _FEWEST_OF_A_CLASS)])
    return np.unique(np.concatenate(rows))
