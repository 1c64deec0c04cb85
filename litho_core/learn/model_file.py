"""A fit as one file: a zip of a JSON card and plain arrays. Reading one runs no code from it."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from importlib.metadata import version
from typing import Any

import msgspec
import numpy as np

from litho_core import __version__, importing
from litho_core.learn.blending import Member
from litho_core.learn.classifiers import KINDS
from litho_core.learn.familiarity import Clusters
from litho_core.learn.fit import Card, Fit
from litho_core.learn.fit_checks import check_fit
from litho_core.learn.nearby import Nearby
from litho_core.learn.provenance import Provenance
from litho_core.learn.scaling import Scaler
from litho_core.wells import limits
from litho_core.wells.classes import LabelClass
from litho_core.wells.problems import Damage, Refusal

FORMAT_VERSION = 2
_CARD, _CHECKSUM = "card.json", "sha256.txt"


@dataclass(frozen=True)
class Description:
    """What a model file says of its model, beside the fit's own card. `status` may be "out of date"."""

    name: str = ""
    status: str = ""
    classes: tuple[LabelClass, ...] = ()
    blind_scores: dict[str, float] = field(default_factory=dict)
    accuracy_by_well: dict[str, float] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    recall_by_class: dict[str, float] = field(default_factory=dict)


class _Contents(msgspec.Struct, rename={"description": "cover"}):
    """`members` has each one's kind of classifier and its weight."""

    format_version: int
    description: Description
    card: Card
    members: list[tuple[str, float]]
    provenance: Provenance


def versions() -> dict[str, str]:
    with importing:
        from xgboost import __version__ as xgboost

    return {
        "lithoscope": __version__,
        "numpy": np.__version__,
        "scikit-learn": version("scikit-learn"),
        "xgboost": xgboost,
    }


def to_bytes(fit: Fit, description: Description | None = None) -> bytes:
    members = [(type(member.classifier).__name__, member.weight) for member in fit.members]
    contents = _Contents(FORMAT_VERSION, description or Description(), fit.card, members, fit.provenance)
    parts = {_CARD: msgspec.json.format(msgspec.json.encode(contents))}
    for name, values in _arrays_of(fit).items():
        array_file = io.BytesIO()
        np.save(array_file, values, allow_pickle=False)
        parts[f"{name}.npy"] = array_file.getvalue()
    parts[_CHECKSUM] = _checksum(parts)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def _arrays_of(fit: Fit) -> dict[str, np.ndarray]:
    arrays = _fields_of(fit.clusters, "clusters")
    arrays |= _fields_of(fit.scaler, "scaler")
    if fit.nearby:
        arrays |= _fields_of(fit.nearby, "nearby")
    for number, member in enumerate(fit.members):
        arrays[f"{number}/columns"] = member.columns
        arrays[f"{number}/votes"] = member.votes
        arrays |= _fields_of(member.classifier, f"{number}/predictor")
    return arrays


def _fields_of(holder: Any, folder: str) -> dict[str, np.ndarray]:
    return {f"{folder}/{each.name}": getattr(holder, each.name) for each in fields(holder)}


def _checksum(parts: Mapping[str, bytes]) -> bytes:
    checksum = hashlib.sha256()
    for name in sorted(parts.keys() - {_CHECKSUM}):
        checksum.update(name.encode() + hashlib.sha256(parts[name]).digest())
    return checksum.hexdigest().encode()


def from_bytes(raw: bytes, checked_before: bool = False) -> tuple[Fit, Description]:
    """The whole file is checked before any of it is used, unless the project itself wrote these very bytes."""
    try:
        parts = _unzipped(raw)
        contents = _contents(parts)
        fit = _fit(contents, parts)
        if not checked_before:
            check_fit(fit, contents.description.classes)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # damage shows as many kinds of error, from zip, JSON or NumPy
        raise Damage(f"This is not a Lithoscope model file, or it is damaged ({str(error)[:100]}).") from error
    return fit, contents.description


def _unzipped(raw: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        size = sum(each.file_size for each in archive.infolist())
        limits.require_within(size, limits.UNPACKED_BYTES, "unpacked bytes")
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _contents(parts: Mapping[str, bytes]) -> _Contents:
    written = msgspec.json.decode(parts[_CARD])
    if written["format_version"] > FORMAT_VERSION:
        raise Refusal(
            f"The model file has format version {written['format_version']}, and this Lithoscope reads up to "
            f"version {FORMAT_VERSION}. Upgrade Lithoscope to open it."
        )
    if written["format_version"] == 1 and _CHECKSUM not in parts:
        written = _from_format_1(written)
    elif parts[_CHECKSUM] != _checksum(parts):
        raise ValueError("it was changed after it was saved")
    return msgspec.convert(written, _Contents)


def _from_format_1(written: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew its wells by name alone, and did not list those that tuned it."""
    card = written["card"]
    card["postprocessing"] = card.pop("finish")
    card["recipe"]["tuned_on"] = {"complete": not card["recipe"]["params"]}
    seen = [{"rock": {"well": name}, "road": "training"} for name in card["wells"]]
    return written | {"provenance": {"seen": seen, "complete": False}}


def _fit(contents: _Contents, parts: Mapping[str, bytes]) -> Fit:
    def array(name: str) -> np.ndarray:
        return np.asarray(np.load(io.BytesIO(parts[f"{name}.npy"]), allow_pickle=False))

    def holder(kind: type, folder: str) -> Any:
        return kind(*(array(f"{folder}/{each.name}") for each in fields(kind)))

    members = []
    for number, (kind, weight) in enumerate(contents.members):
        classifier = holder(KINDS[kind], f"{number}/predictor")
        members.append(Member(classifier, array(f"{number}/columns"), array(f"{number}/votes"), weight))
    scaler = holder(Scaler, "scaler")
    nearby = holder(Nearby, "nearby") if contents.card.trust else None
    if "reference.npy" in parts:  # format 1 kept samples, which go no further than this
        clusters = Clusters.of(array("reference"), array("reference_wells"), len(contents.card.inputs.curves))
    else:
        clusters = holder(Clusters, "clusters")
    return Fit(contents.card, contents.provenance, scaler, tuple(members), clusters, nearby)
