"""Tell what an earlier file gave to a well whose sources were never recorded, by reading its kept copy again.

A correction of that file then leaves the well's other runs and cores alone.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from litho_core.formats.files import read_file
from litho_core.formats.findings import Findings
from litho_core.project import Project, aliases, originals
from litho_core.wells.intervals import Intervals
from litho_core.wells.merge import SAME_DEPTH
from litho_core.wells.names import fold, label_key, well_key
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.sources import Origin, Part, holds_data
from litho_core.wells.well import Well


def earlier_files(project: Project, names: Iterable[str], answers: Mapping[str, str]) -> list[list[Part]]:
    """What the kept files of these names hold."""
    own_aliases = aliases.own_aliases(project)
    other_answers = {key: answer for key, answer in answers.items() if not key.startswith("depth-unit")}
    files = []
    for name in names:
        for path in originals.named(project, name):
            origin = Origin(name, name, path.name, lineage=path.name)
            with suppress(Refusal):
                for tables in _in_each_unit(name, path.read_bytes(), other_answers, own_aliases):
                    files.append([Part(origin, well) for found in tables for well in found.wells])
    return files


def _in_each_unit(
    name: str, content: bytes, answers: Mapping[str, str], own_aliases: dict[str, str]
) -> Iterator[list[Findings]]:
    """If the file states no depth unit, either may have been answered."""
    in_metres = Dialogue(answers)
    yield read_file(name, content, in_metres, own_aliases)
    if any(question.key == "depth-unit" for question in in_metres.questions):
        yield read_file(name, content, Dialogue({**answers, "depth-unit": "ft"}), own_aliases)


def traced(parts: Sequence[Part], files: Sequence[Sequence[Part]]) -> list[Part]:
    """Of each part of unknown origin, what one of the files gave becomes a part of that file."""
    found = []
    for part in parts:
        rest = part.well
        for earlier in [] if part.origin.table else _about(part.well, files):
            given, rest = _split(rest, earlier.well)
            if holds_data(given):
                found.append(Part(earlier.origin, given))
        if holds_data(rest) or rest.uwi or rest.other_names:
            found.append(part if rest is part.well else Part(part.origin, rest))
    return found


def _about(well: Well, files: Sequence[Sequence[Part]]) -> list[Part]:
    """A file of one well may have been given to any."""
    about = []
    for parts in files:
        is_of_one_well = len({part.well.name for part in parts}) == 1
        about += [part for part in parts if is_of_one_well or well_key(part.well.name) == well_key(well.name)]
    return about


def _split(stored: Well, earlier: Well) -> tuple[Well, Well]:
    """What the earlier file gave, and the rest. `stored` holds one kind of data."""
    if stored.curves:
        return _split_logs(stored, earlier)
    if stored.tops:
        return _split_tops(stored, earlier)
    for name, beds in stored.label_sets.items():
        for described in earlier.label_sets.values():
            if _are_among(described, beds):
                rest = beds.erased(described)
                given = Well(stored.name, label_sets={name: beds.clipped_to(described)})
                return given, replace(stored, label_sets={name: rest} if len(rest) else {})
    return Well(stored.name), stored


def _are_among(described: Intervals, beds: Intervals) -> bool:
    stored_labels = beds.at((described.top + described.base) / 2)
    agree = [
        label_key(first) == label_key(second) for first, second in zip(described.label, stored_labels, strict=True)
    ]
    return bool(np.mean(agree) > 0.5)


def _split_tops(stored: Well, earlier: Well) -> tuple[Well, Well]:
    picked = {fold(top.name): top.depth for top in earlier.tops}
    given = tuple(top for top in stored.tops if abs(picked.get(fold(top.name), np.inf) - top.depth) < SAME_DEPTH)
    return Well(stored.name, tops=given), replace(stored, tops=tuple(top for top in stored.tops if top not in given))


def _split_logs(stored: Well, earlier: Well) -> tuple[Well, Well]:
    if earlier.logs.empty:
        return Well(stored.name), stored
    by_mnemonic = {curve.mnemonic: name for name, curve in earlier.curves.items()}
    on_stored_depths = earlier.logs.reindex(stored.logs.index, method="nearest", tolerance=SAME_DEPTH)
    is_given = pd.DataFrame(False, stored.logs.index, stored.logs.columns)
    agreeing = 0
    for name, curve in stored.curves.items():
        own_name = name if name in earlier.curves else by_mnemonic.get(curve.mnemonic)
        if own_name:
            is_given[name] = on_stored_depths[own_name].notna()
            agreeing += np.isclose(stored.logs[name], on_stored_depths[own_name]).sum()
    if agreeing <= earlier.logs.count().sum() / 2:
        return Well(stored.name), stored
    return _with_only(Well(stored.name, stored.logs, stored.curves), is_given), _with_only(stored, ~is_given)


def _with_only(well: Well, is_kept: pd.DataFrame) -> Well:
    logs = well.logs.where(is_kept).dropna(how="all").dropna(how="all", axis="columns")
    return replace(well, logs=logs, curves={name: well.curves[name] for name in logs})
