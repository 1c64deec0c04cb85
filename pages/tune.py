"""Search a model's parameters."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from litho_core.learn.classifiers.algorithms import ALGORITHMS, HONGCHE_SPACE, Span
from litho_core.learn.scores import METRICS
from litho_core.learn.search.trials import OPTIMIZERS, SEARCH_SAMPLES, TUNING_METRICS, Search, parameter_importance
from litho_core.plots import charts
from litho_core.project.results import Result
from litho_core.tasks import leaderboard, running, tuning
from litho_core.tasks.training import is_out_of_date
from litho_core.ui import progress, recipes, session, widgets
from litho_core.ui.widgets import plain


def ranges(model: str) -> dict[str, Span]:
    space = (
        HONGCHE_SPACE if model == "xgboost" and st.checkbox("The Hongche paper's ranges") else ALGORITHMS[model].space
    )
    table = pd.DataFrame(
        [(name, span.low, span.high) for name, span in space.items()], columns=["Parameter", "From", "To"]
    )
    edited = st.data_editor(table, hide_index=True, disabled=["Parameter"]).fillna(table)
    return {
        name: replace(span, low=type(span.low)(low), high=type(span.low)(high))
        for (name, span), low, high in zip(space.items(), edited["From"], edited["To"], strict=True)
    }


def details(result: Result[tuning.Tuning]) -> None:
    found, search = result.body, result.body.search
    if found.blind_score is not None:
        with st.container(horizontal=True):
            gain = found.blind_score - (found.untuned_score or 0)
            st.metric(
                f"Blind {METRICS[search.metric][0].lower()}",
                f"{found.blind_score:.3f}",
                f"{gain:+.3f} on untuned",
                border=True,
            )
            st.metric(
                "The search's own score",
                f"{search.best.score:.3f}" if search.best else "",
                border=True,
                height="stretch",
            )
        where = "" if found.held.whole_wells else "a depth block of "
        st.caption(
            plain(
                f"The blind score is from {where}{', '.join(found.held.held)}, which the search never saw. The "
                "model is on the leaderboard."
            )
        )
    if st.button(f"Continue for {budget} more {kind.lower()}", disabled=busy or is_out_of_date(result, data)):
        progress.launch(data.project, "Tuning", tuning.resume, key=result.key, trials=trials, minutes=minutes)
    left, right = st.columns([2, 3])
    if not busy and (
        shares := session.remembered(
            data, lambda: parameter_importance(search), "parameters", result.key, len(search.trials)
        )
    ):
        with left:
            widgets.chart(
                charts.bars(shares, "Which parameters mattered", "Share of the effect"), "parameter importance"
            )
    with right:
        rows = [
            {"Trial": n, "Score": t.score, "First fold": t.first, **t.params} for n, t in enumerate(search.trials, 1)
        ]
        widgets.table(pd.DataFrame(rows), "trials", height=300)
        st.caption(
            "A trial that trailed on the first fold was pruned, and has no score. "
            f"In a large field, trials use about {SEARCH_SAMPLES:,} evenly spaced samples."
        )


st.title("Tune")
data = session.data_with_core()
with widgets.row():
    tunable = [name for name, entry in ALGORITHMS.items() if entry.space and entry.installed]
    model = widgets.choose("Model", tunable, "tuned model", "xgboost", format_func=recipes.model_title, width=190)
    optimizers = widgets.choose_some("Tuners", list(OPTIMIZERS), "tuners", ["tpe"], format_func=OPTIMIZERS.__getitem__)
    budget = st.number_input("Budget", 1, 5000, 40, width=130)
    kind = st.segmented_control(
        "Budget in", ["Trials", "Minutes"], default="Trials", required=True, label_visibility="hidden"
    )
trials, minutes = (budget, 0) if kind == "Trials" else (60, budget)
with st.expander("Metric, ranges and options"):
    metric = widgets.choose("Metric", TUNING_METRICS, "metric", format_func=lambda name: ": ".join(METRICS[name]))
    space = ranges(model)
    recipe, held = recipes.recipe_options(data)
if st.button("Tune", type="primary", disabled=not optimizers, icon=":material/play_arrow:"):
    for optimizer in optimizers:
        search = Search(recipe(model), space, optimizer, metric)
        running.start(data.project, "Tuning", tuning.tune, search=search, trials=trials, minutes=minutes, held=held)
    st.rerun()
busy = progress.show_runs(data.project)
if results := [each for each in tuning.TUNINGS.all(data.project) if each.body.search.trials]:
    named = {
        f"{n}. {each.name}" + " (out of date)" * is_out_of_date(each, data): each for n, each in enumerate(results, 1)
    }
    chart_slot = st.container()
    chosen = named[widgets.choose("Search", list(named)[::-1], f"search {len(named)}", width=420)]
    alike = {
        name: [trial.score for trial in each.body.search.trials]
        for name, each in named.items()
        if (each.fingerprint, each.body.held, each.body.search.metric, each.body.search.validation)
        == (chosen.fingerprint, chosen.body.held, chosen.body.search.metric, chosen.body.search.validation)
    }
    with chart_slot:
        widgets.chart(charts.convergence(alike, METRICS[chosen.body.search.metric][0]), "convergence")
    details(chosen)
    with st.expander("All searches"):
        widgets.table(leaderboard.searches_table(results), "searches")
else:
    st.caption("A third of the cored wells is kept from the search, to score its result.")
