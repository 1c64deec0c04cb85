"""Predict wells with a stored model. Rock that trained it is predicted by a fit that left that rock out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from litho_core.learn.fit import Fit
from litho_core.learn.folds import FINAL, WHOLE, Fold
from litho_core.models import blind_spots, fits
from litho_core.models.dataset import DATASETS
from litho_core.models.evaluation import held_out_recalls
from litho_core.models.prediction import Prediction
from litho_core.models.prediction_job import Blocked, Job, Stretch
from litho_core.models.progress import Progress, quietly
from litho_core.models.stored_model import StoredModel, meanings_of
from litho_core.project.snapshot import Snapshot
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.rock import Rock, RockIndex
from litho_core.wells.settings import Calling


class Predictor:
    """With `final`, even the wells that trained the model get its fit to all of them."""

    def __init__(
        self, snapshot: Snapshot, model: StoredModel, final: bool = False, calling: Calling | None = None
    ) -> None:
        self.snapshot = snapshot
        self.model = model
        self.final = final
        self.calling = calling or snapshot.settings.calling
        self.out_of_date = snapshot.has_outdated(model.fingerprint) or model.was_saved_out_of_date
        meanings = meanings_of(model, snapshot)
        self.classes = list(dict.fromkeys(meanings.values()))
        self._identities = {name: each.identity for name, each in meanings.items()}
        self._names = {name: each.name for name, each in meanings.items()}
        self._folds = self._usable_folds()
        self._own_rock = self._rock_of_own_wells()
        self._index = RockIndex(self._own_rock)
        self._stretches: dict[str, list[Stretch]] = {}
        self._fits: dict[str, Fit] = {}

    def _usable_folds(self) -> Sequence[Fold]:
        if self.final:
            return ()
        if self.model.dataset:
            return self.model.column_folds
        return [fold for fold in fits.kept_folds(self.snapshot.project, self.model) if fold != FINAL]

    def _rock_of_own_wells(self) -> list[Rock]:
        dataset = DATASETS.get(self.snapshot.project, self.model.dataset)
        return dataset.value if dataset else [Rock(name) for name in self.model.wells]

    def well(self, name: str) -> PreparedWell:
        """The well as it stands, with its curves made as the model reads them."""
        return self.snapshot.well(name, self.model.recipe.preparing(self.snapshot.preparation))

    def rarely_found(self) -> list[str]:
        """The classes that the model misses in held-out wells, here or in the field it came from."""
        missed = blind_spots.rarely_found(held_out_recalls(self.snapshot.project, self.model))
        return [name for own, name in self._names.items() if own in missed]

    # Which fit predicts what. This only chooses: what is blind is decided by the chosen fit's own record.

    def stretches(self, well: PreparedWell) -> list[Stretch]:
        """Where two overlap, the earlier counts."""
        if well.name not in self._stretches:
            self._stretches[well.name] = self._left_out_stretches(well) or [Stretch(FINAL)]
        return self._stretches[well.name]

    def _left_out_stretches(self, well: PreparedWell) -> list[Stretch]:
        found = self._index.offsets(well.rock) if self._folds else {}
        offsets = {self._own_rock[number].well: offset for number, offset in found.items()}
        if not offsets:
            return []
        own_name = well.name if well.name in offsets else next(iter(offsets))
        offset = np.nan_to_num(offsets[own_name])
        stretches = []
        for fold in self._folds:
            if fold.held.get(own_name) == WHOLE:
                return [Stretch(fold)]
            if own_name in fold.held:
                top, base = fold.held[own_name]
                stretches.append(Stretch(fold, (top + offset, base + offset)))
        covers_the_well = np.any([each.rows(well) for each in stretches], axis=0).all()
        return stretches if covers_the_well else []

    def missing_folds(self, wells: Sequence[str]) -> list[Fold]:
        """The folds that these wells need, and whose fits are yet to be made."""
        kept = fits.kept_folds(self.snapshot.project, self.model)
        missing = [fold for fold in (*self._folds, FINAL) if fold not in kept]
        if not missing or not self.model.dataset:
            return []
        plans = [self._stretches.get(name) or self.stretches(self.well(name)) for name in wells]
        needed = [stretch.fold for plan in plans for stretch in plan]
        return [fold for number, fold in enumerate(missing) if fold in needed and fold not in missing[:number]]

    def make_fits(self, wells: Sequence[str], progress: Progress = quietly) -> None:
        fits.make_fits(self.snapshot, self.model, self.missing_folds(wells), progress)

    def _fit(self, fold: Fold, well: str) -> Fit:
        """With this project's identities for its classes."""
        if repr(fold) not in self._fits:
            if fold not in fits.kept_folds(self.snapshot.project, self.model) and not self.model.description:
                raise Blocked(f"{self.model.name} has no fit to predict {well} with. Retrain it.")
            fit = fits.load_fit(self.snapshot.project, self.model, fold)
            self._fits[repr(fold)] = fit.with_classes(self._identities)
        return self._fits[repr(fold)]

    # Predicting. The fits must have been made.

    def job(self, name: str) -> Job:
        well = self.well(name)
        parts = [(stretch, self._fit(stretch.fold, name)) for stretch in self.stretches(well)]
        return Job(well, parts, self.classes, self.calling, self.model.name, self.out_of_date, self.rarely_found())

    def predict(self, name: str) -> Prediction:
        return self.job(name).predict()

    def predict_all(self, wells: Sequence[str]) -> Iterator[Prediction]:
        """Passes over the wells that cannot be predicted."""
        for name in wells:
            with suppress(Blocked):
                yield self.predict(name)

    def obstacles(self, wells: Sequence[str]) -> dict[str, Blocked]:
        """The wells that cannot be predicted, and why."""
        found = {}
        for name in wells:
            try:
                self.job(name).check()
            except Blocked as blocked:
                found[name] = blocked
        return found
