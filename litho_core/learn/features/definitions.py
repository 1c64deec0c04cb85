"""Every feature, by name.

Stored models find their features by these names. So never change what a name computes: add another beside it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

import numpy as np

from litho_core.learn.features.stretch import Stretch

WINDOW = 16
DEPTH = "Depth"
TOPS = "Formation tops"
LOCATION = "Location"
VIEWS = ("point", "window", "context")


class Source(Enum):
    """What a feature is made from, which decides how many columns it has."""

    EVERY_CURVE = auto()
    MEASURED_CURVES = auto()  # those that are not codes
    CURVES_OF_LONG_LOGS = auto()  # the measured curves, if the training wells are long
    CURVES_OF_SHORT_LOGS = auto()  # and if they are short
    DEPTH = auto()
    BED_SPACING = auto()  # only where a row is a bed
    TOPS = auto()  # only if the training wells had tops
    LEVELS = auto()  # a column for each level of their stratigraphy
    CURVES_IN_UNITS = auto()  # the measured curves, if there are levels
    PLACE = auto()  # east and north


@dataclass(frozen=True)
class Feature:
    """Auto's members choose their features by `group`. `compute` gives a row for each of the feature's columns.

    One that `is_retired` is read only by the models that were made with it.
    """

    name: str
    group: str
    compute: Callable[[Stretch], np.ndarray]
    source: Source = Source.MEASURED_CURVES
    views: tuple[str, ...] = ("context",)
    is_retired: bool = False


def _in_window(distance: int) -> Feature:
    compute = partial(Stretch.value_at, distance=distance)
    return Feature(f"window {distance:+}", "window", compute, Source.EVERY_CURVE, views=("window",))


def _in_its_levels(name: str, values: Callable[[Stretch], np.ndarray]) -> Feature:
    source = Source.CURVES_OF_LONG_LOGS
    return Feature(f"{name} in its levels", "level", lambda log: log.within_reach(values(log)), source)


def _in_a_usual_well(name: str, values: Callable[[Stretch], np.ndarray]) -> Feature:
    source = Source.CURVES_OF_SHORT_LOGS
    return Feature(f"{name} in a usual well", "level", lambda log: log.within_usual_well(values(log)), source)


VALUE = Feature("value", "value", Stretch.value, Source.EVERY_CURVE, VIEWS)
SMOOTHED = Feature("mean 15", "mean", lambda log: log.mean(15))

# A new model reads all of these that suit its view, in this order. Numbers are widths and distances, in samples.
_ALL = (
    VALUE,
    *(_in_window(distance) for distance in range(-WINDOW // 2, WINDOW // 2)),
    Feature("step from above", "step", lambda log: log.step_from(-1)),
    Feature("step from below", "step", lambda log: log.step_from(1)),
    Feature("curvature", "step", Stretch.curvature),
    Feature("2 above", "near", lambda log: log.neighbour(-2)),
    Feature("2 below", "near", lambda log: log.neighbour(2)),
    Feature("mean 5", "mean", lambda log: log.mean(5)),
    SMOOTHED,
    Feature("mean 49", "mean", lambda log: log.mean(49)),
    Feature("contrast 5", "contrast", lambda log: log.contrast(5)),
    Feature("contrast 15", "contrast", lambda log: log.contrast(15)),
    Feature("contrast 49", "contrast", lambda log: log.contrast(49)),
    Feature("spread 5", "spread", lambda log: log.spread(5)),
    Feature("spread 15", "spread", lambda log: log.spread(15)),
    Feature("spread 49", "spread", lambda log: log.spread(49)),
    Feature("trend 5", "trend", lambda log: log.trend(5, distance=4)),
    Feature("trend 15", "trend", lambda log: log.trend(15, distance=12)),
    Feature("place in range 21", "range", lambda log: log.place_in_range(21)),
    Feature("place in range 201", "range", lambda log: log.place_in_range(201)),
    Feature("spacing above", "thickness", Stretch.spacing_above, Source.BED_SPACING),
    Feature("spacing below", "thickness", Stretch.spacing_below, Source.BED_SPACING),
    Feature("least spacing", "thickness", Stretch.least_spacing, Source.BED_SPACING),
    _in_its_levels("value", Stretch.own),
    _in_its_levels("mean 5", lambda log: log.mean(5)),
    _in_its_levels("mean 15", lambda log: log.mean(15)),
    _in_a_usual_well("value", Stretch.own),
    _in_a_usual_well("mean 5", lambda log: log.mean(5)),
    _in_a_usual_well("mean 15", lambda log: log.mean(15)),
    Feature("value in its unit", "in unit", lambda log: log.own() - log.unit_median(), Source.CURVES_IN_UNITS),
    Feature("mean 15 in its unit", "in unit", lambda log: log.mean(15) - log.unit_median(), Source.CURVES_IN_UNITS),
    Feature("depth below sea", "depth", Stretch.depth_below_sea, Source.DEPTH),
    Feature("unit", "zone", Stretch.unit_number, Source.LEVELS),
    Feature("share of unit above", "zone", Stretch.share_of_unit_above, Source.LEVELS),
    Feature("depth in unit", "zone", Stretch.log_depth_in_unit, Source.LEVELS),
    Feature("height in unit", "zone", Stretch.log_height_in_unit, Source.LEVELS),
    Feature("place", "place", Stretch.place, Source.PLACE),
)
# Release 1.0 also read these. Most depend on how much of a well happened to be logged.
_RETIRED = (
    Feature("mean 197", "far", lambda log: log.mean(197)),
    Feature("contrast 197", "far", lambda log: log.contrast(197)),
    Feature("change 250 above", "far", lambda log: log.change_in_mean(197, distance=-250)),
    Feature("change 250 below", "far", lambda log: log.change_in_mean(197, distance=250)),
    Feature("relative value", "z", lambda log: log.relative(log.own())),
    Feature("relative mean 5", "z mean", lambda log: log.relative(log.mean(5))),
    Feature("relative mean 15", "z mean", lambda log: log.relative(log.mean(15))),
    Feature("relative mean 49", "z mean", lambda log: log.relative(log.mean(49))),
    Feature("depth", "depth", Stretch.own_depth, Source.DEPTH),
    Feature("zone order", "zone", Stretch.zone_order, Source.TOPS),
    Feature("share of zone above", "zone", Stretch.share_of_zone_above, Source.TOPS),
    Feature("depth in zone", "zone", Stretch.log_depth_in_zone, Source.TOPS),
)
FEATURES = {feature.name: feature for feature in (*_ALL, *(replace(each, is_retired=True) for each in _RETIRED))}
