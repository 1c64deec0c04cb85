"""Runs as they go."""

import time
from typing import Any

import streamlit as st

from litho_core.project import Project, results, runs
from litho_core.project.runs import Run, Status
from litho_core.tasks import run_tasks
from litho_core.tasks.task import Task
from litho_core.tasks.worker import task_of
from litho_core.ui.presses import acts
from litho_core.ui.widgets import plain

_REDRAW_AFTER = 1.5  # seconds


def launch(project: Project, task: Task[Any]) -> None:
    run_tasks.start(project, task)
    st.rerun()


def show_runs(project: Project) -> bool:
    """Progress while any run is going, or why the last one stopped short. Returns whether one is going."""
    stamp = results.stamp(project)
    recent = runs.recent(project)
    active = [run.id for run in recent if run.status.is_active]
    with st.container():
        if active:
            _watch(project, active, stamp, time.monotonic())
        elif recent and recent[0].task and st.session_state.get("dismissed run") != recent[0].id:
            _ending(project, recent[0])
    return bool(active)


@st.fragment(run_every=1)
def _watch(project: Project, active: list[int], stamp: tuple[int, float], drawn: float) -> None:
    going = runs.active(project)
    has_news = time.monotonic() - drawn > _REDRAW_AFTER and results.stamp(project) != stamp
    if has_news or [run.id for run in going] != active:
        st.rerun()
    for run in reversed(going):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(min(run.progress, 1.0), plain(f"{run.title}: {run.message}"))
            keeps_its_best = run.status is Status.RUNNING and bool(run.task) and task_of(run).keeps_its_best
            label = "Stop and keep the best" if keeps_its_best else "Cancel"
            stop = run_tasks.ask_to_finish if keeps_its_best else run_tasks.cancel
            # A callback, since the redraw above would lose a click that came with news.
            st.button(label, key=f"stop {run.id}", on_click=stop, args=(project, run))


def _ending(project: Project, run: Run) -> None:
    if run.status is Status.DONE:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if run.status is Status.FAILED:
            st.error(plain(f"{run.title} failed. {run.message}"))
        else:
            st.info(plain(f"{run.title} was {run.status}."))
        if acts("Start again"):
            run_tasks.start_again(project, run)
            st.rerun()
        st.button("Dismiss", on_click=st.session_state.update, args=({"dismissed run": run.id},))
