"""Score models on held-out wells and, if asked, by a paper's protocol beside that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from litho_core.learn import reasons
from litho_core.learn.classifiers.algorithms import INSTALL_CNN, algorithm_of
from litho_core.learn.fitting.learning import fit
from litho_core.learn.folds import WHOLE, Fold, folds_of
from litho_core.learn.published import FOLDS, PROTOCOLS, split_rows
from litho_core.learn.recipe import Recipe
from litho_core.learn.scores import Scores, score
from litho_core.learn.validation import Round, baseline, cross_validate, pooled
from litho_core.project import Project, catalogue
from litho_core.project.results import Shelf
from litho_core.tasks import training
from litho_core.tasks.data import Data, Progress, part_of, quietly
from litho_core.tasks.training import Stored
from litho_core.wells.problems import Refusal

VALIDATIONS = ("wells", *PROTOCOLS)


@dataclass(frozen=True)
class Evaluation:
    """`test` is on what was held out. `validation`, where there is one, is cross-validation within the rest.

    `counts` gives each class's samples before and after resampling.
    """

    test: Scores
    validation: Scores | None
    baseline: float
    held_out: str
    notes: tuple[str, ...] = ()
    counts: dict[str, tuple[int, int]] | None = None
    thinned_to: int = 0


@dataclass(frozen=True)
class Step:
    """One round of backward elimination."""

    importance: dict[str, float]
    accuracy: float
    auc: float | None

    def weakest(self, curves: Sequence[str]) -> str:
        return min(curves, key=lambda name: self.importance.get(name, -1))


EVALUATIONS = {name: Shelf(f"scores by {name}", Evaluation) for name in VALIDATIONS}
ELIMINATIONS = Shelf("elimination", list[Step])


def blind_fold(data: Data, wells: Sequence[str]) -> Fold | None:
    """The fold of the wells that the user names as blind, if any."""
    names = {catalogue.find(data.project, name) for name in wells}
    if names and not (names < set(data.labelled)):
        raise Refusal("Blind wells must have core, and must leave at least one other cored well to learn from.")
    return Fold(dict.fromkeys(sorted(names), WHOLE)) if names else None


def compare(
    data: Data, recipes: list[Recipe], validation: str = "wells", held: Fold | None = None, progress: Progress = quietly
) -> list[Stored]:
    if validation not in VALIDATIONS:
        raise Refusal(f"There is no validation named {validation}. Choose from: {', '.join(VALIDATIONS)}.")
    if not all(algorithm_of(recipe.model).installed for recipe in recipes):
        raise Refusal(INSTALL_CNN)
    models = [training.register(data, recipe, held=held) for recipe in recipes]
    share = 1.0 if validation == "wells" else 0.45
    score_blind(data, models, held, part_of(progress, 0, share))
    if validation != "wells":
        score_as_published(data, models, validation, part_of(progress, share, 1))
    return models


def score_blind(data: Data, models: Sequence[Stored], held: Fold | None = None, progress: Progress = quietly) -> None:
    """Each model's scores are stored as soon as its folds are in. Its fits are kept, for the columns beside core."""
    project, shelf = data.project, EVALUATIONS["wells"]
    models = [model for model in {each.key: each for each in models}.values() if not shelf.get(project, model.key)]
    if not models:
        return
    wells = data.prepared_for(models[0].body.recipe).training
    tests = [held] if held else folds_of(wells)
    # Cross-validation within the other wells is no fair score for a model that was tuned on them.
    inner = [_beside(held, fold) for fold in folds_of(held.training(wells))] if held and held.whole_wells else []
    plans = [(model, tests + ([] if model.body.tuned_on else inner)) for model in models]
    rounds = cross_validate([(training.learner_for(project, m), fold) for m, folds in plans for fold in folds], wells)
    commonest, done, total = baseline(tests, wells), 0, sum(len(folds) for _, folds in plans)
    for model, folds in plans:
        progress(done / total, f"Scoring {model.name}")
        played = []
        for each in islice(rounds, len(folds)):
            played.append(each)
            if each.fold in tests:
                training.keep_fit(project, model.key, each.fold, each.model)
            progress((done := done + 1) / total, f"Scoring {model.name}")
        tested, validated = played[: len(tests)], [_only(each, held) for each in played[len(tests) :]]
        card = tested[0].model.card
        evaluation = Evaluation(
            score(pooled(tested, wells)),
            score(pooled(validated, wells)) if validated else None,
            commonest,
            _describe(tests),
            tuple(dict.fromkeys(note for each in tested for note in each.model.card.notes)),
            _counts(card.classes, card.counts, card.resampled),
            max(each.model.card.thinned_to for each in tested),
        )
        shelf.put(project, model.key, model.name, model.fingerprint, evaluation)
    list(rounds)


def _beside(held: Fold, fold: Fold) -> Fold:
    return Fold(fold.held | held.held, fold.gap)


def _only(played: Round, held: Fold | None) -> Round:
    """A round without its predictions for the blind wells."""
    kept = {name: p for name, p in played.probabilities.items() if not held or name not in held.held}
    return replace(played, probabilities=kept)


def _describe(folds: Sequence[Fold]) -> str:
    wells = len({name for fold in folds for name in fold.held})
    counted = f"{wells} well{'s' * (wells > 1)}"
    return counted if folds[0].whole_wells else f"{len(folds)} depth block{'s' * (len(folds) > 1)} of {counted}"


def _counts(classes: Sequence[str], before: Sequence[int], after: Sequence[int]) -> dict[str, tuple[int, int]] | None:
    return dict(zip(classes, zip(before, after, strict=True), strict=True)) if after else None


def score_as_published(data: Data, models: Sequence[Stored], validation: str, progress: Progress = quietly) -> None:
    protocol, shelf = PROTOCOLS[validation], EVALUATIONS[validation]
    for number, model in enumerate(models):
        if shelf.get(data.project, model.key):
            continue
        progress(number / len(models), f"Scoring {model.name} as in the {validation.title()} paper")
        recipe = model.body.recipe
        split = split_rows(protocol, recipe, data.training)
        tested, validated = split.validate(recipe, [-1]), split.validate(recipe, range(FOLDS))
        after = np.bincount(split.y).tolist() if protocol.resample_first else []
        commonest = float(np.mean(tested.truth == np.bincount(validated.truth).argmax()))
        held_out = f"a random {protocol.test_share:.0%} of samples"
        evaluation = Evaluation(
            score(tested),
            score(validated),
            commonest,
            held_out,
            split.notes,
            _counts(split.classes, split.before, after),
        )
        shelf.put(data.project, model.key, model.name, model.fingerprint, evaluation)


def eliminate(data: Data, key: str, steps: int, progress: Progress = quietly) -> list[Step]:
    """At each step, rank the curves on held-out wells and drop the last. One step is importance alone."""
    model = training.stored_model(data.project, key)
    known = ELIMINATIONS.get(data.project, key)
    done = list(known.body) if known and known.fingerprint == data.fingerprint else []
    wells = data.prepared_for(model.body.recipe).training
    folds, curves = folds_of(wells), list(model.body.recipe.curves)
    for number in range(steps := min(steps, len(curves))):
        if number == len(done):
            progress(number / steps, f"Ranking {len(curves)} curves")
            learner = partial(fit, replace(model.body.recipe, curves=tuple(curves)))
            rounds = list(cross_validate([(learner, fold) for fold in folds], wells))
            values = score(pooled(rounds, wells)).values
            done.append(Step(reasons.importance(rounds, wells), values["accuracy"], values.get("auc")))
            ELIMINATIONS.put(data.project, key, model.name, data.fingerprint, done)
        curves.remove(done[number].weakest(curves))
    return done


def forget(project: Project, keys: Sequence[str]) -> None:
    """Remove models, with their fits and scores."""
    with project.transaction():
        for kept in training.FITS.all(project):
            if kept.name in keys:
                training.FITS.delete(project, kept.key)
        shelves: list[Shelf[Any]] = [training.MODELS, ELIMINATIONS, *EVALUATIONS.values()]
        for key, shelf in product(keys, shelves):
            shelf.delete(project, key)
    project.sweep()
