"""A file that comes again either replaces what it gave before, or is added as another run."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from litho_core.project import Project, originals
from litho_core.project.catalogue import WellRecord
from litho_core.project.stored_well import are_the_same
from litho_core.tasks.reassemble import OpenedWell
from litho_core.wells.differences import differences
from litho_core.wells.names import fold
from litho_core.wells.problems import ADD, REPLACE, STORED, Dialogue, file_of
from litho_core.wells.sources import Part, assemble
from litho_core.wells.well import Well

AGAIN = "again"
_NO_CHANGE = "no change"
_WAYS_OF_ADDING = ("conflict", "overlap", "set")  # whoever answers one of these means to keep both


@dataclass(frozen=True)
class Exchange:
    """The stored parts that go, and those that come."""

    leaving: list[Part]
    arriving: list[Part]


@dataclass(frozen=True)
class StoredFiles:
    """What a project holds, as an arriving file is compared with it."""

    project: Project
    records: Mapping[str, WellRecord]
    opened: Callable[[str], OpenedWell]
    unchecked: Collection[str]

    def exchange_for(self, parts: Sequence[Part], dialogue: Dialogue) -> Exchange:
        """`parts` are all of one file. The user is asked only if replacing and adding would differ."""
        source = file_of(parts[0].origin.table)
        same_name = self._of_the_same_name(parts, dialogue)
        replacing = _replacing(same_name, self._repeated_by(parts, same_name), parts)
        if not replacing.leaving or dialogue.given(AGAIN, source) == REPLACE:
            return replacing
        adding = Exchange([], replacing.arriving)

        names = _wells_of([*replacing.leaving, *replacing.arriving])
        replaced = {name: self._outcome(name, replacing, dialogue) for name in names}
        added = {name: self._outcome(name, adding, dialogue) for name in names}
        means_to_add = any(dialogue.given(key, part.origin.table) for key in _WAYS_OF_ADDING for part in parts)
        if not any(differences(replaced[name], added[name], "m") for name in names):
            return replacing if same_name else adding
        if means_to_add:
            return adding
        details = [self._in_words(name, replaced[name], added[name], adding, dialogue) for name in names]
        details = [row for row in details if not row["If replaced"] == row["If added"] == _NO_CHANGE]
        answer = dialogue.ask(AGAIN, source, _question(replacing.leaving, same_name), [REPLACE, ADD], details)
        return replacing if answer == REPLACE else adding

    def _of_the_same_name(self, parts: Sequence[Part], dialogue: Dialogue) -> list[Part]:
        """Each well may have a core.csv of its own, so a name alone does not make one file a correction of another."""
        origin = parts[0].origin
        wells_by_lineage: dict[str, list[str]] = {}
        for name, record in self.records.items():
            for stored in record.parts:
                if stored.origin.is_named(origin.file):
                    wells_by_lineage.setdefault(stored.origin.lineage, []).append(name)
        own_wells = set(_wells_of(parts))
        lineages = [lineage for lineage, wells in wells_by_lineage.items() if own_wells.intersection(wells)]
        if wells_by_lineage and not lineages:
            if dialogue.given(AGAIN, origin.table) == REPLACE:
                lineages = list(wells_by_lineage)
            else:
                dialogue.note(origin.table, "An earlier file of this name was about other wells, and stays.")
        wells = dict.fromkeys(name for lineage in lineages for name in wells_by_lineage[lineage])
        return [part for name in wells for part in self.opened(name).parts if part.origin.lineage in lineages]

    def _repeated_by(self, parts: Sequence[Part], same_name: Sequence[Part]) -> list[Part]:
        """Corrections are often saved under another name, and some wells' files were never recorded."""
        settled = set(_wells_of(same_name))
        repeated = []
        for new in parts:
            if new.well.name in self.records and new.well.name not in settled:
                repeated += [old for old in self.opened(new.well.name).parts if self._is_repeated(old, new)]
        return list(dict.fromkeys(repeated))

    def _is_repeated(self, old: Part, new: Part) -> bool:
        if _covers(new.well, old.well):
            return True
        is_of_a_kind = not old.origin.table and bool(_kinds_in(old.well) & _kinds_in(new.well))
        return is_of_a_kind and originals.has_one_named(self.project, new.origin.file)

    def _outcome(self, name: str, exchange: Exchange, dialogue: Dialogue) -> Well:
        kept = [part for part in self.opened(name).parts if part not in exchange.leaving]
        arriving = [part for part in exchange.arriving if part.well.name == name]
        until_answered = Dialogue({"overlap": STORED, **dialogue.answers})
        return assemble(name, kept, arriving, until_answered, self.unchecked)

    def _in_words(self, name: str, replaced: Well, added: Well, adding: Exchange, dialogue: Dialogue) -> dict[str, str]:
        stored = self._outcome(name, Exchange([], []), dialogue)
        trial = Dialogue(dialogue.answers)
        arriving = [part for part in adding.arriving if part.well.name == name]
        assemble(name, self.opened(name).parts, arriving, trial, self.unchecked)
        if_added = differences(stored, added, dialogue.depth_unit)
        if trial.questions:
            if_added.append("you choose where the two disagree")
        return {
            "Well": name,
            "If replaced": "; ".join(differences(stored, replaced, dialogue.depth_unit)) or _NO_CHANGE,
            "If added": "; ".join(if_added) or _NO_CHANGE,
        }


def _replacing(same_name: Sequence[Part], repeated: Sequence[Part], parts: Sequence[Part]) -> Exchange:
    """A well to which the file gives just what it gave before is left alone."""
    old_by_well, new_by_well = _by_well(same_name), _by_well(parts)
    unchanged = set()
    for name, new in new_by_well.items():
        old = old_by_well.get(name, [])
        if len(old) == len(new) and all(are_the_same(a.well, b.well) for a, b in zip(old, new, strict=True)):
            unchanged.add(name)
    lineage = (same_name or parts)[0].origin.lineage
    return Exchange(
        leaving=[part for part in (*same_name, *repeated) if part.well.name not in unchanged],
        arriving=[
            Part(replace(part.origin, lineage=lineage), part.well) for part in parts if part.well.name not in unchanged
        ],
    )


def _question(leaving: Sequence[Part], same_name: Sequence[Part]) -> str:
    if same_name:
        return "A file of this name was imported before. Does this one replace it, or is it added as another run?"
    files = ", ".join(dict.fromkeys(part.origin.file or "what is stored" for part in leaving))
    return f"This file covers the same rock as {files}. Does it replace that, or is it added as another run?"


def _wells_of(parts: Sequence[Part]) -> list[str]:
    return list(_by_well(parts))


def _by_well(parts: Sequence[Part]) -> dict[str, list[Part]]:
    by_well: dict[str, list[Part]] = {}
    for part in parts:
        by_well.setdefault(part.well.name, []).append(part)
    return by_well


def _kinds_in(well: Well) -> set[str]:
    kinds = {f"curve {name}" for name in well.curves} | {f"labels {name}" for name in well.label_sets}
    return kinds | {"tops"} if well.tops else kinds


def _covers(new: Well, old: Well) -> bool:
    """Whether the new has every curve and label set of the old, over most of its depths, and most of its tops."""
    if not _kinds_in(old) or not _kinds_in(old) <= _kinds_in(new):
        return False
    shares = []
    if len(old.logs):
        shares.append(np.mean((old.depth >= new.depth[0]) & (old.depth <= new.depth[-1])))
    for name, beds in old.label_sets.items():
        again = new.label_sets[name]
        shares.append(beds.within(again.top.min(), again.base.max()).thickness.sum() / (beds.thickness.sum() or 1))
    if old.tops:
        picked_again = {(fold(top.name), top.level) for top in new.tops}
        shares.append(np.mean([(fold(top.name), top.level) in picked_again for top in old.tops]))
    return bool(min(shares) > 0.5)
