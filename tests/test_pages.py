"""Every tab of every page, on the odd projects that users have on the way to a whole one."""

import pytest
from streamlit.testing.v1 import AppTest

from tests.support import ROOT, field_csv, las

CORE = "Well,Top (m),Base (m),Lithology\nElm 1,50,60,Sand\n"
PROJECTS = {
    "empty": {},
    "core only": {"a.csv": CORE},
    "one sample": {"a.las": las("1 50")},
    "no rock curve": {"a.las": las("1 50\n2 60", "TENS.LBF")},
    "core that misses the logs": {"a.las": las("1 50\n2 60"), "a.csv": CORE},
    "scored and trained": {"a.csv": field_csv(rows=48), "b.las": las("1 80", "DT.US/F")},
}


def open_page(wanted):
    import streamlit as st

    from litho_core import DASHBOARD
    from litho_core.ui import frame

    frame.show(st.navigation([st.Page(path, default=path.stem == wanted) for path in DASHBOARD.glob("pages/*.py")]).run)


@pytest.mark.parametrize("kind", PROJECTS)
def test_no_page_fails(litho, monkeypatch, kind):
    monkeypatch.setenv("LITHOSCOPE_PROJECT", str(litho.project.folder))
    if PROJECTS[kind]:
        litho.add(PROJECTS[kind])
    if kind == "scored and trained":
        litho("compare", "--models", "lda,tree", "--validation", "mahu")
        litho("tune", "lda", "--trials", 6)
        litho("train", "lda")
    for name in (path.stem for path in ROOT.glob("pages/*.py")):
        page = AppTest.from_function(open_page, args=(name,), default_timeout=60).run()
        for tab in [each.label for each in page.tabs] or [None]:
            if tab:
                page.session_state[f"{name} tab"] = tab
                page.run()
            assert not page.exception
            assert not [error.value for error in page.error if "Unexpected" in error.value], (name, tab)
