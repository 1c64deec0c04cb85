"""Predicted columns. A depth whose label trained a model is predicted by a fit that left it out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from litho_core.learn import reasons
from litho_core.learn.calling import call
from litho_core.learn.features import Inputs
from litho_core.learn.fit import Model, on_classes
from litho_core.learn.folds import WHOLE, Fold, folds_of
from litho_core.learn.scores import Scored, Scores, score
from litho_core.project import catalogue
from litho_core.tasks import comparing, training
from litho_core.tasks.data import Data, Progress, part_of, quietly
from litho_core.tasks.training import FINAL, Stored
from litho_core.wells.intervals import Intervals
from litho_core.wells.names import label_key, well_key
from litho_core.wells.problems import Refusal
from litho_core.wells.profile import Mismatch, mismatches
from litho_core.wells.settings import Calling
from litho_core.wells.well import PreparedWell


class Blocked(Refusal):
    """One well cannot be predicted."""

    def __init__(self, text: str, mismatch: Mismatch | None = None) -> None:
        super().__init__(text)
        self.mismatch = mismatch


@dataclass(frozen=True, eq=False)
class Prediction:
    """`called` numbers the classes, and is -1 where there are no readings. `basis` says which fit made it."""

    well: PreparedWell
    classes: tuple[str, ...]
    p: np.ndarray
    called: np.ndarray
    basis: str
    notes: tuple[str, ...]

    @property
    def blind(self) -> bool:
        return self.basis.startswith("blind")

    @property
    def corrections(self) -> Intervals:
        """Beside core the column stays the model's own; elsewhere the user's word stands."""
        well = self.well
        return well.corrections.erased(well.core) if len(well.corrections) else well.corrections

    @property
    def mark(self) -> str:
        return "blind" if self.blind else "in-sample" if "in-sample" in self.basis else "final fit"

    @property
    def confidence(self) -> np.ndarray:
        return self.p[np.arange(len(self.p)), self.called]

    @property
    def labels(self) -> np.ndarray:
        return np.array([*self.classes, ""], dtype=object)[self.called]

    @cached_property
    def beds(self) -> Intervals:
        return Intervals.from_samples(self.well.depth, self.labels)

    @cached_property
    def wrong(self) -> np.ndarray:
        cored = self.well.core.index_at(self.well.depth) >= 0
        return cored & (self.called >= 0) & (self.called != self.well.core.codes_at(self.well.depth, self.classes))


class Predictor:
    """One model's predictions, well by well. With `final`, even training wells get the fit to all the wells."""

    def __init__(self, data: Data, model: Stored, final: bool = False) -> None:
        self.data, self.model, self.final = data.prepared_for(model.body.recipe), model, final
        self._trained = {well_key(name) for name in model.body.wells}
        self._fits: dict[str, Model] = {}

    def folds_for(self, well: str) -> list[Fold]:
        """The fits that between them cover a well. Where two overlap, the earlier counts."""
        if self.final or well_key(well) not in self._trained:
            return [FINAL]
        folds = [fold for fold in self.model.body.folds if well in fold.held]
        if not folds and well in self.data.labelled:  # a model from a file, which once learnt from this well
            folds = [fold for fold in folds_of(self.data.training) if well in fold.held]
        return folds[:1] if folds and folds[0].held[well] == WHOLE else folds or [FINAL]

    def _needed(self, wells: Sequence[str]) -> list[Fold]:
        return list({repr(fold): fold for well in wells for fold in self.folds_for(well)}.values())

    def is_ready(self, wells: Sequence[str]) -> bool:
        return all(training.has_fit(self.data.project, self.model.key, fold) for fold in self._needed(wells))

    def get_ready(self, wells: Sequence[str], progress: Progress = quietly) -> tuple[str, ...]:
        """Make and load the fits that these wells need, and return every class that they can call."""
        training.make_fits(self.data, self.model, folds := self._needed(wells), progress)
        return tuple(
            sorted({*self.model.body.classes, *(name for fold in folds for name in self.fit(fold).card.classes)})
        )

    def fit(self, fold: Fold) -> Model:
        if repr(fold) not in self._fits:
            self._fits[repr(fold)] = training.load_fit(self.data.project, self.model.key, fold)
        return self._fits[repr(fold)]

    def fit_at(self, well: str, depth: float) -> Model:
        folds = self.folds_for(well)
        return self.fit(next((fold for fold in folds if fold.holds(well, np.array([depth]))[0]), folds[0]))

    def job(self, name: str, classes: tuple[str, ...] = ()) -> "Job":
        """All that one well's prediction needs, so that it can be made away from the project."""
        folds, classes = self.folds_for(name), classes or self.get_ready([name])
        if folds == [FINAL]:
            basis = "final fit, in-sample" if well_key(name) in self._trained else "final fit"
        else:
            basis = "blind: well left out" if folds[0].whole_wells else "blind: depth block left out"
            basis += " of the fit but not of the tuning" * (name in self.model.body.tuned_on)
        return Job(
            self.data.well(name), [(fold, self.fit(fold)) for fold in folds], classes, basis, self.data.settings.calling
        )

    def predict(self, name: str) -> Prediction:
        return self.job(name)()

    def predict_all(self, wells: Sequence[str], classes: tuple[str, ...] = ()) -> Iterator[Prediction]:
        """Passes over the wells that cannot be predicted."""
        classes = classes or self.get_ready(wells)
        for name in wells:
            with suppress(Blocked):
                yield self.job(name, classes)()

    def obstacles(self, wells: Sequence[str]) -> dict[str, Blocked]:
        """The wells that cannot be predicted, and why."""
        found = {}
        for name in wells:
            try:
                _check(self.data.well(name), self.fit(self.folds_for(name)[0]).card.inputs)
            except Blocked as blocked:
                found[name] = blocked
        return found

    def novelty(self, well: PreparedWell) -> np.ndarray:
        result = np.full(len(well.logs), np.nan)
        for fold in reversed(self.folds_for(well.name)):
            rows = fold.holds(well.name, well.depth) | (fold == FINAL)
            result[rows] = reasons.novelty(self.fit(fold), well)[rows]
        return result


def _check(well: PreparedWell, inputs: Inputs) -> tuple[list[str], list[str]]:
    """The curves that a well lacks, and what the user should be told."""
    unlike, readings = mismatches(well, inputs.curves), inputs.readings(well)
    if recoded := next((each for each in unlike if each.codes), None):
        raise Blocked(f"{recoded.text} Recode it, or drop it for this well, to predict there.", recoded)
    lacks = [curve.name for curve, values in zip(inputs.curves, readings, strict=True) if np.isnan(values).all()]
    if not inputs.logged(readings).any():
        raise Blocked(
            f"{well.name} has none of the model's logs ({', '.join(lacks)}). Give its curves their roles under Prepare."
        )
    return lacks, [each.text for each in unlike] + [f"{well.name} lacks {', '.join(lacks)}."] * bool(lacks)


@dataclass(frozen=True, eq=False)
class Job:
    well: PreparedWell
    fits: list[tuple[Fold, Model]]
    classes: tuple[str, ...]
    basis: str
    calling: Calling

    def __call__(self) -> Prediction:
        well, card = self.well, self.fits[0][1].card
        lacks, notes = _check(well, card.inputs)
        p = np.full((len(well.logs), len(self.classes)), np.nan, np.float32)
        for fold, model in reversed(self.fits):
            rows = fold.holds(well.name, well.depth) | (fold == FINAL)
            p[rows] = on_classes(model.probabilities(well, rows)[rows], model.card.classes, self.classes)
        counts = on_classes(np.array(card.counts), card.classes, self.classes)
        called = call(p, well.depth, self.classes, counts, self.calling)
        basis = self.basis + f"; lacks {' '.join(lacks)}" * bool(lacks)
        return Prediction(well, self.classes, p, called, basis, tuple(notes))


def get_ready(data: Data, keys: list[str], final: bool = False, progress: Progress = quietly) -> None:
    """Make every fit that these models need for the project's wells."""
    for number, key in enumerate(keys):
        predictor = Predictor(data, training.stored_model(data.project, key), final)
        predictor.get_ready(data.logged, part_of(progress, number / len(keys), (number + 1) / len(keys)))


def train_and_score(data: Data, like: str = "", progress: Progress = quietly) -> Stored:
    """Train Auto, or the model `like` again on today's data. Scoring it leaves the fits that the cored wells need."""
    recipe, held = data.recipe("auto"), None
    if like:
        old = training.stored_model(data.project, like)
        record, held = old.body, old.body.folds[0] if old.body.tuned_on else None  # its search has seen the other wells
        recipe = replace(record.recipe, curves=recipe.curves, normalised=recipe.normalised, derived=recipe.derived)
        name = old.name if record.tuned_on or record.base else ""
        model = training.register(
            data, record.recipe if record.base else recipe, name, held, record.tuned_on, record.base
        )
    else:
        model = training.register(data, recipe)
    training.adopt(data, model, part_of(progress, 0, 0.2))
    comparing.score_blind(data, [model], held, part_of(progress, 0.2, 1))
    return model


def blind_scores(predictor: Predictor) -> Scores | None:
    """How the columns as they are now called agree with core, in the wells that neither fit nor tuning saw."""
    parts: dict[str, tuple[np.ndarray, ...]] = {}
    names = [name for name in predictor.data.labelled if name not in predictor.model.body.tuned_on]
    classes = tuple(sorted({*predictor.get_ready(names), *predictor.data.classes}))
    for prediction in predictor.predict_all(names, classes):
        name = prediction.well.name
        truth = prediction.well.scored.codes_at(prediction.well.depth, classes)
        if (rows := (truth >= 0) & (prediction.called >= 0)).any() and "in-sample" not in prediction.basis:
            parts[name] = truth[rows], prediction.called[rows], prediction.p[rows], np.full(rows.sum(), len(parts))
    if not parts:
        return None
    truth, called, p, group = map(np.concatenate, zip(*parts.values(), strict=True))
    return score(Scored(classes, truth, called, p, group, tuple(parts)), with_roc=False)


def cost_matrix(data: Data) -> dict[str, dict[str, float]]:
    """The imported cost matrix, with any codes in it named by the active legend."""
    costs = data.project.fact("costs", dict[str, dict[str, float]], {})
    if not costs:
        raise Refusal("Import a cost matrix first: a table with the classes down its side and across its top.")
    legend = catalogue.legend_of(data.project, data.how.label_set)
    key = {code: label_key(legend.get(code, code)) for code in costs}
    if len(set(key.values()) & set(map(label_key, data.classes))) < 2 <= len(data.classes):
        raise Refusal(f"The cost matrix is for other classes: {', '.join(list(key.values())[:6])}.")
    return {key[true]: {key[called]: cost for called, cost in row.items()} for true, row in costs.items()}
