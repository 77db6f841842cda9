import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen import metrics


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
