"""Which project a browser tab has open, and what is remembered of it between redraws."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from litho_core import DASHBOARD, DEFAULT_PROJECT
from litho_core.project import Project
from litho_core.project.folders import projects_in
from litho_core.tasks import describing
from litho_core.tasks.data import Data
from litho_core.wells.well import PreparedWell

T = TypeVar("T")


def home() -> Path:
    """The project that the dashboard was started with. Its neighbours can be opened too."""
    return Path(os.environ.get("LITHOSCOPE_PROJECT", DEFAULT_PROJECT)).expanduser().resolve()


def known_projects() -> dict[str, Path]:
    return {folder.name: folder for folder in (home(), *projects_in(home().parent))}


def project() -> Project:
    if "project" not in st.session_state:
        linked = st.query_params.get("project")
        st.session_state["project"] = known_projects().get(linked, home()) if linked else home()
    return Project(st.session_state["project"])


def switch_to(folder: Path) -> None:
    st.session_state.clear()
    st.query_params.clear()
    st.session_state["project"] = folder
    st.switch_page(page("wells"))


def page(name: str) -> Path:
    return DASHBOARD / "pages" / f"{name}.py"


def data() -> Data:
    opened = project()
    return _large(("data", opened.folder, opened.revision), lambda: Data(opened))


def data_with_logs() -> Data:
    """The data, or else the page ends here with a pointer to Wells."""
    if not (current := data()).logged:
        st.info("This project has no logs yet.")
        st.page_link(page("wells"), label="Import wells, or try the demo field", icon=":material/upload_file:")
        st.stop()
    return current


def data_with_core() -> Data:
    if not (current := data_with_logs()).labelled:
        st.info("No well has both logs and labels yet. Import core descriptions, or name a label column on import.")
        st.page_link(page("wells"), label="Import core", icon=":material/upload_file:")
        st.page_link(page("interpret"), label="Or, with no core at all, find electrofacies", icon=":material/search:")
        st.stop()
    return current


def remembered(current: Data, make: Callable[[], T], *key: Hashable) -> T:
    """What `make` gave when last asked with this key, if the project has not changed since."""
    return _small((current.project.folder, current.revision, *key), make)


def well(current: Data, name: str) -> PreparedWell:
    return remembered(current, lambda: current.well(name), "well", name)


def samples(current: Data) -> pd.DataFrame:
    """Every sample of every well, with the curves that say something of the rock."""
    curves = [name for name, curve in current.curves.items() if not curve.left_out or name in current.inputs]
    key = ("samples", current.project.folder, current.revision)
    return _large(key, lambda: describing.samples(current, curves, current.logged))


@st.cache_resource(max_entries=4, show_spinner="Reading the wells")
def _large(key: Hashable, _make: Callable[[], Any]) -> Any:
    return _make()


@st.cache_resource(max_entries=40, show_spinner="Working")
def _small(key: Hashable, _make: Callable[[], Any]) -> Any:
    return _make()
