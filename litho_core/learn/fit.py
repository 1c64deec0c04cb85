"""A fit: what was learnt from some wells, and its probabilities down another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from litho_core.learn.blending import Member, Views, as_shares
from litho_core.learn.coverage import Coverage
from litho_core.learn.familiarity import Clusters, humbled
from litho_core.learn.features import Inputs
from litho_core.learn.features.field_geology import Site
from litho_core.learn.nearby import NEARBY, Nearby
from litho_core.learn.postprocessing import Postprocessing
from litho_core.learn.provenance import Provenance
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.sampling import stretches
from litho_core.wells.well import Well

_ROWS_AT_ONCE = 20_000

Confusion = tuple[tuple[int, ...], ...]  # core down and calls across; empty if nothing was scored


@dataclass(frozen=True)
class Fallback:
    """How a fit that knows a field's geology does without it: by its first `members`, which read only the logs.

    With `needs_units`, a well must lie in one of the field's units for the other members to be heard. Even then the
    logs hold down a class that they give less than `veto` times its usual share, so a wrong top cannot overrule them.
    """

    members: int
    needs_units: bool
    postprocessing: Postprocessing = Postprocessing()
    inner_accuracy: dict[str, float] = field(default_factory=dict)
    veto: float = 0.5
    inner_confusion: Confusion = ()


@dataclass(frozen=True)
class Card:
    """What a fit is. `classes` are sorted; `counts` are their samples, and `resampled` those after SMOTE.

    The fit's own quick validation gives `inner_accuracy`, by well, `inner_confusion`, and `inner_baseline`, which the
    commonest class scored. `trust` is in each scale of nearby wells. A fit of release 1.0 has no `coverage`.
    """

    recipe: Recipe
    classes: tuple[str, ...]
    inputs: Inputs
    wells: tuple[str, ...]
    counts: tuple[int, ...]
    resampled: tuple[int, ...] = ()
    not_resampled: tuple[str, ...] = ()
    thinned_to: int = 0
    postprocessing: Postprocessing = Postprocessing()
    inner_accuracy: dict[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    inner_baseline: float = 0.0
    coverage: Coverage | None = None
    trust: tuple[float, ...] = ()
    fallback: Fallback | None = None
    inner_confusion: Confusion = ()


@dataclass(frozen=True, eq=False)
class Fit:
    """`clusters` summarise the training rows."""

    card: Card
    provenance: Provenance
    scaler: Scaler
    members: tuple[Member, ...]
    clusters: Clusters
    nearby: Nearby | None = None

    def for_well(self, well: Well) -> Fit:
        """Itself, unless the well lies outside the field whose geology it knows."""
        if not self.card.fallback:
            return self
        site = self.card.inputs.geology.site_of(well)
        is_far = self.nearby is not None and not self.nearby.is_in_the_field(site)
        lacks_units = self.card.fallback.needs_units and not site.in_a_known_unit(well.depth).any()
        return self.without_geology() if is_far or lacks_units else self

    def without_geology(self) -> Fit:
        """With nothing left of its field's places, units or facies."""
        fallback = self.card.fallback
        if not fallback:
            return self
        card = replace(
            self.card,
            inputs=replace(self.card.inputs, geology=self.card.inputs.geology.forgotten()),
            postprocessing=fallback.postprocessing,
            inner_accuracy=fallback.inner_accuracy,
            inner_confusion=fallback.inner_confusion,
            coverage=self.card.coverage and Coverage(self.card.coverage.curves),
            trust=(),
            fallback=None,
        )
        members = tuple(replace(member, weight=1.0) for member in self.members[: fallback.members])
        return replace(self, card=card, members=members, nearby=None)

    def features(self, well: Well, wanted: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The wanted rows that have a reading, and their standardised features."""
        return self._features(well, self.card.inputs.readings(well), wanted)

    def _features(self, well: Well, readings: np.ndarray, wanted: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        inputs = self.card.inputs
        logged = inputs.logged(readings)
        rows = np.flatnonzero(logged if wanted is None else logged & wanted)
        z = self.scaler.transform(inputs.matrix(well, readings, rows))
        if not self.nearby:
            return rows, z
        # As in training, a well is not told of its own labels.
        own_family = self.nearby.family[np.array(self.card.wells) == well.name]
        left_out = np.isin(self.nearby.family, own_family)
        told = nearby_features(self.nearby, inputs, inputs.geology.site_of(well), well.depth[rows], z, left_out)
        return rows, np.hstack([z, told])

    def views(self, z: np.ndarray) -> Views:
        return Views.of(self.members, z, self.nearby)

    def pooled(self, views: Views) -> np.ndarray:
        p = views.pooled([member.weight for member in self.members], self.card.trust)
        fallback = self.card.fallback
        if not fallback or not fallback.veto:
            return p
        by_the_logs = views.members[: fallback.members].mean(axis=0)
        counts = np.array(self.card.counts, p.dtype) + 0.5
        allowed = np.minimum(by_the_logs / (fallback.veto * counts / counts.sum()), 1)
        return as_shares(p * allowed**2 + 1e-12)

    def blended(self, z: np.ndarray) -> np.ndarray:
        chunks = np.array_split(z, len(z) // _ROWS_AT_ONCE + 1)
        return np.concatenate([self.pooled(self.views(chunk)) for chunk in chunks])

    def probabilities(self, well: Well, wanted: np.ndarray | None = None) -> np.ndarray:
        """A row for each of the well's samples, missing where there are no readings or none was wanted."""
        return self.for_well(well)._probabilities(well, wanted)

    def _probabilities(self, well: Well, wanted: np.ndarray | None) -> np.ndarray:
        inputs, postprocessing = self.card.inputs, self.card.postprocessing
        readings = inputs.readings(well)
        needs_neighbours = postprocessing.smoothing != 0
        rows, z = self._features(well, readings, None if needs_neighbours else wanted)
        depth = well.depth[rows]
        own = postprocessing.apply(self.blended(z), stretches(depth), inputs.stride(depth))
        if postprocessing.calibration:
            own = postprocessing.calibration.apply(own, readings[:, rows].T)
        p = np.full((len(well.logs), len(self.card.classes)), np.nan, np.float32)
        p[rows] = own
        if not self.card.coverage:
            return p
        return humbled(p, self.clusters.unfamiliarity(well.depth, readings, self.scaler))

    def unfamiliarity(self, well: Well) -> np.ndarray:
        """Past 1, the logs are unlike those that were learnt from."""
        return self.clusters.unfamiliarity(well.depth, self.card.inputs.readings(well), self.scaler)

    def with_classes(self, meanings: Mapping[str, str]) -> Fit:
        """The same fit with its classes called something else. Two that get one meaning are added together."""
        card = self.card
        renamed = [meanings[each] for each in card.classes]
        classes = tuple(sorted(set(renamed)))
        moves = class_matrix(renamed, classes)

        def added(counts: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(int(total) for total in counts @ moves.astype(int)) if counts else ()

        def added_both_ways(confusion: Confusion) -> Confusion:
            by_call = zip(*map(added, confusion), strict=True)
            return tuple(zip(*map(added, by_call), strict=True))

        fallback = card.fallback and replace(
            card.fallback,
            postprocessing=card.fallback.postprocessing.with_classes(moves),
            inner_confusion=added_both_ways(card.fallback.inner_confusion),
        )
        card = replace(
            card,
            classes=classes,
            counts=added(card.counts),
            resampled=added(card.resampled),
            not_resampled=tuple(meanings[each] for each in card.not_resampled),
            postprocessing=card.postprocessing.with_classes(moves),
            fallback=fallback,
            inner_confusion=added_both_ways(card.inner_confusion),
        )
        members = tuple(replace(member, votes=member.votes @ moves) for member in self.members)
        nearby = self.nearby and replace(self.nearby, votes=self.nearby.votes @ moves)
        return replace(self, card=card, members=members, nearby=nearby)


def feature_columns(inputs: Inputs, nearby: Nearby | None) -> list[tuple[str, str]]:
    """What each column of the features comes from, and its group."""
    return inputs.columns() + [(NEARBY, "nearby")] * (nearby.columns if nearby else 0)


def nearby_features(
    nearby: Nearby, inputs: Inputs, site: Site, depth: np.ndarray, z: np.ndarray, left_out: np.ndarray
) -> np.ndarray:
    return nearby.features(site, depth, z[:, inputs.smoothed_columns()], left_out)


def class_matrix(own: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """Multiplying by this lays values out by another list of classes. A class that `own` lacks gets zero."""
    return np.array([[name == other for other in classes] for name in own], np.float32)
