"""The command line's grammar."""

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path

from litho_core import DEFAULT_PROJECT, __version__


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _pair(text: str) -> tuple[str, str]:
    key, mark, value = text.partition("=")
    if not mark:
        raise ArgumentTypeError(f"'{text}' must have the form KEY=VALUE")
    return key, value


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="litho", description="Lithology from well logs and core. With no command, serves the dashboard."
    )
    folder = os.environ.get("LITHOSCOPE_PROJECT", DEFAULT_PROJECT)
    top.add_argument("--version", action="version", version=f"Lithoscope {__version__}")
    top.add_argument("--project", metavar="DIR", default=folder, help="the project folder (default: %(default)s)")
    top.add_argument("--port", type=int, default=8501)
    top.add_argument("--no-browser", action="store_true")
    top.add_argument("--allow-host", metavar="NAME", action="append", default=[], help="a reverse proxy's public name")
    top.set_defaults(run="serve", needs_project=False)
    commands = top.add_subparsers(metavar="COMMAND")

    def command(name: str, run: str, summary: str, *shared: str, needs_project: bool = True) -> ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary)
        own.set_defaults(run=run, needs_project=needs_project)
        own.add_argument("--project", metavar="DIR", default=SUPPRESS)
        if "out" in shared:
            own.add_argument("--out", type=Path, required=True)
        if "unit" in shared:
            own.add_argument("--depth-unit", choices=["m", "ft"], default="m")
        if "json" in shared:
            own.add_argument("--json", action="store_true")
        if "answers" in shared:
            own.add_argument("--answer", metavar="KEY[@FILE]=VALUE", type=_pair, action="append", default=[])
        if "run" in shared:
            own.add_argument("--scheduler", metavar="ADDRESS", help="run the fits on this Dask cluster")
        if "recipe" in shared:
            own.add_argument("--curves", type=_names, default=[], help="inputs, separated by commas")
            own.add_argument("--imbalance", choices=["none", "weights", "smote", "smoteenn"], default="none")
            own.add_argument(
                "--preset", choices=["mahu", "hongche"], help="a paper's optimum, for models that have one"
            )
            own.add_argument("--context", action="store_true", help="also read the logs above and below each sample")
            own.add_argument("--seed", type=int, default=0)
        if "blind" in shared:
            own.add_argument("--blind", metavar="WELL", action="append", default=[], help="hold out just these wells")
        return own

    own = command(
        "import", "import_files", "Import logs, core, tops, surveys and legends.", "answers", needs_project=False
    )
    own.add_argument("files", metavar="FILE", type=Path, nargs="+")
    own.add_argument("--label", metavar="COLUMN", help="the column or curve that holds the labels")
    own.add_argument("--depth-unit", choices=["m", "ft"], help="settles a missing or conflicting depth unit")
    own.add_argument("--well", metavar="NAME", help="the well, for a file that names none")
    own.add_argument("--set", metavar="NAME", help="the label set to import into")
    own.add_argument("--source", choices=["core", "cuttings", "interpretation"])
    own = command("demo", "demo", "Fill an empty project with a synthetic field.", needs_project=False)
    own.add_argument("field", nargs="?", choices=["basin", "volcanic"], default="basin")
    command("wells", "wells", "List the wells.", "json")
    own = command("delete", "delete", "Delete a well.")
    own.add_argument("well")
    own.add_argument("--yes", action="store_true", help="confirm")
    own = command("export", "export", "Write what the project holds as CSV.", "out", "unit")
    own.add_argument("what", choices=["logs", "intervals"])
    own.add_argument("--set", metavar="NAME", default="", help="a label set as it was imported")
    own = command("labels", "labels", "List the label sets, or make one active.", "answers")
    own.add_argument("name", nargs="?")
    own.add_argument("--by-keyword", action="store_true", help="group free text into classes by the built-in keywords")
    own = command("recode", "recode", "Give a discrete curve new codes in one well; with none, drop it there.")
    own.add_argument("well")
    own.add_argument("curve")
    own.add_argument("codes", metavar="OLD=NEW", type=_pair, nargs="*")
    command("undo", "undo", "Undo the last change to the settings.")
    own = command("stats", "stats", "Curve statistics, or each class's response.", "json")
    own.add_argument("--by-class", action="store_true")

    own = command("compare", "compare", "Score models on held-out wells.", "json", "run", "recipe", "blind")
    own.add_argument("--models", type=_names, default="logistic,lda,knn,tree,forest,xgboost")
    own.add_argument("--validation", choices=["wells", "mahu", "hongche"], default="wells")
    own = command("tune", "tune", "Search a model's parameters.", "json", "run", "recipe", "blind")
    own.add_argument("model")
    own.add_argument("--optimizer", choices=["tpe", "hba", "random"], default="tpe")
    own.add_argument("--trials", type=int, default=40)
    own.add_argument("--minutes", type=float, default=0, help="search for this long instead")
    own.add_argument("--metric", choices=["accuracy", "macro_f1", "weighted_f1", "auc"], default="accuracy")
    own.add_argument("--range", metavar="NAME=LOW:HIGH", type=_pair, action="append", default=[])
    own.add_argument("--resume", action="store_true", help="continue the last search of this model by this optimizer")
    own = command("importance", "importance", "Rank the curves on held-out wells.", "json", "run", "recipe")
    own.add_argument("model", nargs="?", default="xgboost")
    own.add_argument("--eliminate", action="store_true", help="drop the least important, refit, and repeat")
    own = command("workflow", "workflow", "Run a paper's whole procedure, and write an HTML report.", "out", "run")
    own.add_argument("paper", choices=["mahu", "hongche"])
    own.add_argument("--full", action="store_true", help="the paper's full budget of trials")
    own = command("train", "train", "Train on every labelled well, and make that the current model.", "run", "recipe")
    own.add_argument("model", nargs="?", default="auto")
    own.add_argument("--tuned", action="store_true", help="with the parameters of this model's last search")
    own = command("predict", "predict", "Predict with the current model.", "out", "unit", "run")
    own.add_argument("--well", metavar="NAME", action="append", default=[])
    own.add_argument("--beds", action="store_true", help="a row for each bed, not each sample")
    own.add_argument("--final", action="store_true", help="use the final fit even in wells that trained it")
    own.add_argument("--min-bed", type=float, metavar="THICKNESS", help="in the depth unit")
    own.add_argument("--rare-classes", type=float, metavar="POWER", help="0 for accuracy, up to 1 for rare classes")
    own.add_argument("--costs", action="store_true", help="use the imported cost matrix")
    own = command("reservoir", "reservoir", "Net thickness of some classes, in metres.", "json")
    own.add_argument("classes", metavar="CLASS", nargs="+")
    own = command("rebuild", "rebuild", "Rebuild a curve from the others.", "json", "run")
    own.add_argument("curve")
    own = command("electrofacies", "electrofacies", "Cluster the logs into the label set Electrofacies.")
    own.add_argument("count", type=int, choices=range(2, 21), metavar="COUNT")
    command("save-model", "save_model", "Write the current model as one file.", "out")
    own = command("open-model", "open_model", "Make a model file the current model.", needs_project=False)
    own.add_argument("file", type=Path)
    command("adapt", "adapt", "Adapt the current model with this project's core, and compare.", "run")
    command("backup", "backup", "Write the project as a zip.", "out")
    return top
