"""Score models on wells that they never saw, and set them side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from litho_core.learn.classifiers.algorithms import ALGORITHMS, INSTALL_CNN
from litho_core.learn.published import PROTOCOLS
from litho_core.learn.scores import ROC_GRID
from litho_core.plots import charts
from litho_core.tasks import comparing, leaderboard
from litho_core.tasks.comparing import Evaluation
from litho_core.tasks.leaderboard import Standing
from litho_core.ui import progress, recipes, session, widgets
from litho_core.ui.widgets import plain

USUAL = ("logistic", "lda", "knn", "tree", "forest", "xgboost")
VALIDATIONS = {
    "wells": "Held-out wells",
    "mahu": "Also as in the Mahu paper",
    "hongche": "Also as in the Hongche paper",
}


def choose_and_run() -> None:
    chosen = []
    with st.container(horizontal=True, gap="medium"):
        for family in dict.fromkeys(entry.family for entry in ALGORITHMS.values()):
            names = [name for name, entry in ALGORITHMS.items() if entry.family == family]
            installed = all(ALGORITHMS[name].installed for name in names)
            chosen += st.pills(
                family, names, selection_mode="multi", default=[name for name in names if name in USUAL], key=family,
                format_func=recipes.model_title, disabled=not installed, help=None if installed else plain(INSTALL_CNN),
                persist_state="session",
            )  # fmt: skip
    with st.expander("Curves and options"):
        recipe, held = recipes.recipe_options(data)
        with widgets.row():
            validation = widgets.choose(
                "Validation", list(VALIDATIONS), "validation", format_func=VALIDATIONS.__getitem__
            )
            preset = widgets.choose(
                "Parameters",
                ["Default", "Mahu", "Hongche"],
                "preset",
                help="A paper's optimum, for the models it tuned.",
            )
    if st.button("Compare", type="primary", disabled=not chosen, icon=":material/play_arrow:"):
        asked = [replace(recipe(name), params=ALGORITHMS[name].presets.get(preset, {})) for name in chosen]
        progress.launch(data.project, "Comparing", comparing.compare, recipes=asked, validation=validation, held=held)


def board() -> None:
    widgets.table(leaderboard.summary(rows), "leaderboard", height="content")
    remarks = [leaderboard.verdict(*rows[:2])] if rows[1:] else []
    remarks += [PROTOCOLS[name].why_higher for name in PROTOCOLS if any(name in row.evaluations for row in rows)]
    if any("block" in row.blind.held_out for row in rows):
        remarks.append("With fewer than three cored wells, depth blocks are held out. A new well may score lower.")
    if len({row.blind.held_out for row in rows}) > 1:
        remarks.append(
            "Rows scored on other wells cannot be ranked by accuracy. Set them side by side to compare them on "
            "the wells they share."
        )
    remarks += [note for row in rows if not row.out_of_date for each in row.evaluations.values() for note in each.notes]
    st.caption("  \n".join(map(plain, dict.fromkeys(remarks))))
    by_model = {f"{number}. {row.name}": row.blind.test.by_group for number, row in enumerate(rows, 1)}
    widgets.chart(
        charts.spread(by_model, [row.blind.test.values["accuracy"] for row in rows], rows[0].blind.baseline), "spread"
    )
    if (stale := [row.model.key for row in rows if row.out_of_date]) and st.button("Remove what is out of date"):
        comparing.forget(data.project, stale)
        st.rerun()


def side_by_side() -> None:
    views: dict[str, Callable[[Standing, Evaluation], None]] = {
        "Confusion, shares": partial(confusion, True), "Confusion, counts": partial(confusion, False),
        "ROC": roc, "Classes": classes, "Confidence": confidence, "Resampling": resampling,
    }  # fmt: skip
    with widgets.row():
        keys = widgets.choose_some(
            "Models", list(by_key), "side by side", list(by_key)[:2], format_func=lambda key: by_key[key].name
        )
        view = widgets.choose("Show", list(views), "view of models", width=190)
        shared = [name for name in VALIDATIONS if all(name in by_key[key].evaluations for key in keys)]
        validation = widgets.choose("Scored by", shared, "scored by", width=130)
    for key in keys[1:]:
        st.caption(plain(leaderboard.verdict(by_key[keys[0]], by_key[key])))
    if validation in PROTOCOLS:
        blind = ", ".join(f"{by_key[key].name} {by_key[key].blind.test.values['accuracy']:.3f}" for key in keys)
        st.info(plain(f"{PROTOCOLS[validation].why_higher} Blind accuracy: {blind}."))
    for start in range(0, len(keys), 2):
        for column, key in zip(st.columns(2), keys[start : start + 2], strict=False):
            with column:
                views[view](by_key[key], by_key[key].evaluations[validation])


def confusion(as_shares: bool, row: Standing, scored: Evaluation) -> None:
    widgets.chart(
        charts.confusion(scored.test.confusion, scored.test.classes, row.name, as_shares),
        f"{row.name} confusion",
        key=row.model.key,
    )


def roc(row: Standing, scored: Evaluation) -> None:
    widgets.chart(
        charts.roc(ROC_GRID, scored.test.roc, scored.test.auc, data.colours, row.name),
        f"{row.name} ROC",
        key=row.model.key,
    )


def classes(row: Standing, scored: Evaluation) -> None:
    report = leaderboard.class_report(scored.test)
    widgets.chart(
        charts.paired_bars(report[["Class", "In core", "Predicted"]], row.name), f"{row.name} totals", key=row.model.key
    )
    widgets.table(report, f"classes {row.model.key[:6]} {row.name}", decimals=2)


def confidence(row: Standing, scored: Evaluation) -> None:
    title = f"{row.name}: calibration error {scored.test.values['calibration_error']:.3f}"
    widgets.chart(charts.reliability(scored.test.reliability, title), f"{row.name} reliability", key=row.model.key)


def resampling(row: Standing, scored: Evaluation) -> None:
    if scored.counts:
        widgets.chart(
            charts.paired_bars(leaderboard.resampling_table(scored), row.name),
            f"{row.name} resampling",
            key=row.model.key,
        )
        st.caption("The training samples of one fit, before and after resampling.")
    else:
        st.caption(plain(f"{row.name} was not resampled."))


def curves() -> None:
    with widgets.row():
        key = widgets.choose("Model", list(by_key), "ranked model", format_func=lambda key: by_key[key].name, width=320)
        recipe = by_key[key].model.body.recipe
        for label, steps in ("Rank the curves", 1), ("Eliminate them one by one", len(recipe.curves)):
            if st.button(label, disabled=by_key[key].out_of_date):
                progress.launch(data.project, "Ranking the curves", comparing.eliminate, key=key, steps=steps)
    if found := comparing.ELIMINATIONS.get(data.project, key):
        left, right = st.columns(2)
        with left:
            widgets.chart(
                charts.bars(found.body[0].importance, "Importance", "Blind accuracy lost when the curve is shuffled"),
                "importance",
            )
        if found.body[1:]:
            with right:
                widgets.chart(
                    charts.elimination(table := leaderboard.elimination_table(recipe.curves, found.body)), "elimination"
                )
            widgets.table(table, "elimination")
            st.caption("The same wells chose the order, so the best of these scores is a little optimistic.")


st.title("Compare")
data = session.data_with_core()
choose_and_run()
progress.show_runs(data.project)
if rows := leaderboard.standings(data):
    by_key = {row.model.key: row for row in rows}
    widgets.tabs(
        "compare tab",
        {
            "Leaderboard": board,
            "Side by side": side_by_side,
            "All metrics": lambda: widgets.table(leaderboard.all_metrics(rows), "all metrics", height="content"),
            "Curves": curves,
        },
    )
else:
    st.caption(
        "Each model is trained without some of the cored wells and scored on those, so the score is what a new "
        "well would get."
    )
