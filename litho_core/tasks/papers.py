"""Each paper's whole procedure, run on the project and written up as one HTML report."""

from dataclasses import dataclass, replace

from litho_core.learn.classifiers.algorithms import ALGORITHMS, HONGCHE_SPACE, MAHU_SPACE, Span
from litho_core.learn.search.trials import Search
from litho_core.project import Project
from litho_core.project.results import Result, Shelf
from litho_core.tasks import comparing, training, tuning
from litho_core.tasks.data import Data, Progress, part_of, quietly
from litho_core.tasks.leaderboard import standings


@dataclass(frozen=True)
class Paper:
    """`trials` is the default budget for each tuned model, and the paper's own."""

    title: str
    summary: str
    tuned: dict[str, dict[str, Span]]
    untuned: tuple[str, ...]
    optimizer: str
    trials: tuple[int, int]
    imbalance: str = "none"
    eliminates: bool = False


PAPERS = {
    "mahu": Paper(
        "Mahu workflow",
        "Seven models in three families, Bayesian tuning of the five with parameters, ROC and confusion, "
        "then importance and backward elimination of curves.",
        {"xgboost": MAHU_SPACE} | {name: ALGORITHMS[name].space for name in ("forest", "knn", "svm", "tree")},
        ("logistic", "lda"),
        "tpe",
        (12, 200),
        eliminates=True,
    ),
    "hongche": Paper(
        "Hongche workflow",
        "SMOTEENN, XGBoost tuned by the honey badger algorithm, six rival models, and blind wells beside core.",
        {"xgboost": HONGCHE_SPACE},
        ("xgboost", "gbdt", "adaboost", "knn", "svm", "cnn"),
        "hba",
        (24, 500),
        imbalance="smoteenn",
    ),
}
REPORTS = Shelf("report", str)


def run_workflow(data: Data, paper: str, full: bool = False, progress: Progress = quietly) -> Result[str]:
    """The searches use the paper's protocol on some of the wells; every model's blind score is from the others."""
    from litho_core.tasks.report import headline, write_report

    plan, held = PAPERS[paper], tuning.unseen_fold(data)
    recipes = {name: replace(data.recipe(name), imbalance=plan.imbalance) for name in (*plan.tuned, *plan.untuned)}
    searches = []
    for number, (name, space) in enumerate(plan.tuned.items()):
        share = part_of(progress, 0.6 * number / len(plan.tuned), 0.6 * (number + 1) / len(plan.tuned))
        search = Search(recipes[name], space, plan.optimizer, validation=paper)
        searches.append(tuning.tune(data, search, plan.trials[full], held=held, progress=share))
    models = [training.stored_model(data.project, each.body.model) for each in searches]
    comparing.score_as_published(data, models, paper, part_of(progress, 0.6, 0.72))
    untuned = [recipes[name] for name in plan.untuned if ALGORITHMS[name].installed]
    models += comparing.compare(data, untuned, paper, held, part_of(progress, 0.72, 0.85))
    steps = comparing.eliminate(
        data, models[0].key, len(data.inputs) if plan.eliminates else 1, part_of(progress, 0.85, 0.97)
    )
    progress(0.97, "Writing the report")
    missing = [ALGORITHMS[name].title for name in plan.untuned if not ALGORITHMS[name].installed]
    rows = standings(data, [each.key for each in models])
    page = write_report(data, paper, plan.title, rows, searches, held, steps, missing)
    summary = headline(paper, rows[0])
    return REPORTS.put(data.project, paper, plan.title, data.fingerprint, summary, page.encode(), ".html")


def read_report(project: Project, report: Result[str]) -> bytes:
    return project.path(report.file or "").read_bytes()
