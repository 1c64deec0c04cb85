"""Choose the label set to learn from, and group its free text into classes."""

from collections.abc import Mapping

from litho_core.project import Project, catalogue
from litho_core.project.changing import changing, changing_data, set_preparation, set_settings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.lithologies import suggest_keywords
from litho_core.wells.merge import without_overlaps
from litho_core.wells.problems import Dialogue, Refusal, Unanswered
from litho_core.wells.well import set_made_from_notes


def use_label_set(project: Project, name: str, answers: Mapping[str, str]) -> None:
    """Notes are checked now, as a new set; if that raises questions, nothing changes until they are answered."""
    with changing_data(project, f"Use the labels {name}") as now:
        usable = {each.name: each for each in now.label_sets.values() if each.source != "model"}
        if name not in usable:
            raise Refusal(
                f"{name} is not a label set that a model may learn from. Those are: {', '.join(usable) or 'none'}."
            )
        if usable[name].source == "notes":
            name = _notes_as_labels(now, name, Dialogue(answers, depth_unit=now.depth_unit))
        set_preparation(now, f"Use the labels {name}", label_set=name)


def _notes_as_labels(now: Snapshot, notes: str, dialogue: Dialogue) -> str:
    wells = [stored.without_logs() for stored in now.stored.values() if notes in stored.entry.label_sets]
    rows = {well.name: well.label_sets[notes] for well in wells}
    beds = {well: without_overlaps(own, well, notes, dialogue, of_this_file=own) for well, own in rows.items()}
    if dialogue.questions:
        raise Unanswered(dialogue.questions)
    label_set = set_made_from_notes(notes)
    catalogue.replace_label_set(now.project, label_set, beds)
    return label_set.name


def descriptions(snapshot: Snapshot) -> list[str]:
    """The active labels as they were imported, one for each interval."""
    wells = (snapshot.stored[name].without_logs() for name in snapshot.described)
    return [text for well in wells for text in snapshot.label_set_in(well, snapshot.preparation.label_set).label]


def suggested_keywords(snapshot: Snapshot) -> dict[str, str]:
    return suggest_keywords(descriptions(snapshot))


def group_by_keyword(project: Project, keywords: Mapping[str, str] | None = None) -> None:
    """The active set, by these keywords or else by the built-in ones. An empty table stops the grouping."""
    with changing(project) as now:
        chosen = suggested_keywords(now) if keywords is None else dict(keywords)
        if chosen == now.preparation.active_keywords:
            return
        label_set = now.preparation.label_set
        description = f"Group {label_set} by keyword" if chosen else f"Stop grouping {label_set} by keyword"
        set_settings(now, description, keywords=now.settings.keywords_by_set | {label_set: chosen})
