"""Carry a model to another project as a file, and adapt it there."""

from dataclasses import dataclass, replace

import pandas as pd

from litho_core.learn import model_file
from litho_core.learn.folds import FINAL
from litho_core.learn.model_file import Description
from litho_core.learn.provenance import Basis, basis_of
from litho_core.learn.scores import Scores
from litho_core.models import fits
from litho_core.models.dataset import current_dataset
from litho_core.models.evaluation import blind_evaluation, held_out_recalls, score_blind
from litho_core.models.expectation import column_scores
from litho_core.models.predictor import Predictor
from litho_core.models.progress import Progress, part_of, quietly
from litho_core.models.recipes import brought_up_to_date
from litho_core.models.stored_model import OUT_OF_DATE, Base, StoredModel, enter, meanings_of, register, register_with
from litho_core.project import Project, class_registers
from litho_core.project.changing import changing
from litho_core.project.results import ResultTable, checksum
from litho_core.project.snapshot import Snapshot
from litho_core.wells.names import tidy
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Calling

UNADAPTED, LOCAL, ADAPTED = "Unadapted", "Local core alone", "Adapted"


@dataclass(frozen=True)
class Adaptation:
    """Three ways to predict the local wells, each scored where it had no local labels.

    `proven_blind` is false if the original does not record what it has seen.
    """

    adapted_model: str
    scores: dict[str, Scores]
    proven_blind: bool = False

    @property
    def accuracy(self) -> dict[str, float]:
        return {name: each.values["accuracy"] for name, each in self.scores.items()}

    @property
    def beats_unadapted(self) -> bool:
        return self.accuracy[ADAPTED] > self.accuracy[UNADAPTED]

    @property
    def table(self) -> pd.DataFrame:
        rows = [(name, each.values["accuracy"], each.values["macro_f1"]) for name, each in self.scores.items()]
        return pd.DataFrame(
            rows, columns=["Model", "Blind accuracy" if self.proven_blind else "Accuracy", "F1 (macro)"]
        )

    @property
    def verdict(self) -> str:
        best = max(self.accuracy, key=self.accuracy.__getitem__)
        if best == ADAPTED:
            verdict = "Adapting beat both the unadapted model and local core alone."
        else:
            verdict = f"Adapting did not beat both. The best was: {best.lower()}."
        if not self.proven_blind:
            verdict += " The file does not record the rock that it has seen, so a local well may have trained it."
        return verdict


ADAPTATIONS = ResultTable("transfer", Adaptation)  # by the original's key


def as_file(snapshot: Snapshot, model: StoredModel, with_geology: bool = True) -> bytes:
    """The model's final fit, with its classes by the names they have today."""
    meanings = meanings_of(model, snapshot)
    fit = fits.load_fit(snapshot.project, model, FINAL)
    classes = tuple(dict.fromkeys(each for name, each in meanings.items() if name in fit.card.classes))
    description = model.description or Description(model.name, versions=model_file.versions())
    description = replace(description, classes=classes)
    if snapshot.has_outdated(model.fingerprint):
        description = replace(description, status=OUT_OF_DATE)
    blind = blind_evaluation(snapshot.project, model)
    if blind:
        description = replace(description, blind_scores=blind.test.values, accuracy_by_well=blind.test.by_group)
    recalls = held_out_recalls(snapshot.project, model)
    recalls = {each.name: recalls[name] for name, each in meanings.items() if name in recalls}
    description = replace(description, recall_by_class=recalls)
    if not with_geology:  # the blind scores are not this lesser fit's
        fit = fit.without_geology()
        description = replace(
            description, blind_scores={}, accuracy_by_well=fit.card.inner_accuracy, recall_by_class={}
        )
    return model_file.to_bytes(fit.with_classes({name: each.name for name, each in meanings.items()}), description)


def from_file(project: Project, raw: bytes) -> StoredModel:
    """Add a model file to the project."""
    fit, description = model_file.from_bytes(raw)
    recipe = replace(fit.card.recipe, tuned_on=fit.card.recipe.tuned_on.for_another_project())
    fit = replace(fit, card=replace(fit.card, recipe=recipe), provenance=fit.provenance.for_another_project())
    origin = f"from a file, {OUT_OF_DATE} when saved" if description.status == OUT_OF_DATE else "from a file"
    model = StoredModel(
        key=checksum(raw)[:20],
        name=f"{tidy(description.name)[:80]} ({origin})",
        recipe=recipe,
        wells=fit.card.wells,
        classes=fit.card.classes,
        description=description,
    )
    with changing(project) as now:
        enter(project, model)
        fits.keep_fit(project, model, FINAL, fit)
        register_classes(now, model)
    return model


def register_classes(now: Snapshot, model: StoredModel) -> None:
    class_registers.save(now.project, now.preparation.class_table, register_with(model, now))


def register_adapted(snapshot: Snapshot, original: StoredModel) -> StoredModel:
    """A model that blends one from a file with a fit to the local core as it stands."""
    with changing(snapshot.project) as now:
        register_classes(now, original)  # the active label set may be another than when it was opened
    identities = {name: each.identity for name, each in meanings_of(original, snapshot).items()}
    return register(snapshot, original.recipe, f"{original.name}, adapted", base=Base(original.key, identities))


def adapt(snapshot: Snapshot, original: StoredModel, progress: Progress = quietly) -> Adaptation:
    """Blend a model from a file with one fitted to the local core, and see whether that helps."""
    provenance = fits.load_fit(snapshot.project, original, FINAL).provenance
    for well in current_dataset(snapshot).wells(original.recipe):
        if basis_of(provenance, well).max() > Basis.UNKNOWN:
            raise Refusal(
                f"The model already learnt from the rock of {well.name}, which so cannot test it. "
                "Leave that well out under Prepare."
            )
    adapted = register_adapted(snapshot, original)
    local = register(snapshot, brought_up_to_date(original.recipe, original.recipe.curves, snapshot))
    score_blind(snapshot, [adapted, local], part_of(progress, 0, 0.7))
    fits.make_fits(snapshot, adapted, [FINAL], part_of(progress, 0.7, 0.8))

    progress(0.8, "Setting the three side by side")
    wells = [name for fold in adapted.folds for name in fold.held]
    scores = {}
    for title, model in (UNADAPTED, original), (LOCAL, local), (ADAPTED, adapted):
        predictor = Predictor(snapshot, model, calling=Calling())
        predictor.make_fits(wells)
        found = column_scores(predictor, sorted(set(wells)), (Basis.BLIND, Basis.UNKNOWN))
        if not found:
            raise Refusal(f"No cored well can be predicted by {model.name}. See Predict for what stands in the way.")
        scores[title] = found
        wells = list(found.by_group)  # a well that the original cannot read is left out for all three
    adaptation = Adaptation(adapted.key, scores, provenance.complete)
    ADAPTATIONS.put(snapshot.project, original.key, adaptation, original.name, adapted.fingerprint)
    return adaptation
