"""Turn labelled samples into fitted members: for the fit itself, and for each round of its inner validation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from litho_core.learn.blending import Member
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.features import Inputs
from litho_core.learn.features.field_geology import UNKNOWN_UNIT, Site
from litho_core.learn.fit import feature_columns, nearby_features
from litho_core.learn.fitting.imbalance import resample
from litho_core.learn.fitting.members import member_jobs
from litho_core.learn.fitting.samples import Samples, thinned, with_features
from litho_core.learn.nearby import Nearby
from litho_core.learn.parallel import in_parallel
from litho_core.learn.recipe import Recipe
from litho_core.learn.scaling import Scaler
from litho_core.wells.prepared_well import PreparedWell

_BLANKED_COPIES = 0.15  # as a share of the rows
_MOST_NEARBY_SAMPLES = 150_000


@dataclass(frozen=True)
class Ensemble:
    """Fitted members, the class counts after any resampling, and the classes that resampling passed over."""

    members: tuple[Member, ...]
    resampled: tuple[int, ...]
    not_resampled: list[int]


def fit_members(
    recipe: Recipe, groups: list[str], z: np.ndarray, y: np.ndarray, classes: int, **options: bool
) -> Ensemble:
    z, y, not_resampled = resample(z, y, recipe.imbalance, recipe.seed)
    counts: tuple[int, ...] = ()
    if resamples(recipe):
        counts = tuple(np.bincount(y).tolist())
        kept = thinned(y, 2 * algorithm_of(recipe.model).most_samples)  # SMOTE can multiply the rows many times
        z, y = z[kept], y[kept]
    members = tuple(in_parallel(member_jobs(recipe, groups, z, y, classes, **options)))
    return Ensemble(members, counts, not_resampled)


def resamples(recipe: Recipe) -> bool:
    return recipe.imbalance in ("smote", "smoteenn")


@dataclass(frozen=True, eq=False)
class Trainer:
    """`sites` are the wells', if there is a `nearby`. With `logs_only`, Auto leaves out its members of geology."""

    recipe: Recipe
    wells: Sequence[PreparedWell]
    inputs: Inputs
    scaler: Scaler
    classes: int
    logs_only: bool
    sites: Sequence[Site] = ()
    nearby: Nearby | None = None

    def knowing_the_wells(self, labelled: Samples) -> "Trainer":
        """With every labelled sample's place, so that each well can be told what the others have."""
        sites = [self.inputs.geology.site_of(well) for well in self.wells]
        smoothing = self.inputs.only_smoothed()
        kept = with_features(labelled[thinned(labelled.y, _MOST_NEARBY_SAMPLES)], self.wells, smoothing)
        columns = self.inputs.smoothed_columns()
        logs = (kept.x[:, smoothing.smoothed_columns()] - self.scaler.centre[columns]) / self.scaler.scale[columns]
        _, family = np.unique([well.family for well in self.wells], return_inverse=True)
        unit_top, unit_base = _picks(sites, len(self.inputs.geology.units))
        below_sea = [site.below_sea(kept.depth[kept.well == number]) for number, site in enumerate(sites)]
        nearby = Nearby(
            family=family,
            place=np.array([site.place for site in sites]),
            unit_top=unit_top,
            unit_base=unit_base,
            well=kept.well,
            depth=kept.depth,
            below_sea=np.concatenate(below_sea),
            label=kept.y,
            logs=(np.round(logs * 64) / 64).astype(np.float32),  # as good for likeness, and a far smaller file
            votes=np.eye(self.classes, dtype=np.float32),
        )
        return replace(self, sites=sites, nearby=nearby)

    def features(self, samples: Samples, held_out: Collection[str] = ()) -> np.ndarray:
        """Standardised. No well is told of its own labels, nor of those of the wells that are `held_out`."""
        z = self.scaler.transform(samples.x)
        nearby = self.nearby
        if not nearby:
            return z
        is_held_out = np.array([well.name in held_out for well in self.wells])

        def told(number: int) -> np.ndarray:
            own = samples.well == number
            left_out = is_held_out | (nearby.family == nearby.family[number])
            return nearby_features(nearby, self.inputs, self.sites[number], samples.depth[own], z[own], left_out)

        of_wells = in_parallel([partial(told, number) for number in np.unique(samples.well)])
        return np.hstack([z, np.concatenate(list(of_wells))])

    def ensemble(self, z: np.ndarray, y: np.ndarray, hurried: bool = False) -> Ensemble:
        if self.scaler.leaves_gaps:  # some copies with curves blanked teach it to read a well that lacks them
            random = np.random.default_rng(self.recipe.seed)
            copied = random.choice(len(y), int(_BLANKED_COPIES * len(y)), replace=False)
            z = np.vstack([z, self.blanked(z[copied], random)])
            y = np.append(y, y[copied])
        groups = [group for _, group in feature_columns(self.inputs, self.nearby)]
        return fit_members(self.recipe, groups, z, y, self.classes, hurried=hurried, logs_only=self.logs_only)

    def blanked(self, x: np.ndarray, random: np.random.Generator, rows_alike: int = 1) -> np.ndarray:
        """Each row keeps one of its curves, and half the rows keep about half of the others too."""
        names = [curve.name for curve in self.inputs.curves]
        draw = np.arange(len(x)) // rows_alike
        is_kept = (random.random((len(x), len(names))) < random.choice([0, 0.5], (len(x), 1)))[draw]
        luck = random.random((len(x), len(names)))[draw] * np.isfinite(x[:, : len(names)])
        is_kept[np.arange(len(x)), luck.argmax(axis=1)] = True
        sources = [source for source, _ in feature_columns(self.inputs, self.nearby)][: x.shape[1]]
        curve_of_column = [names.index(source) if source in names else -1 for source in sources]
        is_kept = np.column_stack([is_kept, np.ones(len(x), dtype=bool)])  # index -1 picks this last one
        return np.where(is_kept[:, curve_of_column], x, np.nan)


def _picks(sites: Sequence[Site], units: int) -> tuple[np.ndarray, np.ndarray]:
    """Each well's top and base of each unit. Of a unit that recurs, the shallowest."""
    top, base = np.full((2, len(sites), units), np.nan)
    for well, site in enumerate(sites):
        for level in site.levels:
            upward = np.flatnonzero(level.numbers != UNKNOWN_UNIT)[::-1]
            top[well, level.numbers[upward]] = level.intervals.top[upward]
            base[well, level.numbers[upward]] = level.bases[upward]
    return top, base
