"""Know a well's rock by its readings, whatever the well is called.

A mark is a hash of a short piece of one log. The same rock gives the same marks in a copy under another name, in a
sidetrack, or in another project; other rock does not. Marks are saved in model files, so their recipe never changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from litho_core.wells.curves import ROLES
from litho_core.wells.well import Well

_READINGS_IN_A_MARK = 16
_BEND_OF_ROUNDING = 1
_SLICES_IN_A_MARK = 56
_TURNS_IN_A_MARK = 12
_SLICE = 0.5  # metres
_KEPT_MARKS = 600
_MARKS_THAT_PROVE = 3
_MARKS_TO_RELY_ON = 30
_SAME_OFFSET = 0.5  # metres
_MARK, _DEPTH = np.dtype("<u8"), np.dtype("<f4")
_WEIGHTS = np.cumprod(np.full(_SLICES_IN_A_MARK, 0x9E3779B97F4A7C15, np.uint64))


@dataclass(frozen=True)
class Rock:
    """A well's marks in increasing order, and the depth of each. `well` is "" where its name means nothing."""

    well: str
    marks: bytes = b""
    depths: bytes = b""

    def __post_init__(self) -> None:
        if len(self.marks) != 2 * len(self.depths) or len(self.depths) % _DEPTH.itemsize:
            raise ValueError("every mark of a well's rock needs a depth")

    @property
    def is_distinctive(self) -> bool:
        """Whether it has enough marks that a copy of it would be known."""
        return len(self.marks) >= _MARKS_TO_RELY_ON * _MARK.itemsize

    def sampled(self) -> "Rock":
        """Few enough marks to store. The smallest hashes are a fair sample, and a whole well is matched against it."""
        marks = self.marks[: _KEPT_MARKS * _MARK.itemsize]
        depths = self.depths[: _KEPT_MARKS * _DEPTH.itemsize]
        return Rock(self.well, marks, depths)


def rock_of(well: Well) -> Rock:
    marks = [np.zeros(0, _MARK)]
    depths = [np.zeros(0)]
    for name in _measured_curves(well):
        values = well.readings(name)
        known = np.isfinite(values)
        for make_marks in _marks_of_readings, _marks_of_shape:
            own_marks, own_depths = make_marks(well.depth[known], values[known])
            marks.append(own_marks)
            depths.append(own_depths)
    distinct, first = np.unique(np.concatenate(marks), return_index=True)
    return Rock(well.name, distinct.astype(_MARK).tobytes(), np.concatenate(depths)[first].astype(_DEPTH).tobytes())


def _measured_curves(well: Well) -> list[str]:
    """The standard logs where there are any: a computed curve, such as a position in a zone, can repeat."""
    standard = [name for name in well.logs if name in ROLES]
    return standard or [name for name in well.logs if not well.curves[name].left_out]


def _marks_of_readings(depth: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The readings that follow each peak, to about three figures. These know even a few metres of a log."""
    rounded = (values.astype(np.float32).view(np.uint32) >> 15).astype(np.int64)
    starts = _peaks(np.diff(rounded)) + 1
    starts = starts[starts + _READINGS_IN_A_MARK <= len(rounded)]
    pieces = rounded[starts[:, None] + np.arange(_READINGS_IN_A_MARK)]
    # A ramp, or a log that only flickers between a few values, would be like many others.
    is_varied = np.count_nonzero(np.diff(np.sort(pieces)), axis=1) >= _READINGS_IN_A_MARK // 2
    is_bent = np.count_nonzero(np.abs(np.diff(pieces, 2)) > _BEND_OF_ROUNDING, axis=1) >= _READINGS_IN_A_MARK // 3
    turns = np.count_nonzero(np.diff(np.diff(pieces) > 0), axis=1)
    telling = is_varied & is_bent & (turns >= 2)
    return _hashes(pieces[telling]), depth[starts[telling]]


def _marks_of_shape(depth: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether the log rises from metre to metre, in each slice below a peak. These survive resampling and rescaling."""
    if len(depth) < _SLICES_IN_A_MARK // 2 or np.ptp(depth) > 2 * len(depth):  # too short, or too coarse
        return np.zeros(0, _MARK), np.zeros(0)
    rise = _rise(depth, values)
    above = _peaks(rise)
    share_of_step = rise[above] / (rise[above] - rise[above + 1])
    peaks = depth[above] + share_of_step * (depth[above + 1] - depth[above])
    peaks = peaks[peaks + _SLICES_IN_A_MARK * _SLICE <= depth[-1]]
    slices = peaks[:, None] + _SLICE * np.arange(1, _SLICES_IN_A_MARK + 1)
    shapes = np.interp(slices, depth, rise) > 0
    is_lively = np.count_nonzero(np.diff(shapes), axis=1) >= _TURNS_IN_A_MARK
    return _hashes(shapes[is_lively]), peaks[is_lively]


def _rise(depth: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The mean of the metre below each sample, less that of the metre above."""
    area = np.r_[0, np.cumsum(np.diff(depth) * (values[1:] + values[:-1]) / 2)]
    upper_metre = area - np.interp(depth - 1, depth, area)
    lower_metre = np.interp(depth + 1, depth, area) - area
    is_flat = np.isclose(lower_metre, upper_metre, rtol=1e-6, atol=0)
    return np.where(is_flat, 0, lower_metre - upper_metre)


def _peaks(changes: np.ndarray) -> np.ndarray:
    """Each last rise before a fall."""
    return np.flatnonzero((changes[:-1] > 0) & (changes[1:] < 0))


def _hashes(pieces: np.ndarray) -> np.ndarray:
    return pieces.astype(np.uint64) @ _WEIGHTS[: pieces.shape[1]]


class RockIndex:
    """Some wells' rock, laid out to find which of them another well shares."""

    def __init__(self, rocks: Sequence[Rock]) -> None:
        self._wells = [rock.well for rock in rocks]
        self._marks = np.frombuffer(b"".join(rock.marks for rock in rocks), _MARK)
        self._depths = np.frombuffer(b"".join(rock.depths for rock in rocks), _DEPTH)
        counts = np.array([len(rock.marks) // _MARK.itemsize for rock in rocks], dtype=int)
        self._owners = np.repeat(np.arange(len(rocks)), counts)
        self._order = np.argsort(self._marks)
        self._sorted = self._marks[self._order]

    def offsets(self, rock: Rock) -> dict[int, float]:
        """The number of each well that is this rock, and how much deeper `rock` has it: NaN if that varies.

        Within a project a name is one hole, so a well stays itself when its logs are replaced.
        """
        found = {number: 0.0 for number, well in enumerate(self._wells) if well and well == rock.well}
        theirs, ours = self._shared_marks(np.frombuffer(rock.marks, _MARK))
        differences = np.frombuffer(rock.depths, _DEPTH)[ours] - self._depths[theirs]
        owners = self._owners[theirs]
        for number in np.flatnonzero(np.bincount(owners) >= _MARKS_THAT_PROVE):
            own = differences[owners == number]
            found[int(number)] = float(np.median(own)) if np.ptp(own) <= _SAME_OFFSET else np.nan
        return found

    def _shared_marks(self, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of each pair of equal marks: in the index, and in `marks`."""
        first = np.searchsorted(self._sorted, marks, "left")
        counts = np.searchsorted(self._sorted, marks, "right") - first
        ours = np.repeat(np.arange(len(marks)), counts)
        repeat_number = np.arange(len(ours)) - np.searchsorted(ours, ours)
        return self._order[first[ours] + repeat_number], ours
