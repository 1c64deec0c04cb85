"""A dataset is the labelled wells and the settings at one moment. Data files never change, so it is cheap to keep."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import msgspec

from litho_core.learn.recipe import Recipe
from litho_core.project import Project
from litho_core.project.results import Attachment, ResultTable, digest
from litho_core.project.snapshot import Snapshot
from litho_core.project.stored_well import StoredWell
from litho_core.wells import limits
from litho_core.wells.prepare import prepare
from litho_core.wells.prepared_well import PreparedWell
from litho_core.wells.problems import Refusal
from litho_core.wells.rock import Rock
from litho_core.wells.settings import Preparation
from litho_core.wells.twins import with_twins_marked

# The rock of each well stands in the row, for choosing a fit without reading the dataset.
DATASETS = ResultTable("dataset", list[Rock])


@dataclass(frozen=True)
class _Contents:
    wells: list[StoredWell]
    preparation: Preparation
    identities: dict[str, str]


class Dataset:
    """Its wells' labels are identities, so it is the same whatever the classes come to be called."""

    def __init__(self, project: Project, key: str, contents: _Contents) -> None:
        self.project = project
        self.key = key
        self.stored_wells = contents.wells
        self._contents = contents
        self._last_prepared: tuple[Preparation, list[PreparedWell]] | None = None

    def keep(self, recipe: Recipe) -> None:
        if self.key in DATASETS.names(self.project):
            return
        wells = self.wells(recipe)
        files = [well.file for well in self.stored_wells if well.file]
        attachment = Attachment(msgspec.json.encode(self._contents), ".json", needs=files)
        DATASETS.put(self.project, self.key, [well.rock.sampled() for well in wells], attachment=attachment)

    def wells(self, recipe: Recipe) -> list[PreparedWell]:
        """The wells that have labelled samples, with their curves made as the recipe reads them."""
        preparation = recipe.preparing(self._contents.preparation)
        if not self._last_prepared or self._last_prepared[0] != preparation:
            self._last_prepared = preparation, self._prepare(preparation)
        return self._last_prepared[1]

    def _prepare(self, preparation: Preparation) -> list[PreparedWell]:
        wells = [prepare(each.load(self.project), preparation, self._contents.identities) for each in self.stored_wells]
        wells = [well for well in wells if well.sampled_classes]
        if not wells:
            raise Refusal("No labelled interval overlaps its well's logs. Check the depth unit and the well names.")
        count = len(classes_in(wells))
        if count < 2:
            raise Refusal("All the core is of one class. A model needs at least two classes to tell apart.")
        if count > limits.CLASSES:
            raise Refusal(
                f"The labels have {count:,} classes, past the limit of {limits.CLASSES}. "
                "Group them by keyword, or merge them, under Prepare."
            )
        return with_twins_marked(wells)


def classes_in(wells: list[PreparedWell]) -> set[str]:
    return {identity for well in wells for identity in well.sampled_classes}


# Preparing wells takes time, so the steps of one task share the dataset that their snapshot last asked for.
_last_used: WeakKeyDictionary[Snapshot, Dataset] = WeakKeyDictionary()


def current_dataset(snapshot: Snapshot) -> Dataset:
    if not snapshot.labelled:
        raise Refusal("No well has both logs and labels yet. Import core descriptions, or name the label column.")
    wells = [snapshot.stored[name] for name in snapshot.labelled]
    key = digest(snapshot.fingerprint, [well.file for well in wells])
    contents = _Contents(wells, snapshot.preparation, snapshot.identities)
    return _shared(snapshot, key, lambda: Dataset(snapshot.project, key, contents))


def kept_dataset(snapshot: Snapshot, key: str) -> Dataset:
    return _shared(snapshot, key, lambda: read_dataset(snapshot.project, key))


def read_dataset(project: Project, key: str) -> Dataset:
    return Dataset(project, key, msgspec.json.decode(DATASETS.read_attachment(project, key), type=_Contents))


def _shared(snapshot: Snapshot, key: str, make: Callable[[], Dataset]) -> Dataset:
    dataset = _last_used.get(snapshot)
    if not dataset or dataset.key != key:
        dataset = make()
        _last_used[snapshot] = dataset
    return dataset
