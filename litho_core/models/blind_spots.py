"""What accuracy hides: reservoir that goes unfound, classes that are missed, and a lead too small to matter."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from litho_core.learn.fit import Card
from litho_core.learn.scores import Scores, by_class
from litho_core.wells.classes import LabelClass
from litho_core.wells.lithologies import lithology_of

RARELY_FOUND = "rarely found"
_LEAST_RECALL = 0.2
_LEAST_MISTAKES_SAVED = 0.1  # of the baseline's


def quick_scores(card: Card | None) -> Scores | None:
    """The calls of a fit's own quick validation, for a model that has no blind score."""
    if not card or not card.inner_confusion:
        return None
    return Scores({}, card.classes, [list(calls) for calls in card.inner_confusion], card.inner_accuracy)


def reservoir_among(classes: Collection[LabelClass]) -> list[LabelClass]:
    """Those that the user has marked, or else the sandstones."""
    marked = [each for each in classes if each.reservoir]
    return marked or [each for each in classes if lithology_of(each.name) == "Sandstone"]


def recall_of(scores: Scores, classes: Collection[str]) -> float | None:
    """The share of these classes' core that is called any of them, as net thickness counts it. None without core."""
    is_among = np.isin(scores.classes, list(classes))
    calls = np.array(scores.confusion)[is_among]
    return float(calls[:, is_among].sum() / calls.sum()) if calls.any() else None


def recall_by_class(scores: Scores) -> dict[str, float]:
    """For the classes that the scored core has."""
    counts = np.array(scores.confusion)
    _, recall, _ = by_class(counts)
    return {name: float(recall[code]) for code, name in enumerate(scores.classes) if counts[code].any()}


def rarely_found(recalls: Mapping[str, float]) -> list[str]:
    return [name for name, recall in recalls.items() if recall < _LEAST_RECALL]


def rarely_found_sentence(names: Iterable[str]) -> str:
    listed = ", ".join(names)
    return f"Rarely found blind (under {_LEAST_RECALL:.0%} of their core): {listed}." if listed else ""


def baseline_warning(accuracy: float, baseline: float) -> str:
    """Empty if the model is of some use."""
    if accuracy - baseline >= _LEAST_MISTAKES_SAVED * (1 - baseline):
        return ""
    return (
        f"These logs do not predict this core: the model is right on {accuracy:.0%} of held-out samples, and always "
        f"calling the commonest class on {baseline:.0%}."
    )
