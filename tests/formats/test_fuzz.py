"""Whatever the bytes, an import gives data or a plain message."""

from hypothesis import given
from hypothesis import strategies as st

from litho_core.project import Project
from litho_core.tasks.describe_sources import table_list, understood
from litho_core.tasks.plan_import import plan_import
from litho_core.tasks.read_uploads import Upload
from litho_core.wells.problems import Refusal
from tests.formats.test_labels import SAME_BEDS
from tests.formats.test_logs import SAME_WELL

SEEDS = [each.encode() if isinstance(each, str) else each for each in (*SAME_WELL.values(), *SAME_BEDS.values())]
PIECES = [
    b"",
    b"\n",
    b",",
    b";",
    b'"',
    b"~",
    b"~A\n",
    b".",
    b":",
    b"-",
    b"#",
    b" ",
    b"\0",
    b"1e999",
    b"nan",
    b"Depth",
    b"Top",
    b"Formation",
    b"\xff",
]
NOWHERE = Project("no such project")


def try_import(content):
    try:
        plan = plan_import(NOWHERE, [Upload("file", content)], {})
    except Refusal as refusal:
        assert str(refusal).startswith("file")
        assert len(str(refusal)) < 500
        if not content.startswith(
            (b"PK", b"\xd0\xcf")
        ):  # only a library's failure on a binary file may be passed on as it came
            assert "of an unknown kind" not in str(refusal), refusal.__cause__
    else:
        understood(plan.read)
        table_list(plan.read, plan.dialogue.layouts)
        for well in (each.after for each in plan.wells):
            assert well.name
            assert well.logs.index.is_monotonic_increasing
            assert well.logs.index.is_unique
            assert all((beds.thickness > 0).all() for beds in well.label_sets.values())


@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join))
def test_noise(content):
    try_import(content)


@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)), min_size=1, max_size=4),
)
def test_damaged_files(content, changes):
    for where, cut, piece in changes:
        at = int(where * len(content))
        content = content[:at] + piece + content[at + cut :]
    try_import(content)
