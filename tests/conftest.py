import os

from litho_core import SINGLE_THREADED

os.environ.update(SINGLE_THREADED)

import pytest
from hypothesis import settings

from litho_core.project import Project
from tests.support import SHARED, Litho, field_csv

settings.register_profile(
    "quick", max_examples=int(os.environ.get("EXAMPLES", "100")), deadline=None, derandomize=True, database=None
)
settings.load_profile("quick")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real wells in ../shared are not here")
    return SHARED


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def litho(project, capsys):
    return Litho(project, capsys)


@pytest.fixture
def field(litho):
    """The command, on a project of four cored wells W1 to W4 and an uncored W5."""
    litho.add({"field.csv": field_csv()})
    return litho
