"""Small synthetic wells, and ways to drive the product."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from litho_core.cli import main
from litho_core.models.predictor import Predictor
from litho_core.models.recipes import recipe_for
from litho_core.models.stored_model import current_model
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.open_project import open_project
from litho_core.tasks.run_tasks import run_here
from litho_core.wells.curves import Curve
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepare import prepare
from litho_core.wells.settings import Preparation
from litho_core.wells.tops import Top
from litho_core.wells.well import Well

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
ROCKS = {"Sandstone": (40, 2.3, 0.18), "Shale": (110, 2.5, 0.33), "Limestone": (30, 2.68, 0.05)}
CURVES = ("GR", "RHOB", "NPHI")
TEXT_COLUMNS = dict.fromkeys(("WELL", "LITHOLOGY", "ZONE", "DOUBT"), str)


def field_table(cored=4, uncored=1, rows=160, noise=1.0, seed=0):
    """Beds of eight samples, half a metre apart from 1000 m."""
    rng, wells = np.random.default_rng(seed), []
    for number in range(cored + uncored):
        rocks = np.repeat(np.concatenate([rng.permutation(list(ROCKS)) for _ in range(rows // 24 + 1)]), 8)[:rows]
        logs = np.array([ROCKS[rock] for rock in rocks]) + noise * rng.normal(size=(rows, 3)) * (18, 0.08, 0.05)
        columns = dict(zip(("GR (gAPI)", "RHOB (g/cm3)", "NPHI (v/v)"), logs.round(4).T, strict=True))
        well = {"Well": f"W{number + 1}", "Depth (m)": 1000 + 0.5 * np.arange(rows)}
        wells.append(pd.DataFrame(well | columns | {"Lithology": rocks if number < cored else ""}))
    return pd.concat(wells, ignore_index=True)


def field_csv(**options):
    return field_table(**options).to_csv(index=False)


def well_csv(number, name=None, cored=True, **options):
    """One well of the field, under its own name or another."""
    table = field_table(cored=9, uncored=0, **options).query(f"Well == 'W{number}'")
    return table.assign(Well=name or f"W{number}", Lithology=table["Lithology"] if cored else "").to_csv(index=False)


def make_well(depth, beds=(), name="A", how=None, tops=(), **logs):
    frame = pd.DataFrame(logs, index=pd.Index(np.array(depth, float), name="depth"), dtype=float)
    curves = {curve: Curve("ohm.m" if curve == "RDEP" else "") for curve in logs}
    core = Intervals.of(beds)
    stored = Well(name, frame, curves, {"": core}, tuple(Top(*top) for top in tops))
    return prepare(stored, how or Preparation(), {label: label for label in core.classes})


def make_wells(table=None):
    wells = []
    for name, own in (field_table(uncored=0) if table is None else table).groupby("Well"):
        depth, logs = own["Depth (m)"].to_numpy(), dict(zip(CURVES, own.iloc[:, 2:5].to_numpy().T, strict=True))
        wells.append(make_well(depth, Intervals.from_samples(depth, own["Lithology"].to_numpy(object)), name, **logs))
    return wells


def las(rows, curves="GR.GAPI", well="Elm 1", unit="M", version="2.0", wrap="NO", more=""):
    listed = "\n".join(f"{curve} : " for curve in curves.split())
    name = f"WELL. WELL : {well}" if version == "1.2" else f"WELL. {well} : WELL"
    return (
        f"~Version\nVERS. {version} :\nWRAP. {wrap} :\n~Well\nSTRT.{unit} 0 :\nNULL. -999.25 :\n{name}\n{more}\n"
        f"~Curve\nDEPT.{unit} : Depth\n{listed}\n~A\n{rows}\n"
    )


class Litho:
    """The `litho` command, run in this process on one project."""

    def __init__(self, project, capsys):
        self.project, self.capsys, self.folder = project, capsys, project.folder.parent

    def attempt(self, *arguments):
        status = main([*map(str, arguments), "--project", str(self.project.folder)])
        return status, *self.capsys.readouterr()

    def __call__(self, *arguments):
        status, out, err = self.attempt(*arguments)
        assert status == 0, err
        return json.loads(out) if "--json" in arguments else out

    def refusal(self, *arguments):
        status, _, err = self.attempt(*arguments)
        assert status != 0
        assert not err.startswith("Unexpected"), err
        return err

    def files(self, contents):
        for name, content in contents.items():
            (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [self.folder / name for name in contents]

    def add(self, contents, *flags):
        return self("import", *self.files(contents), *flags)

    def turn_away(self, contents, *flags):
        return self.refusal("import", *self.files(contents), *flags)

    def table(self, *arguments):
        self(*arguments, "--out", out := self.folder / "out.csv")
        return pd.read_csv(out, dtype=TEXT_COLUMNS)

    def logs(self):
        return self.table("export", "logs")

    def intervals(self, *flags):
        return [tuple(row) for row in self.table("export", "intervals", *flags).to_numpy()]

    def beside(self, name):
        return Litho(type(self.project)(self.folder / name), self.capsys)

    @property
    def now(self):
        return Snapshot(open_project(self.project.folder))

    @property
    def model(self):
        return current_model(self.project)

    def predictor(self, model=None):
        predictor = Predictor(self.now, model or self.model)
        predictor.make_fits(self.now.logged)
        return predictor

    def recipe(self, model, **options):
        return recipe_for(self.now, model, **options)

    def run(self, task):
        return run_here(self.project, task)

    def bases(self, *flags):
        """What the prediction's BASIS column says in each well."""
        return {well: set(own) for well, own in self.table("predict", *flags).groupby("WELL")["BASIS"]}


def command(project, *arguments):
    return [sys.executable, "-m", "litho_core", *map(str, arguments), "--project", str(project.folder)]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def program(name):
    """A program's path. Without it a test skips, except in CI."""
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(arguments, port=None, **options):
    process = subprocess.Popen(arguments, **options)
    try:
        wait_until(lambda: port is None or listening(port) or process.poll() is not None)
        yield process
    finally:
        process.kill()
        process.wait()
