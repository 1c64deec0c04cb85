"""A file that comes again either replaces what it gave before, or is added as another run."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from litho_core.project.catalogue import WellRecord
from litho_core.project.stored_well import are_the_same
from litho_core.tasks.reassemble import OpenedWell
from litho_core.wells.differences import differences
from litho_core.wells.lapsing import as_imported
from litho_core.wells.likeness import contents, covers, kinds_of_data
from litho_core.wells.problems import ADD, REPLACE, Dialogue, file_of
from litho_core.wells.sources import Origin, Part, assemble, by_well
from litho_core.wells.well import Well
from litho_core.wells.wording import listed

AGAIN = "again"
_NO_CHANGE = "no change"
_WAYS_OF_ADDING = ("conflict", "overlap", "set")  # whoever answers one of these means to keep both


@dataclass(frozen=True)
class Exchange:
    """The stored parts that go, and those that come."""

    leaving: list[Part]
    arriving: list[Part]


@dataclass(frozen=True)
class Outcome:
    """A well after an exchange. Until any questions are answered, what is stored prevails in it."""

    well: Well
    has_questions: bool


@dataclass(frozen=True)
class StoredFiles:
    """What a project holds, as an arriving file is compared with it. `arriving` is the whole import, by well."""

    records: Mapping[str, WellRecord]
    opened: Callable[[str], OpenedWell]
    unchecked: Collection[str]
    arriving: Mapping[str, Sequence[Part]]

    def exchange_for(self, parts: Sequence[Part], dialogue: Dialogue) -> Exchange:
        """`parts` are all of one file. The user is asked only if replacing and adding would differ."""
        source = file_of(parts[0].origin.table)
        same_name = self._of_the_same_name(parts, dialogue)
        told_to_replace = dialogue.given(AGAIN, source) == REPLACE
        if not told_to_replace:
            same_name = _without_other_runs(same_name, parts)
        replacing = _replacing(same_name, self._repeated_by(parts, same_name), parts)
        self._note_unrecorded_wells(replacing, parts, dialogue)
        if not replacing.leaving or told_to_replace:
            return replacing
        adding = Exchange([], replacing.arriving)
        is_namesake = any(old.origin.is_named(parts[0].origin.file) for old in replacing.leaving)

        names = _wells_of([*replacing.leaving, *replacing.arriving])
        replaced = {name: self._outcome(name, replacing, dialogue) for name in names}
        added = {name: self._outcome(name, adding, dialogue) for name in names}
        means_to_add = any(dialogue.given(key, part.origin.table) for key in _WAYS_OF_ADDING for part in parts)
        if not any(differences(replaced[name].well, added[name].well, "m") for name in names):
            return replacing if is_namesake else adding
        if means_to_add:
            return adding
        details = [self._in_words(name, replaced[name], added[name], dialogue) for name in names]
        details = [row for row in details if not row["If replaced"] == row["If added"] == _NO_CHANGE]
        answer = dialogue.ask(AGAIN, source, _question(replacing.leaving, is_namesake), [REPLACE, ADD], details)
        return replacing if answer == REPLACE else adding

    def _of_the_same_name(self, parts: Sequence[Part], dialogue: Dialogue) -> list[Part]:
        """Each well may have a core.csv, and its logs and its core an A.csv each. So a name alone is not enough."""
        origin = parts[0].origin
        namesakes = self._wells_of_namesakes(origin)
        own_wells = set(_wells_of(parts))
        sharing_a_well = {lineage: wells for lineage, wells in namesakes.items() if own_wells & set(wells)}
        if sharing_a_well:
            earlier = _likeliest(self._files(sharing_a_well, parts), parts)
        elif dialogue.given(AGAIN, origin.table) == REPLACE:
            earlier = [file for file in self._files(namesakes, parts) if _differs_only_in_wells_names(file, parts)]
        else:
            earlier = []
        if namesakes and not earlier:
            about = "held other data" if sharing_a_well else "was about other wells"
            dialogue.note(origin.table, f"An earlier file of this name {about}, and stays.")
        return [part for file in earlier for part in file]

    def _wells_of_namesakes(self, origin: Origin) -> dict[str, list[str]]:
        """By lineage."""
        wells: dict[str, list[str]] = {}
        for name, record in self.records.items():
            for lineage in {part.origin.lineage for part in record.parts if part.origin.is_named(origin.file)}:
                wells.setdefault(lineage, []).append(name)
        return wells

    def _files(self, wells_by_lineage: Mapping[str, Sequence[str]], parts: Sequence[Part]) -> list[list[Part]]:
        """The stored parts of each lineage, unless another file of this import brings them all again."""
        files = [
            [part for name in wells for part in self.opened(name).parts if part.origin.lineage == lineage]
            for lineage, wells in wells_by_lineage.items()
        ]
        return [file for file in files if not all(self._comes_with_another_file(old, parts) for old in file)]

    def _comes_with_another_file(self, old: Part, parts: Sequence[Part]) -> bool:
        namesakes = [new for new in self.arriving.get(old.well.name, []) if new.origin.is_named(old.origin.file)]
        if all(new in parts for new in namesakes):
            return False
        unchanged = [new for new in namesakes if are_the_same(old.well, new.well)]
        return bool(unchanged) and not any(new in parts for new in unchanged)

    def _repeated_by(self, parts: Sequence[Part], same_name: Sequence[Part]) -> list[Part]:
        """Corrections are often saved under another name, and some wells' files were never recorded."""
        settled = set(_wells_of(same_name))
        repeated = []
        for new in parts:
            if new.well.name in self.records and new.well.name not in settled:
                stored = self.opened(new.well.name).parts
                traced = [old for old in stored if self._was_traced_to(new.origin.file, old)]
                repeated += traced or [old for old in stored if covers(new.well, old.well)]
        return [old for old in dict.fromkeys(repeated) if not self._comes_with_another_file(old, parts)]

    def _was_traced_to(self, file: str, old: Part) -> bool:
        """The catalogue does not yet say that this part came from a file of that name."""
        recorded = {part.origin.lineage for part in self.records[old.well.name].parts}
        return old.origin.is_named(file) and old.origin.lineage not in recorded

    def _note_unrecorded_wells(self, replacing: Exchange, parts: Sequence[Part], dialogue: Dialogue) -> None:
        """A table of several wells may have dropped one, but nothing shows which wells the earlier table named."""
        own_wells = _wells_of(parts)
        file = parts[0].origin.file
        is_unrecorded = any(not old.origin.table or self._was_traced_to(file, old) for old in replacing.leaving)
        if len(own_wells) == 1 or not is_unrecorded:
            return
        kinds = {name for part in parts for name in contents(part.well)}
        others = [name for name in self.records if name not in own_wells]
        unrecorded = [name for name in others if kinds & _unrecorded_contents(self.records[name])]
        if unrecorded:
            text = f"Not in this file, and left as they are, since their files were not recorded: {listed(unrecorded)}."
            dialogue.note(parts[0].origin.table, text)

    def _outcome(self, name: str, exchange: Exchange, dialogue: Dialogue) -> Outcome:
        kept = [part for part in self.opened(name).parts if part not in exchange.leaving]
        arriving = [part for part in exchange.arriving if part.well.name == name]
        trial = Dialogue(dialogue.answers)
        well = assemble(name, kept, arriving, trial, self.unchecked)
        return Outcome(well, has_questions=bool(trial.questions))

    def _in_words(self, name: str, replaced: Outcome, added: Outcome, dialogue: Dialogue) -> dict[str, str]:
        stored = as_imported(self.opened(name).well, self.unchecked)
        if_replaced = differences(stored, replaced.well, dialogue.depth_unit)
        if_added = differences(stored, added.well, dialogue.depth_unit)
        if added.has_questions:
            if_added.append("you choose where the two disagree")
        return {
            "Well": name,
            "If replaced": "; ".join(if_replaced) or _NO_CHANGE,
            "If added": "; ".join(if_added) or _NO_CHANGE,
        }


def _unrecorded_contents(record: WellRecord) -> set[str]:
    stored = [part.well for part in record.parts if not part.origin.table] if record.parts else [record.well]
    return {name for well in stored for name in contents(well.without_logs())}


def _likeliest(files: Sequence[list[Part]], parts: Sequence[Part]) -> list[list[Part]]:
    """Which of the stored files of one name a file corrects: itself, those that it covers, or those of its kind."""
    origin = parts[0].origin
    itself = [file for file in files if any(old.origin.is_the_same_file(origin) for old in file)]
    if itself:
        return itself
    kinds = kinds_of_data(part.well for part in parts)
    of_its_kind = [file for file in files if kinds & kinds_of_data(old.well for old in file)]
    new_by_well = by_well(parts)

    def is_covered(old: Part) -> bool:
        return any(covers(new.well, old.well) for new in new_by_well.get(old.well.name, []))

    return [file for file in of_its_kind if any(map(is_covered, file))] or of_its_kind


def _differs_only_in_wells_names(file: Sequence[Part], parts: Sequence[Part]) -> bool:
    if len(file) != len(parts):
        return False
    return all(any(not differences(old.well, new.well, "m") for new in parts) for old in file)


def _without_other_runs(same_name: Sequence[Part], parts: Sequence[Part]) -> list[Part]:
    """A file that was added as another run is not asked about when it comes again."""
    itself = [old for old in same_name if old.origin.is_the_same_file(parts[0].origin)]
    added_before = _unchanged_wells(itself, parts)
    return [old for old in same_name if old in itself or old.well.name not in added_before]


def _unchanged_wells(stored: Sequence[Part], parts: Sequence[Part]) -> set[str]:
    old_by_well = by_well(stored)
    unchanged = set()
    for name, new in by_well(parts).items():
        old = old_by_well.get(name, [])
        if len(old) == len(new) and all(are_the_same(a.well, b.well) for a, b in zip(old, new, strict=True)):
            unchanged.add(name)
    return unchanged


def _replacing(same_name: Sequence[Part], repeated: Sequence[Part], parts: Sequence[Part]) -> Exchange:
    """A well to which the file gives just what it gave before is left alone."""
    unchanged = _unchanged_wells(same_name, parts)
    lineage = (same_name or parts)[0].origin.lineage
    return Exchange(
        leaving=[part for part in (*same_name, *repeated) if part.well.name not in unchanged],
        arriving=[
            Part(replace(part.origin, lineage=lineage), part.well) for part in parts if part.well.name not in unchanged
        ],
    )


def _question(leaving: Sequence[Part], is_namesake: bool) -> str:
    if is_namesake:
        return "A file of this name was imported before. Does this one replace it, or is it added as another run?"
    files = ", ".join(dict.fromkeys(part.origin.file or "what is stored" for part in leaving))
    return f"This file covers the same rock as {files}. Does it replace that, or is it added as another run?"


def _wells_of(parts: Sequence[Part]) -> list[str]:
    return list(by_well(parts))
