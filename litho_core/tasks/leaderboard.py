"""Stored scores, laid out to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.scores import METRICS, Scores, by_class, gap_between
from litho_core.project.results import Result
from litho_core.tasks.comparing import EVALUATIONS, Evaluation, Step
from litho_core.tasks.data import Data
from litho_core.tasks.training import MODELS, Stored, is_out_of_date
from litho_core.tasks.tuning import Tuning


@dataclass(frozen=True)
class Standing:
    """A model and its evaluations by name of validation. There is always a blind one."""

    model: Stored
    evaluations: dict[str, Evaluation]
    out_of_date: bool

    @property
    def blind(self) -> Evaluation:
        return self.evaluations["wells"]

    @property
    def name(self) -> str:
        return self.model.name + " (out of date)" * self.out_of_date


def standings(data: Data, keys: Sequence[str] | None = None) -> list[Standing]:
    """Best first. Scores on other wells, or on older data, are not rivals and come in groups of their own."""
    scores = {name: {each.key: each.body for each in shelf.all(data.project)} for name, shelf in EVALUATIONS.items()}
    found = [
        Standing(
            model,
            {name: own[model.key] for name, own in scores.items() if model.key in own},
            is_out_of_date(model, data),
        )
        for model in MODELS.all(data.project)
        if model.key in scores["wells"] and (keys is None or model.key in keys)
    ]
    return sorted(found, key=lambda s: (s.out_of_date, -len(s.blind.test.by_group), -s.blind.test.values["accuracy"]))


def summary(rows: Sequence[Standing]) -> pd.DataFrame:
    def line(standing: Standing) -> dict[str, object]:
        test = standing.blind.test
        published = {
            name: each.test.values["accuracy"] for name, each in standing.evaluations.items() if name != "wells"
        }
        return {
            "Model": standing.name,
            "Family": algorithm_of(standing.model.body.recipe.model).family,
            "Blind accuracy": test.values["accuracy"],
            "Between wells": "{:.2f} to {:.2f}".format(*test.usual_range),
            "F1 (macro)": test.values["macro_f1"],
            "Baseline": standing.blind.baseline,
            **{f"{name.title()} protocol": accuracy for name, accuracy in published.items()},
            "Held out": standing.blind.held_out,
            "Thinned to": f"{standing.blind.thinned_to:,} samples a fit" if standing.blind.thinned_to else "",
        }

    table = pd.DataFrame(map(line, rows))
    return table if len(table) and table["Thinned to"].any() else table.drop(columns="Thinned to", errors="ignore")


def all_metrics(rows: Sequence[Standing]) -> pd.DataFrame:
    return pd.DataFrame(
        {"Model": standing.name, "Protocol": name, "Part": part}
        | {title: scores.values.get(metric) for metric, (title, _) in METRICS.items()}
        for standing in rows
        for name, evaluation in standing.evaluations.items()
        for part, scores in (("validation", evaluation.validation), ("test", evaluation.test))
        if scores
    )


def class_report(scores: Scores) -> pd.DataFrame:
    counts = np.array(scores.confusion)
    precision, recall, f1 = by_class(counts)
    columns = {
        "Precision": precision,
        "Recall": recall,
        "F1": f1,
        "AUC": [scores.auc.get(name) for name in scores.classes],
    }
    return pd.DataFrame(
        {"Class": scores.classes, **columns, "In core": counts.sum(axis=1), "Predicted": counts.sum(axis=0)}
    )


def resampling_table(evaluation: Evaluation) -> pd.DataFrame:
    return pd.DataFrame(
        [(name, *pair) for name, pair in (evaluation.counts or {}).items()], columns=["Class", "Before", "After"]
    )


def verdict(first: Standing, second: Standing) -> str:
    lead, margin, count = gap_between(first.blind.test, second.blind.test)
    if count < 2:
        return f"{first.name} and {second.name} share too few held-out wells to tell them apart."
    ahead, behind = (first, second) if lead >= 0 else (second, first)
    noise = "within" if abs(lead) <= margin else "beyond"
    return (
        f"Counting each of their {count} shared wells or blocks alike, {ahead.name} leads {behind.name} by "
        f"{100 * abs(lead):.1f} points. That is {noise} the noise between them (±{100 * margin:.1f})."
    )


def elimination_table(curves: Sequence[str], steps: Sequence[Step]) -> pd.DataFrame:
    left, rows = list(curves), []
    for step in steps:
        rows.append((len(left), step.accuracy, step.auc, weakest := step.weakest(left)))
        left.remove(weakest)
    return pd.DataFrame(rows, columns=["Curves", "Accuracy", "AUC (macro)", "Dropped next"])


def searches_table(searches: Sequence[Result[Tuning]]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Search": each.name,
            "Metric": METRICS[each.body.search.metric][0],
            "Trials": len(each.body.search.trials),
            "Its own score": best and best.score,
            "Blind, tuned": each.body.blind_score,
            "Blind, untuned": each.body.untuned_score,
            "Best parameters": ", ".join(f"{name} {value:.3g}" for name, value in best.params.items()) if best else "",
        }
        for each in searches
        for best in [each.body.search.best]
    )
