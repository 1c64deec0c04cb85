"""Find the columns of a table that hold labels, and the label set each belongs to."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from litho_core.formats.headings import LABEL_KINDS, meaning, split_unit
from litho_core.formats.sheet import LABEL, Sheet, SheetColumn
from litho_core.formats.stratigraphy import lists_rocks
from litho_core.wells.curves import codes_of
from litho_core.wells.names import fold, is_gap, label_key, unused
from litho_core.wells.problems import Dialogue
from litho_core.wells.well import LabelSet


def spellings(labels: Iterable[str]) -> dict[str, str]:
    """Each class's key and its commonest spelling."""
    rarest_first = reversed(Counter(labels).most_common())
    return {label_key(label): label for label, _ in rarest_first}  # a commoner spelling overwrites a rarer


def labels_in(sheet: Sheet, column: SheetColumn) -> np.ndarray:
    """A label for each row, "" for a gap."""
    if sheet.from_log_file and sheet.is_numeric(column):
        return _labels_from_numbers(sheet.numbers(column))
    return _labels_from_texts(column.texts())


def _labels_from_numbers(numbers: np.ndarray) -> np.ndarray:
    codes, distinct = pd.factorize(numbers, use_na_sentinel=False)
    labels = ["" if np.isnan(number) else f"{number:.12g}" for number in distinct]
    return np.array(labels, dtype=object)[codes]


def _labels_from_texts(texts: np.ndarray) -> np.ndarray:
    codes, distinct = pd.factorize(texts)
    commonest_first = np.argsort(-np.bincount(codes), kind="stable")
    spelling = spellings(distinct[commonest_first])
    labels = ["" if is_gap(text) else spelling[label_key(text)] for text in distinct]
    return np.array(labels, dtype=object)[codes]


def named_label(sheet: Sheet, dialogue: Dialogue) -> SheetColumn | None:
    """The column that the user called the label, if this sheet has it."""
    told = next((column for column in sheet.columns if column.told == LABEL), None)
    if told:
        return told
    wanted = fold(dialogue.given("label", sheet.source) or "")
    if not wanted:
        return None
    without_unit, _ = split_unit(wanted)
    for column in sheet.columns:
        if fold(column.name) in (wanted, without_unit):
            return column
    return None


def could_be_label(sheet: Sheet, column: SheetColumn) -> bool:
    return not sheet.is_numeric(column) or len(codes_of(sheet.numbers(column))) > 1


def label_columns(
    sheet: Sheet, free: list[SheetColumn], by_interval: bool, dialogue: Dialogue
) -> dict[LabelSet, SheetColumn]:
    """The main label comes first. `free` holds the columns that are not the well or a depth."""
    headed_as_labels = [column for column in free if _is_meant_as_label(column) and _has_labels(sheet, column)]
    named = named_label(sheet, dialogue)
    main = named or _choose(sheet, _rivals(sheet, free, headed_as_labels, by_interval), dialogue)
    if main is None:
        return {}
    if is_prediction(sheet):
        dialogue.note(sheet.source, "This is a model's prediction. It is kept for viewing, and never counts as core.")
        return {LabelSet("Predicted", "model"): main}
    if sheet.notes_only and named is None:
        return {LabelSet("Notes", "notes"): main}

    source = dialogue.given("source", sheet.source) or _likely_source(sheet, by_interval)
    main_name = dialogue.given("set", sheet.source) or _set_name(sheet, main)
    sets = {LabelSet(main_name, source): main}
    for column in headed_as_labels:
        if column is main:
            continue
        name = _set_name(sheet, column)
        taken = {label_set.name for label_set in sets}
        if name in taken:
            name = unused(column.name, taken)
        sets[LabelSet(name, source)] = column
    return sets


def _is_meant_as_label(column: SheetColumn) -> bool:
    return column.told == LABEL or column.meaning in LABEL_KINDS


def _rivals(
    sheet: Sheet, free: list[SheetColumn], headed_as_labels: list[SheetColumn], by_interval: bool
) -> list[SheetColumn]:
    """The columns with the best claim to be the main label: by heading, else descriptions, else any text."""
    texts = _text_columns(sheet, free) if by_interval else []
    for kind in LABEL_KINDS:
        of_this_kind = [column for column in headed_as_labels if column.meaning == kind]
        if of_this_kind:
            return of_this_kind
    descriptions = [column for column in texts if column.meaning == "description"]
    return descriptions or texts


def _text_columns(sheet: Sheet, free: list[SheetColumn]) -> list[SheetColumn]:
    texts = [column for column in free if not sheet.is_numeric(column) and not column.told]
    return [column for column in texts if not _is_of_stratigraphy(column) and _has_labels(sheet, column)]


def _is_of_stratigraphy(column: SheetColumn) -> bool:
    return column.meaning == "formation" or (column.meaning == "group" and not lists_rocks(column))


def _has_labels(sheet: Sheet, column: SheetColumn) -> bool:
    """A curve such as a continuous lithology index has a label's name and no classes."""
    if sheet.is_numeric(column) and sheet.from_log_file:
        values = sheet.numbers(column)
        known = values[np.isfinite(values)]
        return len(known) > 0 and bool((known % 1 == 0).all())
    return bool((labels_in(sheet, column) != "").any())


def _choose(sheet: Sheet, rivals: list[SheetColumn], dialogue: Dialogue) -> SheetColumn | None:
    if not rivals:
        return None
    if sheet.notes_only:
        rivals = rivals[-1:]  # notes are not worth a question, and their text comes last
    rivals = sorted(rivals, key=sheet.is_numeric)  # names before codes
    if _say_the_same(sheet, rivals):
        return rivals[0]
    names = [column.name for column in rivals]
    answer = dialogue.ask("label", sheet.source, f"Which column is the label: {' or '.join(names)}?", names)
    return rivals[names.index(answer)]


def _say_the_same(sheet: Sheet, columns: list[SheetColumn]) -> bool:
    """True of a code and its name. Two columns of names must agree word for word."""
    labels = {column: labels_in(sheet, column) for column in columns}
    first = labels[columns[0]]
    all_pair_off = all(_is_one_to_one(first, other) for other in labels.values())
    wordings = {tuple(labels[column]) for column in columns if not sheet.is_numeric(column)}
    return all_pair_off and len(wordings) <= 1


def _is_one_to_one(first: np.ndarray, second: np.ndarray) -> bool:
    pairs = set(zip(first, second, strict=True))
    return len(pairs) == len(set(first)) == len(set(second))


def is_prediction(sheet: Sheet) -> bool:
    """Whether the sheet has the columns of an exported prediction."""
    names = {fold(column.name) for column in sheet.columns}
    has_probabilities = any(name.startswith("p_") for name in names)
    return "confidence" in names and ("basis" in names or has_probabilities)


def _is_cuttings(sheet: Sheet) -> bool:
    return re.search("cutting|岩屑", fold(sheet.source)) is not None


def _likely_source(sheet: Sheet, by_interval: bool) -> str:
    if _is_cuttings(sheet):
        return "cuttings"
    if by_interval:
        return "core"
    return "interpretation"


def _set_name(sheet: Sheet, column: SheetColumn) -> str:
    heading_says = meaning(column.name)
    kind = heading_says if heading_says in LABEL_KINDS else "lithology"
    name = kind.title()
    if kind == "lithology" and _is_cuttings(sheet):
        name = "Cuttings"
    if heading_says == "description":
        return f"{name} descriptions"
    return name
