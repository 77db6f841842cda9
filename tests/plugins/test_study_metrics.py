import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen.plugin import Simulation

DAG = np.zeros((4, 4), dtype=bool)
DAG[[0, 1, 2], [2, 2, 3]] = True
TRUTH = Simulation(pd.DataFrame(columns=list("abcd")), DAG, np.array([1, 1, 2, 2]), np.eye(4))


def score(metric, found):
    return hs.method("metric", metric).score(found, TRUTH)


def test_a_variable_that_was_left_out_has_no_edges():
    found = hs.Graph.from_pdag("cba", np.array([[0, 0, 0], [1, 0, 1], [1, 1, 0]]))
    assert [score(name, found) for name in ("tpr", "fpr", "shd")] == [2 / 3, 1 / 3, 2]


def test_partitions_are_matched_by_name():
    assert score("identical", hs.Partition(tuple("cadb"), np.array([1, 2, 1, 2]))) is True
    assert score("identical", hs.Partition(tuple("abc"), np.array([1, 1, 2]))) is False


def test_limits_turn_an_index_into_a_share():
    found = hs.Partition(tuple("abcd"), np.array([1, 1, 1, 2]))
    assert score("modified-rand", found) == 0.625
    assert score({"name": "modified-rand", "at_most": 0.625}, found) is True
    assert score({"name": "modified-rand", "above": 0.625}, found) is False
    assert score({"name": "modified-rand", "above": 0.5, "below": 1}, found) is True
    assert score("ochiai", found) == pytest.approx(6**-0.5)
    assert score("adjusted-rand", found) == 0


def test_correlation_error_is_over_the_pairs_that_were_estimated():
    matrix = [[1, 0.3, 0], [0.3, 1, 0], [0, 0, 1]]
    found = hs.Estimate.from_matrix(matrix, 100, names="dba")
    assert score("correlation-error", found) == pytest.approx(0.03**0.5)
