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
    """A well of the project or of this import. `arriving` is whether this import brings logs for it."""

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
    match = _spelled_as_known(well.name, known)
    if not match and well.uwi:
        match = _spelled_as_known(well.uwi, known)
    if match:
        return match
    logged = [each for each in known if each.has_logs]
    if logged and not found.named:
        return _name_for_a_nameless_file(well, found, logged, dialogue)
    if told and len(found.wells) == 1:
        return _spelled_as_known(told, known) or told
    return _name_for_a_stranger(well, found, logged, dialogue)


def _name_for_a_nameless_file(well: Well, found: Findings, logged: Sequence[Known], dialogue: Dialogue) -> str:
    in_file_name = [each for each in logged if re.search(_as_words(each.name), fold(well.name))]
    arriving = [each for each in logged if each.arriving]
    likely = in_file_name or arriving or logged
    if len(likely) == 1:
        dialogue.note(found.source, f"The file names no well, and is taken to describe {likely[0].name}.")
        return likely[0].name
    text = "The file names no well. Which well does it describe?"
    return dialogue.ask("well", found.source, text, [*(each.name for each in logged), well.name])


def _name_for_a_stranger(well: Well, found: Findings, logged: Sequence[Known], dialogue: Dialogue) -> str:
    undescribed = [each.name for each in logged if not each.described]
    key = f"well:{well.name}"
    if not undescribed and not dialogue.given(key, found.source):
        return well.name
    text = f"No logs are named {well.name}. Which well is it? Its own name keeps it apart, for logs to come."
    options = [well.name, *undescribed, *(each.name for each in logged if each.described)]
    return dialogue.ask(key, found.source, text, options)


def _name_for_logs(well: Well, found: Findings, known: Sequence[Known], dialogue: Dialogue) -> str:
    """Logs join logs only by name. Wells that share a name and differ in UWI are different wells."""
    namesake = _namesake(well.name, known)
    if not namesake:
        awaited = [each for each in known if not each.has_logs and _awaits(each, well)]
        return awaited[0].name if len(awaited) == 1 else well.name
    if _could_be_one_uwi(namesake.uwi, well.uwi):
        return namesake.name
    with_uwi = f"{well.name} ({well.uwi})"
    namesake = _namesake(with_uwi, known)
    if not namesake:
        dialogue.note(found.source, f"Another well is also named {well.name}, so this one is {with_uwi}.")
        return with_uwi
    return namesake.name


def _awaits(described: Known, logs: Well) -> bool:
    """Whether logs go by the name or the UWI of a well that so far has only a description."""
    return any(_same_well(name, logs.name, logs.other_names) for name in (described.name, described.uwi) if name)


def _namesake(name: str, known: Sequence[Known]) -> Known | None:
    key = well_key(name)
    return next((each for each in known if well_key(each.name) == key), None)


def _could_be_one_uwi(first: str, second: str) -> bool:
    """One may be missing, or lack the other's last digits."""
    shorter, longer = sorted((re.sub(r"\W", "", fold(uwi)) for uwi in (first, second)), key=len)
    return longer.startswith(shorter)


def _spelled_as_known(name: str, known: Sequence[Known]) -> str:
    exact = [each for each in known if well_key(each.name) == well_key(name)]
    close = exact or [each for each in known if _same_well(name, each.name, each.other_names)]
    return close[0].name if len(close) == 1 else ""


def _same_well(name: str, logs_name: str, other_names: Sequence[str]) -> bool:
    """A description may use a well's UWI or file name, or drop all its punctuation."""
    keys = [well_key(each) for each in (logs_name, *other_names)]
    return well_key(name) in keys or well_key(name) in (key.replace("-", "") for key in keys)


def _as_words(name: str) -> str:
    """A pattern for the name's words in order, with any punctuation between them and no letter on either side."""
    words = re.findall(r"[^\W_]+", fold(name))
    return r"(?<![^\W_])" + r"[\W_]*".join(words) + r"(?![^\W_])"
