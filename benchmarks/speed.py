"""The command line beside plain scripts, whole process against whole process."""

import json
from dataclasses import astuple
from pathlib import Path

from benchmarks.measure import DATA, FIELDS, Bench, litho, peer, report
from litho_core.learn.classifiers.algorithms import ALGORITHMS
from litho_core.project import Project
from litho_core.project.database import DATA as SAMPLES
from litho_core.project.snapshot import Snapshot

MAHU = ("logistic", "lda", "knn", "svm", "tree", "forest", "xgboost")


def _curves(project: Path) -> str:
    return ",".join(Snapshot(Project(project)).inputs)


def importing(bench: Bench) -> None:
    pairs = [
        (litho(bench.fresh(), "import", *FIELDS["force"]), peer("read_with_lasio", DATA / "force2020"))
        for _ in range(5)
    ]
    report("Import and store 20 FORCE wells, median of 5", *sorted(pairs, key=lambda p: p[1].seconds / p[0].seconds)[2])


def comparing(bench: Bench) -> None:
    project = bench.project("force")
    ours, repeat = (litho(project, "compare", "--models", ",".join(MAHU), "--json") for _ in range(2))
    settings = {name: ALGORITHMS[name].defaults for name in MAHU} | {"cap": ALGORITHMS["svm"].most_samples}
    theirs = peer("compare", bench.table(project), _curves(project), json.dumps(settings))
    report("Seven Mahu models on FORCE", ours, theirs, f"A repeat takes {repeat.seconds:.1f} s.")
    for row in json.loads(ours.output)["models"]:
        print(f"  {row['model']}: ours {row['accuracy']:.3f}, peer {json.loads(theirs.output)[row['model']]:.3f}")


def tuning(bench: Bench) -> None:
    """The peer is stopped at four times our time or five minutes, whichever is longer, and then says how far it got."""
    for field in FIELDS:
        project = bench.project(field)
        ours = litho(project, "tune", "xgboost", "--trials", 60, "--json")
        found, space = (
            json.loads(ours.output),
            {name: astuple(span) for name, span in ALGORITHMS["xgboost"].space.items()},
        )
        settings = {"blind": found["blind_wells"], "space": space, "trials": 60, "patience": max(300, 4 * ours.seconds)}
        theirs = peer("tune", bench.table(project), _curves(project), json.dumps(settings))
        other = json.loads(theirs.output)
        scores = f"Blind score: ours {found['blind_score']:.3f}, peer {other['blind_score']:.3f}"
        scores += f" after {other['trials']} trials."
        report(f"Tune XGBoost on {field}, 60 trials", ours, theirs, scores)


def predicting(bench: Bench) -> None:
    source, model, plain = bench.project("force"), bench.folder / "model.litho", bench.folder / "plain.ubj"
    litho(source, "train", "xgboost")
    litho(source, "save-model", "--out", model)
    peer("train", bench.table(source), _curves(source), json.dumps(ALGORITHMS["xgboost"].defaults), plain)
    for count in 20, 200:
        litho(project := bench.fresh(), "import", bench.copies(count))
        litho(project, "open-model", model)
        ours = litho(project, "predict", "--out", bench.folder / "ours.csv")
        theirs = peer("predict", project / SAMPLES, _curves(source), plain, bench.folder / "theirs.csv")
        report(f"Predict with XGBoost and write CSV, {count} wells", ours, theirs)


def scaling(bench: Bench) -> None:
    for count in 20, 200:
        project, out = bench.fresh(), bench.folder / "out.csv"
        for command in (
            ("import", bench.copies(count)),
            ("train",),
            ("predict", "--out", out),
            ("predict", "--final", "--out", out),
        ):
            print(
                f"{count} wells, litho {' '.join(str(word) for word in command if isinstance(word, str))}: "
                f"{litho(project, *command)}",
                flush=True,
            )
