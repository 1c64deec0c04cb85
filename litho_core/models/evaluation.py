"""Score stored models on wells that they never saw and, if asked, by a paper's protocol beside that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

import numpy as np

from litho_core.learn.fitting.giveaways import notes_on_score
from litho_core.learn.folds import Fold, folds_of
from litho_core.learn.published import FOLDS, PROTOCOLS, TEST, split_rows
from litho_core.learn.scores import Scores, score
from litho_core.learn.validation import NothingBlind, Round, baseline, pooled
from litho_core.models import blind_spots, fits
from litho_core.models.progress import Progress, quietly
from litho_core.models.stored_model import StoredModel
from litho_core.project import Project
from litho_core.project.results import ResultTable
from litho_core.project.snapshot import Snapshot
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal
from litho_core.wells.wording import counted

BLIND = "wells"
VALIDATIONS = (BLIND, *PROTOCOLS)


@dataclass(frozen=True)
class Evaluation:
    """`test` is on what was held out. `validation`, where there is one, is cross-validation within the rest.

    `counts` gives each class's samples before and after resampling. Classes are identities.
    """

    test: Scores
    validation: Scores | None
    baseline: float
    held_out: str
    notes: tuple[str, ...] = ()
    counts: dict[str, tuple[int, int]] | None = None
    not_resampled: tuple[str, ...] = ()
    thinned_to: int = 0


EVALUATIONS = {name: ResultTable(f"scores by {name}", Evaluation) for name in VALIDATIONS}


def blind_evaluation(project: Project, model: StoredModel) -> Evaluation | None:
    result = EVALUATIONS[BLIND].get(project, model.key)
    return result.value if result else None


def held_out_recalls(project: Project, model: StoredModel) -> dict[str, float]:
    """The share of each class that the model finds: by its blind score, or its file's, or its quick validation."""
    if blind := blind_evaluation(project, model):
        return blind_spots.recall_by_class(blind.test)
    if model.description and model.description.recall_by_class:
        return model.description.recall_by_class
    quick = blind_spots.quick_scores(fits.final_card(project, model))
    return blind_spots.recall_by_class(quick) if quick else {}


def score_blind(snapshot: Snapshot, models: Sequence[StoredModel], progress: Progress = quietly) -> None:
    """Each model's scores are stored as soon as its folds are in. One with nothing blind to score gets none."""
    scored = EVALUATIONS[BLIND].names(snapshot.project)
    waiting = {model.key: model for model in models if model.key not in scored}
    for _, alike in groupby(waiting.values(), key=fits.reads):
        _score_together(snapshot, list(alike), progress)


def _score_together(snapshot: Snapshot, models: Sequence[StoredModel], progress: Progress) -> None:
    """The folds of all the models go out at once, which keeps every core busy."""
    wells = fits.wells_of(snapshot, models[0])
    folds = {model.key: [*model.test_folds, *_validation_folds(model, wells)] for model in models}
    plan = [(model, fold) for model in models for fold in folds[model.key]]
    rounds = fits.play_folds(snapshot, plan)
    done = 0
    for model in models:
        progress(done / len(plan), f"Scoring {model.name}")
        played = []
        for each in islice(rounds, len(folds[model.key])):
            played.append(each)
            done += 1
            progress(done / len(plan), f"Scoring {model.name}")
        try:
            evaluation = _evaluation(model, played, wells)
        except NothingBlind:
            continue
        EVALUATIONS[BLIND].put(snapshot.project, model.key, evaluation, model.name, model.fingerprint)
    next(rounds, None)  # lets the pool of jobs close


def _validation_folds(model: StoredModel, wells: Sequence[PreparedWell]) -> list[Fold]:
    """Folds within the wells that are not named blind. A search has seen those, so a tuned model has none."""
    test = model.test_fold
    if not test or not test.whole_wells or model.recipe.tuned_on.seen:
        return []
    try:
        within = folds_of(test.training(wells), model.recipe.curves)
    except Refusal:  # too little core is left to hold any more out
        return []
    return [Fold(fold.held | test.held, fold.gap) for fold in within]


def _evaluation(model: StoredModel, played: Sequence[Round], wells: Sequence[PreparedWell]) -> Evaluation:
    tested = played[: len(model.test_folds)]
    validated = [_without_wells(each, model.test_folds[0]) for each in played[len(model.test_folds) :]]
    cards = [each.fit.card for each in tested]
    return Evaluation(
        test=score(pooled(tested, wells, with_doubt=True)),
        validation=score(pooled(validated, wells)) if validated else None,
        baseline=baseline(tested, wells),
        held_out=_describe(tested),
        notes=tuple(dict.fromkeys([*model.notes, *notes_on_score(cards)])),
        counts=_counts(cards[0].classes, cards[0].counts, cards[0].resampled),
        not_resampled=tuple(sorted({each for card in cards for each in card.not_resampled})),
        thinned_to=max(card.thinned_to for card in cards),
    )


def _without_wells(played: Round, fold: Fold) -> Round:
    others = {name: p for name, p in played.probabilities.items() if name not in fold.held}
    return replace(played, probabilities=others)


def _describe(rounds: Sequence[Round]) -> str:
    scored = [[name for name in each.probabilities if each.scored_rows(name).any()] for each in rounds]
    wells = counted(len({name for names in scored for name in names}), "well")
    if rounds[0].fold.whole_wells:
        return wells
    return f"{counted(sum(1 for names in scored if names), 'depth block')} of {wells}"


def _counts(classes: Sequence[str], before: Sequence[int], after: Sequence[int]) -> dict[str, tuple[int, int]] | None:
    if not after:
        return None
    return {name: (first, second) for name, first, second in zip(classes, before, after, strict=True)}


def score_as_published(
    snapshot: Snapshot, models: Sequence[StoredModel], paper: str, progress: Progress = quietly
) -> None:
    protocol = PROTOCOLS[paper]
    for number, model in enumerate(models):
        if EVALUATIONS[paper].get(snapshot.project, model.key):
            continue
        progress(number / len(models), f"Scoring {model.name} as in the {paper.title()} paper")
        split = split_rows(protocol, model.recipe, fits.wells_of(snapshot, model))
        tested = split.validate(model.recipe, [TEST])
        validated = split.validate(model.recipe, range(FOLDS))
        commonest = np.bincount(validated.truth).argmax()
        resampled = np.bincount(split.y).tolist() if protocol.resample_first else []
        evaluation = Evaluation(
            test=score(tested),
            validation=score(validated),
            baseline=float(np.mean(tested.truth == commonest)),
            held_out=f"a random {protocol.test_share:.0%} of samples",
            notes=split.notes,
            counts=_counts(split.classes, split.counts, resampled),
            not_resampled=split.not_resampled,
        )
        EVALUATIONS[paper].put(snapshot.project, model.key, evaluation, model.name, model.fingerprint)
