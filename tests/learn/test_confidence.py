import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from litho_core.learn.confidence import with_confidence


def test_the_other_classes_keep_their_proportions():
    assert with_confidence(np.array([[0.1, 0.6, 0.3]]), np.array([0.8]))[0] == pytest.approx(
        [0.05, 0.8, 0.15], abs=1e-4
    )


@given(st.lists(st.integers(0, 9), min_size=2, max_size=6).filter(any), st.floats(0, 1))
def test_the_call_never_changes_and_the_probabilities_add_up(votes, confidence):
    p = np.array([votes], np.float32) / sum(votes)
    (changed,) = with_confidence(p, np.array([confidence]))
    assert changed.round(4).argmax() == p.argmax()
    assert (changed.sum(), changed.min() >= 0) == (pytest.approx(1, abs=1e-5), True)
    assert changed.max() == pytest.approx(max(confidence, 1 / len(votes)), abs=0.003)
