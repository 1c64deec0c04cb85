import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from litho_core.wells.intervals import Intervals
from litho_core.wells.sampling import extents_of_beds

ROWS = st.lists(
    st.tuples(st.integers(0, 30), st.integers(1, 10), st.sampled_from("abc")).map(lambda r: (r[0], r[0] + r[1], r[2])),
    max_size=8,
)
DEPTHS = np.arange(-1, 42, 0.5)


def labels_at(rows, depth):
    return [label for top, base, label in rows if top <= depth < base]


def test_a_sample_on_a_boundary_belongs_to_the_bed_below():
    beds = Intervals.of([(1, 2, "sand"), (2, 3, "shale")])
    assert list(beds.at(np.array([0.9, 1, 2, 3]))) == ["", "sand", "shale", ""]


def test_a_bed_ends_midway_between_samples_and_does_not_cross_a_gap():
    depth = np.array([10, 11, 12, 13, 14, 15, 16, 50, 51.0])
    beds = Intervals.from_samples(depth, np.array(list("aabbbbbbb"), dtype=object))
    assert list(beds) == [(9.5, 11.5, "a"), (11.5, 16.5, "b"), (49.5, 51.5, "b")]


@given(ROWS)
def test_flattening_keeps_the_first_label_and_finds_every_dispute(rows):
    flat, disputed = Intervals.of(rows).flattened()
    assert list(flat.at(DEPTHS)) == [next(iter(labels_at(rows, depth)), "") for depth in DEPTHS]
    assert list(disputed.index_at(DEPTHS) >= 0) == [len(set(labels_at(rows, depth))) > 1 for depth in DEPTHS]


@given(ROWS, ROWS)
def test_overlaying_erasing_and_clipping_agree_with_sample_by_sample(below, above):
    below, above = (Intervals.of(rows).flattened()[0] for rows in (below, above))
    under, over = below.at(DEPTHS), above.at(DEPTHS)
    assert list(below.overlaid(above).at(DEPTHS)) == list(np.where(over != "", over, under))
    assert list(below.erased(above).at(DEPTHS)) == list(np.where(over != "", "", under))
    assert list(below.clipped_to(above).at(DEPTHS)) == list(np.where(over != "", under, ""))
    assert list(below.merged().at(DEPTHS)) == list(under)


@given(st.dictionaries(st.integers(0, 10**6), st.sampled_from(["a", "b", ""]), min_size=1, max_size=40))
def test_labels_by_sample_come_back_unchanged(samples):
    depth = np.array(sorted(samples)) / 1000
    labels = np.array([samples[key] for key in sorted(samples)], dtype=object)
    assert list(Intervals.from_samples(depth, labels).at(depth)) == list(labels)


@given(st.lists(st.tuples(st.integers(1, 900), st.integers(0, 1200)), min_size=1, max_size=20))
def test_rows_that_are_beds_hold_their_middles_and_never_overlap(rows):
    steps, thickness = np.array(rows).T / 100
    depth = 1000 + np.cumsum(steps)
    top, base = extents_of_beds(depth, thickness)
    assert ((top < depth) & (depth < base)).all()
    assert (base[:-1] <= top[1:]).all()
