import numpy as np
import pytest
from support.clusterings import sample

import halfseen as hs
from halfseen.plugin import ClusterInput, Context, Embedding


def test_forgy_refills_an_empty_cluster():
    labels, within = hs.method("clustering", "forgy").run([[0], [1], [10], [11]], [[0], [99]])
    assert (labels.tolist(), within) == ([0, 0, 1, 1], 1)


def test_forgy_refuses_more_clusters_than_distinct_points():
    twins = Embedding(np.array([[0.0, 0], [0, 0], [1, 1], [1, 1]]), 0)
    given = ClusterInput(sample(np.eye(4)), 3, embedding=twins)
    with pytest.raises(hs.HalfseenError, match="only 2 distinct points"):
        hs.method("clustering", "forgy").cluster(given, Context())
