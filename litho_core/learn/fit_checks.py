"""Check that the parts of a fit from a file agree with one another, before native code sees any of them."""

from collections.abc import Sequence

from litho_core.learn.blending import Member
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.classifiers.checks import INTEGERS, check_array, check_indices, check_votes, require
from litho_core.learn.fit import Card, Confusion, Fit, feature_columns
from litho_core.learn.nearby import SCALES
from litho_core.learn.postprocessing import Postprocessing
from litho_core.learn.recipe import IMBALANCE
from litho_core.wells import limits
from litho_core.wells.classes import LabelClass
from litho_core.wells.prepare_curves import DERIVED

_MOST_SMOOTHING = 100  # samples
_MOST_SHARPNESS = 10


def check_fit(fit: Fit, described_classes: Sequence[LabelClass]) -> None:
    """Raises ValueError, saying what is wrong."""
    card = fit.card
    _check_card(card)
    _check_confusion(card.inner_confusion, card)
    described = sorted(each.name for each in described_classes)
    require(not described or tuple(described) == card.classes, "its two lists of classes differ")
    features = len(card.inputs.columns())
    fit.scaler.check(features)
    if fit.nearby:
        units = len(card.inputs.geology.units)
        fit.nearby.check(len(card.wells), units, len(card.inputs.smoothed_columns()), len(card.classes))
        is_possible = len(card.trust) == len(SCALES) and all(0 <= each <= 1 for each in card.trust)
        require(is_possible, "its trust in nearby wells is impossible")
    require(len(fit.members) > 0, "it has no classifier")
    for member in fit.members:
        _check_member(member, len(feature_columns(card.inputs, fit.nearby)), len(card.classes))
    if card.fallback:
        require(0 < card.fallback.members <= len(fit.members), "its members of the logs are miscounted")
        require(0 <= card.fallback.veto <= 1, "its veto is impossible")
        of_the_logs = fit.members[: card.fallback.members]
        require(
            all(member.columns[-1] < features for member in of_the_logs), "its members of the logs read other wells"
        )
        _check_postprocessing(card.fallback.postprocessing, card)
        _check_confusion(card.fallback.inner_confusion, card)
    fit.clusters.check(features, len(card.inputs.curves))


def _check_card(card: Card) -> None:
    count = len(card.classes)
    require(list(card.classes) == sorted(set(card.classes)), "its classes are out of order")
    require(0 < count <= 2 * limits.CLASSES and all(card.classes), "its list of classes is impossible")
    require(len(card.counts) == count and min(card.counts) >= 0, "its counts do not match its classes")
    require(len(card.resampled) in (0, count), "its counts do not match its classes")
    require(set(card.not_resampled) <= set(card.classes), "its notes do not match its classes")
    _check_postprocessing(card.postprocessing, card)
    recipe = card.recipe
    is_known = recipe.model in ALGORITHMS and recipe.imbalance in IMBALANCE and set(recipe.derived) <= DERIVED.keys()
    require(is_known, "its recipe names something unknown")
    card.inputs.check()
    read = [curve.name for curve in card.inputs.curves]
    require(read == [name for name in dict.fromkeys(recipe.curves) if name in read], "its two lists of curves differ")


def _check_confusion(confusion: Confusion, card: Card) -> None:
    sides = {len(confusion), *map(len, confusion)}
    require(not confusion or sides == {len(card.classes)}, "its scores do not match its classes")


def _check_postprocessing(postprocessing: Postprocessing, card: Card) -> None:
    require(len(postprocessing.factors) in (0, len(card.classes)), "its factors do not match its classes")
    require(all(factor > 0 for factor in postprocessing.factors), "it has a factor of zero or less")
    require(abs(postprocessing.smoothing) <= _MOST_SMOOTHING, "its smoothing is impossible")
    require(0 < postprocessing.sharpness <= _MOST_SHARPNESS, "its calibration is impossible")
    if postprocessing.calibration:
        postprocessing.calibration.check(len(card.inputs.curves))


def _check_member(member: Member, features: int, classes: int) -> None:
    columns, votes = member.columns, member.votes
    check_array("a classifier's columns", columns, (None,), INTEGERS)
    check_indices("a classifier's columns", columns, features)
    require((columns[1:] > columns[:-1]).all(), "a classifier's columns are out of order")
    check_array("a classifier's votes", votes, (None, classes))
    check_votes(votes)
    require(member.weight > 0, "a classifier has no weight")
    member.classifier.check(len(columns), len(votes))
