"""Find the columns of a table that hold labels, and the label set each belongs to."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from litho_core.formats.headings import LABEL_KINDS, meaning, split_unit
from litho_core.formats.sheet import Column, Sheet
from litho_core.wells.curves import codes_of
from litho_core.wells.names import fold, is_gap, label_key, unused
from litho_core.wells.problems import Dialogue
from litho_core.wells.well import LabelSet


def spellings(labels: Iterable[str]) -> dict[str, str]:
    """Each class's key and its commonest spelling."""
    return {label_key(label): label for label, _ in reversed(Counter(labels).most_common())}


def labels_in(sheet: Sheet, column: Column) -> np.ndarray:
    """A label for each row, "" for a gap."""
    if sheet.from_log_file and sheet.is_numeric(column):
        codes, numbers = pd.factorize(sheet.numbers(column), use_na_sentinel=False)
        return np.array(["" if np.isnan(number) else f"{number:.12g}" for number in numbers], dtype=object)[codes]
    codes, texts = pd.factorize(column.texts())
    spelling = spellings(texts[np.argsort(-np.bincount(codes), kind="stable")])
    return np.array(["" if is_gap(text) else spelling[label_key(text)] for text in texts], dtype=object)[codes]


def named_label(sheet: Sheet, dialogue: Dialogue) -> Column | None:
    """The column that the user called the label, if this sheet has it."""
    wanted = fold(dialogue.given("label", sheet.source) or "")
    return next((c for c in sheet.columns if wanted and fold(c.name) in (wanted, split_unit(wanted)[0])), None)


def label_columns(sheet: Sheet, free: list[Column], by_interval: bool, dialogue: Dialogue) -> dict[LabelSet, Column]:
    """The main label comes first. `free` holds the columns that are not the well or a depth."""
    named = [column for column in free if meaning(column.name) in LABEL_KINDS and _has_labels(sheet, column)]
    main = named_label(sheet, dialogue)
    if main is None:
        texts = [column for column in free if by_interval and not sheet.is_numeric(column)]
        texts = [column for column in texts if meaning(column.name) != "formation" and _has_labels(sheet, column)]
        described = [column for column in texts if meaning(column.name) == "description"]
        first_kind = min((meaning(column.name) for column in named), key=LABEL_KINDS.index, default="")
        rivals = [column for column in named if meaning(column.name) == first_kind] or described or texts
        main = _choose(sheet, rivals[-1:] if sheet.notes_only else rivals, dialogue)
    if main is None:
        return {}
    names = {fold(column.name) for column in sheet.columns}
    if "confidence" in names and ("basis" in names or any(name.startswith("p_") for name in names)):
        dialogue.note(sheet.source, "This is a model's prediction. It is kept for viewing, and never counts as core.")
        return {LabelSet("Predicted", "model"): main}
    if sheet.notes_only and main is not named_label(sheet, dialogue):
        return {LabelSet("Notes", "notes"): main}
    cuttings = re.search("cutting|岩屑", fold(sheet.source))
    source = dialogue.given("source", sheet.source) or (
        "cuttings" if cuttings else "core" if by_interval else "interpretation"
    )
    sets: dict[LabelSet, Column] = {}
    for column in [main, *(other for other in named if other is not main)]:
        kind = meaning(column.name) if meaning(column.name) in LABEL_KINDS else "lithology"
        name = "Cuttings" if cuttings and kind == "lithology" else kind.title()
        name = f"{name} descriptions" if meaning(column.name) == "description" else name
        name = (column is main and dialogue.given("set", sheet.source)) or name
        taken = {label_set.name for label_set in sets}
        sets[LabelSet(name if name not in taken else unused(column.name, taken), source)] = column
    return sets


def _has_labels(sheet: Sheet, column: Column) -> bool:
    """A curve such as a continuous lithology index has a label's name and no classes."""
    if sheet.is_numeric(column) and sheet.from_log_file:
        values = sheet.numbers(column)
        return bool(np.isfinite(values).any() and (values[np.isfinite(values)] % 1 == 0).all())
    return bool((labels_in(sheet, column) != "").any())


def _choose(sheet: Sheet, rivals: list[Column], dialogue: Dialogue) -> Column | None:
    """Columns that say the same thing, such as a code and its name, need no question."""
    rivals = sorted(rivals, key=sheet.is_numeric)
    labels = [labels_in(sheet, column) for column in rivals]
    one_to_one = all(
        len(set(zip(labels[0], own, strict=True))) == len(set(own)) == len(set(labels[0])) for own in labels
    )
    worded = {tuple(own) for column, own in zip(rivals, labels, strict=True) if not sheet.is_numeric(column)}
    if one_to_one and len(worded) < 2:
        return next(iter(rivals), None)
    names = [column.name for column in rivals]
    answer = dialogue.ask("label", sheet.source, f"Which column is the label: {' or '.join(names)}?", names)
    return rivals[names.index(answer)]


def could_be_label(sheet: Sheet, column: Column) -> bool:
    return not sheet.is_numeric(column) or len(codes_of(sheet.numbers(column))) > 1
