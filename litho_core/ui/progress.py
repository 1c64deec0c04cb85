"""Runs as they go."""

import time
from collections.abc import Callable

import streamlit as st

from litho_core.project import Project, results, runs
from litho_core.tasks import running
from litho_core.ui.widgets import plain


def launch(project: Project, title: str, task: Callable[..., object], **arguments: object) -> None:
    running.start(project, title, task, **arguments)
    st.rerun()


def show_runs(project: Project) -> bool:
    """Progress while any run is going, or why the last one stopped short. Returns whether one is going."""
    stamp, recent = results.stamp(project), runs.recent(project)
    active = [run.id for run in recent if run.status in runs.ACTIVE]
    with st.container():
        if active:
            _watch(project, active, stamp, time.monotonic())
        elif recent and recent[0].task != "command" and st.session_state.get("dismissed run") != recent[0].id:
            _ending(project, recent[0])
    return bool(active)


@st.fragment(run_every=1)
def _watch(project: Project, active: list[int], stamp: tuple[int, float], drawn: float) -> None:
    going = [run for run in runs.recent(project) if run.status in runs.ACTIVE]
    has_news = time.monotonic() - drawn > 1.5 and results.stamp(project) != stamp
    if has_news or [run.id for run in going] != active:
        st.rerun()
    for run in reversed(going):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(min(run.progress, 1.0), plain(f"{run.title}: {run.message}"))
            keeps_best = run.task in running.SEARCHES and run.status == "running"
            if st.button("Stop and keep the best" if keeps_best else "Cancel", key=f"stop {run.id}"):
                running.stop(project, run)
                st.rerun()


def _ending(project: Project, run: runs.Run) -> None:
    endings = {"failed": f"failed. {run.message}", "interrupted": "was interrupted.", "cancelled": "was cancelled."}
    if run.status not in endings:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        (st.error if run.status == "failed" else st.info)(plain(f"{run.title} {endings[run.status]}"))
        if st.button("Start again"):
            running.start_again(project, run)
            st.rerun()
        st.button("Dismiss", on_click=st.session_state.update, args=({"dismissed run": run.id},))
