"""The project's wells, label sets and legends."""

import csv
import hashlib
import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import PurePath

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from litho_core.project.database import ORIGINALS, Project
from litho_core.project.files import atomically
from litho_core.wells.curves import ROLES, Curve, curve_name
from litho_core.wells.intervals import Intervals, Row
from litho_core.wells.names import file_name, label_key, well_key
from litho_core.wells.problems import Refusal
from litho_core.wells.well import LabelSet, Station, Top, Well, no_logs

_DEPTH = "DEPTH_M"


@dataclass(frozen=True)
class Entry:
    """What is known of a well without reading its samples. `digests` has a hash of each part of its data."""

    name: str
    digests: dict[str, str]
    rows: int
    top: float
    base: float
    curves: dict[str, Curve]
    coverage: dict[str, float]
    label_sets: tuple[str, ...]
    tops: tuple[Top, ...]
    survey: tuple[Station, ...]
    uwi: str
    other_names: tuple[str, ...]


def entries(project: Project) -> list[Entry]:
    return [msgspec.json.decode(row[0], type=Entry) for row in project.query("SELECT entry FROM wells ORDER BY name")]


def find(project: Project, name: str) -> str:
    """A well's stored name, from any spelling of it."""
    known = [row[0] for row in project.query("SELECT name FROM wells ORDER BY name")]
    found = [each for each in known if well_key(each) == well_key(name)]
    found = found or [entry.name for entry in entries(project) if well_key(name) in map(well_key, entry.other_names)]
    if len(found) != 1:
        raise Refusal(f"There is no well named {name}. The project has: {', '.join(known[:12]) or 'none'}.")
    return str(found[0])


def load(project: Project, name: str, *, logs: bool = True, legend: bool = True) -> Well:
    rows = project.query("SELECT file, entry, labels FROM wells WHERE name = ?", name)
    if not rows:
        raise Refusal(f"There is no well named {name}.")
    file, entry = rows[0][0], msgspec.json.decode(rows[0][1], type=Entry)
    label_sets = {}
    for label_set, beds in msgspec.json.decode(rows[0][2], type=dict[str, list[Row]]).items():
        names = legend_of(project, label_set) if legend else {}
        label_sets[label_set] = Intervals.of(beds).renamed(lambda code: names.get(label_key(code), code))  # noqa: B023
    samples = _read_samples(project, file, name) if file and logs else no_logs()
    return Well(name, samples, entry.curves, label_sets, entry.tops, entry.survey, entry.uwi, entry.other_names)


def _read_samples(project: Project, file: str, well: str) -> pd.DataFrame:
    try:
        with pq.ParquetFile(project.path(file), page_checksum_verification=True) as parquet:
            table = parquet.read(use_threads=False)
        columns = {name: table[name].to_numpy() for name in table.column_names}
        depth = pd.Index(columns.pop(_DEPTH), name="depth")
    except (OSError, pa.ArrowException, KeyError, UnicodeError) as error:
        raise Refusal(
            f"The stored logs of {well} are damaged or missing. Delete the well and import it again."
        ) from error
    return pd.DataFrame(columns, index=depth, copy=False)


def _digests(well: Well) -> dict[str, str]:
    parts = {f"curve {name}": np.nan_to_num(well.readings(name), nan=-999.25).tobytes() for name in well.logs}
    parts |= {f"labels {name}": msgspec.json.encode(list(beds)) for name, beds in well.label_sets.items()}
    parts |= {
        "depth": well.depth.tobytes(),
        "tops": msgspec.json.encode(well.tops),
        "survey": msgspec.json.encode(well.survey),
    }
    return {name: hashlib.sha256(content).hexdigest()[:16] for name, content in parts.items()}


def save(project: Project, wells: Sequence[Well]) -> list[str]:
    """Store wells whole, and return the names of those that changed."""
    known = {entry.name: entry.digests for entry in entries(project)}

    def row(well: Well) -> tuple[str, str | None, bytes, bytes] | None:
        if (digests := _digests(well)) == known.get(well.name):
            return None
        columns = {_DEPTH: well.depth} | {name: well.readings(name) for name in well.logs}
        file, top, base = None, 0.0, 0.0
        if len(well.logs):
            pq.write_table(pa.table(columns), buffer := io.BytesIO(), use_dictionary=False, write_page_checksum=True)
            file, top, base = (
                project.add_file(buffer.getvalue(), ".parquet"),
                float(well.depth[0]),
                float(well.depth[-1]),
            )
        coverage = {name: float(np.isfinite(columns[name]).mean()) for name in well.curves}
        entry = Entry(
            well.name, digests, len(well.logs), top, base, well.curves, coverage,
            tuple(well.label_sets), well.tops, well.survey, well.uwi, well.other_names,
        )  # fmt: skip
        labels = {name: list(beds) for name, beds in well.label_sets.items()}
        return well.name, file, msgspec.json.encode(entry), msgspec.json.encode(labels)

    with project.transaction(), ThreadPoolExecutor(4) as pool:
        changed = [each for each in pool.map(row, wells) if each]
        for each in changed:
            project.execute("INSERT OR REPLACE INTO wells VALUES (?, ?, ?, ?)", *each)
        if changed:
            project.touch()
    return [each[0] for each in changed]


def delete(project: Project, name: str) -> None:
    with project.transaction():
        project.execute("DELETE FROM wells WHERE name = ?", name)
        project.touch()
    project.sweep()


def label_sets(project: Project) -> list[LabelSet]:
    """The sets that some well has, oldest first."""
    in_use = {name for entry in entries(project) for name in entry.label_sets}
    return [each for each in project.fact("label sets", list[LabelSet], []) if each.name in in_use]


def add_label_sets(project: Project, added: Sequence[LabelSet]) -> None:
    with project.transaction():
        known = {each.name: each for each in project.fact("label sets", list[LabelSet], [])}
        project.set_fact("label sets", list((known | {s.name: s for s in added if s.name not in known}).values()))


def replace_label_set(project: Project, label_set: LabelSet, beds: dict[str, Intervals]) -> None:
    """Give the set these intervals and no others."""
    with project.transaction():
        add_label_sets(project, [label_set])
        for well in stored_wells(
            project, [e.name for e in entries(project) if label_set.name in e.label_sets or e.name in beds]
        ):
            sets = well.label_sets | {label_set.name: beds.get(well.name, Intervals())}
            save(project, [replace(well, label_sets={name: each for name, each in sets.items() if len(each)})])


def stored_wells(project: Project, names: Sequence[str]) -> Iterator[Well]:
    """Wells just as they are stored, ready to be changed and saved."""
    return (load(project, name, legend=False) for name in names)


def legend_of(project: Project, label_set: str) -> dict[str, str]:
    return project.fact(f"legend of {label_set}", dict[str, str], {})


def add_legend(project: Project, label_set: str, names: dict[str, str]) -> None:
    with project.transaction():
        if (known := legend_of(project, label_set)) != known | names:
            project.set_fact(f"legend of {label_set}", known | names)
            project.touch()


def keep_original(project: Project, name: str, content: bytes) -> None:
    stem, suffix = file_name(PurePath(name).stem), file_name(PurePath(name).suffix)[:8]
    path = project.folder / ORIGINALS / f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
    if not path.exists():
        with atomically(path) as file:
            file.write(content)


def own_aliases(project: Project) -> dict[str, str]:
    """The user's additions to the alias table: rows of mnemonic and curve in the project's aliases.csv."""
    path = project.folder / "aliases.csv"
    text = path.read_text(encoding="utf-8-sig", errors="replace").replace(";", ",") if path.exists() else ""
    rows = [[curve_name(cell) for cell in row] for row in csv.reader(text.splitlines()) if "".join(row).strip()]
    rows = [row for row in rows if row[1:2] != ["CURVE"]]
    for row in rows:
        if len(row) < 2 or row[1] not in ROLES:
            raise Refusal(f"aliases.csv: the row for {row[0]} must go on with one of {', '.join(ROLES)}.")
    return {row[0]: row[1] for row in rows}


def add_alias(project: Project, mnemonic: str, role: str) -> None:
    with project.transaction():
        text = io.StringIO()
        aliases = own_aliases(project) | {curve_name(mnemonic): role}
        csv.writer(text).writerows([("mnemonic", "curve"), *aliases.items()])
        with atomically(project.folder / "aliases.csv") as file:
            file.write(text.getvalue().encode())
