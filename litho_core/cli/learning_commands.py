"""The commands that fit models."""

import json
from argparse import Namespace

from litho_core.cli.printing import show
from litho_core.learn.recipe import Recipe
from litho_core.learn.search.trials import Search
from litho_core.models import leaderboard
from litho_core.models.evaluation import BLIND
from litho_core.models.leaderboard import Standing
from litho_core.models.recipes import recipe_for
from litho_core.models.stored_model import current_model
from litho_core.models.tuning import Budget, last_search, tuning_summary
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from litho_core.tasks.compare_models import USUAL_MODELS, CompareModels
from litho_core.tasks.export_file import export_to
from litho_core.tasks.find_electrofacies import FindElectrofacies, loss_on_clustering
from litho_core.tasks.rank_curves import RankCurves
from litho_core.tasks.rebuild_curve import RebuildCurve
from litho_core.tasks.run_tasks import run_here
from litho_core.tasks.run_workflow import RunWorkflow, read_report
from litho_core.tasks.train_model import RetrainModel, TrainModel, TrainTunedModel, training_report
from litho_core.tasks.tune_model import ContinueTuning, TuneModel, usual_space, with_ranges
from litho_core.wells.problems import Refusal


def _recipe(snapshot: Snapshot, model: str, args: Namespace) -> Recipe:
    return recipe_for(snapshot, model, args.curves, args.imbalance, args.preset, args.context, args.seed)


def compare(project: Project, args: Namespace) -> None:
    snapshot = Snapshot(project)
    names = USUAL_MODELS if args.models is None else args.models
    task = CompareModels([_recipe(snapshot, name, args) for name in names], args.validation, tuple(args.blind))
    rows = run_here(project, task, args.scheduler)
    notes = leaderboard.notes(rows, [BLIND, args.validation])
    if args.json:
        models = [_as_json(row, args.validation) for row in rows]
        print(json.dumps({"baseline": rows[0].blind.baseline, "models": models, "notes": notes}))
        return
    show(leaderboard.summary(rows))
    if len(rows) > 1:
        notes.append(leaderboard.verdict(rows[0], rows[1]))
    for note in notes:
        print(note)


def _as_json(row: Standing, validation: str) -> dict[str, object]:
    asked = row.evaluations[validation]
    return {
        "model": row.model.recipe.model,
        **asked.test.values,
        "blind_accuracy": row.accuracy,
        "blind_macro_f1": row.blind.test.values["macro_f1"],
        "accuracy_by_well": row.blind.test.by_group,
        "validation": asked.validation.values if asked.validation else None,
        "held_out": asked.held_out,
        "thinned_to": row.blind.thinned_to,
        "class_counts": asked.counts,
        "notes": asked.notes,
        "classes": asked.test.classes,
        "confusion": asked.test.confusion,
        "by_class": json.loads(leaderboard.class_report(asked.test).to_json(orient="records")),
    }


def tune(project: Project, args: Namespace) -> None:
    budget = Budget(args.trials, args.minutes)
    if args.resume:
        earlier = last_search(project, args.model, args.optimizer)
        tuning = run_here(project, ContinueTuning(earlier.key, budget), args.scheduler)
    else:
        space = with_ranges(usual_space(args.model), dict(args.range))
        search = Search(_recipe(Snapshot(project), args.model, args), space, args.optimizer, args.metric)
        tuning = run_here(project, TuneModel(search, budget, tuple(args.blind)), args.scheduler)
    summary = tuning_summary(tuning)
    if args.json:
        print(json.dumps(summary))
        return
    del summary["history"]
    for key, value in summary.items():
        print(f"{key}: {value}")


def importance(project: Project, args: Namespace) -> None:
    model = current_model(project).key if args.current else _recipe(Snapshot(project), args.model, args)
    show(run_here(project, RankCurves(model, args.eliminate), args.scheduler), args.json)


def workflow(project: Project, args: Namespace) -> None:
    with export_to(project, args.out) as out:  # a place that cannot be written is refused before the long run
        run_here(project, RunWorkflow(args.paper, args.full), args.scheduler)
        out.write(read_report(project, args.paper))


def train(project: Project, args: Namespace) -> None:
    if args.tuned:
        model = run_here(project, TrainTunedModel(args.model), args.scheduler)
    else:
        model = run_here(project, TrainModel(_recipe(Snapshot(project), args.model, args)), args.scheduler)
    print(*training_report(Snapshot(project), model), sep="\n")


def retrain(project: Project, args: Namespace) -> None:
    model = run_here(project, RetrainModel(current_model(project).key), args.scheduler)
    print(*training_report(Snapshot(project), model), sep="\n")


def rebuild(project: Project, args: Namespace) -> None:
    show(run_here(project, RebuildCurve(args.curve), args.scheduler), args.json)


def electrofacies(project: Project, args: Namespace) -> None:
    loss = loss_on_clustering(Snapshot(project))
    if loss and not args.yes:
        raise Refusal(f"{loss} Add --yes to confirm.")
    run_here(project, FindElectrofacies(args.count, tuple(args.curves)))
    print("Export them with: litho export intervals --set Electrofacies --out FILE.csv")
