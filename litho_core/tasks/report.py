"""The report of a paper's workflow: one HTML file that needs nothing else to open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from typing import TypeAlias

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from litho_core import ASSETS, __version__
from litho_core.learn.folds import Fold
from litho_core.learn.published import PROTOCOLS
from litho_core.learn.scores import METRICS, ROC_GRID
from litho_core.plots import charts
from litho_core.plots.crossplots import density_matrix
from litho_core.plots.screen import on_screen
from litho_core.project.results import Result
from litho_core.tasks import describing, displays, leaderboard
from litho_core.tasks.comparing import Step
from litho_core.tasks.data import Data
from litho_core.tasks.leaderboard import Standing
from litho_core.tasks.predicting import Blocked, Predictor
from litho_core.tasks.tuning import Tuning

# A string is a paragraph, or a heading if it starts with "# ". A list stands side by side.
Part: TypeAlias = str | pd.DataFrame | go.Figure | list[go.Figure]


def write_report(
    data: Data, paper: str, title: str, rows: Sequence[Standing], searches: Sequence[Result[Tuning]], held: Fold,
    steps: Sequence[Step], missing: Sequence[str],
) -> str:  # fmt: skip
    tuned = next(row for row in rows if row.model.key == searches[0].body.model)
    parts = [*_scores(paper, rows, held, missing), *_data(data, paper, rows[0]), *_searches(searches)]
    parts += [
        *_closer_look(data, paper, [tuned, next(row for row in rows if row is not tuned)]),
        *_curves(tuned, steps),
    ]
    parts += _blind_wells(data, rows, held)
    style = (ASSETS / "report.css").read_text(encoding="utf-8")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{style}</style>'
        f"<script>{get_plotlyjs()}</script><h1>{title}: {escape(data.project.folder.name)}</h1>"
        f"{''.join(map(_html, parts))}<footer>Lithoscope {__version__}</footer></html>"
    )


def _html(part: Part) -> str:
    if isinstance(part, str):
        return f"<h2>{escape(part[2:])}</h2>" if part.startswith("# ") else f"<p>{escape(part)}</p>"
    if isinstance(part, list):
        return f'<div class="row">{"".join(map(_html, part))}</div>'
    if isinstance(part, pd.DataFrame):
        return (
            f'<div class="table">{part.to_html(index=False, float_format="{:.3f}".format, na_rep="", border=0)}</div>'
        )
    part.layout.dragmode = "zoom"
    return str(part.to_html(full_html=False, include_plotlyjs=False, validate=False, config={"displaylogo": False}))


def headline(paper: str, best: Standing) -> str:
    return (
        f"The best blind accuracy is {best.blind.test.values['accuracy']:.1%}, from {best.name}. By the paper's own "
        f"protocol the same model scores {best.evaluations[paper].test.values['accuracy']:.1%}. "
        f"{PROTOCOLS[paper].why_higher}"
    )


def _scores(paper: str, rows: Sequence[Standing], held: Fold, missing: Sequence[str]) -> Iterator[Part]:
    yield headline(paper, best := rows[0])
    yield "# Leaderboard"
    yield f"Blind scores are from {best.blind.held_out} that no search or fit saw: {', '.join(held.held)}."
    yield leaderboard.summary(rows)
    yield leaderboard.verdict(*rows[:2])
    yield from (f"Left out: {name}, whose extra is not installed." for name in missing)
    yield from (
        f"Note: {note}" for note in dict.fromkeys(n for row in rows for e in row.evaluations.values() for n in e.notes)
    )
    yield leaderboard.all_metrics(rows)
    yield " ".join(f"{title}: {meaning}" for title, meaning in METRICS.values())


def _data(data: Data, paper: str, best: Standing) -> Iterator[Part]:
    table = describing.samples(data, data.inputs, data.labelled)
    scaled = describing.on_log_scale(data, table, data.inputs)
    yield from ("# The labelled samples", describing.curve_statistics(data, table[table["Class"] != ""], data.inputs))
    yield from ("Each class's response, as minimum to maximum (mean):", describing.class_responses(scaled))
    yield density_matrix(scaled.iloc[:, :9], data.colours)
    if best.evaluations[paper].counts:
        yield charts.paired_bars(leaderboard.resampling_table(best.evaluations[paper]), "Before and after SMOTEENN")


def _searches(searches: Sequence[Result[Tuning]]) -> Iterator[Part]:
    yield from ("# Tuning", "The searches scored trials by the paper's protocol, on the wells that are not blind.")
    yield charts.convergence({each.name: [t.score for t in each.body.search.trials] for each in searches}, "Accuracy")
    yield leaderboard.searches_table(searches)


def _closer_look(data: Data, paper: str, pair: Sequence[Standing]) -> Iterator[Part]:
    for validation, heading in ("wells", "Blind"), (paper, "By the paper's protocol"):
        scores = {row.name: row.evaluations[validation].test for row in pair}
        yield f"# {heading}: ROC, confusion and classes"
        yield [charts.roc(ROC_GRID, own.roc, own.auc, data.colours, name) for name, own in scores.items()]
        for as_shares in False, True:
            yield [charts.confusion(own.confusion, own.classes, name, as_shares) for name, own in scores.items()]
        reports = {name: leaderboard.class_report(own) for name, own in scores.items()}
        yield [charts.paired_bars(report[["Class", "In core", "Predicted"]], name) for name, report in reports.items()]
        for name, report in reports.items():
            yield from (f"Classes by {name}:", report)


def _curves(tuned: Standing, steps: Sequence[Step]) -> Iterator[Part]:
    yield "# Which curves matter"
    ranking = charts.bars(steps[0].importance, tuned.name, "Accuracy lost on held-out wells when the curve is shuffled")
    table = leaderboard.elimination_table(tuned.model.body.recipe.curves, steps)
    yield [ranking, charts.elimination(table)] if steps[1:] else ranking


def _blind_wells(data: Data, rows: Sequence[Standing], held: Fold) -> Iterator[Part]:
    predictors = {row.name: Predictor(data, row.model) for row in rows}
    for name, (top, base) in list(held.held.items())[:4]:
        with suppress(Blocked):
            predictions = {title: predictor.predict(name) for title, predictor in predictors.items()}
            first, last = displays.cored_window(well := data.well(name))
            yield f"# Blind well {name}"
            yield on_screen(displays.log_display(data, well, (max(first, top), min(last, base)), predictions), 800)
