"""Accuracy on blind wells."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from benchmarks.measure import DATA, SHARED, Bench, litho
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.learn.search.trials import OPTIMIZERS

WITH_GEOLOGY = ("panoma", "force", "geolink", "parana", "sergipe")
EVERY_FIELD = (*WITH_GEOLOGY, "crosswell", "weixing", "hongliu")


def auto(bench: Bench) -> None:
    print(_yardstick(bench, "run.py", *EVERY_FIELD, "--entrants", "litho"), flush=True)
    print(f"From logs alone:\n{_yardstick(bench, 'run.py', *WITH_GEOLOGY, '--entrants', 'litho', '--logs-only')}")


def trials(bench: Bench) -> None:
    print(_yardstick(bench, "trials.py", *EVERY_FIELD), flush=True)
    print(f"From logs alone:\n{_yardstick(bench, 'trials.py', *WITH_GEOLOGY, '--logs-only')}")


def flaml(bench: Bench) -> None:
    output = _yardstick(bench, "run.py", "force", "--entrants", "litho,flaml")
    ours, theirs = (json.loads(line) for line in output.splitlines() if line.startswith("{"))
    print(f"{output}{theirs['seconds_per_fold'] / ours['seconds_per_fold']:.1f}x faster than FLAML")


def rebuilding(bench: Bench) -> None:
    litho(geolink := bench.fresh(), "import", DATA / "geolink")
    litho(
        force := bench.project("force"),
        "import",
        DATA / "force2020" / "stratigraphy.csv",
        DATA / "force2020" / "wells.csv",
    )
    for name, project in ("FORCE", force), ("geolink", geolink):
        errors = [row["RMS error"] for row in json.loads(litho(project, "rebuild", "DT", "--json").output)]
        print(f"{name}: DT is off by {np.mean(errors):.1f} us/ft, as the mean of {len(errors)} held-out wells")


def _yardstick(bench: Bench, script: str, *arguments: str) -> str:
    """It drives the installed command, as a user would."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, str(SHARED / "yardstick" / script), *arguments]
    return subprocess.run(command, env=environment, cwd=bench.folder, check=True, capture_output=True, text=True).stdout


def models(bench: Bench) -> None:
    project, names = bench.project("panoma"), [name for name, entry in ALGORITHMS.items() if entry.installed]
    columns = {}
    for validation in "wells", "mahu", "hongche":
        rows = json.loads(
            litho(project, "compare", "--models", ",".join(names), "--validation", validation, "--json").output
        )
        columns[validation] = {row["model"]: row for row in rows["models"]}
    print("| Model | wells | mahu | hongche |")
    for name in names:
        cells = (f"{rows[name]['accuracy']:.3f} / {rows[name]['macro_f1']:.3f}" for rows in columns.values())
        print(f"| {ALGORITHMS[name].title} | {' | '.join(cells)} |")
    ten = ",".join(name for name in names if name != "auto")
    print(
        "The papers' models on FORCE: "
        f"{(run := litho(bench.project('force'), 'compare', '--models', ten))}\n{run.output}"
    )


def tuners(bench: Bench) -> None:
    project = bench.project("panoma")
    for optimizer, title in OPTIMIZERS.items():
        arguments = ("tune", "xgboost", "--optimizer", optimizer, "--trials", 48, "--json")
        found = [json.loads(litho(project, *arguments, "--seed", seed).output) for seed in range(5)]
        own, blind, untuned = (
            np.array([each[key] for each in found]) for key in ("best_score", "blind_score", "untuned_blind_score")
        )
        print(
            f"| {title} | "
            + " | ".join(f"{each.mean():.3f} ± {each.std(ddof=1):.3f}" for each in (own, blind, untuned))
            + " |",
            flush=True,
        )
