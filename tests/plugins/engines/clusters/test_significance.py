import numpy as np
import pytest
from support.clusterings import METHODS, population, sample

import halfseen as hs


@pytest.mark.parametrize("clustering", METHODS)
@pytest.mark.parametrize(("n", "p"), [(15, 30), (400, 20), (100, 2)])
def test_independent_columns_give_no_clusters(clustering, n, p):
    for seed in range(3):
        found = hs.cluster(sample(np.eye(p), n, seed), clustering=clustering)
        assert found.k == 0
        assert [note.code for note in found.notes] == ["no-structure"]


def test_a_trifling_correlation_makes_no_cluster_however_many_rows():
    estimate = hs.Estimate.from_matrix(population([4], 0.25)[0], 10**6)
    assert hs.cluster(estimate).k == 0
    assert hs.cluster(estimate, clustering={"min_correlation": 0}).k == 1


def test_a_pair_with_few_rows_makes_no_cluster():
    sizes = np.full((4, 4), 1000)
    sizes[2, 3] = sizes[3, 2] = 6
    estimate = hs.Estimate.from_matrix(population([2, 2], 0.9, 0)[0], sizes)
    assert hs.cluster(estimate).assignment.tolist() == [1, 1, 0, 0]
