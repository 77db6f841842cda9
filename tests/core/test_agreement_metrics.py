import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen import metrics

INDICES = (metrics.modified_rand, metrics.ochiai, metrics.adjusted_rand)


def matrix(edges, names="abcd"):
    frame = pd.DataFrame(False, list(names), list(names))
    for source, target in edges.split():
        frame.loc[source, target] = True
    return frame


def graph(edges, names="abcd"):
    return hs.Graph.from_pdag(list(names), matrix(edges, names).to_numpy())


def test_a_true_dag_is_compared_through_its_cpdag():
    chain = matrix("ab bc")
    assert metrics.shd(graph("ab ba bc cb"), chain) == 0
    assert metrics.shd(graph("ab bc"), chain) == 2
    assert metrics.shd(graph("ab bc"), graph("ab bc")) == 0


def test_extra_missing_and_turned_edges_count_once_each():
    found, truth = graph("ba ad da"), matrix("ab cb")
    assert metrics.shd(found, truth) == 3
    assert metrics.shd(found.pdag, truth.to_numpy()) == 3
    assert (metrics.tpr(found, truth), metrics.fpr(found, truth)) == (1 / 2, 1 / 4)


def test_graphs_are_matched_by_name_and_may_lack_variables():
    assert metrics.shd(graph("ab cb", "cba"), matrix("ab cb")) == 0
    assert metrics.shd(graph("ab cb", "cba"), matrix("ab cb db")) == 1
    with pytest.raises(hs.HalfseenError, match="lacks 'z'"):
        metrics.shd(graph("ab", "abz"), matrix("ab"))
    with pytest.raises(hs.HalfseenError, match="4 and 3 variables"):
        metrics.tpr(graph("ab"), np.zeros((3, 3)))


def test_a_bidirected_edge_counts_as_undirected():
    both = hs.Graph(("a", "b"), np.array([[0, 2], [2, 0]], dtype=np.int8))
    assert metrics.shd(both, matrix("ab", "ab")) == 0


def test_a_rate_without_a_denominator_is_nan():
    assert np.isnan(metrics.tpr(graph("ab"), matrix("")))
    assert np.isnan(metrics.fpr(graph("ab", "ab"), matrix("ab", "ab")))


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
