import re
import shlex

import pandas as pd

from litho_core.cli import main
from tests.support import ROOT


def test_the_tutorials_commands_and_python_run_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = [line for block in re.findall(r"```console\n(.*?)```", tutorial, re.S) for line in block.splitlines()]
    assert len(commands) > 5
    for line in commands:
        assert main(shlex.split(line, comments=True)[1:]) == 0, line
    exec(re.search(r"```python\n(.*?)```", tutorial, re.S)[1], names := {})
    assert pd.read_csv("lithology.csv")["WELL"].nunique() == 8
    assert names["columns"]["LITHOLOGY"].notna().all()
