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


@pytest.mark.parametrize(("stored", "metres"), [([100, 190], [30.48, 57.912]), ([30, 58], [30, 58])])
def test_a_vertical_depth_stored_with_no_unit_is_in_feet_if_it_falls_faster_than_the_hole(stored, metres):
    assert make_well([30.48, 60.96], TVD=stored).metres("TVD") == pytest.approx(metres)
