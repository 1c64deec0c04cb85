"""Save a model as a file, open it in another project, and adapt it there."""

import hashlib
from dataclasses import dataclass, replace

import pandas as pd

from litho_core.learn import model_file
from litho_core.learn.fit import Model
from litho_core.learn.folds import folds_of
from litho_core.learn.scores import Scores, score, usual_range
from litho_core.learn.validation import cross_validate, pooled
from litho_core.project import Project
from litho_core.project.results import Shelf
from litho_core.tasks import comparing, training
from litho_core.tasks.data import Data, Progress, part_of, quietly
from litho_core.tasks.training import FINAL, Record, Stored
from litho_core.wells.names import label_key, tidy, well_key
from litho_core.wells.problems import Refusal


@dataclass(frozen=True)
class Transfer:
    """Three ways to predict the local wells, each scored where it had no local labels."""

    adapted_model: str
    scores: dict[str, Scores]

    @property
    def table(self) -> pd.DataFrame:
        rows = [(name, each.values["accuracy"], each.values["macro_f1"]) for name, each in self.scores.items()]
        return pd.DataFrame(rows, columns=["Model", "Blind accuracy", "F1 (macro)"])

    @property
    def beats_unadapted(self) -> bool:
        return self.scores["Adapted"].values["accuracy"] > self.scores["Unadapted"].values["accuracy"]

    @property
    def verdict(self) -> str:
        accuracy = {name: each.values["accuracy"] for name, each in self.scores.items()}
        if (best := max(accuracy, key=accuracy.__getitem__)) == "Adapted":
            return "Adapting beat both the unadapted model and local core alone."
        return f"Adapting did not beat both. The best was: {best.lower()}."


TRANSFERS = Shelf("transfer", Transfer)


def expectation(project: Project, model: Stored) -> str:
    """The accuracy to expect on a new well, from the best evidence there is."""
    blind, cover = comparing.EVALUATIONS["wells"].get(project, model.key), model.body.cover
    if blind:
        by_well, source = blind.body.test.by_group, f"from {blind.body.held_out} held out"
    elif cover:
        by_well, source = cover.accuracy_by_well, "in the field it came from; another field may differ widely"
    else:
        card = training.load_card(project, model.key)
        by_well, source = card.inner_accuracy if card else {}, "by a quick validation"
    if not by_well:
        return "It has no blind score yet: compare it to get one."
    low, high = usual_range(list(by_well.values()))
    caution = " With so few cored wells, a new well may do worse." * (len(model.body.wells) < 3)
    mean = sum(by_well.values()) / len(by_well)
    return f"Expect about {mean:.0%} right on a new well, usually {low:.0%} to {high:.0%} ({source}).{caution}"


def model_as_file(data: Data, model: Stored) -> bytes:
    """Scores the model first if it has no blind score, so that its card is never without one."""
    training.make_fits(data, model, [FINAL])
    if model.fingerprint == data.fingerprint:
        comparing.score_blind(data, [model])
    cover = model.body.cover or model_file.Cover(model.name, versions=model_file.versions())
    if blind := comparing.EVALUATIONS["wells"].get(data.project, model.key):
        cover = replace(cover, blind_scores=blind.body.test.values, accuracy_by_well=blind.body.test.by_group)
    return model_file.to_bytes(training.load_fit(data.project, model.key, FINAL), cover)


def open_model(project: Project, raw: bytes) -> Stored:
    """Add a model file to the project, as its current model."""
    model, cover = model_file.from_bytes(raw)
    key, card = hashlib.sha256(raw).hexdigest()[:20], model.card
    with project.transaction():
        training.keep_fit(project, key, FINAL, model)
        record = Record(card.recipe, card.wells, (), card.classes, cover=cover)
        training.make_current(project, key)
        return training.MODELS.put(project, key, f"{tidy(cover.name)[:80]} (from a file)", "", record)


def adapt(data: Data, key: str, progress: Progress = quietly) -> Transfer:
    """Blend a model from another field with one fitted to the local core, and see whether that helps."""
    foreign = training.stored_model(data.project, key)
    data, recipe = data.prepared_for(foreign.body.recipe), foreign.body.recipe
    if shared := [name for name in data.labelled if well_key(name) in map(well_key, foreign.body.wells)]:
        raise Refusal(
            f"The model already learnt from {shared[0]}, which so cannot test it. Leave that well out under Prepare."
        )
    adapted = training.register(data, recipe, f"{foreign.name}, adapted", base=key)
    local = training.register(data, replace(recipe, curves=data.inputs))
    comparing.score_blind(data, [adapted, local], progress=part_of(progress, 0, 0.8))
    unadapted = _respelled(training.load_fit(data.project, key, FINAL), data.classes)
    rounds = list(cross_validate([(lambda _: unadapted, fold) for fold in folds_of(data.training)], data.training))
    scores = {"Unadapted": score(pooled(rounds, data.training))}
    for name, model in ("Local core alone", local), ("Adapted", adapted):
        if evaluation := comparing.EVALUATIONS["wells"].get(data.project, model.key):
            scores[name] = evaluation.body.test
    training.make_fits(data, adapted, [FINAL], part_of(progress, 0.8, 1))
    return TRANSFERS.put(data.project, key, foreign.name, adapted.fingerprint, Transfer(adapted.key, scores)).body


def _respelled(model: Model, classes: list[str]) -> Model:
    local = {label_key(name): name for name in classes}
    return replace(
        model, card=replace(model.card, classes=tuple(local.get(label_key(c), c) for c in model.card.classes))
    )
