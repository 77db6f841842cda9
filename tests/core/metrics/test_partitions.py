import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen import metrics

INDICES = (metrics.modified_rand, metrics.ochiai, metrics.adjusted_rand)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=9))
def test_indices_are_bounded_symmetric_and_one_only_for_the_same_partition(pairs):
    u, v = zip(*pairs, strict=True)
    same = len(set(pairs)) == len(set(u)) == len(set(v))
    for index, lowest in zip(INDICES, (0, 0, -0.5), strict=True):
        assert lowest - 1e-12 <= index(u, v) <= 1
        assert index(u, v) == index(v, u)
        assert (index(u, v) == 1) == same
        assert index(u, [f"c{3 - label}" for label in u]) == 1


def test_indices_agree_with_scikit_learn():
    theirs = pytest.importorskip("sklearn.metrics")
    u, v = np.random.default_rng(0).integers(0, 4, (2, 30))
    assert metrics.adjusted_rand(u, v) == pytest.approx(theirs.adjusted_rand_score(u, v))
    assert metrics.ochiai(u, v) == pytest.approx(theirs.fowlkes_mallows_score(u, v))
    assert metrics.modified_rand(u, v) == pytest.approx((29 * theirs.rand_score(u, v) + 1) / 30)


def test_the_permutation_p_value_is_near_the_exact_one():
    halves = [0, 0, 0, 1, 1, 1]
    assert metrics.permutation_p_value(halves, halves) == pytest.approx(2 / 20, abs=0.01)
    assert metrics.permutation_p_value(halves, [0, 1, 2, 0, 1, 2], 99) == 1


def test_partitions_are_matched_by_name_and_the_unassigned_stand_alone():
    found = hs.Partition(tuple("abcd"), np.array([0, 1, 1, 0]))
    assert metrics.ochiai(found, pd.Series({"b": 1, "c": 1, "d": 2, "a": 3})) == 1
    with pytest.raises(hs.HalfseenError, match="'d'"):
        metrics.ochiai(found, pd.Series({"a": 1, "b": 1, "c": 2}))


@pytest.mark.parametrize("labels", [[1, 2], [1, None, 2], [[1, 2, 3]]])
def test_bad_labels_are_refused(labels):
    with pytest.raises(hs.HalfseenError):
        metrics.adjusted_rand([1, 2, 3], labels)
