"""Labelled rows gathered from wells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from litho_core.learn.features import Inputs
from litho_core.learn.parallel import in_parallel
from litho_core.wells.sampling import evenly
from litho_core.wells.well import PreparedWell


@dataclass(frozen=True, eq=False)
class Samples:
    """`y` numbers the classes, `well` the wells, and `row` each well's own samples."""

    x: np.ndarray
    y: np.ndarray
    well: np.ndarray
    row: np.ndarray
    depth: np.ndarray

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, which: np.ndarray) -> "Samples":
        return Samples(*(values[which] for values in vars(self).values()))


def labelled_rows(wells: Sequence[PreparedWell], inputs: Inputs) -> tuple[Samples, list[str]]:
    """Every sample that has a label and a reading, as yet without features; and the classes among them."""
    classes = sorted({label for well in wells for label in well.labels.classes})
    parts = []
    for number, well in enumerate(wells):
        codes = well.training_codes(classes)
        rows = np.flatnonzero((codes >= 0) & inputs.logged(inputs.readings(well)))
        parts.append((np.zeros((len(rows), 0)), codes[rows], np.full(len(rows), number), rows, well.depth[rows]))
    x, y, *where = map(np.concatenate, zip(*parts, strict=True))
    present, y = np.unique(y, return_inverse=True)
    return Samples(x, y, *where), [classes[code] for code in present]


def with_features(samples: Samples, wells: Sequence[PreparedWell], inputs: Inputs) -> Samples:
    def features(well: PreparedWell, rows: np.ndarray) -> np.ndarray:
        return inputs.matrix(well, inputs.readings(well), rows)

    jobs = (partial(features, wells[number], samples.row[samples.well == number]) for number in np.unique(samples.well))
    return Samples(np.concatenate(list(in_parallel(jobs))), samples.y, samples.well, samples.row, samples.depth)


def thinned(y: np.ndarray, most: int) -> np.ndarray:
    """Evenly spaced rows, and enough more that no class is lost."""
    rows = evenly(len(y), most)
    scarce = np.flatnonzero(np.bincount(y[rows], minlength=y.max() + 1) < 10)
    members = (np.flatnonzero(y == code) for code in scarce)
    return np.unique(np.concatenate([rows, *(own[evenly(len(own), 10)] for own in members)]))
