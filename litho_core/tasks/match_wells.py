"""Find the well that a file is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from litho_core.formats.findings import Findings
from litho_core.project.snapshot import Snapshot
from litho_core.wells.names import fold, tidy, well_key
from litho_core.wells.problems import Dialogue
from litho_core.wells.sources import depth_span
from litho_core.wells.well import Well

_LIKENESS_OF_A_SLIP = 0.75  # one letter in four may be mistyped


@dataclass(frozen=True)
class Known:
    """A well of the project or of this import. `arriving` is the top and base of any logs that this import brings."""

    name: str
    uwi: str = ""
    other_names: tuple[str, ...] = ()
    has_logs: bool = False
    has_tops: bool = False
    arriving: tuple[float, float] | None = None

    def joined_by(self, well: Well) -> "Known":
        known = replace(self, uwi=self.uwi or well.uwi, other_names=(*self.other_names, *well.other_names))
        return replace(known, has_logs=True, arriving=depth_span(well)) if len(well.logs) else known


def match_wells(snapshot: Snapshot, tables: Sequence[Findings], dialogue: Dialogue) -> None:
    """Give each well in the tables the name to store it under: that of a known well, or a new one."""
    known = {
        name: Known(name, entry.uwi, entry.other_names, entry.rows > 0, bool(entry.tops))
        for name, entry in snapshot.entries.items()
    }
    places = [(found, index) for found in tables for index in range(len(found.wells))]
    is_one_well = len({well_key(found.wells[index].name) for found, index in places}) == 1
    if is_one_well and "well" in dialogue.answers:
        for found in tables:  # the user's name for the only well outranks the files'
            found.named = False
    # Logs come first, so that core can look for them.
    places.sort(key=lambda place: (place[0].wells[place[1]].logs.empty, place[0].by_bed))
    for found, index in places:
        well = found.wells[index]
        name = _name_for(well, found, list(known.values()), dialogue)
        found.wells[index] = replace(well, name=name)
        known[name] = known.get(name, Known(name)).joined_by(well)


def _name_for(well: Well, found: Findings, known: Sequence[Known], dialogue: Dialogue) -> str:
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
    """It goes by its file's name. Core descriptions are learnt from, so nothing less will do for those."""
    in_file_name = [each for each in logged if re.search(_as_words(each.name), fold(well.name))]
    likely = in_file_name or [each for each in logged if each.arriving]
    if len(likely) == 1 and (in_file_name or _goes_with(likely[0], well)):
        dialogue.note(found.source, f"The file names no well, and is taken to describe {likely[0].name}.")
        return likely[0].name
    text = "The file names no well. Which well does it describe? The file's own name keeps it apart, for logs to come."
    options = dict.fromkeys(each.name for each in (*likely, *logged))
    return dialogue.ask("well", found.source, text, [*options, well.name])


def _goes_with(logged: Known, nameless: Well) -> bool:
    """Of the only well whose logs come in the same import. Tops and surveys may lie wholly above the logs."""
    if nameless.label_sets or not logged.arriving:
        return False
    top, base = logged.arriving
    return not nameless.plugs or any(top <= plug.depth <= base for plug in nameless.plugs)


def _name_for_a_stranger(well: Well, found: Findings, logged: Sequence[Known], dialogue: Dialogue) -> str:
    """Core is worth a question while any logged well is missing from its file. Other tables may list a whole field."""
    named_here = {well_key(each.name) for each in found.wells}
    unclaimed = [each for each in logged if named_here.isdisjoint(map(well_key, (each.name, *each.other_names)))]
    misspelt = [each for each in logged if _could_be_misspelt(well.name, each.name)]
    if not well.label_sets:
        lacking = [each for each in unclaimed if not (well.tops and each.has_tops)]
        strangers = len(found.wells) - (len(logged) - len(unclaimed))
        misspelt = [each for each in misspelt if each in unclaimed]
        unclaimed = lacking if strangers <= len(lacking) else []
    key = f"well:{well.name}"
    if not misspelt and not unclaimed and not dialogue.given(key, found.source):
        return well.name
    text = f"No logs are named {well.name}. Which well is it? Its own name keeps it apart, for logs to come."
    options = dict.fromkeys(each.name for each in (*misspelt, *unclaimed, *logged))
    return dialogue.ask(key, found.source, text, [well.name, *options])


def _could_be_misspelt(written: str, name: str) -> bool:
    """Wells with other numbers, or with a sidetrack's letter after the same ones, are other wells."""
    first, second = well_key(written), well_key(name)
    if re.findall(r"\d.*", first) != re.findall(r"\d.*", second):
        return False
    return SequenceMatcher(None, first, second).ratio() >= _LIKENESS_OF_A_SLIP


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
