"""A model as one file: a zip of a JSON card and plain arrays. Reading one runs no code from it."""

import io
import zipfile
from dataclasses import dataclass, field, fields
from importlib.metadata import version
from typing import Any

import msgspec
import numpy as np

from litho_core import __version__
from litho_core.learn.classifiers import KINDS
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.fit import Card, Member, Model
from litho_core.learn.scaling import Scaler
from litho_core.wells import limits
from litho_core.wells.problems import Refusal

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Cover:
    """What a model file says of itself, beside the model's own card."""

    name: str = ""
    blind_scores: dict[str, float] = field(default_factory=dict)
    accuracy_by_well: dict[str, float] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Contents:
    format_version: int
    cover: Cover
    card: Card
    members: list[tuple[str, float]]


def versions() -> dict[str, str]:
    from xgboost import __version__ as xgboost

    return {
        "lithoscope": __version__,
        "numpy": np.__version__,
        "scikit-learn": version("scikit-learn"),
        "xgboost": xgboost,
    }


def to_bytes(model: Model, cover: Cover | None = None) -> bytes:
    arrays = {"reference": model.reference, "reference_wells": model.reference_wells, **_arrays("scaler", model.scaler)}
    for number, member in enumerate(model.members):
        arrays |= {f"{number}/columns": member.columns, f"{number}/votes": member.votes}
        arrays |= _arrays(f"{number}/predictor", member.predictor)
    members = [(type(member.predictor).__name__, member.weight) for member in model.members]
    contents = msgspec.json.encode(_Contents(FORMAT_VERSION, cover or Cover(), model.card, members))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("card.json", msgspec.json.format(contents))
        for name, values in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, values, allow_pickle=False)
    return buffer.getvalue()


def _arrays(prefix: str, holder: Any) -> dict[str, np.ndarray]:
    return {f"{prefix}/{each.name}": getattr(holder, each.name) for each in fields(holder)}


def from_bytes(raw: bytes) -> tuple[Model, Cover]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            limits.require_within(
                sum(each.file_size for each in archive.infolist()), limits.UNPACKED_BYTES, "unpacked bytes"
            )
            return _read(archive)
    except Refusal:
        raise
    except Exception as error:  # damage shows as many kinds of error, from zip, JSON, NumPy or XGBoost
        raise Refusal(f"This is not a Lithoscope model file, or it is damaged ({str(error)[:100]}).") from error


def _read(archive: zipfile.ZipFile) -> tuple[Model, Cover]:
    written = msgspec.json.decode(card := archive.read("card.json"))
    if written["format_version"] > FORMAT_VERSION:
        raise Refusal(
            f"The model file has format version {written['format_version']}, and this Lithoscope reads up to "
            f"version {FORMAT_VERSION}. Upgrade Lithoscope to open it."
        )
    contents = msgspec.json.decode(card, type=_Contents)
    algorithm_of(contents.card.recipe.model)

    def array(name: str) -> np.ndarray:
        return np.asarray(np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False))

    def holder(prefix: str, kind: type) -> Any:
        return kind(*(array(f"{prefix}/{each.name}") for each in fields(kind)))

    members = tuple(
        Member(holder(f"{n}/predictor", KINDS[kind]), array(f"{n}/columns"), array(f"{n}/votes"), weight)
        for n, (kind, weight) in enumerate(contents.members)
    )
    model = Model(contents.card, holder("scaler", Scaler), members, array("reference"), array("reference_wells"))
    trial = model.blended(model.scaler.transform(np.zeros((1, len(model.card.inputs.columns())))))
    if not np.isclose(model.card.finish.apply(trial).sum(), 1, atol=1e-3):
        raise ValueError("its probabilities do not add up")
    return model, contents.cover
