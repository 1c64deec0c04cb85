"""The subcommands that fit or use models."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pandas as pd

from litho_core.cli.data_commands import show
from litho_core.learn.classifiers.algorithms import algorithm_of
from litho_core.learn.parallel import on_cluster
from litho_core.learn.published import PROTOCOLS
from litho_core.learn.recipe import Recipe
from litho_core.learn.search.trials import Search
from litho_core.project import Project, catalogue, runs
from litho_core.tasks import comparing, interpreting, leaderboard, running, sharing, training, tuning
from litho_core.tasks.data import Data, Progress
from litho_core.tasks.delivering import Delivery
from litho_core.tasks.exporting import export_to
from litho_core.tasks.predicting import Predictor, cost_matrix
from litho_core.wells.curves import curve_name
from litho_core.wells.names import label_key
from litho_core.wells.problems import Refusal
from litho_core.wells.units import to_metres


@contextmanager
def _run(project: Project, args: Namespace) -> Iterator[tuple[Data, Progress]]:
    """Take a turn among the project's runs, where the dashboard can see it."""
    number = runs.add(project, "command", f"litho {args.run}", b"")
    with running.turn(project, number) as progress, on_cluster(getattr(args, "scheduler", None)):
        yield Data(project), progress


def _recipe(data: Data, model: str, args: Namespace) -> Recipe:
    params = algorithm_of(model := model.lower()).presets.get((args.preset or "").title(), {})
    return replace(
        data.recipe(model, args.curves), params=params, imbalance=args.imbalance, context=args.context, seed=args.seed
    )


def _current(data: Data) -> training.Stored:
    model = training.current_model(data.project)
    if training.is_out_of_date(model, data):
        print(f"{model.name} is out of date: the data has changed since it was trained.", file=sys.stderr)
    return model


def compare(project: Project, args: Namespace) -> None:
    if not args.models:
        raise Refusal("Name at least one model.")
    with _run(project, args) as (data, progress):
        recipes = [_recipe(data, model, args) for model in args.models]
        models = comparing.compare(data, recipes, args.validation, comparing.blind_fold(data, args.blind), progress)
    rows = leaderboard.standings(data, [model.key for model in models])
    notes = [note for row in rows for name in {"wells", args.validation} for note in row.evaluations[name].notes]
    notes += [PROTOCOLS[args.validation].why_higher] if args.validation in PROTOCOLS else []
    if not args.json:
        show(leaderboard.summary(rows), args)
        print(*dict.fromkeys(notes), *([leaderboard.verdict(*rows[:2])] if rows[1:] else []), sep="\n")
        return
    lines = [
        {"model": row.model.body.recipe.model, **asked.test.values}
        | {"blind_accuracy": row.blind.test.values["accuracy"], "blind_macro_f1": row.blind.test.values["macro_f1"]}
        | {"accuracy_by_well": row.blind.test.by_group, "validation": asked.validation and asked.validation.values}
        | {
            "held_out": asked.held_out,
            "thinned_to": row.blind.thinned_to,
            "class_counts": asked.counts,
            "notes": asked.notes,
        }
        | {"classes": asked.test.classes, "confusion": asked.test.confusion}
        | {"by_class": json.loads(leaderboard.class_report(asked.test).to_json(orient="records"))}
        for row in rows
        for asked in [row.evaluations[args.validation]]
    ]
    print(json.dumps({"baseline": rows[0].blind.baseline, "models": lines, "notes": list(dict.fromkeys(notes))}))


def _last_search(data: Data, model: str, optimizer: str = "") -> tuning.Result[tuning.Tuning]:
    for each in reversed(tuning.TUNINGS.all(data.project)):
        search = each.body.search
        if search.recipe.model == model.lower() and optimizer in ("", search.optimizer) and search.best:
            return each
    raise Refusal(f"There is no earlier search of {model}. Run litho tune {model} first.")


def tune(project: Project, args: Namespace) -> None:
    space = dict(algorithm_of(args.model.lower()).space)
    for name, ends in args.range:
        try:
            low, high = map(type(space[name].low), ends.split(":"))
        except (KeyError, ValueError) as error:
            raise Refusal(f"--range takes NAME=LOW:HIGH, for one of: {', '.join(space)}.") from error
        space[name] = replace(space[name], low=low, high=high)
    with _run(project, args) as (data, progress):
        if args.resume:
            result = tuning.resume(
                data, _last_search(data, args.model, args.optimizer).key, args.trials, args.minutes, progress
            )
        else:
            search = Search(_recipe(data, args.model, args), space, args.optimizer, args.metric)
            result = tuning.tune(
                data, search, args.trials, args.minutes, comparing.blind_fold(data, args.blind), progress
            )
    found, best = result.body, result.body.search.best
    summary = {
        "best_params": best and best.params,
        "best_score": best and best.score,
        "blind_score": found.blind_score,
        "untuned_blind_score": found.untuned_score,
        "blind_wells": list(found.held.held),
    }
    history = {"history": [trial.score for trial in found.search.trials]}
    print(
        json.dumps(summary | history) if args.json else "\n".join(f"{key}: {value}" for key, value in summary.items())
    )


def importance(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, progress):
        model = training.register(data, _recipe(data, args.model, args))
        steps = comparing.eliminate(data, model.key, len(model.body.recipe.curves) if args.eliminate else 1, progress)
    ranking = pd.DataFrame(steps[0].importance.items(), columns=["Curve", "Accuracy lost"])
    show(leaderboard.elimination_table(model.body.recipe.curves, steps) if args.eliminate else ranking, args)


def workflow(project: Project, args: Namespace) -> None:
    from litho_core.tasks import papers

    with export_to(project, args.out) as out, _run(project, args) as (data, progress):
        out.write(papers.read_report(project, papers.run_workflow(data, args.paper, args.full, progress)))


def train(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, progress):
        if args.tuned:
            model = training.adopt(
                data, training.stored_model(project, _last_search(data, args.model).body.model), progress
            )
        else:
            model = training.train(data, _recipe(data, args.model, args), progress)
    print(f"Trained {model.name} on {len(model.body.wells)} wells with {', '.join(model.body.recipe.curves)}.")
    if card := training.load_card(project, model.key):
        thinning = [f"Thinned to {card.thinned_to:,} evenly spaced samples."] * bool(card.thinned_to)
        print(*card.notes, *thinning, sharing.expectation(project, model), sep="\n")


def predict(project: Project, args: Namespace) -> None:
    data = Data(project)
    calling = data.settings.calling
    calling = replace(
        calling,
        min_bed=calling.min_bed if args.min_bed is None else float(to_metres(args.min_bed, args.depth_unit)),
        rare_classes=calling.rare_classes if args.rare_classes is None else args.rare_classes,
        costs=cost_matrix(data) if args.costs else calling.costs,
    )
    predictor = Predictor(Data(project, replace(data.settings, calling=calling)), _current(data), args.final)
    wells = list(dict.fromkeys(catalogue.find(project, name) for name in args.well)) or data.logged
    if not predictor.is_ready(wells):
        with _run(project, args) as (_, progress):
            predictor.get_ready(wells, progress)
    with on_cluster(args.scheduler):
        (delivery := Delivery(predictor, wells, args.depth_unit, args.beds)).save(args.out)
    print(*delivery.notes, f"Wrote {len(wells) - len(delivery.blocked)} of {len(wells)} wells to {args.out}.", sep="\n")
    if delivery.blocked:
        raise Refusal(" ".join(delivery.blocked[:5]) + " See litho recode --help.")


def reservoir(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, _):
        model = _current(data)
        known = {label_key(name): name for name in model.body.classes}
        if unknown := [name for name in args.classes if label_key(name) not in known]:
            raise Refusal(f"The model has no class {unknown[0]}. It has: {', '.join(known.values())}.")
        show(
            interpreting.net_thickness(Predictor(data, model), [known[label_key(name)] for name in args.classes]), args
        )


def rebuild(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, progress):
        errors = interpreting.rebuild_curve(data, curve_name(args.curve), progress)
    show(pd.DataFrame(errors.items(), columns=["Held-out well", "RMS error"]), args)


def electrofacies(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, progress):
        interpreting.find_electrofacies(data, list(data.inputs), args.count, progress)
    print("Export them with: litho export intervals --set Electrofacies --out FILE.csv")


def save_model(project: Project, args: Namespace) -> None:
    with export_to(project, args.out) as out, _run(project, args) as (data, _):
        out.write(sharing.model_as_file(data, _current(data)))


def open_model(project: Project, args: Namespace) -> None:
    model = sharing.open_model(project, args.file.read_bytes())
    print(f"{model.name} is now the current model.", sharing.expectation(project, model))


def adapt(project: Project, args: Namespace) -> None:
    with _run(project, args) as (data, progress):
        transfer = sharing.adapt(data, _current(data).key, progress)
    if transfer.beats_unadapted:
        training.make_current(project, transfer.adapted_model)
    show(transfer.table, args)
    print(transfer.verdict, f"The current model is the {'adapted' if transfer.beats_unadapted else 'unadapted'} one.")
