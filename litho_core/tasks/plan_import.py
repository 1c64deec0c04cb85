"""Read files and work out what importing them would store, and what must be asked first. Nothing is changed."""

import os
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache

from litho_core.formats.files import read_file
from litho_core.formats.findings import Findings
from litho_core.formats.label_columns import spellings
from litho_core.formats.meanings import keys_about_no_column
from litho_core.project import Project, aliases, catalogue, originals, reference_tables
from litho_core.project.reference_tables import ReferenceTable
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.match_wells import match_wells
from litho_core.tasks.read_uploads import Upload
from litho_core.tasks.reassemble import (
    OpenedWell,
    Reassembly,
    open_well,
    reassembled,
    sets_of_notes,
    settings_that_hold,
)
from litho_core.tasks.replace_files import StoredFiles
from litho_core.tasks.replace_references import references_after
from litho_core.tasks.trace_sources import earlier_files, traced
from litho_core.wells.curves import curve_name
from litho_core.wells.differences import differences
from litho_core.wells.layout import Kind, Layout
from litho_core.wells.names import label_key
from litho_core.wells.problems import KIND, Dialogue, Refusal, as_answer, file_of
from litho_core.wells.settings import Preparation
from litho_core.wells.sources import Origin, Part, by_well
from litho_core.wells.well import Well

_MOST_READERS = 4


class Unreadable(Refusal):
    """With the layouts of the tables that were reached, which the user may be able to put right."""

    def __init__(self, message: str, layouts: Sequence[Layout]) -> None:
        super().__init__(message)
        self.layouts = layouts


@dataclass(frozen=True)
class ReadUpload:
    """`kept` is the name of its copy among the project's originals. `refusal` says why it could not be read."""

    upload: Upload
    kept: str
    tables: list[Findings]
    dialogue: Dialogue
    refusal: str = ""


@dataclass(frozen=True)
class Plan:
    """`revision` is the project's when this was made. What follows it is as it would be afterwards."""

    uploads: list[ReadUpload]
    dialogue: Dialogue
    revision: str
    wells: list[Reassembly]
    preparation: Preparation
    references: list[ReferenceTable]

    @property
    def read(self) -> list[Findings]:
        return [found for each in self.uploads for found in each.tables]


def plan_import(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> Plan:
    with project.reading():
        snapshot = Snapshot(project)
        records = catalogue.records(project)
        references = reference_tables.load(project)
    read = _read(project, uploads, answers)
    tables = [found for each in read for found in each.tables]
    layouts = [layout for each in read for layout in each.dialogue.layouts]
    refusal = _first_refusal(read) or _unused_answer(answers, tables, layouts)
    if refusal:
        raise Unreadable(refusal, layouts)
    dialogue = Dialogue(
        answers,
        questions=[question for each in read for question in each.dialogue.questions],
        notes=[note for each in read for note in each.dialogue.notes],
        layouts=layouts,
        depth_unit=snapshot.depth_unit if snapshot.entries else _depth_unit_of(tables),
    )
    arriving_sets = [each for found in tables for each in found.label_sets]
    unchecked = sets_of_notes([*snapshot.label_sets.values(), *arriving_sets])
    match_wells(snapshot, tables, dialogue)
    _respell(snapshot, tables, {each.name for each in arriving_sets} - unchecked)
    files = [parts for each in read for parts in _parts_by_file(each, answers)]

    @cache
    def namesakes() -> list[list[Part]]:
        return earlier_files(project, dict.fromkeys(upload.name for upload in uploads), answers)

    @cache
    def opened(name: str) -> OpenedWell:
        if name not in records:
            return OpenedWell(Well(name), [])
        new = [well for found in tables for well in found.wells if well.name == name]
        stored = open_well(project, records[name], unchecked, new)
        is_all_recorded = all(part.origin.table for part in stored.parts)
        return stored if is_all_recorded else replace(stored, parts=traced(stored.parts, namesakes()))

    arriving = by_well(part for parts in files for part in parts)
    wells = _reassemble(StoredFiles(records, opened, unchecked, arriving), files, dialogue)
    preparation = settings_that_hold(snapshot.preparation, wells, dialogue)
    references = references_after(references, tables, lambda: _wells_afterwards(snapshot, wells), dialogue)
    return Plan(read, dialogue, snapshot.revision, wells, preparation, references)


def _wells_afterwards(snapshot: Snapshot, changed: Sequence[Reassembly]) -> Iterator[Well]:
    yield from (each.after for each in changed)
    names = {each.after.name for each in changed}
    yield from (stored.without_logs() for name, stored in snapshot.stored.items() if name not in names)


def _first_refusal(read: Sequence[ReadUpload]) -> str:
    refused = next((each for each in read if each.refusal), None)
    if refused is None:
        return ""
    if len(read) == 1 or not refused.dialogue.layouts:
        return refused.refusal
    answer = as_answer(KIND, refused.dialogue.layouts[-1].source, Kind.IGNORE)
    return f"{refused.refusal} To import the rest, leave the table out, in the preview or with {answer}."


def _read(project: Project, uploads: Sequence[Upload], answers: Mapping[str, str]) -> list[ReadUpload]:
    own_aliases = aliases.own_aliases(project)

    def read(upload: Upload) -> ReadUpload:
        dialogue = Dialogue(answers)  # each file has its own, so that the questions come in the files' order
        content = upload.read()
        try:
            tables = read_file(upload.name, content, dialogue, own_aliases)
        except Refusal as refusal:
            return ReadUpload(upload, "", [], dialogue, str(refusal))
        return ReadUpload(upload, originals.kept_name(upload.name, content), tables, dialogue)

    with ThreadPoolExecutor(min(_MOST_READERS, os.cpu_count() or 1)) as pool:
        return list(pool.map(read, uploads))


def _unused_answer(answers: Mapping[str, str], tables: Sequence[Findings], layouts: Sequence[Layout]) -> str:
    """A mistyped name would otherwise be passed over without a word."""
    if "label" in answers and not any(found.named_label for found in tables):
        return f"No file has a column or curve named {answers['label']} to take labels from."
    unused = keys_about_no_column(answers, layouts)
    return f"No file has the {unused[0]}. Name a column without its unit." if unused else ""


def _depth_unit_of(tables: Sequence[Findings]) -> str:
    units = {found.depth_unit for found in tables} - {""}
    return "ft" if units == {"ft"} else "m"


def _respell(snapshot: Snapshot, tables: Sequence[Findings], sets: Collection[str]) -> None:
    """A class keeps the spelling it already has in the project."""

    def labels(wells: Iterable[Well]) -> list[str]:
        every_set = (beds for well in wells for name, beds in well.label_sets.items() if name in sets)
        return [label for beds in every_set for label in beds.classes]

    arriving = labels(well for found in tables for well in found.wells)
    stored = labels(well.without_logs() for well in snapshot.stored.values() if set(sets) & set(well.entry.label_sets))
    spelling = spellings(arriving) | spellings(stored)

    def respelled(well: Well) -> Well:
        own = {name: beds for name, beds in well.label_sets.items() if name in sets}
        own = {name: beds.renamed(lambda label: spelling[label_key(label)]) for name, beds in own.items()}
        return replace(well, label_sets=well.label_sets | own)

    for found in tables:
        found.wells = [respelled(well) for well in found.wells]


def _parts_by_file(read: ReadUpload, answers: Mapping[str, str]) -> list[list[Part]]:
    """A zip holds several files, and a file perhaps several tables."""
    upload = read.upload.name
    own_answers = {key: answer for key, answer in answers.items() if "@" not in key or f"@{upload}" in key}
    lineages = {file_of(found.source): uuid.uuid4().hex for found in read.tables}
    parts: dict[str, list[Part]] = {}
    for found in read.tables:
        file = file_of(found.source)
        label = curve_name(found.named_label) if found.named_label else ""
        origin = Origin(found.source, upload, read.kept, lineages[file], own_answers, found.by_bed, label)
        for well in found.wells:
            parts.setdefault(file, []).append(Part(origin, well))
    return list(parts.values())


def _reassemble(stored: StoredFiles, files: Sequence[Sequence[Part]], dialogue: Dialogue) -> list[Reassembly]:
    exchanges = [stored.exchange_for(parts, dialogue) for parts in files]
    leaving = dict.fromkeys(part for exchange in exchanges for part in exchange.leaving)
    arriving: dict[str, list[Part]] = {part.well.name: [] for part in leaving}
    for name in stored.arriving:
        if stored.opened(name).was_damaged:
            arriving.setdefault(name, [])
    # Logs come first, since readings by bed give way to finer ones.
    new_parts = [part for exchange in exchanges for part in exchange.arriving]
    for part in sorted(new_parts, key=lambda part: (part.well.logs.empty, part.origin.by_bed)):
        arriving.setdefault(part.well.name, []).append(part)

    wells = []
    for name, parts in arriving.items():
        before = stored.opened(name)
        if before.was_damaged:
            dialogue.note("", f"The stored logs of {name} were damaged, and these take their place.")
        kept = [part for part in before.parts if part not in leaving]
        wells.append(reassembled(before, kept, parts, dialogue, stored.unchecked))
        _note_replacement(wells[-1], [part for part in before.parts if part in leaving], dialogue)
    return wells


def _note_replacement(well: Reassembly, replaced: Sequence[Part], dialogue: Dialogue) -> None:
    """Where nothing records what the earlier file gave, more may go than the user expects."""
    changes = "; ".join(differences(well.before.well, well.after, dialogue.depth_unit)) if replaced else ""
    if not changes:
        return
    if all(part.origin.table for part in replaced):
        dialogue.note(file_of(replaced[0].origin.table), f"Replaced in {well.after.name}: {changes}.")
    else:
        dialogue.note(
            "", f"{well.after.name}: all its data of this kind is replaced, whichever file gave it: {changes}."
        )
