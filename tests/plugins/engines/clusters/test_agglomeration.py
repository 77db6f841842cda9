import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from support.clusterings import population, sample

import halfseen as hs


@pytest.mark.parametrize("linkage", ["ward", "average", "complete", "single"])
def test_the_tree_equals_that_of_scipy(linkage):
    estimate = sample(population([9, 8, 7])[0], 60)
    estimate = estimate.select(np.random.default_rng(0).permutation(estimate.names).tolist())
    found = hs.cluster(estimate, k=4, clustering={"name": "hierarchical", "linkage": linkage})
    power = 2 if linkage == "ward" else 1
    pairs = squareform(1 - estimate.correlations**2, checks=False) ** (1 / power)
    theirs = hierarchy.linkage(pairs, linkage)
    assert np.allclose(hierarchy.cophenet(found.linkage), hierarchy.cophenet(theirs) ** power)
    assert hs.metrics.ochiai(found, hierarchy.fcluster(theirs, 4, "maxclust")) == 1
