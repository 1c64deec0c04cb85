"""Find the well that a file is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from litho_core.formats.interpret import Findings
from litho_core.wells.names import fold, tidy, well_key
from litho_core.wells.problems import Dialogue
from litho_core.wells.well import Well


@dataclass
class Known:
    """A well of the project or of this import."""

    name: str
    uwi: str
    other_names: tuple[str, ...]
    has_logs: bool
    arriving: bool = False
    described: bool = False


def name_for(well: Well, found: Findings, known: Sequence[Known], dialogue: Dialogue) -> str:
    """The name to store a file's well under: that of a known well, or a new one."""
    told = tidy(dialogue.given("well", found.source) or "")
    if told and not found.named:
        return _spelled_as_known(told, known) or told
    if len(well.logs):
        return _name_for_logs(well, found, known, dialogue)
    if match := _spelled_as_known(well.name, known):
        return match
    logged = [each for each in known if each.has_logs]
    if not found.named and logged:
        arriving = [each for each in logged if each.arriving] or logged
        named_in_file = [each for each in logged if re.search(_as_words(each.name), fold(well.name))]
        if len(only := named_in_file or arriving) == 1:
            dialogue.note(found.source, f"The file names no well, and is taken to describe {only[0].name}.")
            return only[0].name
        text = "The file names no well. Which well does it describe?"
        return dialogue.ask("well", found.source, text, [*(each.name for each in logged), well.name])
    if told and len(found.wells) == 1:
        return _spelled_as_known(told, known) or told
    free = [each.name for each in logged if not each.described]
    key = f"well:{well.name}"
    if not free and not dialogue.given(key, found.source):
        return well.name
    text = f"No logs are named {well.name}. Which well is it? Its own name keeps it apart, for logs to come."
    options = [well.name, *free, *(each.name for each in logged if each.described)]
    return dialogue.ask(key, found.source, text, options)


def _name_for_logs(well: Well, found: Findings, known: Sequence[Known], dialogue: Dialogue) -> str:
    """Logs join logs only by name. Wells that share a name and differ in UWI are different wells."""
    for name in (well.name, f"{well.name} ({well.uwi})"):
        namesake = next((each for each in known if well_key(each.name) == well_key(name)), None)
        if namesake is None:
            awaited = [each for each in known if not each.has_logs and _same_well(each.name, name, well.other_names)]
            if name != well.name:
                dialogue.note(found.source, f"Another well is also named {well.name}, so this one is {name}.")
            return awaited[0].name if len(awaited) == 1 and name == well.name else name
        shorter, longer = sorted((re.sub(r"\W", "", fold(uwi)) for uwi in (namesake.uwi, well.uwi)), key=len)
        if longer.startswith(shorter):
            return namesake.name
    return name


def _spelled_as_known(name: str, known: Sequence[Known]) -> str:
    exact = [each for each in known if well_key(each.name) == well_key(name)]
    close = exact or [each for each in known if _same_well(name, each.name, each.other_names)]
    return close[0].name if len(close) == 1 else ""


def _same_well(name: str, logs_name: str, other_names: Sequence[str]) -> bool:
    """A description may use a well's UWI or file name, or drop all its punctuation."""
    keys = [well_key(each) for each in (logs_name, *other_names)]
    return well_key(name) in keys or well_key(name) in (key.replace("-", "") for key in keys)


def _as_words(name: str) -> str:
    return r"(?<![^\W_])" + r"[\W_]*".join(re.findall(r"[^\W_]+", fold(name))) + r"(?![^\W_])"
