import numpy as np
import pytest
from support.clusterings import METHODS, population, sample

import halfseen as hs


@pytest.mark.parametrize("clustering", METHODS)
@pytest.mark.parametrize("matrix", [population([4, 3])[0], np.eye(7)])
def test_a_given_k_is_kept(clustering, matrix):
    for k in range(1, 8):
        assert hs.cluster(sample(matrix), k=k, clustering=clustering).k == k


@pytest.mark.parametrize("clustering", METHODS)
def test_exact_ties_and_exact_zeros_are_no_trouble(clustering):
    matrix, labels = population([4, 4, 4], between=0)
    estimate = hs.Estimate.from_matrix(matrix, 500)
    assert hs.cluster(estimate, clustering=clustering).assignment.tolist() == labels.tolist()
    assert hs.cluster(hs.Estimate.from_matrix(np.eye(5), 500), k=2, clustering=clustering).k == 2


@pytest.mark.parametrize("preset", ["listwise", "em", "imd", "imp"])
def test_the_presets_of_the_talk_find_its_two_groups(preset):
    simulated = hs.simulate("groups", sizes=(7, 3), n=400, rate=0.1, seed=1)
    found = hs.cluster(simulated.data, preset=preset, jobs=1)
    assert hs.metrics.ochiai(found, simulated.clusters) == 1
    assert len(found.embedding.spaces) == (5 if preset == "imp" else 1)
