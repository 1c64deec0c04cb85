"""Labelled depth ranges, half-open: a sample on a boundary belongs to the bed below it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from litho_core.wells.sampling import extents, runs

Row = tuple[float, float, str]


@dataclass(frozen=True, eq=False)
class Intervals:
    """Lookups need the intervals in depth order and not overlapping, which `flattened` brings about."""

    top: np.ndarray = field(default_factory=lambda: np.zeros(0))
    base: np.ndarray = field(default_factory=lambda: np.zeros(0))
    label: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=object))

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Intervals:
        if not (columns := list(zip(*rows, strict=True))):
            return cls()
        return cls(np.array(columns[0], float), np.array(columns[1], float), np.array(columns[2], object))

    @classmethod
    def from_samples(cls, depth: np.ndarray, labels: np.ndarray) -> Intervals:
        """Beds from a label at each depth, "" for none. A bed ends midway between two samples."""
        return cls(*extents(depth), np.asarray(labels, dtype=object)).labelled().merged()

    def __len__(self) -> int:
        return len(self.top)

    def __iter__(self) -> Iterator[Row]:
        return zip(self.top.tolist(), self.base.tolist(), self.label.tolist(), strict=True)

    def __getitem__(self, which: np.ndarray) -> Intervals:
        return Intervals(self.top[which], self.base[which], self.label[which])

    def __add__(self, other: Intervals) -> Intervals:
        return Intervals(np.r_[self.top, other.top], np.r_[self.base, other.base], np.r_[self.label, other.label])

    @property
    def thickness(self) -> np.ndarray:
        return self.base - self.top

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.label))

    def index_at(self, depth: np.ndarray) -> np.ndarray:
        """The interval that holds each depth, or -1."""
        if not len(self):
            return np.full(len(depth), -1)
        index = np.searchsorted(self.top, depth, side="right") - 1
        return np.where((index >= 0) & (depth < self.base[index]), index, -1)

    def at(self, depth: np.ndarray) -> np.ndarray:
        """The label at each depth, or ""."""
        return np.r_[self.label, np.array([""], dtype=object)][self.index_at(depth)]

    def codes_at(self, depth: np.ndarray, classes: Sequence[str]) -> np.ndarray:
        """The number in `classes` of the label at each depth, or -1."""
        numbers = {name: number for number, name in enumerate(classes)}
        return np.array([*(numbers.get(label, -1) for label in self.label), -1])[self.index_at(depth)]

    def labelled(self) -> Intervals:
        return self[self.label != ""]

    def renamed(self, rename: Callable[[str], str]) -> Intervals:
        """A class renamed to "" is dropped."""
        names = {label: rename(label) for label in set(self.label)}
        return Intervals(self.top, self.base, np.array([names[label] for label in self.label], object)).labelled()

    def merged(self) -> Intervals:
        """Touching intervals of one class joined into beds."""
        if not len(self):
            return self
        starts, stops = runs(
            np.cumsum(np.r_[True, (self.label[1:] != self.label[:-1]) | (self.top[1:] != self.base[:-1])])
        )
        return Intervals(self.top[starts], self.base[stops - 1], self.label[starts])

    def within(self, top: float, base: float) -> Intervals:
        clipped = Intervals(np.maximum(self.top, top), np.minimum(self.base, base), self.label)
        return clipped[clipped.thickness > 0]

    def flattened(self) -> tuple[Intervals, Intervals]:
        """Sorted and without overlap, the earlier row winning; and the parts where rows disagreed."""
        ordered = self[np.argsort(self.top, kind="stable")]
        if (ordered.top[1:] >= ordered.base[:-1]).all():
            return ordered, Intervals()
        edges = np.unique(np.r_[self.top, self.base])
        codes = np.unique(self.label, return_inverse=True)[1]
        owner, disputed = np.full(len(edges) - 1, -1), np.zeros(len(edges) - 1, dtype=bool)
        firsts, lasts = np.searchsorted(edges, self.top), np.searchsorted(edges, self.base)
        for row in reversed(range(len(self))):
            span = slice(firsts[row], lasts[row])
            disputed[span] |= (owner[span] >= 0) & (codes[owner[span]] != codes[row])
            owner[span] = row
        starts, stops = runs(owner)
        pieces = Intervals(edges[starts], edges[stops], self.label[owner[starts]])
        return pieces[owner[starts] >= 0], Intervals(edges[:-1], edges[1:], self.label[owner])[disputed]

    def overlaid(self, above: Intervals) -> Intervals:
        """These intervals with others painted over them. Paint labelled "" erases."""
        return (above + self).flattened()[0].labelled()

    def erased(self, where: Intervals) -> Intervals:
        return self.overlaid(Intervals(where.top, where.base, np.full(len(where), "", dtype=object)))

    def clipped_to(self, where: Intervals) -> Intervals:
        return self.erased(self.erased(where))

    def shifted(self, metres: float) -> Intervals:
        return Intervals(np.round(self.top + metres, 7), np.round(self.base + metres, 7), self.label)
