"""Find the project's damaged files. Logs are made again from the files as imported, and core is never touched."""

from collections.abc import Iterator
from contextlib import suppress

from litho_core.models.dataset import DATASETS, read_dataset
from litho_core.models.stored_model import all_models, lose_dataset
from litho_core.project import Project, catalogue, history, originals, results
from litho_core.project.changing import changing
from litho_core.project.stored_well import StoredWell
from litho_core.project.sweeping import sweep
from litho_core.tasks.reassemble import sets_of_notes
from litho_core.tasks.reread_logs import Rereader
from litho_core.wells.problems import Damage, Refusal


def find_damage(project: Project) -> list[str]:
    """A few words on each damaged thing. Every byte of the project is read."""
    _require_sound_database(project)
    found = [f"the logs of {well.entry.name}" for well in _damaged_logs(project)]
    found += [f"a stored {table.kind}" for table, _ in results.damaged_attachments(project)]
    found += [f"the kept copy of {originals.name_as_imported(path)}" for path in originals.damaged(project)]
    return list(dict.fromkeys(found))


def mend(project: Project) -> list[str]:
    """Says what was done. Refuses, after doing all that it can, if some well's logs are beyond it."""
    _require_sound_database(project)
    done, beyond = [], []
    with changing(project) as now:
        for path in originals.damaged(project):
            done.append(f"The kept copy of {originals.name_as_imported(path)} is damaged, and is marked so.")
            originals.mark_as_damaged(path)
        records = catalogue.records(project)
        rereader = Rereader(project, sets_of_notes(now.label_sets.values()))
        for stored in list(_damaged_logs(project)):
            name = stored.entry.name
            is_current = name in records and stored.file in records[name].files
            well = rereader.logs_of(stored)
            if well and catalogue.rewrite_logs(project, stored, well):
                done.append(f"The logs of {name} are mended.")
            elif well and is_current and stored.file == now.stored[name].file:
                catalogue.save(project, [well])
                done.append(f"The logs of {name} are mended, but not its rebuilt curves. Rebuild those again.")
            elif is_current:
                beyond.append(name)
        done += _drop_damaged_history(project)
        done += _drop_damaged_results(project, {file for name in beyond for file in records[name].files})
    sweep(project)
    if beyond:
        names = ", ".join(dict.fromkeys(beyond))
        raise Refusal(
            " ".join(done) + f" The logs of {names} cannot be made again from the kept files. Import "
            "the log files again: the core and tops are kept."
        )
    return list(dict.fromkeys(done))


def _require_sound_database(project: Project) -> None:
    if project.query("PRAGMA integrity_check") not in ([], [("ok",)]):
        raise Damage(f"The database of {project.folder} is damaged. Restore a backup.")


def _wells_of_datasets(project: Project) -> dict[str, list[StoredWell]]:
    wells = {}
    for key in DATASETS.names(project):
        with suppress(Damage):  # that is found among the stored results
            wells[key] = read_dataset(project, key).stored_wells
    return wells


def _damaged_logs(project: Project) -> Iterator[StoredWell]:
    """Of the wells and their parts as they stand, as undoing would bring them back, and as datasets hold them."""
    in_datasets = [well for wells in _wells_of_datasets(project).values() for well in wells]
    in_records = [well for record in history.every_record(project) for well in reversed(record.stored_wells)]
    by_file = {well.file: well for well in (*in_datasets, *in_records) if well.file}
    for well in by_file.values():
        try:
            well.verify(project)
        except Damage:
            yield well


def _drop_damaged_history(project: Project) -> list[str]:
    current = {file for record in catalogue.records(project).values() for file in record.files}
    lost_files = {well.file for well in _damaged_logs(project)} - current
    for step in reversed(history.changes_of_data(project)):
        if any(lost_files.intersection(record.files) for record in history.data_before(project, step).records):
            history.make_final(project, step)
            return ["Some logs that undoing would bring back are lost, so the older changes can no longer be undone."]
    return []


def _drop_damaged_results(project: Project, awaited_files: set[str]) -> list[str]:
    """A dataset stays if its only damage is to logs that the user is yet to import again."""
    done = []
    for table, key in results.damaged_attachments(project):
        table.delete(project, key)
        done.append(f"A damaged {table.kind} was cleared away.")
    lost_files = {well.file for well in _damaged_logs(project)} - awaited_files
    for key, wells in _wells_of_datasets(project).items():
        if any(well.file in lost_files for well in wells):
            DATASETS.delete(project, key)
    datasets = DATASETS.names(project)
    for model in all_models(project):
        if model.dataset and model.dataset not in datasets:
            lose_dataset(project, model)
            done.append(f"{model.name} keeps its fits, but the data it was made from is lost. Retrain it.")
    return done
