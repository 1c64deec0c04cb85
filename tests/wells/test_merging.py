from dataclasses import replace

import pytest

from litho_core.wells.curves import Curve
from litho_core.wells.merge import merge
from litho_core.wells.problems import Dialogue
from tests.support import make_well


def test_a_new_run_continues_a_vertical_depth_that_is_stored_in_feet():
    stored = replace(make_well([30.48, 60.96], TVD=[100.0, 200.0]), curves={"TVD": Curve("ft")})
    run = replace(make_well([91.44, 121.92], TVD=[91.44, 121.92]), curves={"TVD": Curve("m")})
    merged = merge(stored, run, "run.las", Dialogue({}), set())
    assert merged.curves["TVD"].unit == "ft"
    assert merged.readings("TVD") == pytest.approx([100, 200, 300, 400])
