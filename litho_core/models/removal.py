"""Remove models, and clear away whatever no model refers to."""

from collections.abc import Collection
from typing import Any

from litho_core.models.dataset import DATASETS
from litho_core.models.evaluation import EVALUATIONS
from litho_core.models.fits import FITS
from litho_core.models.importance import ELIMINATIONS
from litho_core.models.stored_model import MODELS, StoredModel, all_models, current_key
from litho_core.models.transfer import ADAPTATIONS
from litho_core.project import Project
from litho_core.project.results import ResultTable
from litho_core.project.sweeping import sweep

_BY_MODEL_KEY: list[ResultTable[Any]] = [*EVALUATIONS.values(), ELIMINATIONS, ADAPTATIONS]


def dependants(project: Project, keys: Collection[str]) -> list[StoredModel]:
    """The models that were adapted from these."""
    return [model for model in all_models(project) if model.base and model.base.key in keys]


def remove(project: Project, keys: Collection[str]) -> None:
    """With their fits and scores, and with any model that cannot do without them."""
    with project.transaction():
        for key in (*keys, *(model.key for model in dependants(project, keys))):
            MODELS.delete(project, key)
        _delete_orphans(project)
    sweep(project)


def clear_away(project: Project) -> None:
    """Also removes the models that a stopped run entered and never fitted, so call it only when no other is running."""
    with project.reading():
        in_use = {current_key(project), *FITS.names(project).values()}
        in_use |= {key for table in _BY_MODEL_KEY for key in table.names(project)}
        in_use |= {model.base.key for model in all_models(project) if model.base}
        unused = MODELS.names(project).keys() - in_use
    remove(project, unused)


def _delete_orphans(project: Project) -> None:
    models = {model.key: model for model in all_models(project)}
    for key, owner in FITS.names(project).items():
        if owner not in models:
            FITS.delete(project, key)
    for table in _BY_MODEL_KEY:
        for key in table.names(project).keys() - models.keys():
            table.delete(project, key)
    for key in DATASETS.names(project).keys() - {model.dataset for model in models.values()}:
        DATASETS.delete(project, key)
