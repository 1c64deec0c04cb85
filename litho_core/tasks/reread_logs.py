"""Make a well's logs again from the files kept at import. The stored digests prove when they are just as they were."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from itertools import islice, product

import pandas as pd

from litho_core.formats.files import read_file
from litho_core.project import Project, aliases, originals
from litho_core.project.stored_well import StoredWell, digest_of_readings
from litho_core.wells.curves import SYNTHETIC
from litho_core.wells.merge import merge
from litho_core.wells.names import well_key
from litho_core.wells.problems import Dialogue, Refusal
from litho_core.wells.well import Well

_MOST_READINGS_OF_A_FILE = 8
_MOST_COMBINATIONS = 64

Run = list[Well]  # one well of one file, once for each way that the file's questions could have been answered


class Rereader:
    """The answers that were given at import are not kept, so each is tried."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def logs_of(self, stored: StoredWell) -> Well | None:
        """The well with every imported curve exactly as it was, or else nothing. Rebuilt curves are not in any file."""
        entry = stored.entry
        wanted = {name: curve for name, curve in entry.curves.items() if curve.left_out != SYNTHETIC}
        for candidate in self._candidates(stored):
            if digest_of_readings(candidate.depth) != entry.digests["depth"]:
                continue
            by_digest = {digest_of_readings(candidate.readings(name)): candidate.logs[name] for name in candidate.logs}
            digests = {name: entry.digests[f"curve {name}"] for name in wanted}
            if all(digest in by_digest for digest in digests.values()):
                logs = pd.DataFrame({name: by_digest[digest] for name, digest in digests.items()})
                return replace(stored.without_logs(), logs=logs, curves=wanted)
        return None

    def _candidates(self, stored: StoredWell) -> Iterator[Well]:
        """Each run alone, since a well may have been renamed on import; then the runs of its name, merged."""
        yield from (well for run in self._runs for well in run if len(well.logs) == stored.entry.rows)
        names = {well_key(name) for name in (stored.entry.name, *stored.entry.other_names)}
        own = [run for run in self._runs if names & {well_key(name) for name in (run[0].name, *run[0].other_names)}]
        for oldest in range(len(own) - 1):  # the well may have been deleted since the earliest
            for parts in islice(product(*own[oldest:]), _MOST_COMBINATIONS):
                for answer in "first", "last":
                    yield _merged(parts, Dialogue({"conflict": answer, "overlap": answer}))

    @cached_property
    def _runs(self) -> list[Run]:
        """Oldest first."""
        own_aliases = aliases.own_aliases(self.project)
        runs: list[Run] = []
        for path in originals.kept(self.project):
            readings = _readings_of(originals.name_as_imported(path), path.read_bytes(), own_aliases)
            runs += [list(run) for run in zip(*readings, strict=False)]
        return runs


def _readings_of(name: str, content: bytes, own_aliases: dict[str, str]) -> list[list[Well]]:
    """The file's wells that have logs, under each set of answers about units."""

    def read(answers: Mapping[str, str]) -> tuple[list[Well], Dialogue]:
        dialogue = Dialogue(answers)
        found = []
        with suppress(Refusal):  # a file of another kind, or one that needed its label named
            found = read_file(name, content, dialogue, own_aliases)
        return [well for each in found for well in each.wells if len(well.logs)], dialogue

    wells, dialogue = read({})
    options = {question.key: question.options for question in dialogue.questions if "unit" in question.key}
    if not wells or not options:
        return [wells]
    combinations = islice(product(*options.values()), _MOST_READINGS_OF_A_FILE)
    return [read(dict(zip(options, answers, strict=True)))[0] for answers in combinations]


def _merged(parts: tuple[Well, ...], dialogue: Dialogue) -> Well:
    logs_only = [replace(part, label_sets={}, tops=()) for part in parts]
    return reduce(lambda known, new: merge(known, new, "", dialogue, set()), logs_only)
