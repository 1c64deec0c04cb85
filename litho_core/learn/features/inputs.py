"""The curves and features that one model reads, and their values in a well."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.learn.features.definitions import (
    DEPTH,
    FEATURES,
    LOCATION,
    SMOOTHED,
    TOPS,
    VALUE,
    VIEWS,
    Feature,
    Source,
)
from litho_core.learn.features.field_geology import FieldGeology
from litho_core.learn.features.release_1 import RELEASE_1_FEATURES
from litho_core.learn.features.stretch import Levels, Stretch
from litho_core.learn.features.usual_well import UsualWell
from litho_core.learn.features.whole_well import WholeWell
from litho_core.wells import cleaning
from litho_core.wells.curves import on_scale
from litho_core.wells.profile import CurveProfile, mismatches, profile_of
from litho_core.wells.sampling import is_regular, stretches, typical_step
from litho_core.wells.well import Well

_LONGEST_STEP = 1000.0  # metres; filters widen with the step, so an absurd one would use up the memory
_LONGEST_REACH = 150.0  # metres
_REACHES_A_WELL = 6
_SHORT_LOG = 300.0  # metres; a longer one has room for local levels, and crosses rock too varied for one set


@dataclass(frozen=True)
class Inputs:
    """`view` is point, window or context. `step` is the training wells' sample step, or 0 where a row is a bed.

    `features` names the features in the order of their columns. One that does not suit the view, the step or the
    geology has no columns. `reach` is how far up and down, in metres, a curve's local levels are taken; short
    logs have a `usual` well instead. `zones` are the formations of a model of release 1.0.
    If `cleaned`, casing and spoilt readings count as missing.
    """

    view: str
    curves: tuple[CurveProfile, ...]
    step: float
    zones: tuple[str, ...] = ()
    features: tuple[str, ...] = RELEASE_1_FEATURES
    reach: float = _LONGEST_REACH
    geology: FieldGeology = FieldGeology()
    cleaned: bool = False
    usual: UsualWell | None = None

    @classmethod
    def learnt_from(
        cls, wells: Sequence[Well], curves: Sequence[str], view: str, with_places: bool = False
    ) -> "Inputs":
        steps = sorted(typical_step(well.depth) if is_regular(well.depth) else 0.0 for well in wells)
        middle_step = float(steps[len(steps) // 2])
        geology = FieldGeology.learnt_from(wells) if view == "context" else FieldGeology()
        if not with_places:
            geology = replace(geology, origin=None)
        current = [feature for feature in FEATURES.values() if not feature.is_retired]
        names = tuple(feature.name for feature in current if geology.origin or feature.source is not Source.PLACE)
        profiles = profile_of(wells, curves)
        length = float(np.median([np.ptp(well.depth) for well in wells]))
        offered = cls(
            view=view,
            curves=profiles,
            step=middle_step,
            features=names,
            reach=float(np.clip(length / _REACHES_A_WELL, 1, _LONGEST_REACH)),
            geology=geology,
            cleaned=True,
            usual=_usual_well(wells, profiles, length) if view == "context" and length <= _SHORT_LOG else None,
        )
        return replace(offered, features=tuple(feature.name for feature in offered._features_read()))

    def check(self) -> None:
        """Raise ValueError unless this release can work out these inputs."""
        if self.view not in VIEWS:
            raise ValueError(f"an unknown view of the logs, {self.view!r}")
        for name in self.features:
            if name not in FEATURES:
                raise ValueError(f"a feature that this Lithoscope does not know, {name!r}")
        if len(set(self.features)) < len(self.features):
            raise ValueError("a feature is named twice")
        if self.features[:1] != (VALUE.name,):
            raise ValueError("the curves' own values are not the first feature")
        if not self.curves:
            raise ValueError("no curves")
        for curve in self.curves:
            if not -np.inf < curve.low <= curve.high < np.inf:
                raise ValueError(f"an impossible range for the curve {curve.name!r}")
        if not 0 <= self.step <= _LONGEST_STEP:
            raise ValueError("an impossible sample step")
        if not 1 <= self.reach <= _LONGEST_REACH or not all(unit.thickness > 0 for unit in self.geology.units):
            raise ValueError("an impossible length")
        if self.usual and not self.usual.is_possible(sum(self._is_measured())):
            raise ValueError("an impossible usual well")

    def columns(self) -> list[tuple[str, str]]:
        """The curve that each column comes from, and its group."""
        return [column for feature in self._features_read() for column in self._columns_of(feature)]

    def only_smoothed(self) -> "Inputs":
        return replace(self, features=(VALUE.name, SMOOTHED.name), geology=FieldGeology())

    def smoothed_columns(self) -> np.ndarray:
        """Where each measured curve stands as a moving mean, by which one well is likened to another."""
        features = self._features_read()
        is_smoothed = [feature is SMOOTHED for feature in features for _ in self._columns_of(feature)]
        return np.flatnonzero(is_smoothed)

    def readings(self, well: Well) -> np.ndarray:
        """One row a curve. A curve that does not match the training wells counts as missing."""
        values = np.array([on_scale(well.readings(curve.name), curve.logarithmic) for curve in self.curves], np.float32)
        unusable = {mismatch.curve for mismatch in mismatches(well, self.curves)}
        values[[curve.name in unusable for curve in self.curves]] = np.nan
        if self.cleaned:
            for own, curve in zip(values, self.curves, strict=True):
                if not curve.discrete:
                    own[cleaning.spoilt(well, curve.name)] = np.nan
            values[:, cleaning.casing(well)] = np.nan
        return values

    def of_the_rock(self) -> list[bool]:
        """Which curves measure the rock. Codes and a caliper count only for a model that has nothing better."""
        is_measured = self._is_measured()
        is_log = [not curve.discrete and curve.name not in cleaning.OF_THE_HOLE for curve in self.curves]
        return next(filter(any, (is_log, is_measured)), [True] * len(self.curves))

    def logged(self, readings: np.ndarray) -> np.ndarray:
        """The samples with a reading. A code that carries on past the end of the logs is not one."""
        is_measured = self.of_the_rock() if self.cleaned else self._is_measured()
        if any(is_measured):
            readings = readings[is_measured]
        return np.isfinite(readings).any(axis=0)

    def stride(self, depth: np.ndarray) -> float:
        """How many of this well's samples make one of the training wells'."""
        if self.step and is_regular(depth):
            return self.step / typical_step(depth)
        return 1.0

    def matrix(self, well: Well, readings: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The features at `rows`, which must each have a reading. Context comes from the whole log."""
        features = self._features_read()
        if features == [VALUE]:
            return np.ascontiguousarray(readings[:, rows].T)

        # From here on, only logged samples count, so that a long run without readings is a gap.
        logged = np.flatnonzero(self.logged(readings))
        depth = well.depth[logged]
        readings = readings[:, logged]
        rows = np.searchsorted(logged, rows)

        measured = readings[self._is_measured()]
        levels = Levels.of(measured)
        stride = self.stride(depth)
        whole = WholeWell(self.geology.site_of(well), depth, measured, self._usual_spans(), self.reach)
        x = np.empty((len(self.columns()), len(rows)), np.float32)
        for samples in stretches(depth):
            first, last = np.searchsorted(rows, [samples.start, samples.stop])
            if first == last:
                continue
            stretch = Stretch(
                well=well,
                zones=self.zones,
                depth=depth[samples],
                readings=readings[:, samples],
                measured=measured[:, samples],
                levels=levels,
                whole=whole,
                usual=self.usual,
                stride=stride,
                rows=rows[first:last] - samples.start,
            )
            blocks = [np.atleast_2d(feature.compute(stretch)) for feature in features]
            np.concatenate(blocks, out=x[:, first:last], casting="same_kind")
        return np.ascontiguousarray(x.T)

    def _usual_spans(self) -> np.ndarray:
        """Of each measured curve in the training wells, on its own scale."""
        ends = [
            on_scale(np.array([each.low, each.high]), each.logarithmic) for each in self.curves if not each.discrete
        ]
        return np.array([high - low for low, high in ends], np.float32).reshape(-1, 1)

    def _is_measured(self) -> list[bool]:
        return [not curve.discrete for curve in self.curves]

    def _features_read(self) -> list[Feature]:
        named = [FEATURES[name] for name in self.features]
        return [feature for feature in named if self.view in feature.views and self._columns_of(feature)]

    def _columns_of(self, feature: Feature) -> list[tuple[str, str]]:
        if feature is VALUE:
            return [(curve.name, "code" if curve.discrete else feature.group) for curve in self.curves]
        return [(name, feature.group) for name in self._names_in(feature.source)]

    def _names_in(self, source: Source) -> list[str]:
        match source:
            case Source.EVERY_CURVE:
                return [curve.name for curve in self.curves]
            case Source.MEASURED_CURVES:
                return [curve.name for curve in self.curves if not curve.discrete]
            case Source.CURVES_OF_LONG_LOGS:
                return [] if self.usual else self._names_in(Source.MEASURED_CURVES)
            case Source.CURVES_OF_SHORT_LOGS:
                return self._names_in(Source.MEASURED_CURVES) if self.usual else []
            case Source.DEPTH:
                return [DEPTH]
            case Source.BED_SPACING:
                return [] if self.step else [DEPTH]
            case Source.TOPS:
                return [TOPS] if self.zones else []
            case Source.LEVELS:
                return [TOPS] * len(self.geology.levels)
            case Source.CURVES_IN_UNITS:
                return self._names_in(Source.MEASURED_CURVES) if self.geology.levels else []
            case Source.PLACE:
                return [LOCATION] * 2


def _usual_well(wells: Sequence[Well], curves: Sequence[CurveProfile], length: float) -> UsualWell | None:
    measured = [curve for curve in curves if not curve.discrete]
    if not measured:
        return None
    logs = [np.array([on_scale(well.readings(each.name), each.logarithmic) for each in measured]) for well in wells]
    return UsualWell.among(logs, length)
